//! The commands that go on the network.

use crate::arguments::{Output, Test, Watching};
use crate::httptest;
use crate::output::{Finished, about, print};
use crate::progress::StatusLine;
use burstscope_engine::Cancel;
use burstscope_model::Report;
use burstscope_report::history::History;
use burstscope_report::{explain, saved};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

/// Ctrl-C cancels the work, which then ends with what it has.
fn until_interrupted<T>(work: impl AsyncFnOnce(&Cancel) -> T) -> io::Result<T> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let cancel = Cancel::new();
    let on_interrupt = cancel.clone();
    runtime.spawn(async move { tokio::signal::ctrl_c().await.map(|()| on_interrupt.cancel()) });
    let result = runtime.block_on(work(&cancel));
    // A look-up that hangs cannot be cancelled, only left behind.
    runtime.shutdown_background();
    Ok(result)
}

pub fn test(addresses: &[String], test: &Test, output: &Output) -> Finished {
    let status = StatusLine::new(output.language());
    let report = until_interrupted(async |cancel| {
        burstscope_engine::test(addresses, &test.settings(), cancel, &|progress| status.show(&progress)).await
    })?;
    drop(status);
    output.report(&Report { ticket: test.shared.ticket.clone(), ..report })
}

pub fn monitor(url: &str, test: &Test, flags: &httptest::Flags) -> Finished {
    let fetched = until_interrupted(async |cancel| {
        burstscope_engine::probe(url, &test.settings(), flags.needs_body(), cancel).await
    })?;
    if flags.debug {
        eprintln!("{:#?}", fetched.as_ref().map(|fetched| (&fetched.hops, &fetched.ending)));
    }
    let (code, text) = flags.answer(url, &fetched);
    io::stdout().write_all(&text)?;
    Ok(code.into())
}

pub fn watch(addresses: &[String], watching: &Watching, test: &Test, output: &Output) -> Finished {
    let (mut left, mut finished) = (watching.count.unwrap_or(u64::MAX), Ok(ExitCode::SUCCESS));
    let history = History::at(watching.keep.clone());
    let tell = |report: Report, worth_keeping: bool| -> Finished {
        let report = Report { ticket: test.shared.ticket.clone(), ..report };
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
            return print(&saved::to_json(&report));
        }
        let sides: Vec<String> = explain(&report, output.language())
            .sides
            .iter()
            .map(|side| format!("{}  {}  {}", side.name, side.total, side.title))
            .collect();
        print(&format!("{}  {}{kept}", report.created, sides.join("  |  ")))
    };
    let each = |report, worth_keeping| {
        (left, finished) = (left - 1, tell(report, worth_keeping));
        if left == 0 || finished.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    until_interrupted(async |cancel| {
        burstscope_engine::watch(
            addresses,
            &test.settings(),
            Duration::from_secs(watching.every),
            cancel,
            each,
        )
        .await
    })?;
    finished
}
