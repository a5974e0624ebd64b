//! What a verdict predicts, what an experiment showed, and what follows for the verdict.

use crate::causes::profile;
use crate::stats::greatest;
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

/// The experiments that tell a verdict from its look-alikes, and what it predicts for each.
pub fn predictions(side: &Side) -> Vec<(ExperimentKind, Option<Showing>)> {
    let has_lost = side.transfer.as_ref().is_some_and(|transfer| transfer.lost_packets != Some(0));
    match side.verdict.cause {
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

/// The causes that a result speaks against.
fn excludes(result: Showing) -> &'static [Cause] {
    match result {
        Showing::Scales => &[LinkCapacity, Policer],
        Showing::DoesNotScale => {
            &[SendWindow, ReceiveWindow, NoWindowScaling, SenderPacing, PacketLoss, RoundTrips]
        }
        Showing::Burst => &[LinkCapacity],
        Showing::NoBurst => &[Policer],
        // A lost packet would not strike the same step twice.
        Showing::Persists => &[PacketLoss],
        Showing::OneIsWorse => &[ConnectRetry],
        _ => &[],
    }
}

/// Adds an experiment to its side. `stopped` is why it ended early, if it did.
pub fn weigh(side: &mut Side, kind: ExperimentKind, trials: Vec<Trial>, stopped: Option<Showing>) {
    let cause = side.verdict.cause;
    let found = showing(kind, &trials, cause);
    let shown = found.filter(|found| stopped.is_none() && *found != Showing::NothingToCompare);
    let result = stopped.or(found).unwrap_or(Showing::Inconclusive);
    let planned = predictions(side).into_iter().find(|(planned, _)| *planned == kind);
    let predicted = planned.and_then(|(_, predicted)| predicted);
    let effect = shown.filter(|_| planned.is_some()).and_then(|shown| revise(side, predicted, shown));
    side.experiments.push(Experiment {
        kind,
        trials,
        prediction: predicted.map(|result| (cause, result)),
        result,
        effect,
    });
}

fn revise(side: &mut Side, predicted: Option<Showing>, shown: Showing) -> Option<Effect> {
    let cause = side.verdict.cause;
    let mut candidates = side.finding(cause).map(|found| found.candidates.clone()).unwrap_or_default();
    let had_doubts = !candidates.is_empty();
    candidates.retain(|candidate| !excludes(shown).contains(candidate));
    let was_weakened = side.experiments.iter().any(|earlier| earlier.effect == Some(Effect::Weakened));
    // Only these can be told from what is known; a cap needs a size, which a steady flow does not show.
    let successor = candidates
        .iter()
        .copied()
        .find(|other| matches!(other, LinkCapacity | Policer | SenderPacing | PacketLoss));
    let (effect, confidence) = match (predicted, successor) {
        (Some(predicted), _) if predicted == shown => {
            let is_settled = had_doubts && candidates.is_empty() && !was_weakened;
            (Some(Effect::Confirmed), if is_settled { Confidence::High } else { side.verdict.confidence })
        }
        (Some(_), Some(_)) if !excludes(shown).is_empty() => (Some(Effect::Changed), Confidence::Medium),
        (None, Some(_)) if candidates.len() == 1 => (Some(Effect::Changed), Confidence::Medium),
        (None, _) => (None, side.verdict.confidence),
        (Some(_), _) if side.verdict.confidence == Confidence::High => {
            (Some(Effect::Weakened), Confidence::Medium)
        }
        (Some(_), _) => (Some(Effect::Weakened), Confidence::Low),
    };
    side.verdict.confidence = confidence;
    if let Some(found) = side.findings.iter_mut().find(|found| found.cause == cause) {
        (found.confidence, found.candidates) = (confidence, candidates);
    }
    if let Some(successor) = successor.filter(|_| effect == Some(Effect::Changed)) {
        replace(side, cause, successor);
    }
    verdict::name_owner(side);
    effect
}

/// The time that was lost stays the same; only its name changes.
fn replace(side: &mut Side, old: Cause, new: Cause) {
    let Some(transfer) = &side.transfer else { return };
    side.findings.retain(|found| found.cause != new);
    side.ruled_out.retain(|cleared| cleared.cause != new);
    let Some(found) = side.findings.iter_mut().find(|found| found.cause == old) else { return };
    let speed = found.figures.get(Figure::Line).or(transfer.speed_rate.map(f64::from));
    let loss = transfer.lost_packets.map(|lost| USUAL_MSS * f64::from(lost) / transfer.bytes * 100.0);
    found.figures = Figures::default()
        .and_known(if new == LinkCapacity { Figure::Line } else { Figure::Speed }, speed)
        .and_known(Figure::Loss, loss);
    found.party = if new == SenderPacing { transfer.sender } else { Party::Path };
    (found.cause, found.owner) = (new, profile(new).owner(found.party).0);
    found.owner_confidence = Some(Confidence::Medium);
    found.candidates.retain(|candidate| *candidate != new);
    side.verdict.cause = new;
    side.verdict.total_if_fixed_ms =
        new.is_fault().then(|| (side.phases.total_ms - found.cost_ms).positive());
    side.bursts.iter_mut().filter(|burst| burst.limit == Some(old)).for_each(|burst| burst.limit = Some(new));
}
