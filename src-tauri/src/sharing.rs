//! Commands that hand something to another person. Files are written only where the user chose.

use crate::session::{Answer, Session, in_words};
use burstscope_model::{Failure, Report, TestRequest, records};
use burstscope_report::export::{self, Form};
use burstscope_report::{Language, PrivateNames, SideText, explain, link, saved};
use std::path::{Path, PathBuf};
use tauri::{AppHandle, State};
use tauri_plugin_dialog::DialogExt;

records! {
    pub struct ExportChoice {
        pub form: Form,
        pub redact: bool,
        /// The report's, which need not be the window's.
        pub language: Language,
    }

    pub struct Preview {
        pub text: String,
        pub sides: Vec<SideText>,
    }
}

fn prepared(choice: &ExportChoice, language: Language, session: &Session) -> Answer<Report> {
    let (_, report) = session.current(language)?;
    if choice.redact {
        burstscope_report::redact(&report, &PrivateNames::of_this_computer()).map_err(in_words(language))
    } else {
        Ok(report)
    }
}

#[tauri::command(async)]
pub fn preview_export(
    choice: ExportChoice,
    language: Language,
    session: State<'_, Session>,
) -> Answer<Preview> {
    let report = prepared(&choice, language, &session)?;
    let text = export::render(&report, Form::Text, choice.language, None).map_err(in_words(language))?;
    Ok(Preview {
        text: String::from_utf8_lossy(&text).into_owned(),
        sides: explain(&report, choice.language).sides,
    })
}

/// The saved file's path, or `None` if the user backed out.
#[tauri::command(async)]
pub fn export(
    choice: ExportChoice,
    language: Language,
    app: AppHandle,
    session: State<'_, Session>,
) -> Answer<Option<String>> {
    let report = prepared(&choice, language, &session)?;
    let time: String = report.created.chars().filter(char::is_ascii_digit).take(12).collect();
    let write = |path: &Path| export::write(&report, path, choice.language);
    save(&app, &format!("burstscope-{time}"), choice.form.code(), write).map_err(in_words(language))
}

#[tauri::command(async)]
pub fn save_picture(png: Vec<u8>, language: Language, app: AppHandle) -> Answer<Option<String>> {
    save(&app, "chart", "png", |path| saved::write_atomically(path, &png)).map_err(in_words(language))
}

#[tauri::command]
pub fn make_link(request: TestRequest, language: Language) -> Answer<String> {
    let addresses =
        request.addresses.iter().map(|typed| burstscope_engine::shareable(typed)).collect::<Result<_, _>>();
    addresses
        .and_then(|addresses| link::write(&TestRequest { addresses, ..request }))
        .map_err(in_words(language))
}

#[tauri::command(async)]
pub fn save_request(request: TestRequest, language: Language, app: AppHandle) -> Answer<Option<String>> {
    let link = make_link(request, language)? + "\n";
    save(&app, "test", link::EXTENSION, |path| saved::write_atomically(path, link.as_bytes()))
        .map_err(in_words(language))
}

fn save(
    app: &AppHandle,
    name: &str,
    extension: &str,
    write: impl FnOnce(&Path) -> Result<(), Failure>,
) -> Result<Option<String>, Failure> {
    let dialog =
        app.dialog().file().set_file_name(format!("{name}.{extension}")).add_filter(extension, &[extension]);
    let Some(chosen) = dialog.blocking_save_file().and_then(|file| file.into_path().ok()) else {
        return Ok(None);
    };
    let path = with_extension(chosen, extension);
    write(&path).map(|()| Some(path.display().to_string()))
}

/// Linux's dialog adds no extension. It has not asked about the longer name either, so that must be a new one.
fn with_extension(chosen: PathBuf, extension: &str) -> PathBuf {
    if chosen.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
        return chosen;
    }
    let numbered = (2..100).map(|number| chosen.with_added_extension(format!("{number}.{extension}")));
    [chosen.with_added_extension(extension)]
        .into_iter()
        .chain(numbered)
        .find(|path| !path.exists())
        .unwrap_or(chosen)
}
