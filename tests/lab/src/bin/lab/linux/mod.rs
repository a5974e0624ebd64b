mod bench;
mod draws;
mod noise;
mod probe;
mod recordings;
mod repeat;
mod score;
mod stats;

use anyhow::{Result, ensure};
use burstscope_lab::{HEALTHY, Lab, SITE};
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
    /// Score again the draws that --keep saved
    Rescore { folder: PathBuf },
    /// Compare identical sites, then one that is 25% slower, each this often
    Noise {
        #[arg(default_value_t = 100)]
        count: u32,
    },
    /// Measure speed and memory against curl, tcpdump, tcptrace and tshark
    Bench {
        /// [default: all]
        only: Vec<bench::Benchmark>,
    },
    /// Remake the captures in tests/recordings and the app's example
    Record,
    #[command(hide = true)]
    Probe { ca_file: PathBuf },
    #[command(hide = true)]
    Repeat { count: u32 },
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Open { scenario, command } => open(&scenario, &command),
        Command::Score(plan) => draws::run(&plan),
        Command::Rescore { folder } => score::print(&folder),
        Command::Noise { count } => noise::run(count),
        Command::Bench { only } => bench::run(&only),
        Command::Record => recordings::remake(),
        Command::Repeat { count } => repeat::run(count),
        Command::Probe { ca_file } => probe::run(ca_file),
    }
}

fn open(scenario: &str, command: &[OsString]) -> Result<()> {
    let lab = Lab::of_scenario(scenario)?;
    eprintln!("{SITE} has the fault, and {HEALTHY} only what is wrong with the path.");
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
