//! Commands that make a new report.

use crate::details::Details;
use crate::early::{EarlyAnswer, SidesSoFar};
use crate::secrets::Secrets;
use crate::session::{Answer, Session, Shown, in_words};
use crate::settings::preset;
use burstscope_engine::{
    Cancel, CaptureFile, Locating, Outcome, Plan, Settings, analyze_file, comparison_of, report_of,
};
use burstscope_history::{History, Pair};
use burstscope_model::*;
use burstscope_wording::Language;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use tauri::State;
use tauri::ipc::Channel;

/// More than anyone scrolls through; the command line lists them all.
const MOST_OFFERED: usize = 500;

records! {
    /// A capture's slowest connections, and its default one.
    pub struct Offered {
        /// Of all that it holds.
        pub count: u32,
        pub connections: Vec<Connection>,
    }

    /// Where one side of a comparison comes from.
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Pick {
        /// Or a HAR, whose `connection` is the number of a page.
        Capture {
            file: u32,
            connection: Option<u32>,
            /// The site that the user means, in a capture of a whole computer.
            #[serde(default)]
            #[ts(optional = nullable)]
            site: Option<String>,
        },
        Kept { id: String, side: u32 },
    }
}

pub fn settings_of(
    request: &TestRequest,
    secrets: &Secrets,
    details: Details,
    locate: bool,
    session: &Session,
) -> Settings {
    Settings {
        locating: if locate { Locating::On } else { Locating::Off },
        naming: details.with_ticket(request.ticket.clone()),
        ..secrets.settings(request, session)
    }
}

pub async fn run(
    plan: Plan,
    settings: &Settings,
    updates: Channel<Progress>,
    language: Language,
    session: &Session,
) -> Answer<Outcome> {
    let (job, progress) = (session.begin_job(), |progress| drop(updates.send(progress)));
    burstscope_engine::run(plan, settings, &job.cancel, &progress).await.map_err(in_words(language))
}

/// `pages` says how an address that turns out to be a page is tested; with `None` it is only downloaded.
#[tauri::command]
#[allow(clippy::too_many_arguments, reason = "Tauri passes each by its name")]
pub async fn run_test(
    request: TestRequest,
    secrets: Secrets,
    details: Details,
    pages: Option<PageMode>,
    locate: bool,
    language: Language,
    updates: Channel<Progress>,
    answers: Channel<EarlyAnswer>,
    session: State<'_, Session>,
) -> Answer<Shown> {
    let control = preset().compare_with.filter(|_| request.addresses.len() == 1);
    let settings = Settings { control, ..settings_of(&request, &secrets, details, locate, &session) };
    let addresses: Vec<String> = request.addresses.into_iter().take(2).collect();
    let (so_far, locale) = (Mutex::new(SidesSoFar::of(addresses.len())), session.locale(language));
    let progress = |progress| {
        let sides = so_far.lock().unwrap_or_else(PoisonError::into_inner).hear(&progress);
        let _ = updates.send(progress);
        sides.into_iter().for_each(|sides| drop(answers.send(EarlyAnswer::of(sides, &settings, locale))));
    };
    let plan = match pages {
        None => Plan::Download(addresses),
        Some(mode) if is_asked_as_page(&addresses, &session) => Plan::Page(addresses, mode),
        Some(mode) => Plan::PageOrDownload(addresses, mode),
    };
    let job = session.begin_job();
    let Outcome { report, without_browser, pictures } =
        burstscope_engine::run(plan, &settings, &job.cancel, &progress).await.map_err(in_words(language))?;
    session.memory().album.add(&report, pictures);
    let mut shown = session.keep_and_show(report, language);
    shown.warning = shown.warning.or(without_browser.map(in_words(language)));
    Ok(shown)
}

/// What may be a one-time link is only downloaded at first. Whoever then asks for it again means its page.
fn is_asked_as_page(addresses: &[String], session: &Session) -> bool {
    let targets = addresses.iter().filter_map(|typed| burstscope_fetch::Target::parse(typed, &[]).ok());
    let names: Vec<String> =
        targets.flat_map(|it| [it.over_plain_http(), Some(it)]).flatten().map(|it| it.name()).collect();
    let was_only_downloaded = |side: &Side| {
        [CaveatKind::OnlyDocument, CaveatKind::OpenedOnce].into_iter().all(|kind| side.has_caveat(kind))
            && names.contains(&side.source.name)
    };
    session.memory().current.as_ref().is_some_and(|(_, report)| report.sides.iter().any(was_only_downloaded))
}

