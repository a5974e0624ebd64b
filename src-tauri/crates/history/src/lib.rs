//! Every test is kept as a file of its own, with no index, so that nothing can damage more than one of them
//! and two copies of the app need no lock.

mod usual;
mod watch_log;

pub use watch_log::Watched;

use burstscope_model::{Failure, FailureKind, Report, records};
use burstscope_saved::{self as saved, EXTENSION, UNFINISHED};
use burstscope_wording::{Language, Tone, explain, explain_failure};
use sha2::{Digest, Sha256};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// No save takes this long, so an unfinished file of this age was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

records! {
    pub struct Entry {
        pub id: String,
        pub created: String,
        pub headline: String,
        pub tone: Tone,
        /// Empty for a file that cannot be read.
        pub sides: Vec<EntrySide>,
        pub ticket: Option<String>,
        pub note: Option<String>,
    }

    pub struct EntrySide {
        pub name: String,
        pub total: String,
        pub title: String,
    }
}

pub struct History {
    folder: PathBuf,
}

impl History {
    pub fn of_user() -> History {
        History::at(dirs::data_local_dir().unwrap_or_default().join("burstscope").join("history"))
    }

    pub fn at(folder: PathBuf) -> History {
        History { folder }
    }

    pub fn folder(&self) -> &std::path::Path {
        &self.folder
    }

    fn path(&self, id: &str) -> Result<PathBuf, Failure> {
        let is_a_name = !id.is_empty() && !id.contains(['/', '\\', ':']);
        is_a_name
            .then(|| self.folder.join(format!("{id}.{EXTENSION}")))
            .ok_or_else(|| FailureKind::NotAReport.about(id))
    }

    /// The id follows from the content, so opening one report twice keeps it once, with its note.
    pub fn add(&self, report: &Report) -> Result<String, Failure> {
        let json = saved::to_json(report);
        let time: String = report.created.chars().filter(char::is_ascii_digit).take(14).collect();
        let id = format!("{time}-{:.12x}", Sha256::digest(&json));
        fs::create_dir_all(&self.folder).map_err(|error| FailureKind::CannotSave.about(error))?;
        if self.open(&id).is_err() {
            saved::write_atomically(&self.path(&id)?, json.as_bytes())?;
        }
        Ok(id)
    }

    pub fn open(&self, id: &str) -> Result<Report, Failure> {
        saved::read(&self.path(id)?)
    }

    pub fn replace(&self, id: &str, report: &Report) -> Result<(), Failure> {
        saved::write_atomically(&self.path(id)?, saved::to_json(report).as_bytes())
    }

    pub fn delete(&self, id: &str) -> Result<(), Failure> {
        fs::remove_file(self.path(id)?).map_err(|error| FailureKind::CannotSave.about(error))
    }

    /// The newest first. A file that cannot be read is listed as that, and left alone.
    pub fn list(&self, language: Language) -> Vec<Entry> {
        self.ids().into_iter().map(|id| self.entry(id, language)).collect()
    }

    fn ids(&self) -> Vec<String> {
        let mut ids = Vec::new();
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let age = file.metadata().and_then(|file| file.modified()).ok().and_then(|at| at.elapsed().ok());
            if name.starts_with(UNFINISHED) && age > Some(ABANDONED_AFTER) {
                let _ = fs::remove_file(file.path());
            }
            ids.extend(name.strip_suffix(&format!(".{EXTENSION}")).map(|id| (age, id.to_owned())));
        }
        // Within a second, the file's own time keeps the order.
        ids.sort_by(|a, b| b.1.get(..14).cmp(&a.1.get(..14)).then(a.0.cmp(&b.0)));
        ids.into_iter().map(|(_, id)| id).collect()
    }

    fn entry(&self, id: String, language: Language) -> Entry {
        let report = match self.open(&id) {
            Ok(report) => report,
            Err(failure) => {
                let headline = explain_failure(&failure, language).title;
                return Entry {
                    id,
                    created: String::new(),
                    headline,
                    tone: Tone::Failed,
                    sides: vec![],
                    ticket: None,
                    note: None,
                };
            }
        };
        let text = explain(&report, language);
        let sides = report.sides.iter().zip(text.sides);
        let sides = sides
            .map(|(side, text)| EntrySide {
                name: side.source.name.clone(),
                total: text.total,
                title: text.title,
            })
            .collect();
        Entry {
            id,
            created: report.created,
            headline: text.headline,
            tone: text.tone,
            sides,
            ticket: report.ticket,
            note: report.note,
        }
    }
}
