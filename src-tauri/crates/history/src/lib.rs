//! Every test is kept as a file of its own, with no index, so that nothing can damage more than one of them
//! and two copies of the app need no lock.

mod computer;
mod pairs;
mod usual;
mod watch_log;

pub use computer::mark_as_run_here;
pub use pairs::Pair;
pub use watch_log::Watched;

use burstscope_model::{Failure, FailureKind, RanBy, Report, Side, records};
use burstscope_saved::{self as saved, EXTENSION, UNFINISHED};
use burstscope_wording::{Locale, Tone, explain, explain_failure};
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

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
        /// The side that the headline is about.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub side: Option<u32>,
        pub ticket: Option<String>,
        pub note: Option<String>,
        pub ran_by: Option<RanBy>,
        /// The comparisons that it was in, with tests that are still here.
        pub pairs: Vec<Pair>,
    }

    pub struct EntrySide {
        /// The user's name for it, or else its address.
        pub name: String,
        /// Or the file's name.
        pub address: String,
        pub total: String,
        pub title: String,
    }
}

/// The entries of an earlier listing, with each file's time and size. Reading every report again after each test
/// would take seconds.
#[derive(Default)]
pub struct Listed(HashMap<(String, Locale, SystemTime, u64), Entry>);

/// An entry's file as it was, even one that cannot be read.
pub struct Deleted {
    path: PathBuf,
    content: Vec<u8>,
}

impl Deleted {
    pub fn restore(&self) -> Result<(), Failure> {
        saved::write_atomically(&self.path, &self.content)
    }
}

fn data_folder() -> PathBuf {
    dirs::data_local_dir().unwrap_or_default().join("burstscope")
}

/// Whatever was redacted, named or exported since.
fn is_same_test(one: &Report, other: &Report) -> bool {
    let of_side = |side: &Side| (side.started.clone(), saved::in_ascii(&side.phases));
    let test = |it: &Report| (it.watch.is_some(), it.sides.iter().map(of_side).collect::<Vec<_>>());
    test(one) == test(other) && one.sides.iter().all(|side| side.started.is_some())
}

#[derive(Clone)]
pub struct History {
    folder: PathBuf,
}

impl History {
    pub fn of_user() -> History {
        History::at(data_folder().join("history"))
    }

    pub fn at(folder: PathBuf) -> History {
        History { folder }
    }

    pub fn folder(&self) -> &std::path::Path {
        &self.folder
    }

    pub fn path(&self, id: &str) -> Result<PathBuf, Failure> {
        let is_a_name = !id.is_empty() && !id.contains(['/', '\\', ':']);
        is_a_name
            .then(|| self.folder.join(format!("{id}.{EXTENSION}")))
            .ok_or_else(|| FailureKind::NotAReport.about(id))
    }

    /// A test that is here already stays one entry, and takes from the new copy what it lacked.
    pub fn add(&self, report: &Report) -> Result<String, Failure> {
        let time: String = report.created.chars().filter(char::is_ascii_digit).take(14).collect();
        let of_that_second = self.ids().into_iter().filter(|id| id.starts_with(&time));
        let mut kept = of_that_second.filter_map(|id| Some((self.open_with_pictures(&id).ok()?, id)));
        if let Some((kept, id)) = kept.find(|(kept, _)| is_same_test(kept, report)) {
            let experiments = |it: &Report| it.sides.iter().map(|side| side.experiments.len()).sum::<usize>();
            let is_fuller = (experiments(report), !report.redacted) > (experiments(&kept), !kept.redacted);
            let merged = Report {
                ticket: kept.ticket.clone().or(report.ticket.clone()),
                note: kept.note.clone().or(report.note.clone()),
                ran_by: kept.ran_by.clone().or(report.ran_by.clone()),
                ..if is_fuller { report.clone() } else { kept.clone() }
            };
            return if merged == kept { Ok(id) } else { self.replace(&id, &merged).map(|()| id) };
        }
        let json = saved::to_json(report);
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

    pub fn open_with_pictures(&self, id: &str) -> Result<Report, Failure> {
        saved::read_with_pictures(&self.path(id)?)
    }

    pub fn replace(&self, id: &str, report: &Report) -> Result<(), Failure> {
        saved::write_atomically(&self.path(id)?, saved::to_json(report).as_bytes())
    }

    pub fn delete(&self, id: &str) -> Result<Deleted, Failure> {
        let path = self.path(id)?;
        let deleted =
            fs::read(&path).and_then(|content| fs::remove_file(&path).map(|()| Deleted { path, content }));
        deleted.map_err(|error| FailureKind::CannotSave.about(error))
    }

    /// The newest first. A file that cannot be read is listed as that, and left alone. Only the files that have changed
    /// since `listed` are read.
    pub fn list(&self, locale: impl Into<Locale>, listed: &mut Listed) -> Vec<Entry> {
        let locale = locale.into();
        let mut earlier = std::mem::take(&mut listed.0);
        let (ids, mut pairs) = (self.ids(), self.pairs());
        pairs.retain(|pair| pair.tests.iter().all(|(id, _)| ids.contains(id)));
        let entry = |id: String| {
            let file = self.path(&id).ok().and_then(|path| fs::metadata(path).ok());
            let key = file.and_then(|file| Some((id.clone(), locale, file.modified().ok()?, file.len())));
            let known = key.as_ref().and_then(|key| earlier.remove(key));
            let entry = known.unwrap_or_else(|| self.entry(id, locale));
            listed.0.extend(key.map(|key| (key, entry.clone())));
            let is_own = |pair: &&Pair| pair.tests.iter().any(|(id, _)| *id == entry.id);
            Entry { pairs: pairs.iter().filter(is_own).cloned().collect(), ..entry }
        };
        ids.into_iter().map(entry).collect()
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

    fn entry(&self, id: String, locale: Locale) -> Entry {
        let report = match self.open(&id) {
            Ok(report) => report,
            Err(failure) => {
                let headline = explain_failure(&failure, locale.language).title;
                return Entry {
                    id,
                    created: String::new(),
                    headline,
                    tone: Tone::Failed,
                    sides: vec![],
                    side: None,
                    ticket: None,
                    note: None,
                    ran_by: None,
                    pairs: vec![],
                };
            }
        };
        let text = explain(&report, locale);
        let sides = report.sides.iter().zip(text.sides);
        let sides = sides
            .map(|(side, text)| EntrySide {
                name: side.label.as_ref().unwrap_or(&side.source.name).clone(),
                address: side.source.name.clone(),
                // The time of a sign-in form would pass for that of the site.
                total: if side.instead.is_some() { String::new() } else { text.total },
                title: text.title,
            })
            .collect();
        Entry {
            id,
            created: report.created,
            headline: text.answer.headline,
            tone: text.answer.tone,
            sides,
            side: Some(text.answer.side),
            ticket: report.ticket,
            note: report.note,
            ran_by: report.ran_by,
            pairs: vec![],
        }
    }
}
