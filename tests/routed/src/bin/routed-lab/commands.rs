use anyhow::{Result, ensure};
use burstscope_routed_lab::{Lab, Setup, Situation};
use clap::Parser;

/// A path with routers, on which Burstscope must say where a fault is.
#[derive(Parser)]
enum Command {
    /// Score fresh draws as `nobody`: each situation with and without ping sockets and a rationing router
    Score(crate::score::Arguments),
    /// Score the reports that `score --keep` left, with their places judged again
    Rescore { folders: Vec<std::path::PathBuf> },
    /// Measure how much locating changes the total that a test reports
    Disturbance {
        /// [default: six in which nothing is left to chance]
        situations: Vec<String>,
        /// Tests with and without locating, in turn, for each situation
        #[arg(long, default_value_t = 5)]
        pairs: usize,
    },
    /// Run a command on the client of a situation, with the site's address in $SITE
    Open {
        /// A draw of it [default: the middle of each range]
        #[arg(long)]
        seed: Option<u32>,
        situation: String,
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        command: Vec<String>,
    },
}

pub fn run() -> Result<()> {
    match Command::parse() {
        Command::Score(arguments) => crate::score::run(&arguments),
        Command::Rescore { folders } => crate::score::again(&folders),
        Command::Disturbance { situations, pairs } => crate::disturbance::run(&situations, pairs),
        Command::Open { seed, situation, command } => {
            let situation = Situation::named(&situation)?;
            let setup = seed.map_or_else(|| situation.typical(), |seed| situation.draw(seed))?;
            let lab = Lab::start(&Setup { ping_sockets: true, ..setup })?;
            let status =
                lab.client().command(&command[0]).args(&command[1..]).env("SITE", lab.url()).status()?;
            ensure!(status.success(), "{status}");
            Ok(())
        }
    }
}
