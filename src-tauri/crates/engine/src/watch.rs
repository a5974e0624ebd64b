//! Repeats a test at an interval, and keeps what it finds.

use crate::{Cancel, Locating, Plan, Settings, run, watch_file};
use burstscope_address::Secrecy;
use burstscope_history::{History, Watched};
use burstscope_model::{CaptureMode, CaveatKind, Failure, FailureKind, Report};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;
use tokio::time::{MissedTickBehavior, interval};

const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);

pub struct Watch {
    pub addresses: Vec<String>,
    pub every: Duration,
    /// Gets the slow runs whole, and the first run of a fault or failure.
    pub history: History,
    pub whole: Keeping,
}

/// Where the whole watch is saved. That is done after every run, so that one which is killed loses nothing.
pub enum Keeping {
    Nowhere,
    InHistory,
    /// It goes on with the same watch, if the file holds one.
    InFile(PathBuf),
}

/// A full disk does not end a watch, so failures to save are only told.
pub struct WatchedTest {
    pub report: Report,
    /// Its name in the history, if it was worth keeping.
    pub kept: Option<Result<String, Failure>>,
    pub whole_saved: Result<(), Failure>,
}

pub struct WatchEnd {
    /// `None` if no run was finished.
    pub whole: Option<Report>,
    /// Its name in the history.
    pub id: Option<String>,
}

/// Calls `each` with every test, until it breaks or is cancelled, or a password is refused.
pub async fn watch(
    watch: Watch,
    settings: &Settings,
    cancel: &Cancel,
    mut each: impl FnMut(WatchedTest) -> ControlFlow<()>,
) -> Result<WatchEnd, Failure> {
    let targets: Vec<_> = settings.targets(&watch.addresses).into_iter().map(Result::ok).collect();
    if targets.iter().flatten().any(|target| target.secrecy() == Secrecy::Token) {
        return Err(FailureKind::OpensOnce.about(""));
    }
    if let Keeping::InFile(path) = &watch.whole {
        watch_file::check(path, &targets)?;
    }
    let settings = unattended(settings);
    let (mut watched, mut id) = (Watched::new(watch.every), None);
    let mut timer = interval(watch.every.max(SHORTEST_INTERVAL));
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while cancel.run_until_cancelled(timer.tick()).await.is_some() {
        let mut report =
            run(Plan::Download(watch.addresses.clone()), &settings, cancel, &|_| ()).await?.report;
        if cancel.is_cancelled() {
            break;
        }
        // The user has asked for it to be opened again.
        report.sides.iter_mut().for_each(|side| side.caveats.retain(|it| it.kind != CaveatKind::OpenedOnce));
        let kept = watched.add(&report).then(|| watch.history.add(&report));
        let whole_saved = match &watch.whole {
            Keeping::Nowhere => Ok(()),
            Keeping::InHistory => keep(&watch.history, &watched, &mut id),
            Keeping::InFile(path) => watch_file::write(path, &targets, &mut watched),
        };
        let goes_on = each(WatchedTest { report, kept, whole_saved }).is_continue();
        if let Some(refuser) = settings.access.refused_by() {
            return Err(FailureKind::PasswordRefused.about(refuser));
        }
        if !goes_on {
            break;
        }
    }
    Ok(WatchEnd { whole: watched.report(), id })
}

/// One plain run each time: nothing that multiplies the load, and nothing that prompts.
fn unattended(settings: &Settings) -> Settings {
    let locating = if settings.locating == Locating::On { Locating::Sparingly } else { settings.locating };
    let mut settings = Settings { locating, history: None, ..settings.clone() };
    let options = &mut settings.options;
    (options.runs, options.confirm, options.experiments, options.large_file) =
        (None, false, Vec::new(), false);
    options.capture = options.capture.min(CaptureMode::IfPossible);
    settings
}

fn keep(history: &History, watched: &Watched, id: &mut Option<String>) -> Result<(), Failure> {
    match (watched.report(), &id) {
        (Some(whole), Some(id)) => history.replace(id, &whole),
        (Some(whole), None) => history.add(&whole).map(|new| *id = Some(new)),
        (None, _) => Ok(()),
    }
}
