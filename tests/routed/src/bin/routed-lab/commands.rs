use anyhow::{Result, ensure};
use burstscope_routed_lab::{Lab, Setup, Situation};
use clap::Parser;

/// A path with routers, on which Burstscope must say where a fault is.
#[derive(Parser)]
enum Command {
    /// Score fresh draws as `nobody`: each situation with and without ping sockets and a rationing router
    Score(crate::score::Arguments),
    /// Measure how much locating changes the total that a test reports
    Disturbance {
        /// Tests with and without locating, in turn, for each situation
        #[arg(long, default_value_t = 5)]
        pairs: usize,
    },
    /// Run a command on the client of a situation, with the site's address in $SITE
    Open {
        situation: String,
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        command: Vec<String>,
    },
}

pub fn run() -> Result<()> {
    match Command::parse() {
        Command::Score(arguments) => crate::score::run(&arguments),
        Command::Disturbance { pairs } => crate::disturbance::run(pairs),
        Command::Open { situation, command } => {
            let lab = Lab::start(&Setup { ping_sockets: true, ..Situation::named(&situation)?.typical()? })?;
            let status =
                lab.client().command(&command[0]).args(&command[1..]).env("SITE", lab.url()).status()?;
            ensure!(status.success(), "{status}");
            Ok(())
        }
    }
}
