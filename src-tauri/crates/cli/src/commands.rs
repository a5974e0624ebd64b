//! What each command does.

use crate::arguments::{Arguments, Command, Output, Shared};
use crate::live;
use crate::output::{Finished, Stop, about, print, tell};
use crate::progress::StatusLine;
use crate::{setup, stdin, summary};
use burstscope_engine::{Cancel, CaptureFile};
use burstscope_export as export;
use burstscope_helpdesk::link;
use burstscope_model::{Failure, FailureKind, Report, TestRequest, UserAction};
use burstscope_redact::PrivateNames;
use burstscope_saved as saved;
use clap::CommandFactory;
use clap::error::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn run(Arguments { command, output }: Arguments) -> ExitCode {
    if let Err(stop) = setup::prepare(&output, !matches!(command, Command::Preset)) {
        return output.status(Err(stop));
    }
    output.status(match command {
        Command::Compare { first, second, test } => {
            live::download(&[first, setup::second_address(second, &output)], &test, &output)
        }
        Command::Fetch { url, test, monitoring } if monitoring.format.is_some() => {
            live::monitor(&url, &test, &monitoring)
        }
        Command::Fetch { url, test, .. } => live::download(&[url], &test, &output),
        Command::Page(arguments) => crate::page::run(&arguments, &output),
        Command::Upload(arguments) => crate::upload::run(&arguments, &output),
        Command::Check(arguments) => crate::check::run(&arguments, &output),
        Command::Watch { addresses, watching, test } => live::watch(&addresses, &watching, &test, &output),
        Command::Analyze { files, connection, meant, before_after } => {
            analyze(&files, &connection, meant.site, before_after, &output)
        }
        Command::Connections { file, meant } => connections(file, meant.site.as_deref(), &output),
        Command::Show(arguments) => crate::show::run(&arguments, &output),
        Command::Export { report, to, redact, tls_keys } => export(report, &to, redact, tls_keys, &output),
        Command::Request { addresses, to, helpdesk, complaint, shared } => {
            request(&addresses, complaint.action(None), to.as_deref(), helpdesk.as_deref(), &shared, &output)
        }
        Command::Preset => setup::show_preset(&output),
        Command::Doctor => crate::doctor::run(&output),
        Command::Schema => print(&export::schema()),
        Command::Completions { shell } => completions(shell),
        Command::Manual { folder } => manual(&folder),
    })
}

pub fn misused(message: &str) -> ! {
    Arguments::command().error(ErrorKind::ValueValidation, message).exit()
}

fn completions(shell: clap_complete::Shell) -> Finished {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_BIN_NAME"), &mut script);
    print(&String::from_utf8_lossy(&script))
}

fn manual(folder: &Path) -> Finished {
    std::fs::create_dir_all(folder)?;
    clap_mangen::generate_to(Arguments::command(), folder)?;
    Ok(ExitCode::SUCCESS)
}

fn analyze(
    paths: &[PathBuf],
    numbers: &[u32],
    site: Option<String>,
    is_before_and_after: bool,
    output: &Output,
) -> Finished {
    if numbers.len() > paths.len() {
        misused("give --connection at most once for each file");
    }
    let given = stdin::files(paths)?;
    let file =
        |(index, path)| CaptureFile { path, connection: numbers.get(index).copied(), site: site.clone() };
    let files: Vec<CaptureFile> = given.paths.iter().cloned().enumerate().map(file).collect();
    let status = StatusLine::new(output.language());
    let report = burstscope_engine::analyze_files(&files, &Cancel::new(), &|progress| status.show(&progress));
    drop(status);
    output.report(&Report { is_before_and_after, ..report })
}

fn connections(named: PathBuf, site: Option<&str>, output: &Output) -> Finished {
    let given = stdin::files(std::slice::from_ref(&named))?;
    let path = &given.paths[0];
    let status = StatusLine::new(output.language());
    let list = burstscope_engine::list_connections(path, site, &Cancel::new(), status.reading(0))
        .map_err(about(&named))?;
    drop(status);
    print(&if output.json { saved::in_ascii(&list) } else { summary::connections(&list, output.language()) })
}

fn export(named: PathBuf, to: &Path, redact: bool, tls_keys: bool, output: &Output) -> Finished {
    let from = named.as_path();
    if let Err(failure) = export::Form::of_path(to) {
        misused(&burstscope_wording::explain_failure(&failure, output.language()).advice);
    }
    if to.canonicalize().is_ok_and(|to| from.canonicalize().is_ok_and(|from| from == to)) {
        misused("--to names the report itself; choose another file");
    }
    let key_log = tls_keys.then(key_log).transpose()?;
    let given = stdin::files(std::slice::from_ref(&named))?;
    // The shell may have given us that very file.
    if given.paths[0] != named
        && saved::holds_data(to)
        && std::fs::read(to).ok() == std::fs::read(&given.paths[0]).ok()
    {
        return Err(about(to)(FailureKind::NotOurFile.about(to.display())));
    }
    let mut report = saved::read(&given.paths[0]).map_err(about(from))?;
    if redact {
        report = burstscope_redact::redact(report, &PrivateNames::of_this_computer()).map_err(about(from))?;
    }
    let blame = |failure: Failure| {
        about(if matches!(failure.code, FailureKind::CannotSave | FailureKind::NotOurFile) {
            to
        } else {
            from
        })(failure)
    };
    output.saving(to, || export::write(&report, to, output.locale(), key_log.as_deref()).map_err(blame))?;
    Ok(ExitCode::SUCCESS)
}

fn key_log() -> Result<String, Stop> {
    let path = std::env::var_os("SSLKEYLOGFILE").unwrap_or_else(|| misused("--tls-keys needs SSLKEYLOGFILE"));
    std::fs::read_to_string(&path)
        .map_err(|error| about(path.as_ref())(FailureKind::FileUnreadable.about(error)))
}

fn request(
    typed: &[String],
    action: Option<UserAction>,
    to: Option<&Path>,
    helpdesk: Option<&str>,
    shared: &Shared,
    output: &Output,
) -> Finished {
    let typed = stdin::addresses(typed)?;
    let addresses: Result<_, _> = typed.iter().map(|typed| burstscope_engine::shareable(typed)).collect();
    let request = |addresses| TestRequest {
        addresses,
        options: shared.options(),
        ticket: shared.ticket.clone(),
        action,
    };
    let link = addresses
        .and_then(|addresses| link::write(&request(addresses), setup::helpdesk(helpdesk)?.as_ref()))
        .map_err(|failure| Stop::Failed { subject: "request".into(), failure })?;
    if typed.iter().any(|typed| burstscope_engine::describe(typed).has_secret) {
        tell(&burstscope_wording::Words::of(output.language()).plain("link-without-secret"));
    }
    if let Some(path) = to {
        output.saving(path, || link::save(&link, path).map_err(about(path)))?;
    }
    print(&link)
}
