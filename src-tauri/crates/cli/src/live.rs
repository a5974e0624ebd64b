//! The commands that go on the network.

use crate::arguments::{Output, Test, Watching};
use crate::output::{Finished, about, write_out};
use crate::progress::StatusLine;
use crate::{httptest, platform, stdin};
use burstscope_engine::{Cancel, Locating};
use burstscope_model::Report;
use burstscope_report::history::History;
use burstscope_report::{Watched, explain, saved};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

/// Ctrl-C or SIGTERM cancels the work, which then ends with what it has.
pub fn until_interrupted<T>(work: impl AsyncFnOnce(&Cancel) -> T) -> io::Result<T> {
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

/// As [`until_interrupted`], with the tickets and the certificate that the flags allow for these addresses.
pub fn signed_in<T>(
    addresses: &[String],
    test: &Test,
    work: impl AsyncFnOnce(&Cancel) -> T,
) -> io::Result<T> {
    let access = test.login.access(addresses);
    until_interrupted(async |cancel| burstscope_engine::with_access(access, work(cancel)).await)
}

pub fn test(addresses: &[String], test: &Test, output: &Output) -> Finished {
    let addresses = &stdin::addresses(addresses)?;
    let status = StatusLine::new(output.language());
    let report = signed_in(addresses, test, async |cancel| {
        let progress = |progress| status.show(&progress);
        burstscope_engine::test_and_locate(addresses, &test.settings(), test.locating(), cancel, &progress)
            .await
    })?;
    drop(status);
    finish(report, test, output)
}

/// Prints a live test's report. Locating also sets it beside the earlier tests in the window's History.
pub fn finish(mut report: Report, test: &Test, output: &Output) -> Finished {
    if test.locating() != Locating::Off {
        History::of_user().compare_with_earlier(&mut report);
    }
    output.report(&test.naming.apply(test.shared.ticket.clone(), report))
}

pub fn monitor(url: &str, test: &Test, flags: &httptest::Flags) -> Finished {
    let url = &stdin::addresses(&[url.into()])?[0];
    let fetched = signed_in(std::slice::from_ref(url), test, async |cancel| {
        let (settings, keeps_body) = (test.settings(), flags.needs_body());
        if flags.check_certificate {
            burstscope_engine::probe(url, &settings, keeps_body, cancel).await
        } else {
            burstscope_engine::probe_trusting_anyone(url, &settings, keeps_body, cancel).await
        }
    })?;
    if flags.debug {
        let _ =
            writeln!(io::stderr(), "{:#?}", fetched.as_ref().map(|fetched| (&fetched.hops, &fetched.ending)));
    }
    let (code, text) = flags.answer(&burstscope_engine::label(url), &fetched);
    write_out(&text)?;
    Ok(code.into())
}

pub fn watch(addresses: &[String], watching: &Watching, test: &Test, output: &Output) -> Finished {
    let addresses = &stdin::addresses(addresses)?;
    let (mut runs, mut failed, mut is_read) = (0, 0, Ok(true));
    let history = History::at(watching.keep.clone());
    let line = |report: Report, worth_keeping: bool| {
        let report = test.naming.apply(test.shared.ticket.clone(), report);
        // A full disk should not end the watch.
        let kept = worth_keeping
            .then(|| {
                history
                    .add(&report)
                    .map_err(|failure| output.status(Err(about(&watching.keep)(failure))))
                    .ok()
            })
            .flatten();
        let kept = kept
            .map(|id| format!("  {}", watching.keep.join(format!("{id}.{}", saved::EXTENSION)).display()))
            .unwrap_or_default();
        if output.json {
            return saved::to_json(&report);
        }
        let sides: Vec<String> = explain(&report, output.language())
            .sides
            .iter()
            .map(|side| format!("{}  {}  {}", side.name, side.total, side.title))
            .collect();
        format!("{}  {}{kept}", report.created, sides.join("  |  "))
    };
    let mut watched = Watched::new(Duration::from_secs(watching.every));
    let mut is_saved = true;
    let each = |report: Report, worth_keeping| {
        // After every run, so that a watch which is killed loses nothing.
        if let Some(file) = &watching.save {
            watched.add(&test.naming.apply(test.shared.ticket.clone(), report.clone()));
            let json = watched.report().map(|whole| saved::to_json(&whole) + "\n").unwrap_or_default();
            let saving = saved::write_atomically(file, json.as_bytes());
            is_saved = saving.map_err(|failure| output.status(Err(about(file)(failure)))).is_ok();
        }
        runs += 1;
        failed += u64::from(report.sides.iter().any(|side| side.error.is_some()));
        is_read = write_out((line(report, worth_keeping) + "\n").as_bytes());
        let goes_on = Some(runs) != watching.count && matches!(is_read, Ok(true));
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    signed_in(addresses, test, async |cancel| {
        burstscope_engine::watch_and_locate(
            addresses,
            &test.settings(),
            test.locating(),
            Duration::from_secs(watching.every),
            cancel,
            each,
        )
        .await
    })?;
    is_read?;
    // A failure now and then is what a watch is there to catch. Nothing but failures is a watch that did not work.
    Ok(if runs > 0 && failed == runs || !is_saved { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
