//! What the shell remembers while it runs, and how a report is handed to the window.

use crate::pictures::Album;
use burstscope_engine::{Cancel, ClientCertificate, Replies, SignIns};
use burstscope_fetch::Awake;
use burstscope_history::{Deleted, History, Listed};
use burstscope_model::{Failure, FailureKind, Report, Side, records};
use burstscope_wording::units::SpeedUnit;
use burstscope_wording::{Explanation, FailureText, Language, Locale, explain, explain_failure};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Errors cross to the window as a stable code and its words.
pub type Answer<T> = Result<T, Problem>;

records! {
    pub struct Problem {
        pub code: FailureKind,
        pub text: FailureText,
    }

    pub struct Shown {
        /// Its name in the history, if it is kept there.
        pub id: Option<String>,
        /// Without its packets, which the window does not draw, and with the pictures of its screen.
        pub report: Report,
        pub explanation: Explanation,
        pub has_packets: bool,
        /// Whether its entry in the history holds those pictures.
        pub keeps_pictures: bool,
        /// Why it could not be kept, or why a page was only downloaded.
        pub warning: Option<Problem>,
    }
}

pub fn in_words(language: Language) -> impl Fn(Failure) -> Problem {
    move |failure| {
        tracing::warn!(failure = failure.code.code(), "told the user");
        Problem { code: failure.code, text: explain_failure(&failure, language) }
    }
}

#[derive(Default)]
pub struct Session {
    memory: Mutex<Memory>,
    /// Apart, since a first listing takes long and must not hold up a cancel.
    listed: Mutex<Listed>,
}

/// While it lives, the system does not slow a hidden window's timers.
pub struct Job {
    pub cancel: Cancel,
    _awake: Awake,
}

#[derive(Default)]
pub struct Memory {
    /// The report on screen, without pictures, and its name in the history.
    pub current: Option<(Option<String>, Report)>,
    /// The last reports that were set side by side, and their files.
    pub group: Option<(Vec<PathBuf>, burstscope_group::Group)>,
    pub album: Album,
    pub cancel: Cancel,
    /// To a page's test that waits for the user.
    pub replies: Replies,
    pub sign_ins: SignIns,
    /// The window names files by their place here, so it can reach none that the user did not open.
    pub captures: Vec<PathBuf>,
    /// Likewise.
    pub certificates: Vec<ClientCertificate>,
    /// Files and links that the window has not asked for yet.
    pub waiting: Vec<OsString>,
    /// The file that was last saved for the helpdesk.
    pub sent: Option<PathBuf>,
    /// Entries that were taken out of the history, until the app closes.
    pub deleted: HashMap<String, Deleted>,
    pub speed_unit: SpeedUnit,
    pub menu_language: Option<Language>,
}

impl Session {
    pub fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn listed(&self) -> MutexGuard<'_, Listed> {
        self.listed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn locale(&self, language: Language) -> Locale {
        Locale { language, speed_unit: self.memory().speed_unit }
    }

    /// Starting one job cancels any other, so that two never share the line.
    pub fn begin_job(&self) -> Job {
        let cancel = Cancel::new();
        std::mem::replace(&mut self.memory().cancel, cancel.clone()).cancel();
        Job { cancel, _awake: Awake::keep() }
    }

    pub fn current(&self, language: Language) -> Answer<(Option<String>, Report)> {
        self.memory().current.clone().ok_or_else(|| in_words(language)(FailureKind::NotAReport.about("")))
    }

    pub fn show(&self, id: Option<String>, mut report: Report, language: Language) -> Shown {
        let has_packets = report.sides.iter().any(|side| side.packets.is_some());
        self.memory().album.take_from(&mut report);
        let keeps_pictures = id.as_ref().is_some_and(|id| self.memory().album.is_kept(id));
        let mut light = self.memory().album.put_into(report.clone());
        light.sides.iter_mut().for_each(Side::drop_packets);
        self.memory().current = Some((id.clone(), report));
        Shown {
            id,
            explanation: explain(&light, self.locale(language)),
            report: light,
            has_packets,
            keeps_pictures,
            warning: None,
        }
    }

    pub fn replace_and_show(&self, id: Option<String>, report: Report, language: Language) -> Shown {
        let replace = |id: &String| {
            let is_kept = self.memory().album.is_kept(id);
            let pictured = is_kept.then(|| self.memory().album.put_into(report.clone()));
            History::of_user().replace(id, pictured.as_ref().unwrap_or(&report)).err()
        };
        let warning = id.as_ref().and_then(replace).map(in_words(language));
        Shown { warning, ..self.show(id, report, language) }
    }

    /// A full disk must not cost the user the result, so it is shown either way.
    pub fn keep_and_show(&self, mut report: Report, language: Language) -> Shown {
        self.memory().album.take_from(&mut report);
        let has_requests = |side: &Side| side.load.as_ref().is_some_and(|load| !load.requests.is_empty());
        if report.sides.iter().all(|side| side.hops.is_empty() && !has_requests(side)) {
            return self.show(None, report, language);
        }
        let kept = History::of_user().add(&report).map_err(in_words(language));
        Shown { warning: kept.clone().err(), ..self.show(kept.ok(), report, language) }
    }
}
