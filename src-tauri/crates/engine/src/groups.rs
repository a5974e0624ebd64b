//! Reads several people's reports, for "who else has it".

use crate::{Cancel, CaptureFile, analyze_file, report_of};
use burstscope_group::{Group, Member, judge};
use burstscope_model::{Failure, FailureKind, Report};
use burstscope_saved::{self as saved, Content, local_time};
use std::path::{Path, PathBuf};
use std::{fs, thread};

const MOST_REPORTS: usize = 5_000;
/// Each holds a whole report while it reads it.
const MOST_THREADS: usize = 4;

/// A folder stands for the reports and HARs that lie directly in it.
pub fn files_of_group(given: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in given {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let listed = fs::read_dir(path).map_err(|error| FailureKind::FileUnreadable.about(error))?;
        let is_wanted = |path: &PathBuf| {
            path.is_file() && (saved::sniff(path) == Content::Report || burstscope_har::is_har(path))
        };
        let mut inside: Vec<PathBuf> =
            listed.flatten().map(|entry| entry.path()).filter(is_wanted).take(MOST_REPORTS + 1).collect();
        inside.sort();
        files.extend(inside);
    }
    match files.len() {
        0 => Err(FailureKind::NotAReport.about("folder")),
        1..=MOST_REPORTS => Ok(files),
        _ => Err(FailureKind::TooManyReports.about(MOST_REPORTS)),
    }
}

/// A report, or else a HAR or a capture.
pub fn read_member(path: &Path) -> Result<Report, Failure> {
    if saved::sniff(path) == Content::Report {
        return saved::read(path);
    }
    let file = CaptureFile { path: path.into(), connection: None, site: None };
    let side = analyze_file(&file, &Cancel::new(), |_| ());
    match side.error {
        Some(failure) if side.load.is_none() && side.hops.is_empty() => Err(failure),
        _ => Ok(report_of(vec![side])),
    }
}

/// A member's `report` is its place in `files`. A file that cannot be read is named, and costs only itself.
pub fn read_group(files: &[PathBuf]) -> Group {
    let read = |(index, path): (u32, &PathBuf)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let members = read_member(path).map(|report| Member::all_of(&report, index, Some(&name)));
        members.map_err(|failure| (name.into(), failure))
    };
    let numbered: Vec<(u32, &PathBuf)> = (0..).zip(files).collect();
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let (mut members, mut unread) = (Vec::new(), Vec::new());
    thread::scope(|scope| {
        let shares = numbered.chunks(numbered.len().div_ceil(threads).max(1));
        let readers: Vec<_> =
            shares.map(|share| scope.spawn(|| share.iter().copied().map(read).collect::<Vec<_>>())).collect();
        for outcome in readers.into_iter().flat_map(|reader| reader.join().expect("reading does not panic")) {
            match outcome {
                Ok(sides) => members.extend(sides),
                Err(failed) => unread.push(failed),
            }
        }
    });
    Group { unread, ..judge(members, local_time::utc_offset_minutes()) }
}
