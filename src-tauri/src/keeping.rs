//! Commands on the history, and on the report that is on screen.

use crate::details::Details;
use crate::session::{Answer, Session, Shown, in_words};
use burstscope_engine::report_of;
use burstscope_history::{Deleted, Entry, History};
use burstscope_model::{Report, Side};
use burstscope_wording::Language;
use tauri::State;

#[tauri::command(async)]
pub fn list_history(language: Language, session: State<'_, Session>) -> Vec<Entry> {
    History::of_user().list(session.locale(language), &mut session.listed())
}

#[tauri::command(async)]
pub fn open_kept(id: String, language: Language, session: State<'_, Session>) -> Answer<Shown> {
    let mut report = History::of_user().open_with_pictures(&id).map_err(in_words(language))?;
    let has_pictures = session.memory().album.take_from(&mut report);
    session.memory().album.set_kept(&id, has_pictures);
    Ok(session.show(Some(id), report, language))
}

#[tauri::command(async)]
pub fn delete_kept(id: String, language: Language, session: State<'_, Session>) -> Answer<()> {
    let deleted = History::of_user().delete(&id).map_err(in_words(language))?;
    session.memory().deleted.insert(id.clone(), deleted);
    // Otherwise a note on the report still on screen would bring it back.
    session
        .memory()
        .current
        .iter_mut()
        .for_each(|(current, _)| _ = current.take_if(|current| *current == id));
    Ok(())
}

#[tauri::command(async)]
pub fn restore_kept(id: String, language: Language, session: State<'_, Session>) -> Answer<()> {
    let deleted = &mut session.memory().deleted;
    deleted.get(&id).map_or(Ok(()), Deleted::restore).map_err(in_words(language))?;
    deleted.remove(&id);
    Ok(())
}

#[tauri::command(async)]
pub fn reword(language: Language, session: State<'_, Session>) -> Answer<Shown> {
    let (id, report) = session.current(language)?;
    Ok(session.show(id, report, language))
}

#[tauri::command(async)]
pub fn annotate(
    ticket: String,
    note: String,
    details: Details,
    language: Language,
    session: State<'_, Session>,
) -> Answer<Shown> {
    let note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
    change(&session, language, |report| {
        let details = Details { helpdesk: report.helpdesk.clone().or(details.helpdesk.clone()), ..details };
        Report { note, ..details.with_ticket(Some(ticket)).apply(report) }
    })
}

#[tauri::command(async)]
pub fn swap_page(language: Language, session: State<'_, Session>) -> Answer<Shown> {
    change(&session, language, |mut report| {
        report.newer.take("/comparison");
        let Report { sides, comparison, .. } =
            report_of(report.sides.iter().cloned().map(Side::swapped).collect());
        Report { sides, comparison, ..report }
    })
}

fn change(session: &Session, language: Language, change: impl FnOnce(Report) -> Report) -> Answer<Shown> {
    let (id, report) = session.current(language)?;
    Ok(session.replace_and_show(id, change(report), language))
}
