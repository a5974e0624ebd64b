//! `burstscope page`.

use crate::arguments::{Output, Test};
use crate::output::Finished;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[arg(value_name = "URL", required = true, num_args = 1..=2)]
    addresses: Vec<String>,
    #[command(flatten)]
    test: Test,
}

pub fn run(arguments: &Arguments, output: &Output) -> Finished {
    crate::live::test(&arguments.addresses, &arguments.test, output)
}
