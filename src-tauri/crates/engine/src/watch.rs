//! Repeats a test at an interval, and keeps what it finds.

use crate::{Cancel, Locating, Outcome, Plan, Settings, pages, run, watch_file};
use burstscope_address::Secrecy;
use burstscope_history::{History, Watched};
use burstscope_model::*;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::time::{MissedTickBehavior, interval};

const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);

pub struct Watch {
    pub addresses: Vec<String>,
    /// How an address that turns out to be a page is first opened; with `None` it is only downloaded.
    pub pages: Option<PageMode>,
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
    pub pictures: Vec<Vec<Picture>>,
    /// Its name in the history, if it was worth keeping.
    pub kept: Option<Result<String, Failure>>,
    pub whole_saved: Result<(), Failure>,
    /// Why pages are only downloaded, where they should have been loaded.
    pub without_browser: Option<Failure>,
}

pub struct WatchEnd {
    /// `None` if no run was finished.
    pub whole: Option<Report>,
    /// Its name in the history.
    pub id: Option<String>,
}

/// The first run that gets an answer shows how the addresses are tested. All later ones are then alike.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    Undecided(PageMode),
    Load,
    Download,
}

impl Method {
    fn plan(self, addresses: Vec<String>) -> Plan {
        match self {
            Method::Undecided(mode) => Plan::PageOrDownload(addresses, mode),
            Method::Load => Plan::Page(addresses, PageMode::Load),
            Method::Download => Plan::Download(addresses),
        }
    }

    fn after(self, outcome: &Outcome, used_browser: bool) -> Method {
        let sides = &outcome.report.sides;
        let is_unanswered =
            |side: &Side| side.error.is_some() && side.load.is_none() && !pages::was_page(side);
        match self {
            Method::Undecided(_) if outcome.without_browser.is_some() => Method::Download,
            Method::Undecided(_) if used_browser && !sides.iter().all(is_unanswered) => Method::Load,
            // The person has declined the browser, or these are files.
            Method::Undecided(_) if sides.iter().any(pages::was_page) => Method::Download,
            Method::Undecided(_) if sides.iter().all(|side| Glance::of(side).is_measured()) => {
                Method::Download
            }
            same => same,
        }
    }
}

/// Calls `each` with every test, until it breaks or is cancelled, a password is refused, or a sign-in has ended.
pub async fn watch(
    watch: Watch,
    settings: &Settings,
    cancel: &Cancel,
    progress_to: &(dyn Fn(Progress) + Sync),
    mut each: impl FnMut(WatchedTest) -> ControlFlow<()>,
) -> Result<WatchEnd, Failure> {
    let targets: Vec<_> = settings.targets(&watch.addresses).into_iter().map(Result::ok).collect();
    if targets.iter().flatten().any(|target| target.secrecy() == Secrecy::Token) {
        return Err(FailureKind::OpensOnce.about(""));
    }
    if let Keeping::InFile(path) = &watch.whole {
        watch_file::check(path, &targets, watch.pages.is_some())?;
    }
    let mut settings = unattended(settings);
    let mut method = match watch.pages {
        None => Method::Download,
        Some(PageMode::SignIn) => Method::Undecided(PageMode::SignIn),
        // An action needs a person each time.
        Some(PageMode::Load | PageMode::Action) => Method::Undecided(PageMode::Load),
    };
    let used_browser = AtomicBool::new(false);
    let progress = |progress: Progress| {
        if matches!(&progress, Progress::Page { live } if live.stage == PageStage::Starting) {
            used_browser.store(true, Ordering::Relaxed);
        }
        progress_to(progress)
    };
    // A sign-in service may fail for a moment, so the watch ends only when two runs in a row are kept out.
    let mut was_let_in = false;
    let (mut watched, mut id) = (Watched::new(watch.every), None);
    let mut timer = interval(watch.every.max(SHORTEST_INTERVAL));
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while cancel.run_until_cancelled(timer.tick()).await.is_some() {
        let outcome = run(method.plan(watch.addresses.clone()), &settings, cancel, &progress).await?;
        if cancel.is_cancelled() {
            break;
        }
        method = method.after(&outcome, used_browser.load(Ordering::Relaxed));
        // Only the first run asks the person anything.
        settings.replies.take_if(|_| !matches!(method, Method::Undecided(_)));
        let Outcome { mut report, without_browser, pictures } = outcome;
        let site_with = |kind| {
            report.sides.iter().find(|side| side.load.is_some() && side.has_caveat(kind)).map(origin_of)
        };
        let (kept_out_by, refused_by) =
            (site_with(CaveatKind::SignInPage), site_with(CaveatKind::NotRepeatedAfterRefusal));
        if let Some(site) = kept_out_by.as_ref().filter(|_| !was_let_in && refused_by.is_none()) {
            return Err(FailureKind::SignInWanted.about(site));
        }
        was_let_in = kept_out_by.is_none();
        // The user has asked for it to be opened again.
        report.sides.iter_mut().for_each(|side| side.caveats.retain(|it| it.kind != CaveatKind::OpenedOnce));
        let kept = watched.add(&report).then(|| watch.history.add(&report));
        let whole_saved = match &watch.whole {
            Keeping::Nowhere => Ok(()),
            Keeping::InHistory => keep(&watch.history, &watched, &mut id),
            Keeping::InFile(path) => watch_file::write(path, &targets, &mut watched),
        };
        let goes_on =
            each(WatchedTest { report, pictures, kept, whole_saved, without_browser }).is_continue();
        if let Some(refuser) = settings.access.refused_by().or(refused_by) {
            return Err(FailureKind::PasswordRefused.about(refuser));
        }
        if !goes_on {
            break;
        }
    }
    Ok(WatchEnd { whole: watched.report(), id })
}

fn origin_of(side: &Side) -> String {
    url::Url::parse(&side.source.name).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}

/// One plain run each time: nothing that multiplies the load, and no prompt of the system's.
fn unattended(settings: &Settings) -> Settings {
    let locating = if settings.locating == Locating::On { Locating::Sparingly } else { settings.locating };
    let mut settings = Settings { locating, history: None, is_watch: true, ..settings.clone() };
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
