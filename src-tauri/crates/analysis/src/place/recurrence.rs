//! The downloads that are repeated to load the path are witnesses too. A limit at either end would slow each of them.

use crate::stats::{MOST, median};
use burstscope_model::*;

const AT_AN_END: [Cause; 5] = [
    Cause::SendWindow,
    Cause::ReceiveWindow,
    Cause::NoWindowScaling,
    Cause::Http2Window,
    Cause::SenderPacing,
];
/// One quick repeat may be luck.
const FEWEST_REPEATS: usize = 2;
const MOST_SHOWN: usize = 3;

/// `repeats` are those that got the whole file. A limit that they did not meet may have been a busy moment, a cache
/// that was empty, or one server among several, so it stays the verdict, in doubt.
pub fn weigh_repeats(side: &mut Side, mut repeats: Vec<Trial>) {
    let cause = side.verdict.cause;
    let may_recur = AT_AN_END.contains(&cause) && side.load.is_none() && repeats.len() >= FEWEST_REPEATS;
    let again = median(repeats.iter().filter_map(|repeat| Some(repeat.total_ms - repeat.setup_ms?)));
    let finding = side.findings.iter_mut().find(|finding| may_recur && finding.cause == cause);
    let (Some(finding), Some(again), Some(first)) = (finding, again, side.phases.transfer_ms) else { return };
    if again > first - finding.cost_ms * MOST {
        return;
    }
    (finding.confidence, side.verdict.confidence) = (Confidence::Low, Confidence::Low);
    finding.owner_confidence = Some(Confidence::Low);
    crate::verdict::name_owner(side);
    repeats.truncate(MOST_SHOWN);
    side.experiments.push(Experiment {
        kind: ExperimentKind::Again,
        trials: repeats,
        prediction: Some((cause, Showing::Persists)),
        result: Showing::Gone,
        effect: Some(Effect::Weakened),
    });
}
