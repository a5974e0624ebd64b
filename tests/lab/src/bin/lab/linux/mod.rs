mod bench;
mod draws;
mod keeping;
mod noise;
mod probe;
mod recordings;
mod repeat;
mod upload_times;

use anyhow::{Result, ensure};
use burstscope_lab::{HEALTHY, Lab};
use clap::Parser;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Parser)]
enum Command {
    /// Open the app, or run a command, inside a scenario of tests/scenarios
    Open {
        scenario: String,
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        command: Vec<OsString>,
    },
    /// Cause every fault with fresh parameters, and print the confusion table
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
    /// Remake the recorded draws in tests/verdicts/draws
    Record {
        /// Only scenarios whose names contain one of these
        only: Vec<String>,
        /// Those in this folder of tests/scenarios instead
        #[arg(long, value_parser = ["remarks", "uploads"])]
        set: Option<String>,
    },
    /// Remake the captures of other clients in tests/recordings
    RecordCaptures,
    #[command(hide = true)]
    Probe { address: String, patience_s: f64, ca_file: PathBuf, upload_bytes: i64 },
    #[command(hide = true)]
    Repeat { count: u32 },
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Open { scenario, command } => open(&scenario, &command),
        Command::Score(plan) => draws::run(&plan),
        Command::Noise { count } => noise::run(count),
        Command::UploadTimes { draws } => upload_times::run(draws),
        Command::Bench { only } => bench::run(&only),
        Command::Record { only, set } => recordings::remake_draws(&only, set.as_deref()),
        Command::RecordCaptures => recordings::remake_captures(),
        Command::Repeat { count } => repeat::run(count),
        Command::Probe { address, patience_s, ca_file, upload_bytes } => {
            probe::run(&address, patience_s, ca_file, upload_bytes)
        }
    }
}

fn open(scenario: &str, command: &[OsString]) -> Result<()> {
    let lab = Lab::of_scenario(scenario)?;
    eprintln!("{} has the fault, and {HEALTHY} only what is wrong with the path.", lab.address());
    let program = command.first().cloned().unwrap_or(lab.program("burstscope-desktop").into());
    // Under sudo, the window still belongs to the person who asked.
    let mut inside = match std::env::var("SUDO_UID") {
        Ok(user) => lab.client.command_as(&user, "env"),
        Err(_) => lab.client.command("env"),
    };
    // Entering a mount namespace moves a process to its root.
    inside.arg("--chdir").arg(std::env::current_dir()?).arg(program);
    inside.args(command.iter().skip(1)).env("SSL_CERT_FILE", lab.path("ca.pem"));
    ensure!(inside.status()?.success(), "{inside:?} failed");
    Ok(())
}
