//! Reads a capture so that only one connection is ever held in memory. Which one is known only at the end, but
//! the file's start mostly tells; where that guess holds, one pass does the work of two.

use crate::Cancel;
use crate::follower::Follower;
use burstscope_analysis::{Selection, Survey};
use burstscope_capture::log::LogWriter;
use burstscope_capture::{FileSummary, Frame, decode, read_file};
use burstscope_model::{Failure, FailureKind, Observation};
use std::path::Path;

/// Finer than a progress bar shows.
const PROGRESS_STEP: f64 = 0.002;
/// The share of a file that the guess is made from, which is also what a wrong guess wastes.
const GLANCE: f64 = 0.02;
/// How much of a progress bar the first pass fills. Mostly it is the only one.
const FIRST_PASS: f64 = 0.9;

/// Every packet of the connection with this number, or of the default one.
pub(crate) fn follow(
    path: &Path,
    number: Option<u32>,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<(Selection, LogWriter, FileSummary), Failure> {
    let mut guess = glance(path, cancel).select(number).ok().map(Selection::without_end).map(Follower::new);
    let (survey, summary) = survey(path, cancel, |fraction| progress(fraction * FIRST_PASS), guess.as_mut())?;
    let mut selection = survey.select(number)?;
    drop(survey);
    let guess = guess.map(Follower::finish);
    if let Some(log) = guess.and_then(|(guessed, log)| selection.adopt(guessed).then_some(log)) {
        return Ok((selection, log, summary));
    }
    let mut follower = Follower::new(selection);
    observe(
        path,
        cancel,
        |fraction| progress(FIRST_PASS + fraction * (1.0 - FIRST_PASS)),
        |observation, frame| {
            follower.push(observation, frame);
            Ok(())
        },
    )?;
    let (selection, log) = follower.finish();
    Ok((selection, log, summary))
}

/// Whatever is wrong with the file is met again by the pass that follows.
fn glance(path: &Path, cancel: &Cancel) -> Survey {
    let (mut survey, enough) = (Survey::default(), cancel.child_token());
    let mut reads = 0;
    // The first reads of a small file already pass the share.
    let stop_soon = |fraction| {
        reads += 1;
        if fraction > GLANCE && reads > 2 {
            enough.cancel();
        }
    };
    let _ = observe(path, &enough, stop_soon, |observation, _| survey.push(observation));
    survey
}

pub(crate) fn survey(
    path: &Path,
    cancel: &Cancel,
    progress: impl FnMut(f64),
    mut guess: Option<&mut Follower>,
) -> Result<(Survey, FileSummary), Failure> {
    let mut survey = Survey::default();
    let summary = observe(path, cancel, progress, |observation, frame| {
        guess.iter_mut().for_each(|guess| guess.push(observation, frame));
        survey.push(observation)
    })?;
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
    read_file(path, go_on, |frame| {
        decode(frame).as_ref().map_or(Ok(()), |observation| each(observation, frame))
    })
}
