//! The forms that a report can be passed on in. One file a form.

mod csv;
mod file_name;
mod group;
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
pub use group::write_group;

use burstscope_model::{Failure, FailureKind, Report, codes};
use burstscope_saved as saved;
use burstscope_wording::*;
use std::io::{self, Write};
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
    locale: Locale,
    key_log: Option<&str>,
) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    writer(report, form, locale, key_log)?(&mut bytes).map_err(|error| FailureKind::Internal.about(error))?;
    Ok(bytes)
}

type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// The forms that hold all of a page's requests are never held whole.
fn writer<'a>(
    report: &'a Report,
    form: Form,
    locale: Locale,
    key_log: Option<&str>,
) -> Result<Writer<'a>, Failure> {
    Ok(match (form, &report.watch) {
        (Form::Html, _) => Box::new(move |out| html::write(out, report, locale)),
        (Form::Text, _) => Box::new(move |out| out.write_all(text::render(report, locale).as_bytes())),
        (Form::Saved | Form::Json, _) => Box::new(|out| saved::write_report(out, report)),
        (Form::Csv, Some(log)) => Box::new(|out| out.write_all(&watch_csv::render(report, log)?)),
        (Form::Csv, None) => Box::new(|out| out.write_all(&csv::render(report)?)),
        (Form::Har, _) => Box::new(move |out| har::write(out, report, locale)),
        (Form::Pcapng, _) => {
            let bytes = pcapng::render(report, locale, key_log)?;
            Box::new(move |out| out.write_all(&bytes))
        }
    })
}

/// Writes the form that the file's extension names. Only an earlier export is replaced.
pub fn write(report: &Report, path: &Path, locale: Locale, key_log: Option<&str>) -> Result<(), Failure> {
    let form = Form::of_path(path)?;
    if !replacing::may_write(report, path, form) {
        return Err(FailureKind::NotOurFile.about(path.display()));
    }
    saved::write_streamed(path, writer(report, form, locale, key_log)?)
}

/// The JSON Schema of a saved report.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Report).as_value())
}
