//! Reads a capture so that only a few connections are ever held in memory. Which ones is known only at the end,
//! but the file's start mostly tells the largest; where that is all, one pass does the work of two.

use crate::Cancel;
use crate::follower::Follower;
use burstscope_analysis::{QuicFlow, Selection, Survey};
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

pub(crate) type Followed = Vec<(Selection, LogWriter)>;

/// Every packet of the connection with this number, or of each that may have lost the most time. Also the
/// QUIC flow that has the number, or carried more.
pub(crate) fn follow(
    path: &Path,
    number: Option<u32>,
    site: Option<&str>,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<(Followed, Option<QuicFlow>, FileSummary), Failure> {
    let mut guess =
        glance(path, cancel).pick(number, site).ok().map(Selection::without_end).map(Follower::new);
    let (mut survey, summary) =
        survey(path, cancel, |fraction| progress(fraction * FIRST_PASS), guess.as_mut())?;
    let wanted =
        if number.is_some() { survey.pick(number, site).map(|one| vec![one]) } else { survey.suspects(site) };
    let quic = survey.take_quic(number, site);
    if wanted.is_err() && quic.is_some() {
        return Ok((Vec::new(), quic, summary));
    }
    let mut wanted = wanted?;
    drop(survey);
    let guessed =
        guess.map(Follower::finish).and_then(|(guessed, log)| wanted[0].adopt(guessed).then_some(log));
    let mut followed = Vec::from_iter(guessed.map(|log| (wanted.remove(0), log)));
    if !wanted.is_empty() {
        followed.extend(follow_again(path, wanted, cancel, |fraction| {
            progress(FIRST_PASS + fraction * (1.0 - FIRST_PASS))
        })?);
    }
    Ok((followed, quic, summary))
}

pub(crate) fn follow_again(
    path: &Path,
    wanted: Vec<Selection>,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<Followed, Failure> {
    let mut followers: Vec<Follower> = wanted.into_iter().map(Follower::new).collect();
    observe(path, cancel, progress, |observation, frame| {
        followers.iter_mut().for_each(|follower| follower.push(observation, frame));
        Ok(())
    })?;
    Ok(followers.into_iter().map(Follower::finish).collect())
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

/// For a file's reader to call as it goes: passes its progress on in steps, and stops it once cancelled.
pub(crate) fn go_on(
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> impl FnMut(f64) -> Result<(), Failure> {
    let mut told = 0.0;
    move |fraction| {
        if fraction - told >= PROGRESS_STEP {
            told = fraction;
            progress(fraction);
        }
        if cancel.is_cancelled() { Err(FailureKind::Cancelled.about("")) } else { Ok(()) }
    }
}

fn observe(
    path: &Path,
    cancel: &Cancel,
    progress: impl FnMut(f64),
    mut each: impl FnMut(&Observation, &Frame) -> Result<(), Failure>,
) -> Result<FileSummary, Failure> {
    let go_on = go_on(cancel, progress);
    read_file(path, go_on, |frame| {
        decode(frame).as_ref().map_or(Ok(()), |observation| each(observation, frame))
    })
}
