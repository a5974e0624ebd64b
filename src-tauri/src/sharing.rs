//! Commands that hand something to another person. Files are written where the user chose, or among their downloads.

use crate::platform;
use crate::saving::{save, unused};
use crate::session::{Answer, Session, in_words};
use burstscope_export::{self as export, Form};
use burstscope_helpdesk::{link, mail};
use burstscope_model::{Failure, FailureKind, Helpdesk, Report, TestRequest, records};
use burstscope_redact::PrivateNames;
use burstscope_saved as saved;
use burstscope_wording::{Language, Locale, SideText, Words, explain};
use std::path::{Path, PathBuf};
use tauri::{AppHandle, Manager, State};

records! {
    pub struct ExportChoice {
        pub form: Form,
        pub redact: bool,
        /// Of the screen. `redact` comes first.
        #[serde(default)]
        #[ts(as = "Option<bool>", optional)]
        pub pictures: bool,
        /// The report's, which need not be the window's.
        pub language: Language,
    }

    pub struct Preview {
        pub text: String,
        pub sides: Vec<SideText>,
    }

    pub struct SentBack {
        pub path: String,
        /// The summary, to paste where no mail program opened.
        pub text: String,
        pub mail_opened: bool,
    }
}

fn summary(report: &Report, locale: Locale) -> Result<String, Failure> {
    export::render(report, Form::Text, locale, None).map(|text| String::from_utf8_lossy(&text).into_owned())
}

fn prepared(choice: &ExportChoice, language: Language, session: &Session) -> Answer<Report> {
    let (_, report) = session.current(language)?;
    if choice.redact {
        burstscope_redact::redact(report, &PrivateNames::of_this_computer()).map_err(in_words(language))
    } else if choice.pictures {
        Ok(session.memory().album.put_into(report))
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
    let text = summary(&report, session.locale(choice.language)).map_err(in_words(language))?;
    Ok(Preview { text, sides: explain(&report, session.locale(choice.language)).sides })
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
    let write = |path: &Path| export::write(&report, path, session.locale(choice.language), None);
    save(&app, &export::file_name(&report), choice.form.code(), write).map_err(in_words(language))
}

#[tauri::command(async)]
pub fn save_picture(png: Vec<u8>, language: Language, app: AppHandle) -> Answer<Option<String>> {
    save(&app, "chart", "png", |path| saved::write_atomically(path, &png)).map_err(in_words(language))
}

#[tauri::command]
pub fn make_link(request: TestRequest, helpdesk: Option<Helpdesk>, language: Language) -> Answer<String> {
    let addresses =
        request.addresses.iter().map(|typed| burstscope_engine::shareable(typed)).collect::<Result<_, _>>();
    addresses
        .and_then(|addresses| link::write(&TestRequest { addresses, ..request }, helpdesk.as_ref()))
        .map_err(in_words(language))
}

#[tauri::command(async)]
pub fn save_request(
    request: TestRequest,
    helpdesk: Option<Helpdesk>,
    language: Language,
    app: AppHandle,
) -> Answer<Option<String>> {
    let link = make_link(request, helpdesk, language)?;
    save(&app, "test", link::EXTENSION, |path| link::save(&link, path)).map_err(in_words(language))
}

/// Saves the export among the user's downloads, and opens a mail for them to attach it to. Nothing is sent.
#[tauri::command(async)]
pub fn send_back(
    choice: ExportChoice,
    helpdesk: Helpdesk,
    language: Language,
    app: AppHandle,
    session: State<'_, Session>,
) -> Answer<SentBack> {
    let mut report = prepared(&choice, language, &session)?;
    // The user or the helpdesk named the slow step in order to be understood. The page's own label stays out.
    for (side, given) in report.sides.iter_mut().zip(session.current(language)?.1.sides) {
        let name = given.load.and_then(|load| load.action?.name);
        side.load.iter_mut().flat_map(|load| &mut load.action).for_each(|action| action.name = name.clone());
    }
    let (path, text, link) = draft(&report, choice.form, session.locale(choice.language), &helpdesk, &app)
        .map_err(in_words(language))?;
    let mail_opened = platform::open_link(&link);
    tracing::info!(mail_opened, "drafted a mail");
    session.memory().sent = Some(path.clone());
    Ok(SentBack { path: path.display().to_string(), text, mail_opened })
}

/// The saved file, the summary and the `mailto:` link.
fn draft(
    report: &Report,
    form: Form,
    locale: Locale,
    to: &Helpdesk,
    app: &AppHandle,
) -> Result<(PathBuf, String, String), Failure> {
    let downloads = app.path().download_dir().ok().filter(|folder| folder.is_dir());
    let folder = downloads.or_else(std::env::home_dir).unwrap_or_default();
    let path = unused(&folder.join(export::file_name(report)), form.code());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let attach = Words::of(locale).say("mail-attach", &[("file", &name)]);
    let text = summary(report, locale)?;
    let headline = explain(report, locale).answer.headline;
    let subject = report.ticket.iter().fold(headline, |headline, ticket| format!("[{ticket}] {headline}"));
    let link = mail::mailto(to, &subject, &format!("{attach}\n\n{text}"))?;
    export::write(report, &path, locale, None)?;
    Ok((path, text, link))
}

/// Shows the file of the last [`send_back`] in the file manager.
#[tauri::command(async)]
pub fn show_sent(language: Language, session: State<'_, Session>) -> Answer<()> {
    let file = session.memory().sent.clone().unwrap_or_default();
    let cannot = || in_words(language)(FailureKind::CannotOpen.about(file.display()));
    platform::reveal(&file).then_some(()).ok_or_else(cannot)
}
