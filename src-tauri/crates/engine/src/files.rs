//! Makes a side of a capture file.

use crate::Cancel;
use crate::passes::{follow, survey};
use crate::report::{report_of, utc};
use burstscope_analysis::diagnose;
use burstscope_model::*;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct CaptureFile {
    pub path: PathBuf,
    /// A number from [`list_connections`]; the default one if `None`.
    pub connection: Option<u32>,
}

pub fn list_connections(
    path: &Path,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<ConnectionList, Failure> {
    Ok(survey(path, cancel, progress, None)?.0.connections())
}

/// A side for each file.
pub fn analyze_files(files: &[CaptureFile], cancel: &Cancel, progress: &dyn Fn(Progress)) -> Report {
    let side =
        |(side, file)| analyze_file(file, cancel, |fraction| progress(Progress::Reading { side, fraction }));
    report_of((0..).zip(files).map(side).collect())
}

/// A file that cannot be used gives a side with an error.
pub fn analyze_file(file: &CaptureFile, cancel: &Cancel, progress: impl FnMut(f64)) -> Side {
    let name = file.path.file_name().unwrap_or(file.path.as_os_str()).to_string_lossy().into_owned();
    let source = Source { kind: SourceKind::File, name, connection: file.connection };
    analyze(file, source.clone(), cancel, progress)
        .unwrap_or_else(|failure| Side { error: Some(failure), ..Side::empty(source, Evidence::Packets) })
}

fn analyze(
    file: &CaptureFile,
    source: Source,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<Side, Failure> {
    let (selection, log, summary) = follow(&file.path, file.connection, cancel, progress)?;
    let source = Source { connection: Some(selection.number), ..source };
    let packing = log.finish_in_background();
    let run = selection.finish();
    let started = utc(run.origin);
    let mut side = Side { started, evidence: Evidence::Packets, ..diagnose(source, run) };
    side.packets = packing.wait();
    side.caveats.extend(summary.cut_off.then(|| CaveatKind::CutOff.plain()));
    if side.transfer.is_none() && !side.verdict.cause.is_fault() {
        side.fail(why_no_data(&side));
    }
    Ok(side)
}

fn why_no_data(side: &Side) -> Failure {
    let attempt = side.hops.last().and_then(|hop| hop.attempts.last());
    let kind = match attempt.map(|attempt| attempt.outcome) {
        Some(Outcome::Refused) => FailureKind::Refused,
        Some(Outcome::NoAnswer) => FailureKind::ConnectTimeout,
        _ => FailureKind::NoData,
    };
    kind.about(attempt.map(|attempt| attempt.address.to_string()).unwrap_or_default())
}
