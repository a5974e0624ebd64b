mod bench;
mod disturbance;
mod draws;
mod keeping;
mod noise;
mod open;
mod probe;
mod recordings;
mod repeat;
mod upload_times;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Open the app, or run a command, inside a scenario of tests/scenarios
    Open(open::Arguments),
    /// Cause each fault of a set with fresh parameters, and score the verdicts
    Score(draws::Plan),
    /// Compare identical sites, then one that is 25% slower, each this often
    Noise {
        #[arg(default_value_t = 100)]
        count: u32,
    },
    /// Time `burstscope upload` against curl, on this many fresh draws of each scenario in tests/scenarios/uploads
    UploadTimes {
        #[arg(default_value_t = 3)]
        draws: u64,
    },
    /// Measure speed and memory against curl, tcpdump, tcptrace and tshark
    Bench {
        /// [default: all]
        only: Vec<bench::Benchmark>,
    },
    /// Measure how much locating changes the total that a test reports
    Disturbance {
        /// Of tests/scenarios/routed [default: six in which nothing is left to chance]
        scenarios: Vec<String>,
        /// Tests with and without locating, in turn, for each
        #[arg(long, default_value_t = 5)]
        pairs: usize,
    },
    /// Remake recorded draws in tests/verdicts
    Record(draws::Choice),
    /// Remake the captures of other clients in tests/recordings
    RecordCaptures,
    #[command(hide = true)]
    Probe(probe::Arguments),
    #[command(hide = true)]
    Repeat { count: u32 },
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Open(arguments) => open::run(arguments),
        Command::Score(plan) => draws::run(&plan),
        Command::Noise { count } => noise::run(count),
        Command::UploadTimes { draws } => upload_times::run(draws),
        Command::Bench { only } => bench::run(&only),
        Command::Disturbance { scenarios, pairs } => disturbance::run(&scenarios, pairs),
        Command::Record(choice) => draws::record(choice),
        Command::RecordCaptures => recordings::remake_captures(),
        Command::Repeat { count } => repeat::run(count),
        Command::Probe(arguments) => probe::run(arguments),
    }
}
