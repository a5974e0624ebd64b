//! One line of progress on standard error, only where that is a terminal.

use burstscope_model::{PageStage, Progress};
use burstscope_wording::{Language, Words, explain_side, inert, letter, units};
use std::collections::HashSet;
use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, PoisonError};

/// Wider than any line that is shown, and narrower than any terminal.
const WIDTH: usize = 56;

pub struct StatusLine {
    words: Option<&'static Words>,
    /// Which of several runs this is, such as "2/5".
    run: Mutex<String>,
    /// The answers that have been told while they were still being checked.
    told: Mutex<HashSet<String>>,
}

impl StatusLine {
    pub fn new(language: Language) -> StatusLine {
        StatusLine {
            words: stderr().is_terminal().then(|| Words::of(language)),
            run: Mutex::default(),
            told: Mutex::default(),
        }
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
            Progress::Finished { side, result } => {
                let text = explain_side(result, *side, words.locale());
                let so_far = words.say("so-far", &[("total", &text.total), ("title", &text.title)]);
                let line = format!("{}  {so_far}", letter(*side));
                if self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(line.clone()) {
                    overwrite("");
                    let _ = writeln!(stderr(), "{line}");
                }
                return;
            }
            Progress::Page { live } => match (live.stage, &live.host) {
                (PageStage::Cold, Some(host)) => {
                    (&live.side, words.say("waiting-for", &[("host", &inert(host))]))
                }
                _ => return,
            },
        };
        overwrite(&format!("{}  {text}", letter(*side)));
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
