//! Reads and writes saved reports.

mod files;
mod json;
pub mod local_time;
pub mod newer;
mod pictures;
mod platform;
pub mod shape;

pub use files::{UNFINISHED, head, holds_data, write_atomically, write_streamed};
pub use json::{in_ascii, to_json, write_as_understood, write_report};

use burstscope_model::{FORMAT, Failure, FailureKind, LINK_PREFIX, MOST_REQUESTS, Report, Side};
use serde::Deserialize;
use serde_json::Value;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub const EXTENSION: &str = "burstscope";
/// Two pages with the most requests that we take stay below this.
const LARGEST_MEGABYTES: u64 = 256;
const LARGEST: u64 = LARGEST_MEGABYTES * 1_000_000;
/// The thinned series of four sides, with their probes and a week's watch, come to half of this.
/// A value of two bytes in
/// the file takes far more in memory, and a record more still, so the file's size alone is no bound.
const MOST_VALUES: usize = 1_000_000;
const MOST_RECORDS: usize = 250_000;
/// What each request of a page may add to those, with all the headers that are kept.
const VALUES_A_REQUEST: usize = 60;
const RECORDS_A_REQUEST: usize = 12;
/// A report from a newer version is held as a tree while its unknown parts are set aside, which costs more again.
const MOST_VALUES_IF_NEWER: usize = 1_500_000;
/// In that tree, the least record takes as much memory as this many values.
const RECORD_AS_VALUES: usize = 5;
/// How many things that look like JSON may come before the report, as in a ticket's history.
const MOST_FALSE_STARTS: usize = 16;
/// Of anything that becomes a sentence or a row. The most that we write is a hundred runs.
const LONGEST_LIST: usize = 200;
/// What comes before a report's JSON in its HTML export.
pub const IN_HTML: &str = r#"<script type="application/json" id="report">"#;

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub fn parse(bytes: &[u8]) -> Result<Report, Failure> {
    let text = decode(bytes);
    let text = unwrapped(text.trim());
    let text = text.split_once(IN_HTML).map_or(&*text, |(_, embedded)| embedded);
    if !text.contains("\"format\"") {
        return Err(FailureKind::NotAReport.about(""));
    }
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    let (values, records) = (count(b",["), count(b"{"));
    let requests = text.matches("\"address_id\":").count().min(2 * MOST_REQUESTS);
    if values > MOST_VALUES + requests * VALUES_A_REQUEST
        || records > MOST_RECORDS + requests * RECORDS_A_REQUEST
    {
        return Err(FailureKind::ReportTooComplex.about(""));
    }
    let json = find_report(text)?;
    // Whatever follows the report, such as a signature, is left unread.
    let reader = || serde_json::Deserializer::from_str(json);
    let mut is_all_known = !json.contains(&format!("\"{}\"", newer::KEY));
    let report: Report = match serde_ignored::deserialize(&mut reader(), |_| is_all_known = false) {
        Ok(report) if is_all_known => report,
        _ if values + records * RECORD_AS_VALUES > MOST_VALUES_IF_NEWER => {
            return Err(FailureKind::ReportTooComplex.about(""));
        }
        _ => {
            let mut whole = Value::deserialize(&mut reader()).map_err(damaged)?;
            newer::put_back(&mut whole);
            from_json(whole)?
        }
    };
    match report.sides.len() {
        1..=2 if report.sides.iter().all(is_within_bounds) => Ok(report),
        1..=2 => Err(FailureKind::ReportTooComplex.about("")),
        _ => Err(FailureKind::ReportDamaged.about("sides")),
    }
}

pub fn from_json(mut whole: Value) -> Result<Report, Failure> {
    newer::set_aside(&mut whole);
    serde_json::from_value(whole).map_err(damaged)
}

fn damaged(error: serde_json::Error) -> Failure {
    FailureKind::ReportDamaged.about(error.to_string().chars().take(200).collect::<String>())
}

/// JSON needs no line breaks, so those that a mail program put in can simply go. So can its quoting marks, since
/// a report of ours holds no angle bracket.
fn unwrapped(text: &str) -> Cow<'_, str> {
    fn unquoted(mut line: &str) -> &str {
        while let Some(rest) = line.strip_prefix("> ").or(line.strip_prefix('>')) {
            line = rest;
        }
        line
    }
    if text.contains(['\r', '\n']) { text.split(['\r', '\n']).map(unquoted).collect() } else { text.into() }
}

/// The text from the report's first brace on. Other braces may come before it, as in Jira's `{code}`.
fn find_report(text: &str) -> Result<&str, Failure> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let starts = text.match_indices('{').map(|(at, _)| &text[at..]);
    let starts = starts.filter(|json| json[1..].trim_start().starts_with('"'));
    let mut first_error = None;
    for json in starts.take(MOST_FALSE_STARTS) {
        match Version::deserialize(&mut serde_json::Deserializer::from_str(json)) {
            Ok(Version { format: FORMAT }) => return Ok(json),
            Ok(Version { format: 0 }) => break,
            Ok(Version { format }) => return Err(FailureKind::ReportTooNew.about(format)),
            Err(error) if error.is_eof() => return Err(damaged(error)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.map_or(FailureKind::NotAReport.about(""), damaged))
}

/// A side may hold others, which hold none of their own.
fn is_within_bounds(side: &Side) -> bool {
    let trials = side.experiments.iter().map(|experiment| experiment.trials.len());
    let attempts = side.hops.iter().map(|hop| hop.attempts.len());
    let lists =
        [side.hops.len(), side.findings.len(), side.ruled_out.len(), side.remarks.len(), side.caveats.len()];
    let routers = side.path.as_ref().map(|path| path.hops.len());
    let candidates = side.basis.as_ref().map(|basis| basis.candidates.len());
    lists
        .into_iter()
        .chain(candidates)
        .chain(trials)
        .chain(attempts)
        .chain(routers)
        .all(|length| length <= LONGEST_LIST)
        && side
            .nested()
            .all(|other| other.companion().is_none() && other.load.is_none() && is_within_bounds(other))
}

fn unpacked(file: File) -> io::Result<Box<dyn Read>> {
    let mut file = BufReader::new(file);
    let is_gzip = file.fill_buf()?.starts_with(&[0x1f, 0x8b]);
    Ok(if is_gzip { Box::new(flate2::bufread::GzDecoder::new(file)) } else { Box::new(file) })
}

/// Without the pictures of the screen that it may hold, so that nothing passes them on unasked.
pub fn read(path: &Path) -> Result<Report, Failure> {
    let mut report = read_whole(path)?;
    report.take_pictures();
    Ok(report)
}

pub fn read_with_pictures(path: &Path) -> Result<Report, Failure> {
    let report = read_whole(path)?;
    let are_sound =
        report.sides.iter().flat_map(|side| &side.load).all(|load| pictures::are_sound(&load.pictures));
    are_sound.then_some(report).ok_or_else(|| FailureKind::ReportDamaged.about("pictures"))
}

fn read_whole(path: &Path) -> Result<Report, Failure> {
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| match file.metadata()?.len() {
        // A pipe states no size.
        0..=LARGEST => Ok(unpacked(file)?.take(LARGEST + 1).read_to_end(&mut bytes)? as u64),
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
    let text = files::start_of(File::open(path).and_then(unpacked));
    let is_text = !text.contains('\0');
    if is_text
        && (text.contains("\"format\"") && !text.contains("\"log\"") || text.contains("content=\"Burstscope"))
    {
        Content::Report
    } else if is_text && text.contains(LINK_PREFIX) {
        Content::Request(text)
    } else {
        Content::Other
    }
}
