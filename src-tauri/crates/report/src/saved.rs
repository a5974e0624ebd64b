//! Reads and writes saved reports.

use burstscope_model::{FORMAT, Failure, FailureKind, Report, Side};
use serde::Deserialize;
use std::fmt::Write as _;
use std::io::{Read, Write};
use std::path::Path;

pub const EXTENSION: &str = "burstscope";
/// Two sides with whole TLS packets, in UTF-16, stay well below this.
const LARGEST_MEGABYTES: u64 = 128;
const LARGEST: u64 = LARGEST_MEGABYTES * 1_000_000;
/// The thinned series of four sides, two of them companions, come to a sixth of this. A value of two bytes in
/// the file takes far more in memory, so the file's size alone is no bound.
const MOST_VALUES: usize = 1_000_000;
/// Of anything that becomes a sentence or a row. The most that we write is a hundred runs.
const LONGEST_LIST: usize = 200;
/// What comes before a report's JSON in its HTML export.
pub(crate) const IN_HTML: &str = r#"<script type="application/json" id="report">"#;

/// Pure ASCII without angle brackets, so that it survives any editor's idea of an encoding, and any page.
pub fn to_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("reports hold only text and numbers");
    let mut ascii = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter.is_ascii() && !matches!(letter, '<' | '>' | '&') {
            ascii.push(letter);
        } else {
            letter.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(ascii, "\\u{unit:04x}"));
        }
    }
    ascii
}

/// Text in whatever encoding an editor left it.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [1..=255, 0, _, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, 0, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    // A byte-order mark overrides the guess.
    encoding.decode(bytes).0.into_owned()
}

pub fn parse(bytes: &[u8]) -> Result<Report, Failure> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    // JSON needs no line breaks, so those that a mail program put in can simply go.
    let text = decode(bytes).replace(['\r', '\n'], "");
    let text = text.split_once(IN_HTML).map_or(&*text, |(_, embedded)| embedded);
    let start = text
        .find('{')
        .filter(|_| text.contains("\"format\""))
        .ok_or_else(|| FailureKind::NotAReport.about(""))?;
    if text[start..].bytes().filter(|byte| matches!(byte, b',' | b'[')).count() > MOST_VALUES {
        return Err(FailureKind::ReportTooComplex.about(""));
    }
    // Whatever follows the report, such as a signature, is left unread.
    let reader = || serde_json::Deserializer::from_str(&text[start..]);
    let damaged = |error: serde_json::Error| {
        FailureKind::ReportDamaged.about(error.to_string().chars().take(200).collect::<String>())
    };
    match Version::deserialize(&mut reader()).map_err(damaged)?.format {
        FORMAT => {}
        newer if newer > FORMAT => return Err(FailureKind::ReportTooNew.about(newer)),
        _ => return Err(FailureKind::NotAReport.about("")),
    }
    let report = Report::deserialize(&mut reader()).map_err(damaged)?;
    match report.sides.len() {
        1..=2 if report.sides.iter().all(is_within_bounds) => Ok(report),
        1..=2 => Err(FailureKind::ReportTooComplex.about("")),
        _ => Err(FailureKind::ReportDamaged.about("sides")),
    }
}

/// A side may have a companion, which has none of its own.
fn is_within_bounds(side: &Side) -> bool {
    let trials = side.experiments.iter().map(|experiment| experiment.trials.len());
    let attempts = side.hops.iter().map(|hop| hop.attempts.len());
    let lists =
        [side.hops.len(), side.findings.len(), side.ruled_out.len(), side.remarks.len(), side.caveats.len()];
    lists.into_iter().chain(trials).chain(attempts).all(|length| length <= LONGEST_LIST)
        && side.companion().is_none_or(|other| other.companion().is_none() && is_within_bounds(other))
}

pub fn read(path: &Path) -> Result<Report, Failure> {
    let mut bytes = Vec::new();
    let size = std::fs::File::open(path).and_then(|file| match file.metadata()?.len() {
        // A pipe states no size.
        0..=LARGEST => Ok(file.take(LARGEST + 1).read_to_end(&mut bytes)? as u64),
        size => Ok(size),
    });
    match size.map_err(|error| FailureKind::FileUnreadable.about(error))? {
        0..=LARGEST => parse(&bytes),
        _ => Err(FailureKind::ReportTooLarge.about(LARGEST_MEGABYTES)),
    }
}

/// What a file is, from its first bytes.
#[derive(Debug, PartialEq)]
pub enum Content {
    Report,
    Request(String),
    Other,
}

pub fn sniff(path: &Path) -> Content {
    let mut head = Vec::new();
    let _ = std::fs::File::open(path).and_then(|file| file.take(16 * 1024).read_to_end(&mut head));
    let text = decode(&head);
    let is_text = !text.contains('\0');
    if is_text
        && (text.contains("\"format\"") && !text.contains("\"log\"") || text.contains("content=\"Burstscope"))
    {
        Content::Report
    } else if is_text && text.contains(crate::link::PREFIX) {
        Content::Request(text)
    } else {
        Content::Other
    }
}

/// Either the whole new file is there afterwards, or the old one still is.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| FailureKind::CannotSave.about(format!("{}: {}", path.display(), error.kind())))
}

/// How the name of a file that is still being written begins.
pub(crate) const UNFINISHED: &str = ".saving-";
