//! Commands for "Is it just me?".

use crate::details::Details;
use crate::secrets::Secrets;
use crate::session::{Answer, Session, Shown, in_words};
use crate::testing::{run, settings_of};
use burstscope_engine::{Plan, shareable};
use burstscope_helpdesk::sites::{NamedSites, SiteLists};
use burstscope_model::{MOST_CHECKED_SITES, Progress, TestRequest};
use burstscope_wording::Language;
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
    let request = TestRequest { addresses: named_sites(language)?.to_test(), ..TestRequest::default() };
    let settings = settings_of(&request, &Secrets { proxy, ..Secrets::default() }, details, true, &session);
    let outcome = run(Plan::Checkup(request.addresses), &settings, updates, language, &session).await?;
    Ok(session.keep_and_show(outcome.report, language))
}
