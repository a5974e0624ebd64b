//! The forms that a report can be passed on in. One file a form.

mod csv;
mod file_name;
mod har;
mod html;
mod load_csv;
mod load_har;
mod pcapng;
mod replacing;
mod text;
mod watch_csv;
mod without_scripts;

pub use file_name::file_name;

use burstscope_model::{Failure, FailureKind, Report, codes};
use burstscope_saved as saved;
use burstscope_wording::*;
use std::path::Path;

codes! {
    /// The code is the file's extension.
    pub enum Form {
        Html = "html",
        Text = "txt",
        Saved = "burstscope",
        Json = "json",
        Csv = "csv",
        Har = "har",
        Pcapng = "pcapng",
    }
}

impl Form {
    pub fn of_path(path: &Path) -> Result<Form, Failure> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let form = Form::ALL
            .iter()
            .find(|form| form.code() == extension || **form == Form::Html && extension == "htm");
        form.copied().ok_or_else(|| FailureKind::UnknownForm.about(path.display()))
    }
}

/// `key_log` is the content of the file that `SSLKEYLOGFILE` names. Only the pcapng uses it, and whoever
/// gets that can then read the cookies and passwords that were sent.
pub fn render(
    report: &Report,
    form: Form,
    language: Language,
    key_log: Option<&str>,
) -> Result<Vec<u8>, Failure> {
    Ok(match form {
        Form::Html => html::render(report, language).into_bytes(),
        Form::Text => text::render(report, language).into_bytes(),
        Form::Saved | Form::Json => (saved::to_json(report) + "\n").into_bytes(),
        Form::Csv => match &report.watch {
            Some(log) => watch_csv::render(report, log),
            None => csv::render(report),
        }
        .map_err(|error| FailureKind::Internal.about(error))?,
        Form::Har => har::render(report, language).into_bytes(),
        Form::Pcapng => pcapng::render(report, language, key_log)?,
    })
}

/// Writes the form that the file's extension names. Only an earlier export is replaced.
pub fn write(report: &Report, path: &Path, language: Language, key_log: Option<&str>) -> Result<(), Failure> {
    let form = Form::of_path(path)?;
    if !replacing::may_write(report, path, form) {
        return Err(FailureKind::NotOurFile.about(path.display()));
    }
    saved::write_atomically(path, &render(report, form, language, key_log)?)
}

/// The JSON Schema of a saved report.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Report).as_value())
}
