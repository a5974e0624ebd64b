//! Prints results and complaints, and chooses the exit status.

use crate::arguments::Output;
use crate::summary;
use burstscope_model::{Failure, Report};
use burstscope_report::{explain, explain_failure, inert, saved};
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

pub fn print(text: &str) -> Finished {
    writeln!(io::stdout(), "{}", text.trim_end())?;
    Ok(ExitCode::SUCCESS)
}

impl Output {
    pub fn report(&self, report: &Report) -> Finished {
        let failed =
            || report.sides.iter().filter_map(|side| Some((&side.source.name, side.error.as_ref()?)));
        if self.json {
            failed().for_each(|(name, failure)| self.complain(name, failure));
            print(&saved::to_json(report))?;
        } else {
            print(&summary::report(&explain(report, self.language()), self.verbose))?;
        }
        Ok(if failed().next().is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn complain(&self, subject: &str, failure: &Failure) {
        let text = explain_failure(failure, self.language());
        eprintln!("burstscope: {}: {}. {}", inert(subject), text.title, text.advice);
    }

    pub fn status(&self, finished: Finished) -> ExitCode {
        match finished {
            Ok(status) => return status,
            // The reader, such as `head`, has all that it wants.
            Err(Stop::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Err(Stop::Io(error)) => eprintln!("burstscope: {error}"),
            Err(Stop::Failed { subject, failure }) => self.complain(&subject, &failure),
        }
        ExitCode::FAILURE
    }
}
