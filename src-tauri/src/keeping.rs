//! Commands on the history, and on the report that is on screen.

use crate::details::Details;
use crate::session::{Answer, Session, Shown, in_words};
use burstscope_engine::report_of;
use burstscope_model::{Report, Side};
use burstscope_report::history::{Entry, History};
use burstscope_report::{Language, without_logins};
use tauri::State;

#[tauri::command(async)]
pub fn list_history(language: Language, session: State<'_, Session>) -> Vec<Entry> {
    History::of_user().list_again(language, &mut session.listed())
}

#[tauri::command(async)]
pub fn open_kept(id: String, language: Language, session: State<'_, Session>) -> Answer<Shown> {
    let report = History::of_user().open(&id).map_err(in_words(language))?;
    Ok(session.show(Some(id), report, language))
}

#[tauri::command(async)]
pub fn delete_kept(id: String, language: Language, session: State<'_, Session>) -> Answer<()> {
    History::of_user().delete(&id).map_err(in_words(language))?;
    // Otherwise a note on the report still on screen would bring it back.
    session
        .memory()
        .current
        .iter_mut()
        .for_each(|(current, _)| _ = current.take_if(|current| *current == id));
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
    let given = |text: String| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    change(&session, language, |report| Report {
        ticket: given(without_logins(&ticket)),
        note: given(note),
        ..details.name(report)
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
