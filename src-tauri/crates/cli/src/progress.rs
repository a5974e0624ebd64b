//! One line of progress on standard error, only where that is a terminal.

use burstscope_model::Progress;
use burstscope_report::{Language, Words, units};
use std::io::{IsTerminal, Write, stderr};

/// Wider than any line that is shown, and narrower than any terminal.
const WIDTH: usize = 56;

pub struct StatusLine {
    words: Option<&'static Words>,
}

impl StatusLine {
    pub fn new(language: Language) -> StatusLine {
        StatusLine { words: stderr().is_terminal().then(|| Words::of(language)) }
    }

    pub fn show(&self, progress: &Progress) {
        let Some(words) = self.words else { return };
        let (side, text) = match progress {
            Progress::Running { side, live } => {
                let stage = words.plain(&format!("phase-{}", live.stage.code()));
                let expected =
                    live.expected_bytes.map(|bytes| format!(" / {}", units::size(bytes))).unwrap_or_default();
                (
                    side,
                    format!(
                        "{stage}  {}  {}{expected}",
                        units::duration(live.phases.total_ms),
                        units::size(live.received_bytes)
                    ),
                )
            }
            Progress::Reading { side, fraction } => (side, format!("{:.0}%", fraction * 100.0)),
            Progress::Experimenting { side, kind } => {
                (side, words.plain(&format!("experiment-{}", kind.code())))
            }
            Progress::Finished { .. } | Progress::Repeating { .. } => return,
        };
        overwrite(&format!("{}  {text}", burstscope_report::letter(*side)));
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
