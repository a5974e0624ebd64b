//! Commands on several people's reports.

use crate::saving::save;
use crate::session::{Answer, Session, Shown, in_words};
use burstscope_engine::{files_of_group, read_group, read_member};
use burstscope_export::{Form, write_group};
use burstscope_group::Group;
use burstscope_history::History;
use burstscope_model::{Failure, FailureKind};
use burstscope_wording::{GroupText, Language, explain_group};
use std::path::{Path, PathBuf};
use tauri::{AppHandle, State};

/// Each must be written to the disk, and History lists no more.
const MOST_KEPT: usize = 100;

fn show(files: Vec<PathBuf>, group: Group, language: Language, session: &Session) -> GroupText {
    let text = explain_group(&group, session.locale(language));
    session.memory().group = Some((files, group));
    text
}

fn current(language: Language, session: &Session) -> Answer<(Vec<PathBuf>, Group)> {
    session.memory().group.clone().ok_or_else(|| in_words(language)(FailureKind::NotAReport.about("")))
}

/// Reports that were given one by one go into History, where the next to come can be ticked with them.
pub fn open(given: &[PathBuf], language: Language, session: &Session) -> Result<GroupText, Failure> {
    let files = files_of_group(given)?;
    let group = read_group(&files);
    for report in given.iter().filter(|_| given.len() <= MOST_KEPT).flat_map(|it| burstscope_saved::read(it))
    {
        // A full disk must not cost the answer. Opening that report's row tells of it.
        let _ = History::of_user().add(&report);
    }
    Ok(show(files, group, language, session))
}

#[tauri::command(async)]
pub fn group_kept(ids: Vec<String>, language: Language, session: State<'_, Session>) -> Answer<GroupText> {
    let files: Result<Vec<_>, _> = ids.iter().map(|id| History::of_user().path(id)).collect();
    let files = files.and_then(|files| files_of_group(&files)).map_err(in_words(language))?;
    let mut group = read_group(&files);
    // History's own names for its files mean nothing to anyone.
    group.members.iter_mut().for_each(|member| member.file = None);
    Ok(show(files, group, language, &session))
}

#[tauri::command(async)]
pub fn reword_group(language: Language, session: State<'_, Session>) -> Answer<GroupText> {
    Ok(explain_group(&current(language, &session)?.1, session.locale(language)))
}

#[tauri::command(async)]
pub fn open_member(report: u32, language: Language, session: State<'_, Session>) -> Answer<Shown> {
    let file = current(language, &session)?.0.into_iter().nth(report as usize).unwrap_or_default();
    Ok(session.keep_and_show(read_member(&file).map_err(in_words(language))?, language))
}

#[tauri::command(async)]
pub fn export_group(
    form: Form,
    redact: bool,
    language: Language,
    app: AppHandle,
    session: State<'_, Session>,
) -> Answer<Option<String>> {
    let (_, group) = current(language, &session)?;
    let group = if redact { group.redacted() } else { group };
    let write = |path: &Path| write_group(&group, path, session.locale(language));
    save(&app, "burstscope-who-else", form.code(), write).map_err(in_words(language))
}
