//! Writes our own `tracing` events to one bounded file, which a user can attach to a ticket.
//!
//! Events name hosts, codes and figures, and no secrets. Should one slip in, each line is also scrubbed. The
//! libraries' events are left out, since they can hold whole headers.

use burstscope_redact::secrets::{without_credentials, without_queries};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Mutex;
use tracing::{Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

/// Several hundred tests, and small enough to mail.
const LARGEST: u64 = 1_000_000;
const LONGEST_LINE: usize = 1000;
/// How the names of our crates begin.
const OURS: &str = "burstscope";
/// Enough for a line's time, level and module.
const LINE_HEAD: u64 = 64;

/// Adds to the file for the rest of the process. `program` says which of ours writes.
pub fn start(path: &Path, program: &str) -> io::Result<()> {
    tracing::subscriber::set_global_default(subscriber(path)?).map_err(io::Error::other)?;
    let (system, processor) = (std::env::consts::OS, std::env::consts::ARCH);
    tracing::info!(program, version = env!("CARGO_PKG_VERSION"), system, processor, "started");
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // A panic's message may print any value, so only its place is kept.
        tracing::error!(at = panic.location().map(ToString::to_string), "panicked");
        usual(panic)
    }));
    Ok(())
}

fn subscriber(path: &Path) -> io::Result<impl Subscriber + use<>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // A full log loses its start, which must never happen to a file that was named by mistake.
    let mut start = Vec::new();
    if file.metadata()?.is_file() {
        (&file).take(LINE_HEAD).read_to_end(&mut start)?;
    }
    let start = String::from_utf8_lossy(&start);
    if !start.is_empty() && !start.split_whitespace().nth(2).is_some_and(|target| target.starts_with(OURS)) {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it holds something other than a log"));
    }
    let lines = tracing_subscriber::fmt::layer().log_internal_errors(false);
    Ok(tracing_subscriber::registry()
        .with(Targets::new().with_target(OURS, Level::DEBUG))
        .with(lines.with_writer(Mutex::new(LogFile(file)))))
}

struct LogFile(File);

impl LogFile {
    fn keep_newest_lines(&mut self) -> io::Result<()> {
        let mut newest = Vec::new();
        self.0.seek(io::SeekFrom::End(-(LARGEST as i64) / 2))?;
        self.0.read_to_end(&mut newest)?;
        self.0.set_len(0)?;
        self.0.rewind()?;
        self.0.write_all(newest.splitn(2, |byte| *byte == b'\n').nth(1).unwrap_or_default())
    }
}

impl Write for LogFile {
    /// The formatter hands over one whole event at a time.
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = without_queries(&without_credentials(String::from_utf8_lossy(event).trim_end()));
        let line = line[..line.floor_char_boundary(LONGEST_LINE)].replace(char::is_control, " ") + "\n";
        // A pipe or a terminal has no end to seek, and needs no bound.
        if self.0.seek(io::SeekFrom::End(0)).is_ok_and(|size| size + line.len() as u64 > LARGEST) {
            self.keep_newest_lines()?;
        }
        self.0.write_all(line.as_bytes()).map(|()| event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn logged(before: &str, events: impl FnOnce()) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        std::fs::write(&path, before).unwrap();
        tracing::subscriber::with_default(subscriber(&path).unwrap(), events);
        std::fs::read_to_string(path).unwrap()
    }

    #[test]
    fn a_careless_event_gives_no_secret_away_and_stays_one_line() {
        let log = logged("", || {
            tracing::info!(url = "https://ann:hush@site.test/file?id=hush", "first");
            tracing::info!("second Cookie: id=hush");
            tracing::info!("third Proxy-Authorization: Negotiate hush");
            tracing::info!(password = "hush", "fourth");
            tracing::info!("fifth\nforged");
            tracing::error!(target: "h2::codec", "hush");
        });
        assert_eq!(log.lines().count(), 5, "{log}");
        assert!(log.contains("https://site.test/file") && !log.contains("hush"), "{log}");
    }

    #[test]
    fn a_full_log_loses_its_oldest_lines() {
        let old: String = (0..40_000).map(|number| format!("0 INFO burstscope: {number:05}\n")).collect();
        let log = logged(&old, || tracing::info!("the newest"));
        assert!(log.starts_with("0 INFO burstscope: 20001\n"));
        assert!(log.contains("39999\n") && log.ends_with("the newest\n"));
    }

    #[test]
    fn another_kind_of_file_is_left_alone() {
        let report = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&report, "{\"format\":1}").unwrap();
        assert_eq!(subscriber(report.path()).err().unwrap().kind(), io::ErrorKind::AlreadyExists);
    }
}