/// A request link holds no [`Upload`], so only the user's own dialog leads here.
#[tauri::command]
#[allow(clippy::too_many_arguments, reason = "Tauri passes each by its name")]
pub async fn upload(
    request: TestRequest,
    upload: Upload,
    replace: bool,
    secrets: Secrets,
    details: Details,
    locate: bool,
    language: Language,
    updates: Channel<Progress>,
    session: State<'_, Session>,
) -> Answer<Shown> {
    let [address] = &request.addresses[..] else {
        return Err(in_words(language)(FailureKind::BadAddress.about("")));
    };
    let settings = settings_of(&request, &secrets, details, locate, &session);
    let plan = Plan::Upload { address: address.clone(), upload, replace };
    let report = run(plan, &settings, updates, language, &session).await?.report;
    let asks = |error: &&Failure| matches!(error.code, FailureKind::WouldReplace | FailureKind::MayReplace);
    match report.sides.iter().filter_map(|side| side.error.as_ref()).find(asks) {
        Some(question) => Err(in_words(language)(question.clone())),
        None => Ok(session.keep_and_show(report, language)),
    }
}

#[tauri::command]
pub fn reply(reply: Reply, session: State<'_, Session>) {
    session.memory().replies.give(reply);
}

#[tauri::command]
pub fn cancel(session: State<'_, Session>) {
    session.memory().cancel.cancel();
}

fn capture_path(session: &Session, file: u32) -> Result<PathBuf, Failure> {
    session
        .memory()
        .captures
        .get(file as usize)
        .cloned()
        .ok_or_else(|| FailureKind::FileUnreadable.about(file))
}

#[tauri::command(async)]
pub fn list_connections(
    file: u32,
    language: Language,
    updates: Channel<Progress>,
    session: State<'_, Session>,
) -> Answer<Offered> {
    let progress = |fraction| drop(updates.send(Progress::Reading { side: 0, fraction }));
    let listed = capture_path(&session, file).and_then(|path| {
        burstscope_engine::list_connections(&path, None, &session.begin_job().cancel, progress)
    });
    let listed = listed.map_err(in_words(language))?;
    let all = [listed.connections, listed.quic].concat();
    let count = all.len() as u32;
    let offered = all.into_iter().enumerate().filter(|(index, one)| *index < MOST_OFFERED || one.default);
    Ok(Offered { count, connections: offered.map(|(_, one)| one).collect() })
}

/// A report of any one or two sides, from captures or from the history.
#[tauri::command(async)]
pub fn compose(
    picks: Vec<Pick>,
    is_before_and_after: bool,
    language: Language,
    updates: Channel<Progress>,
    session: State<'_, Session>,
) -> Answer<Shown> {
    let job = session.begin_job();
    let side = |(side, pick)| {
        side_of(pick, &session, &job.cancel, |fraction| {
            drop(updates.send(Progress::Reading { side, fraction }))
        })
    };
    let pair = match &picks[..] {
        [Pick::Kept { id, side }, Pick::Kept { id: other, side: its_side }] => {
            Some(Pair { tests: [(id.clone(), *side), (other.clone(), *its_side)], is_before_and_after })
        }
        _ => None,
    };
    let picked = (0..2).zip(picks).map(side).collect::<Result<_, _>>().map_err(in_words(language))?;
    let report =
        comparison_of(picked).ok_or_else(|| in_words(language)(FailureKind::ReportDamaged.about("sides")))?;
    let report = Report { is_before_and_after, ..report };
    let Some(pair) = pair else { return Ok(session.keep_and_show(report, language)) };
    let warning = History::of_user().add_pair(&pair).err().map(in_words(language));
    Ok(Shown { warning, ..session.show(None, report, language) })
}

fn side_of(
    pick: Pick,
    session: &Session,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<(Report, usize), Failure> {
    Ok(match pick {
        Pick::Capture { file, connection, site } => {
            let file = CaptureFile { path: capture_path(session, file)?, connection, site };
            (report_of(vec![analyze_file(&file, cancel, progress)]), 0)
        }
        Pick::Kept { id, side } => (History::of_user().open(&id)?, side as usize),
    })
}
