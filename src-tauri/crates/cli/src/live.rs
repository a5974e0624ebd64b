//! The commands that go on the network.

use crate::arguments::{Output, Test, Watching};
use crate::output::{Finished, Stop, write_out};
use crate::progress::StatusLine;
use crate::{httptest, page, platform, stdin};
use burstscope_engine::{Cancel, Keeping, Plan, Probe, Settings, Watch, WatchedTest};
use burstscope_history::History;
use burstscope_model::{Failure, Progress};
use burstscope_saved as saved;
use burstscope_wording::explain;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

/// Ctrl-C or SIGTERM cancels the work, which then ends with what it has.
fn until_interrupted<T>(work: impl AsyncFnOnce(&Cancel) -> T) -> io::Result<T> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let cancel = Cancel::new();
    let on_interrupt = cancel.clone();
    let interrupted = runtime.block_on(async { platform::interruption() })?;
    runtime.spawn(async move {
        interrupted.await;
        on_interrupt.cancel()
    });
    let result = runtime.block_on(work(&cancel));
    // A look-up that hangs cannot be cancelled, only left behind.
    runtime.shutdown_background();
    Ok(result)
}

/// Runs a test, and prints its report. `tell` hears of its progress too.
pub fn run(plan: Plan, settings: &Settings, output: &Output, tell: impl Fn(&Progress) + Sync) -> Finished {
    let status = StatusLine::new(output.language());
    let progress = |progress| {
        tell(&progress);
        status.show(&progress)
    };
    let outcome =
        until_interrupted(async |cancel| burstscope_engine::run(plan, settings, cancel, &progress).await)?;
    drop(status);
    output.report(&outcome.map_err(unnamed)?.report)
}

/// For a failure that says itself what it is about.
fn unnamed(failure: Failure) -> Stop {
    Stop::Failed { subject: String::new(), failure }
}

pub fn download(addresses: &[String], test: &Test, output: &Output) -> Finished {
    let addresses = stdin::addresses(addresses)?;
    let settings = test.settings(&addresses);
    run(Plan::Download(addresses), &settings, output, |_| ())
}

pub fn monitor(url: &str, test: &Test, flags: &httptest::Flags) -> Finished {
    let addresses = stdin::addresses(&[url.into()])?;
    let (url, settings) = (&addresses[0], test.settings(&addresses));
    let (keeps_body, checks_certificate) = (flags.needs_body(), !flags.no_check_certificate);
    let probe = Probe { address: url.clone(), keeps_body, checks_certificate };
    let fetched = until_interrupted(async |cancel| burstscope_engine::probe(probe, &settings, cancel).await)?;
    if flags.debug {
        let _ =
            writeln!(io::stderr(), "{:#?}", fetched.as_ref().map(|fetched| (&fetched.hops, &fetched.ending)));
    }
    let (code, text) = flags.answer(&burstscope_engine::label(url), &fetched);
    write_out(&text)?;
    Ok(code.into())
}

pub fn watch(addresses: &[String], watching: &Watching, test: &Test, output: &Output) -> Finished {
    let pages = (watching.page || watching.browsing.is_asked_for()).then(|| watching.browsing.mode());
    pages.into_iter().for_each(|mode| page::check_usage(test, mode));
    let addresses = stdin::addresses(addresses)?;
    let settings = watching.browsing.settings(test.settings(&addresses), watching.browsing.mode());
    let (teller, mut no_browser) = (page::Teller::new(&settings, output, true), None);
    let (mut runs, mut failed, mut is_read, mut is_saved) = (0, 0, Ok(true), true);
    let each = |WatchedTest { report, kept, whole_saved, without_browser, .. }| {
        no_browser = without_browser;
        if no_browser.is_some() {
            return ControlFlow::Break(());
        }
        let complain = |failure: &Failure| output.complain("", failure);
        is_saved = whole_saved.inspect_err(complain).is_ok();
        let kept = kept.and_then(|kept| kept.inspect_err(complain).ok());
        let line = if output.json {
            saved::to_json(&report)
        } else {
            let sides = explain(&report, output.locale()).sides;
            let sides: Vec<String> =
                sides.iter().map(|side| format!("{}  {}  {}", side.name, side.total, side.title)).collect();
            let file = kept.map(|id| watching.keep.join(format!("{id}.{}", saved::EXTENSION)));
            let file = file.map(|file| format!("  {}", file.display())).unwrap_or_default();
            format!("{}  {}{file}", report.created, sides.join("  |  "))
        };
        runs += 1;
        failed += u64::from(report.sides.iter().any(|side| side.error.is_some()));
        is_read = write_out((line + "\n").as_bytes());
        let goes_on = Some(runs) != watching.count && matches!(is_read, Ok(true));
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let watch = Watch {
        addresses,
        pages,
        every: Duration::from_secs(watching.every),
        history: History::at(watching.keep.clone()),
        whole: watching.save.clone().map_or(Keeping::Nowhere, Keeping::InFile),
    };
    let progress = |progress| teller.hear(&progress);
    until_interrupted(async |cancel| {
        burstscope_engine::watch(watch, &settings, cancel, &progress, each).await
    })?
    .map_err(unnamed)?;
    no_browser.map_or(Ok(()), |failure| Err(unnamed(failure)))?;
    is_read?;
    // A failure now and then is what a watch is there to catch. Nothing but failures is a watch that did not work.
    Ok(if runs > 0 && failed == runs || !is_saved { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
