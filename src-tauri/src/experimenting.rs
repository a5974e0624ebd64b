//! Commands that test a verdict, and that watch a site over time.

use crate::details::Details;
use crate::secrets::Secrets;
use crate::session::{Answer, Session, Shown, in_words};
use crate::testing::{run, settings_of};
use burstscope_engine::{Keeping, Plan, Watch, WatchEnd, WatchedTest};
use burstscope_history::History;
use burstscope_model::{Glance, LivePage, Millis, PageMode, Progress, TestRequest, records};
use burstscope_wording::{Language, Tone, explain};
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
    let (id, report) = session.current(language)?;
    let address = request.addresses.first().cloned().unwrap_or_default();
    let plan = Plan::Confirm { report: Box::new(report), side, address };
    let outcome = run(plan, &secrets.settings(&request, &session), updates, language, &session).await?;
    Ok(session.replace_and_show(id, outcome.report, language))
}

/// Runs until it is cancelled. The whole watch is kept in the history after every run, and shown at the end.
#[tauri::command]
#[allow(clippy::too_many_arguments, reason = "Tauri passes each by its name")]
pub async fn watch(
    request: TestRequest,
    secrets: Secrets,
    details: Details,
    pages: Option<PageMode>,
    every_seconds: u32,
    locate: bool,
    language: Language,
    updates: Channel<Progress>,
    samples: Channel<Sample>,
    session: State<'_, Session>,
) -> Answer<Option<Shown>> {
    let (settings, job) = (settings_of(&request, &secrets, details, locate, &session), session.begin_job());
    let mut warning = None;
    let each = |WatchedTest { report, pictures, kept, whole_saved, without_browser }| {
        if kept.is_some() {
            session.memory().album.add(&report, pictures);
        }
        let kept = kept.transpose();
        warning = whole_saved.err().or(kept.clone().err()).or(without_browser).or(warning.take());
        let totals =
            report.sides.iter().map(Glance::of).map(|it| it.is_measured().then_some(it.total_ms)).collect();
        let (text, id) = (explain(&report, session.locale(language)).answer, kept.ok().flatten());
        let sent = samples.send(Sample {
            created: report.created,
            totals,
            headline: text.headline,
            tone: text.tone,
            id,
        });
        if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let watch = Watch {
        addresses: request.addresses,
        pages,
        every: Duration::from_secs(every_seconds.into()),
        history: History::of_user(),
        whole: Keeping::InHistory,
    };
    // A watch draws no waterfall.
    let progress = |progress| {
        if let Progress::Page { live } = progress {
            let _ = updates.send(Progress::Page { live: LivePage { load: None, ..live } });
        }
    };
    let WatchEnd { whole, id } = burstscope_engine::watch(watch, &settings, &job.cancel, &progress, each)
        .await
        .map_err(in_words(language))?;
    let warning = warning.map(in_words(language));
    Ok(whole.map(|whole| Shown { warning, ..session.show(id, whole, language) }))
}
