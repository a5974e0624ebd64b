//! Commands that test a verdict, and that watch a site over time.

use crate::session::{Answer, Session, Shown, in_words};
use crate::testing::Secrets;
use burstscope_model::{FailureKind, Millis, Progress, Report, TestRequest, records};
use burstscope_report::history::History;
use burstscope_report::{Language, Tone, explain, without_logins};
use std::ops::ControlFlow;
use std::time::Duration;
use tauri::State;
use tauri::ipc::Channel;

records! {
    /// One run of a watch.
    pub struct Sample {
        pub created: String,
        /// For each side; null where it failed.
        pub totals: Vec<Option<Millis>>,
        pub headline: String,
        pub tone: Tone,
        /// Its name in the history, if it was worth keeping.
        pub id: Option<String>,
    }
}

/// `request` holds the side's address as it was typed, and which experiments to run.
#[tauri::command]
pub async fn experiment(
    side: u32,
    request: TestRequest,
    secrets: Secrets,
    language: Language,
    updates: Channel<Progress>,
    session: State<'_, Session>,
) -> Answer<Shown> {
    let (id, mut report) = session.current(language)?;
    let chosen = report.sides.get_mut(side as usize).zip(request.addresses.first());
    let (measured, typed) = chosen.ok_or_else(|| in_words(language)(FailureKind::BadAddress.about("")))?;
    let announce = |kind| drop(updates.send(Progress::Experimenting { side, kind }));
    burstscope_engine::experiment(
        measured,
        typed,
        &secrets.settings(request.options),
        &session.begin_job(),
        &announce,
    )
    .await
    .map_err(in_words(language))?;
    report.newer.take("/comparison");
    let comparison = burstscope_engine::report_of(report.sides.clone()).comparison;
    Ok(session.replace_and_show(id, Report { comparison, ..report }, language))
}

/// Runs until it is cancelled.
#[tauri::command]
pub async fn watch(
    request: TestRequest,
    secrets: Secrets,
    every_seconds: u32,
    language: Language,
    samples: Channel<Sample>,
    session: State<'_, Session>,
) -> Answer<()> {
    let mut outcome = Ok(());
    let each = |report: Report, worth_keeping: bool| {
        let report = Report { ticket: request.ticket.as_deref().map(without_logins), ..report };
        let kept = worth_keeping.then(|| History::of_user().add(&report)).transpose();
        let id = kept.unwrap_or_else(|failure| {
            outcome = Err(in_words(language)(failure));
            None
        });
        let totals =
            report.sides.iter().map(|side| side.error.is_none().then_some(side.phases.total_ms)).collect();
        let text = explain(&report, language);
        let sent = samples.send(Sample {
            created: report.created,
            totals,
            headline: text.headline,
            tone: text.tone,
            id,
        });
        if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let (settings, every) =
        (secrets.settings(request.options.clone()), Duration::from_secs(every_seconds.into()));
    burstscope_engine::watch(&request.addresses, &settings, every, &session.begin_job(), each).await;
    outcome
}
