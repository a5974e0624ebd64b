//! The command line.

mod arguments;
mod commands;
mod output;
mod progress;
mod summary;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run(arguments::Arguments::parse())
}
