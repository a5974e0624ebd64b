//! Runs a command, prints its result and chooses the exit status.

use crate::arguments::{Arguments, Command, Output, Test};
use crate::progress::StatusLine;
use crate::summary;
use burstscope_engine::{Cancel, CaptureFile};
use burstscope_model::{Failure, Report};
use burstscope_report::{explain, explain_failure};
use clap::CommandFactory;
use clap::error::ErrorKind;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn run(Arguments { command, output }: Arguments) -> ExitCode {
    let finished = match command {
        Command::Compare { first, second, test } => live(&[first, second], &test, &output),
        Command::Fetch { url, test } => live(&[url], &test, &output),
        Command::Analyze { files, connection } => analyze(files, &connection, &output),
        Command::Connections { file } => connections(&file, &output),
    };
    match finished {
        Ok(status) => status,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("burstscope: {error}");
            ExitCode::FAILURE
        }
    }
}

fn live(addresses: &[String], test: &Test, output: &Output) -> io::Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let cancel = Cancel::new();
    let on_interrupt = cancel.clone();
    runtime.spawn(async move { tokio::signal::ctrl_c().await.map(|()| on_interrupt.cancel()) });
    let status = StatusLine::new(output.language());
    let report =
        runtime.block_on(burstscope_engine::test(addresses, &test.settings(), &cancel, &|progress| {
            status.show(&progress)
        }));
    drop(status);
    // A look-up that hangs cannot be cancelled, only left behind.
    runtime.shutdown_background();
    print_report(&report, output)
}

fn analyze(paths: Vec<PathBuf>, numbers: &[u32], output: &Output) -> io::Result<ExitCode> {
    if numbers.len() > paths.len() {
        Arguments::command()
            .error(ErrorKind::TooManyValues, "give --connection at most once for each file")
            .exit();
    }
    let file = |(index, path)| CaptureFile { path, connection: numbers.get(index).copied() };
    let files: Vec<CaptureFile> = paths.into_iter().enumerate().map(file).collect();
    let status = StatusLine::new(output.language());
    let report = burstscope_engine::analyze_files(&files, &Cancel::new(), &|progress| status.show(&progress));
    drop(status);
    print_report(&report, output)
}

fn connections(path: &Path, output: &Output) -> io::Result<ExitCode> {
    let list = match burstscope_engine::list_connections(path, &Cancel::new(), |_| ()) {
        Ok(list) => list,
        Err(failure) => return Ok(complain(&path.display().to_string(), &failure, output)),
    };
    let text = if output.json {
        serde_json::to_string(&list)?
    } else {
        summary::connections(&list, output.language())
    };
    writeln!(io::stdout(), "{text}").map(|()| ExitCode::SUCCESS)
}

fn print_report(report: &Report, output: &Output) -> io::Result<ExitCode> {
    if output.json {
        for side in &report.sides {
            side.error.as_ref().map(|failure| complain(&side.source.name, failure, output));
        }
        writeln!(io::stdout(), "{}", serde_json::to_string(report)?)?;
    } else {
        write!(io::stdout(), "{}", summary::report(&explain(report, output.language()), output.verbose))?;
    }
    Ok(if report.sides.iter().any(|side| side.error.is_some()) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

fn complain(subject: &str, failure: &Failure, output: &Output) -> ExitCode {
    let text = explain_failure(failure, output.language());
    eprintln!("burstscope: {}: {}. {}", burstscope_report::inert(subject), text.title, text.advice);
    ExitCode::FAILURE
}
