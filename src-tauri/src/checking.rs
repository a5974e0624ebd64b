//! Commands for "Is it just me?".

use crate::details::Details;
use crate::secrets::Secrets;
use crate::session::{Answer, Session, Shown, in_words};
use burstscope_engine::{shareable, with_access};
use burstscope_model::{FailureKind, MOST_CHECKED_SITES, Progress, TestOptions};
use burstscope_report::Language;
use burstscope_report::sites::{NamedSites, SiteLists};
use tauri::State;
use tauri::ipc::Channel;

#[tauri::command(async)]
pub fn named_sites(language: Language) -> Answer<NamedSites> {
    SiteLists::of_this_computer().read().map_err(in_words(language))
}

/// They are kept in their plain form, without any secret that was pasted with them.
#[tauri::command(async)]
pub fn name_sites(sites: Vec<String>, language: Language) -> Answer<NamedSites> {
    let plain: Result<Vec<String>, _> =
        sites.iter().take(MOST_CHECKED_SITES).map(|typed| shareable(typed)).collect();
    let lists = SiteLists::of_this_computer();
    plain.and_then(|plain| lists.keep(&plain)).and_then(|()| lists.read()).map_err(in_words(language))
}

#[tauri::command]
pub async fn check_connection(
    proxy: String,
    details: Details,
    language: Language,
    updates: Channel<Progress>,
    session: State<'_, Session>,
) -> Answer<Shown> {
    let sites = named_sites(language)?.to_test();
    let secrets = Secrets { proxy, ..Secrets::default() };
    let (settings, job) = (secrets.settings(TestOptions::default()), session.begin_job());
    let progress = |progress| drop(updates.send(progress));
    let checking = burstscope_engine::check_connection(&sites, &settings, &job.cancel, &progress);
    let report = with_access(secrets.access(&sites, &session), checking).await;
    let report = report.ok_or_else(|| in_words(language)(FailureKind::BadAddress.about("")))?;
    Ok(session.keep_and_show_live(details.of_new_test(None, report), language))
}
