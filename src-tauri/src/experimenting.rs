//! Commands that test a verdict, and that watch a site over time.

use crate::details::Details;
use crate::secrets::Secrets;
use crate::session::{Answer, Session, Shown, in_words};
use crate::testing::locating;
use burstscope_engine::with_access;
use burstscope_model::{FailureKind, Millis, Progress, Report, TestRequest, records};
use burstscope_report::history::History;
use burstscope_report::{Language, Tone, Watched, explain};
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
    let (settings, job) = (secrets.settings(request.options), session.begin_job());
    let experimenting = burstscope_engine::experiment(measured, typed, &settings, &job.cancel, &announce);
    with_access(secrets.access(&request.addresses, &session), experimenting)
        .await
        .map_err(in_words(language))?;
    report.newer.take("/comparison");
    let comparison = burstscope_engine::report_of(report.sides.clone()).comparison;
    Ok(session.replace_and_show(id, Report { comparison, ..report }, language))
}

/// Runs until it is cancelled. The whole watch is kept in the history after every run, and shown at the end.
#[tauri::command]
#[allow(clippy::too_many_arguments, reason = "Tauri passes each by its name")]
pub async fn watch(
    request: TestRequest,
    secrets: Secrets,
    details: Details,
    every_seconds: u32,
    locate: bool,
    language: Language,
    samples: Channel<Sample>,
    session: State<'_, Session>,
) -> Answer<Option<Shown>> {
    let every = Duration::from_secs(every_seconds.into());
    let (history, mut watched) = (History::of_user(), Watched::new(every));
    let (mut whole_id, mut warning) = (None::<String>, None);
    let each = |report: Report, worth_keeping: bool| {
        let report = details.of_new_test(request.ticket.as_deref(), report);
        let kept = worth_keeping.then(|| history.add(&report)).transpose();
        let id = kept.unwrap_or_else(|failure| {
            warning = Some(failure);
            None
        });
        watched.add(&report);
        let saved = watched.report().map(|whole| match &whole_id {
            Some(id) => history.replace(id, &whole).map(|()| id.clone()),
            None => history.add(&whole),
        });
        match saved.transpose() {
            Ok(id) => whole_id = id,
            Err(failure) => warning = Some(failure),
        }
        let totals =
            report.sides.iter().map(|side| side.error.is_none().then_some(side.phases.total_ms)).collect();
        let text = explain(&report, language).answer;
        let sent = samples.send(Sample {
            created: report.created,
            totals,
            headline: text.headline,
            tone: text.tone,
            id,
        });
        if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let (settings, job) = (secrets.settings(request.options.clone()), session.begin_job());
    let watching = burstscope_engine::watch_and_locate(
        &request.addresses,
        &settings,
        locating(locate),
        every,
        &job.cancel,
        each,
    );
    with_access(secrets.access(&request.addresses, &session), watching).await;
    let warning = warning.map(in_words(language));
    Ok(watched.report().map(|whole| Shown { warning, ..session.show(whole_id, whole, language) }))
}
