//! Commands that make a new report.

use crate::details::Details;
use crate::secrets::Secrets;
use crate::session::{Answer, Session, Shown, in_words};
use burstscope_engine::{
    Cancel, CaptureFile, Locating, PageSettings, PageTest, Visited, analyze_file, report_of, with_access,
};
use burstscope_model::{
    Connection, Failure, FailureKind, PageMode, PageProgress, Progress, Reply, Report, Side, TestRequest,
    Upload, records,
};
use burstscope_report::Language;
use burstscope_report::history::History;
use std::path::PathBuf;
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
        Capture { file: u32, connection: Option<u32> },
        Kept { id: String, side: u32 },
    }
}

pub fn locating(locate: bool) -> Locating {
    if locate { Locating::On } else { Locating::Off }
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
    updates: Channel<PageProgress>,
    session: State<'_, Session>,
) -> Answer<Shown> {
    let (settings, mut page) = (secrets.settings(request.options), PageSettings::default());
    (page.mode, page.locating) = (pages.unwrap_or_default(), locating(locate));
    let addresses = &request.addresses[..request.addresses.len().min(2)];
    let (job, replies) = (session.begin_job(), session.memory().replies.clone());
    let progress = |progress| drop(updates.send(progress));
    let test = PageTest {
        settings: &settings,
        page: &page,
        replies: Some(&replies),
        cancel: &job.cancel,
        progress: &progress,
    };
    let access = secrets.access(addresses, &session);
    let Visited { report, without_browser } = match pages {
        Some(_) => with_access(access, test.load_or_download(addresses)).await,
        None => with_access(access, test.download_only(addresses)).await,
    };
    let mut shown =
        session.keep_and_show_live(details.of_new_test(request.ticket.as_deref(), report), language);
    shown.warning = shown.warning.or(without_browser.map(in_words(language)));
    Ok(shown)
}

/// A request link holds no [`Upload`], so only the user's own dialog leads here.
#[tauri::command]
#[allow(clippy::too_many_arguments, reason = "Tauri passes each by its name")]
pub async fn upload(
    request: TestRequest,
    upload: Upload,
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
    let (settings, job) = (secrets.settings(request.options), session.begin_job());
    let progress = |progress| drop(updates.send(progress));
    let uploading =
        burstscope_engine::upload(address, upload, &settings, locating(locate), &job.cancel, &progress);
    let report = with_access(secrets.access(&request.addresses, &session), uploading).await;
    Ok(session.keep_and_show_live(details.of_new_test(request.ticket.as_deref(), report), language))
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
    let listed = capture_path(&session, file)
        .and_then(|path| burstscope_engine::list_connections(&path, &session.begin_job().cancel, progress));
    let all = listed.map_err(in_words(language))?.connections;
    let count = all.len() as u32;
    let offered = all.into_iter().enumerate().filter(|(index, one)| *index < MOST_OFFERED || one.default);
    Ok(Offered { count, connections: offered.map(|(_, one)| one).collect() })
}

/// A report of any one or two sides, from captures or from the history.
#[tauri::command(async)]
pub fn compose(
    picks: Vec<Pick>,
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
    let (sides, tickets): (Vec<Side>, Vec<Option<String>>) =
        (0..2).zip(picks).map(side).collect::<Result<_, _>>().map_err(in_words(language))?;
    Ok(session
        .keep_and_show(Report { ticket: tickets.into_iter().flatten().next(), ..report_of(sides) }, language))
}

/// With the ticket that it belongs to.
fn side_of(
    pick: Pick,
    session: &Session,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<(Side, Option<String>), Failure> {
    match pick {
        Pick::Capture { file, connection } => Ok((
            analyze_file(&CaptureFile { path: capture_path(session, file)?, connection }, cancel, progress),
            None,
        )),
        Pick::Kept { id, side } => {
            let report = History::of_user().open(&id)?;
            Ok((
                report
                    .sides
                    .into_iter()
                    .nth(side as usize)
                    .ok_or_else(|| FailureKind::ReportDamaged.about(id))?,
                report.ticket,
            ))
        }
    }
}
