//! Analyses capture files in two passes, so that only the chosen connection is ever held in memory.

use crate::Cancel;
use crate::report::{report_of, utc};
use burstscope_analysis::{Survey, diagnose};
use burstscope_capture::log::LogWriter;
use burstscope_capture::{FileSummary, Frame, decode, read_file};
use burstscope_model::*;
use std::path::{Path, PathBuf};

/// Finer than a progress bar shows.
const PROGRESS_STEP: f64 = 0.002;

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
    Ok(survey(path, cancel, progress)?.0.connections())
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
    mut progress: impl FnMut(f64),
) -> Result<Side, Failure> {
    let (survey, summary) = survey(&file.path, cancel, |fraction| progress(fraction / 2.0))?;
    let mut selection = survey.select(file.connection)?;
    drop(survey);
    let mut log = LogWriter::new(false);
    observe(
        &file.path,
        cancel,
        |fraction| progress(0.5 + fraction / 2.0),
        |observation, frame| {
            if matches!(observation, Observation::Tcp(packet) if selection.push(packet)) {
                log.push(frame);
            }
            Ok(())
        },
    )?;
    let source = Source { connection: Some(selection.number), ..source };
    let run = selection.finish();
    let started = utc(run.origin);
    let mut side =
        Side { started, packets: log.finish(), evidence: Evidence::Packets, ..diagnose(source, run) };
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

fn survey(path: &Path, cancel: &Cancel, progress: impl FnMut(f64)) -> Result<(Survey, FileSummary), Failure> {
    let mut survey = Survey::default();
    let summary = observe(path, cancel, progress, |observation, _| survey.push(observation))?;
    match summary.foreign_link {
        Some(link) if survey.connection_count() == 0 => Err(FailureKind::FileLinkType.about(link)),
        _ => Ok((survey, summary)),
    }
}

fn observe(
    path: &Path,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
    mut each: impl FnMut(&Observation, &Frame) -> Result<(), Failure>,
) -> Result<FileSummary, Failure> {
    let mut told = 0.0;
    let go_on = |fraction: f64| {
        if fraction - told >= PROGRESS_STEP {
            told = fraction;
            progress(fraction);
        }
        if cancel.is_cancelled() { Err(FailureKind::Cancelled.about("")) } else { Ok(()) }
    };
    read_file(path, go_on, |frame| decode(frame).map_or(Ok(()), |observation| each(&observation, frame)))
}
