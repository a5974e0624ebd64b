//! What a verdict predicts, what an experiment showed, and what follows for the verdict.

use crate::candidates::Candidates;
use crate::causes::profile;
use crate::stats::{MOST, greatest, median};
use crate::tcp::USUAL_MSS;
use crate::verdict::{self, NOTICEABLE};
use burstscope_model::{Cause::*, ExperimentKind::*, *};

/// A limit on each connection gives nearly four times the speed with four; one that is shared gives none.
const SCALING: f64 = 1.6;
/// As for telling a policer from one download: a link cannot be outrun at all.
const OUTRUNS: f64 = 1.6;
/// Single trials are noisy, so only a large difference counts.
const WORSE: f64 = 1.5;
/// Trials that the time limit cuts off differ by this much through the moment of the cut alone.
const A_FEW_FLIGHTS: Bytes = Bytes(100_000);
/// One quick repeat may be luck.
const FEWEST_REPEATS: usize = 2;
const MOST_REPEATS_SHOWN: usize = 3;

/// The experiments that tell a verdict from its look-alikes, and what it predicts for each.
pub fn predictions(side: &Side) -> Vec<(ExperimentKind, Option<Showing>)> {
    predictions_of(side.verdict.cause, side)
}

fn predictions_of(cause: Cause, side: &Side) -> Vec<(ExperimentKind, Option<Showing>)> {
    let has_lost = side.transfer.as_ref().is_some_and(|transfer| transfer.lost_packets != Some(0));
    match cause {
        Unexplained if side.has_caveat(CaveatKind::ViaProxy) => vec![(Route, None)],
        Unexplained => vec![(Parallel, None)],
        cause => {
            // A pause tells a link from a policer, and without losses there is no policer to exclude.
            let is_of_use = |(kind, _): &&(ExperimentKind, Showing)| *kind != Pause || has_lost;
            profile(cause)
                .settled_by
                .iter()
                .filter(is_of_use)
                .map(|(kind, result)| (*kind, Some(*result)))
                .collect()
        }
    }
}

fn showing(kind: ExperimentKind, trials: &[Trial], verdict: Cause) -> Option<Showing> {
    let either = |holds: bool, yes, no| Some(if holds { yes } else { no });
    let sound = |trial: &&Trial| trial.error.is_none();
    let of_kind = |kind: TrialKind| trials.iter().filter(sound).find(|trial| trial.kind == kind);
    match kind {
        Parallel => {
            let (alone, together) = trials.split_first()?;
            let best = greatest(together.iter().filter(sound).filter_map(|trial| trial.speed_rate))?;
            either(best > alone.speed_rate? * SCALING, Showing::Scales, Showing::DoesNotScale)
        }
        Pause => either(
            of_kind(TrialKind::AfterPause)?.peak_rate? > of_kind(TrialKind::AtOnce)?.speed_rate? * OUTRUNS,
            Showing::Burst,
            Showing::NoBurst,
        ),
        Warm => either(
            of_kind(TrialKind::Warm)?.total_ms * WORSE < of_kind(TrialKind::Cold)?.total_ms,
            Showing::WarmIsFaster,
            Showing::WarmIsNoFaster,
        ),
        Again => either(of_kind(TrialKind::Cold)?.verdict? == verdict, Showing::Persists, Showing::Gone),
        Addresses | Protocols | Route if trials.len() < 2 => Some(Showing::NothingToCompare),
        Addresses | Protocols | Route => {
            let best = trials.iter().filter(sound).min_by(|a, b| a.total_ms.0.total_cmp(&b.total_ms.0))?;
            // Trials that all ran into the time limit differ in how much they got.
            let is_worse = |trial: &Trial| {
                let got_less = trials.iter().any(|other| other.bytes > trial.bytes * WORSE + A_FEW_FLIGHTS);
                trial.error.is_some()
                    || got_less
                    || trial.total_ms > best.total_ms * WORSE && trial.total_ms - best.total_ms > NOTICEABLE
            };
            either(trials.iter().any(is_worse), Showing::OneIsWorse, Showing::Alike)
        }
    }
}

/// The causes that a result speaks against, in an experiment on `tested`.
fn excludes(result: Showing, tested: Cause) -> &'static [Cause] {
    match result {
        Showing::Scales => &[LinkCapacity, Policer],
        Showing::DoesNotScale => {
            &[SendWindow, ReceiveWindow, NoWindowScaling, SenderPacing, PacketLoss, RoundTrips]
        }
        Showing::Burst => &[LinkCapacity],
        Showing::NoBurst => &[Policer],
        // A lost packet would not strike the same step twice, though a lossy link slows every transfer.
        Showing::Persists if !profile(tested).limits_speed => &[PacketLoss],
        Showing::OneIsWorse => &[ConnectRetry],
        _ => &[],
    }
}

/// Adds an experiment to its side, and concludes again. `stopped` is why it ended early, if it did.
pub fn weigh(side: &mut Side, kind: ExperimentKind, trials: Vec<Trial>, stopped: Option<Showing>) {
    let cause = side.verdict.cause;
    let result = stopped.or(showing(kind, &trials, cause)).unwrap_or(Showing::Inconclusive);
    let planned = predictions(side).into_iter().find(|(planned, _)| *planned == kind);
    let prediction = planned.and_then(|(_, predicted)| Some((cause, predicted?)));
    side.experiments.push(Experiment { kind, trials, prediction, result, effect: None });
    verdict::conclude(side);
}

