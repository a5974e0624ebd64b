//! One line of progress on standard error, only where that is a terminal.

use burstscope_model::Progress;
use burstscope_wording::{Language, Words, units};
use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, PoisonError};

/// Wider than any line that is shown, and narrower than any terminal.
const WIDTH: usize = 56;

pub struct StatusLine {
    words: Option<&'static Words>,
    /// Which of several runs this is, such as "2/5".
    run: Mutex<String>,
}

impl StatusLine {
    pub fn new(language: Language) -> StatusLine {
        StatusLine { words: stderr().is_terminal().then(|| Words::of(language)), run: Mutex::default() }
    }

    pub fn reading(&self, side: u32) -> impl Fn(f64) {
        move |fraction| self.show(&Progress::Reading { side, fraction })
    }

    pub fn show(&self, progress: &Progress) {
        let Some(words) = self.words else { return };
        let mut this_run = self.run.lock().unwrap_or_else(PoisonError::into_inner);
        let (side, text) = match progress {
            Progress::Running { side, live } => {
                let stage = words.plain(&format!("phase-{}", live.stage.code()));
                let expected =
                    live.expected_bytes.map(|bytes| format!(" / {}", units::size(bytes))).unwrap_or_default();
                (
                    side,
                    format!(
                        "{this_run}{stage}  {}  {}{expected}",
                        units::duration(live.phases.total_ms),
                        units::size(live.received_bytes)
                    ),
                )
            }
            Progress::Reading { side, fraction } => (side, format!("{:.0}%", fraction * 100.0)),
            Progress::Experimenting { side, kind } => {
                (side, words.plain(&format!("experiment-{}", kind.code())))
            }
            Progress::Contrasting { side } => (side, words.plain("contrasting")),
            Progress::Locating { side } => (side, words.plain("path-locating")),
            Progress::Repeating { run, of } => return *this_run = format!("{run}/{of}  "),
            Progress::Finished { .. } | Progress::Page { .. } => return,
        };
        overwrite(&format!("{}  {text}", burstscope_wording::letter(*side)));
    }
}

fn overwrite(text: &str) {
    let _ = write!(stderr(), "\r{text:WIDTH$}\r");
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.words.is_some() {
            overwrite("");
        }
    }
}
