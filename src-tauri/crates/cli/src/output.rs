//! Prints results and complaints, and chooses the exit status.

use crate::arguments::Output;
use crate::summary;
use burstscope_model::{Failure, Report};
use burstscope_saved as saved;
use burstscope_wording::{Words, explain, explain_failure, inert};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Why a command stopped short.
pub enum Stop {
    Failed { subject: String, failure: Failure },
    Io(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Io(error)
    }
}

pub type Finished = Result<ExitCode, Stop>;

pub fn about(path: &Path) -> impl Fn(Failure) -> Stop {
    move |failure| Stop::Failed { subject: path.display().to_string(), failure }
}

/// Whether anyone still reads. A reader that has all it wants, such as `head`, changes nothing about the result.
pub fn write_out(bytes: &[u8]) -> io::Result<bool> {
    stream_out(|out| out.write_all(bytes))
}

fn stream_out(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<bool> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match content(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

pub fn print(text: &str) -> Finished {
    write_out(format!("{}\n", text.trim_end()).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// On standard error. Unlike `eprintln!`, it does not panic where that is closed.
pub fn tell(text: &str) {
    let _ = writeln!(io::stderr(), "burstscope: {text}");
}

impl Output {
    pub fn report(&self, report: &Report) -> Finished {
        let failed =
            || report.sides.iter().filter_map(|side| Some((&side.source.name, side.error.as_ref()?)));
        if self.json {
            failed().for_each(|(name, failure)| self.complain(name, failure));
            stream_out(|out| saved::write_report(out, report))?;
        } else {
            print(&summary::report(&explain(report, self.locale()), self.verbose))?;
        }
        Ok(if failed().next().is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    pub fn complain(&self, subject: &str, failure: &Failure) {
        let text = explain_failure(failure, self.language());
        let subject = if subject.is_empty() { String::new() } else { format!("{}: ", inert(subject)) };
        tell(&format!("{subject}{}. {}", text.title, text.advice));
    }

    /// Scripts rely on their earlier export being replaced unasked, so that is told and not refused.
    pub fn saving(&self, path: &Path, save: impl FnOnce() -> Result<(), Stop>) -> Result<(), Stop> {
        let was_there = path.is_file();
        save()?;
        if was_there {
            tell(&Words::of(self.language()).say("file-replaced", &[("file", &path.display().to_string())]));
        }
        Ok(())
    }

    pub fn status(&self, finished: Finished) -> ExitCode {
        match finished {
            Ok(status) => return status,
            Err(Stop::Io(error)) => tell(&error.to_string()),
            Err(Stop::Failed { subject, failure }) => self.complain(&subject, &failure),
        }
        ExitCode::FAILURE
    }
}