/// The downloads that were repeated to load the path, and got the whole file, are an experiment too: a limit at either
/// end would slow each of them.
pub fn weigh_repeats(side: &mut Side, mut trials: Vec<Trial>) {
    let cause = side.verdict.cause;
    let is_at_an_end =
        matches!(cause, SendWindow | ReceiveWindow | NoWindowScaling | Http2Window | SenderPacing);
    let found =
        side.finding(cause).filter(|_| is_at_an_end && side.load.is_none() && trials.len() >= FEWEST_REPEATS);
    let again = median(trials.iter().filter_map(|repeat| Some(repeat.total_ms - repeat.setup_ms?)));
    let (Some(found), Some(again), Some(first)) = (found, again, side.phases.transfer_ms) else { return };
    if again <= first - found.cost_ms * MOST {
        trials.truncate(MOST_REPEATS_SHOWN);
        let prediction = Some((cause, Showing::Persists));
        side.experiments.push(Experiment {
            kind: Again,
            trials,
            prediction,
            result: Showing::Gone,
            effect: None,
        });
        verdict::conclude(side);
    }
}

/// Each experiment is held against whichever candidate leads by then, and gets its effect on that.
pub fn weigh_all(candidates: &mut Candidates, experiments: &mut [Experiment]) {
    let mut was_weakened = false;
    for experiment in experiments {
        let cause = candidates.leading_cause();
        let effect = weigh_one(candidates, experiment, was_weakened);
        was_weakened |= effect == Some(Effect::Weakened);
        // Beside the prediction of a cause that has since given way, an effect would read as one on that cause.
        experiment.effect =
            effect.filter(|_| experiment.prediction.is_none_or(|(tested, _)| tested == cause));
    }
}

fn weigh_one(candidates: &mut Candidates, experiment: &Experiment, was_weakened: bool) -> Option<Effect> {
    use Showing::{Inconclusive, NothingToCompare, OverBudget, ServerBusy};
    let (cause, shown) = (candidates.leading_cause(), experiment.result);
    let predicted = match experiment.prediction {
        _ if matches!(shown, NothingToCompare | OverBudget | ServerBusy | Inconclusive) => return None,
        Some((tested, predicted)) if tested == cause => Some(predicted),
        // It only showed whether the verdict of that time came again.
        _ if experiment.kind == Again => return None,
        _ => predictions_of(cause, candidates.side).into_iter().find(|(kind, _)| *kind == experiment.kind)?.1,
    };
    let lowered = |confidence| match confidence {
        // A busy moment, an empty cache or one server of several, since it did not come again and again.
        _ if experiment.kind == Again && experiment.trials.len() >= FEWEST_REPEATS => Confidence::Low,
        Confidence::High => Confidence::Medium,
        _ => Confidence::Low,
    };
    let Some(leader) = candidates.leader_mut() else {
        if predicted? == shown {
            return Some(Effect::Confirmed);
        }
        candidates.basis.healthy_confidence = candidates.basis.healthy_confidence.map(lowered);
        return Some(Effect::Weakened);
    };
    let (excluded, doubts) = (excludes(shown, cause), leader.candidates.len());
    leader.candidates.retain(|look_alike| !excluded.contains(look_alike));
    let left = &leader.candidates;
    // Only these can be told from what is known; a cap needs a size, which a steady flow does not show.
    let successor = left
        .iter()
        .copied()
        .find(|other| matches!(other, LinkCapacity | Policer | SenderPacing | PacketLoss));
    let gives_way = if predicted.is_some() { excluded.contains(&cause) } else { left.len() == 1 };
    match (predicted, successor) {
        // Its look-alikes would have given the same result, so it could not have refuted them or the verdict.
        (Some(predicted), _) if predicted == shown && doubts > 0 && left.len() == doubts => None,
        (Some(predicted), _) if predicted == shown => {
            if doubts > 0 && left.is_empty() && !was_weakened {
                leader.confidence = Confidence::High;
            }
            Some(Effect::Confirmed)
        }
        (_, Some(successor)) if gives_way => {
            let explained = explained_as(successor, leader.clone(), candidates.side.transfer.as_ref()?);
            candidates.explain_anew(cause, explained);
            Some(Effect::Changed)
        }
        (None, _) => None,
        (Some(_), _) => {
            leader.confidence = lowered(leader.confidence);
            Some(Effect::Weakened)
        }
    }
}

/// It is only the look-alike that is left, and its own mechanism was not seen.
fn explained_as(cause: Cause, mut old: Finding, transfer: &TransferFacts) -> Finding {
    let speed = old.figures.get(Figure::Line).or(transfer.speed_rate.map(f64::from));
    let loss = transfer.lost_packets.map(|lost| USUAL_MSS * f64::from(lost) / transfer.bytes * 100.0);
    let figures = Figures::default()
        .and_known(if cause == LinkCapacity { Figure::Line } else { Figure::Speed }, speed)
        .and_known(Figure::Loss, loss);
    let party = if cause == SenderPacing { transfer.sender } else { Party::Path };
    let (owner, confidence) = (profile(cause).owner(party).0, Confidence::Medium);
    old.candidates.retain(|look_alike| *look_alike != cause);
    Finding { cause, confidence, party, owner, owner_confidence: Some(confidence), figures, ..old }
}
