//! The command line.

mod arguments;
mod check;
mod commands;
mod doctor;
mod httptest;
mod live;
mod login;
mod output;
mod page;
mod platform;
mod progress;
mod setup;
mod show;
mod stdin;
mod summary;
mod upload;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    match arguments::Arguments::try_parse() {
        Ok(arguments) => commands::run(arguments),
        Err(error)
            if error.use_stderr()
                && std::env::args_os().any(|word| word == "httptest" || word == "--format=httptest") =>
        {
            let _ = error.print();
            httptest::USAGE.into()
        }
        Err(error) => error.exit(),
    }
}
