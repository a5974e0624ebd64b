//! The narrowest link is busy without a break. A queue of our own data stands in front of it; or the data comes no
//! faster even when sent back to back; or packets are lost just when the flow reaches that speed, from a queue too
//! shallow to show. The full link may be the one that carries the acknowledgements. Its losses are not `packet_loss`.
//!
//! Easily mistaken for a sender that paces itself, which builds no queue and whose first flight is faster; for a
//! policer, which drops without queueing first; and for other people's queue, behind which our flow has gaps.

use super::{Case, Profile, Proposal, Role, Sign, Support, packet_loss, policer};
use crate::measure::regime::Regime;
use crate::measure::shape::Shape;
use crate::measure::{Measured, line, uplink};
use crate::replay::{Limit, Rates};
use crate::stats::{MOST, greatest, median, quantile, share};
use crate::tcp::{CLEAR_OF_RWND, USUAL_INITIAL_CWND, USUAL_MSS};
use burstscope_model::*;
use std::ops::Range;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[
        (ExperimentKind::Parallel, Showing::DoesNotScale),
        (ExperimentKind::Pause, Showing::NoBurst),
    ],
    limits_speed: true,
    ..Profile::of(Cause::LinkCapacity, Role::Path(Owner::Provider))
};

/// A round trip carries two small packets over the link, so it takes a twelfth of a full one's time or more.
const SMALL_PACKETS_IN_A_FULL_ONE: f64 = 12.0;
/// A window that was halved at a full link still carries this share of its speed, and its bursts overflow a shallow
/// queue from there on.
const NEARLY_FULL: f64 = 0.5;
/// Less may be the timestamps' coarse ticks, or a receiver that delays its acknowledgement.
const LEAST_RETURN_QUEUE: Millis = Millis(20.0);
/// As a share of the RTT. Jitter and batching do not add this much.
const DEEP_QUEUE: f64 = 0.5;
/// A link that delivers in batches still idles for less than this share of the time. A window idles it for more.
const KEPT_BUSY: f64 = 0.3;
/// The share of a full uplink that the acknowledgements seem to take. They are counted as 52 bytes and may be 72,
/// and its speed comes from one write, which any other delay makes look slower.
const FILLED_BY_ACKS: Range<f64> = 0.7..2.0;
/// A train of a few packets gives a rate only to within this factor.
const SAME_SPEED: f64 = 1.5;
/// A little above the median: the first losses, in slow start, come before a round's average reaches the link's
/// speed.
const FULLER_LOSSES: f64 = 0.6;
/// A round whose bytes need this share of the RTT on the line has filled it.
const FULL_ROUND: f64 = 0.9;
/// The line's speed is only estimated, so a smaller share of the transfer is within the model's error.
const NOTABLE_SHARE: f64 = 0.25;

fn propose(_: &Case, measured: &Measured) -> Vec<Proposal> {
    let of_regime = |regime: &Regime| {
        let flow = regime.shape?;
        queued(measured, regime, flow)
            .or_else(|| full_of_acks(measured, regime, flow))
            .or_else(|| never_faster(measured, regime, flow))
            .or_else(|| filled_unseen(measured, regime, flow))
    };
    let mut proposals: Vec<Proposal> = measured.regimes.iter().filter_map(of_regime).collect();
    proposals.extend(overflows(measured));
    proposals
}

fn sign(rate: Rate, queue: Option<Millis>) -> Sign {
    Sign::new(
        Cause::LinkCapacity,
        Party::Path,
        Figures::of(Figure::Line, rate).and_known(Figure::Queue, queue),
    )
}

fn speed(measured: &Measured, regime: &Regime, flow: Shape) -> Rate {
    let rates = measured.transfer.pick(&regime.rounds).map(|round| round.bytes / round.duration());
    median(rates).map_or(flow.rate, |usual| usual.max(flow.rate))
}

/// While its queue stands, a link delivers all that it can, however that changes.
fn as_seen(measured: &Measured, regime: &Regime, rate: Rate) -> Vec<Limit> {
    let rates =
        Rates { elsewhere: Some(rate).filter(|_| !regime.is_late), ..measured.rates_in(&regime.rounds) };
    vec![Limit::Rate(rates), packet_loss::timeouts(measured)]
}

fn queued(measured: &Measured, regime: &Regime, flow: Shape) -> Option<Proposal> {
    let (transfer, delay) = (measured.transfer, &measured.delay);
    let at_losses =
        || line::queue_at_losses(transfer, &measured.losses.episodes).filter(|_| !flow.went_faster());
    let queue = delay.queue(&regime.rounds).or_else(at_losses).filter(|queue| *queue > regime.notable)?;
    // A tunnel over TCP hands its queue over in bursts, several in each round trip under load.
    let in_bursts =
        delay.is_timed && queue > transfer.rtt.typical * DEEP_QUEUE && flow.idle_under_load < KEPT_BUSY;
    let rate = speed(measured, regime, flow);
    let sign = sign(rate, Some(queue))
        .sure_if(delay.is_timed || flow.is_even() || starts_no_faster(measured, flow), &[Cause::SenderPacing])
        .sure_if(flow.is_unbroken() || delay.is_exact, &[Cause::Middlebox]);
    (flow.is_unbroken() || in_bursts)
        .then(|| sign.proposing(as_seen(measured, regime, rate), regime.rounds.clone()))
}

/// The data comes as fast as its acknowledgements get through a thin uplink.
fn full_of_acks(measured: &Measured, regime: &Regime, flow: Shape) -> Option<Proposal> {
    let (transfer, delay) = (measured.transfer, &measured.delay);
    let least = regime.notable.max(LEAST_RETURN_QUEUE).max(measured.rtt * DEEP_QUEUE);
    let queue = delay.return_queue(transfer, &regime.rounds).filter(|queue| *queue > least);
    // Even where a queue would show there may be none, since BBR drains it.
    let is_full = || {
        uplink::taken_by_acks(transfer, &regime.rounds).is_some_and(|share| FILLED_BY_ACKS.contains(&share))
    };
    let rate = speed(measured, regime, flow);
    let sign =
        sign(rate, queue).sure_if(false, &[Cause::BusyLine]).sure_if(queue.is_some(), &[Cause::SenderPacing]);
    ((queue.is_some() || is_full()) && flow.idle_under_load < KEPT_BUSY)
        .then(|| sign.proposing(as_seen(measured, regime, rate), regime.rounds.clone()))
}

/// Without timestamps, a deep queue shows only when it overflows: the deliveries stay level while the sender's
/// window grows, until a bunch is lost.
fn filled_unseen(measured: &Measured, regime: &Regime, flow: Shape) -> Option<Proposal> {
    let rate = speed(measured, regime, flow);
    let sign = sign(rate, None).sure_if(false, &[Cause::Middlebox, Cause::Policer]);
    (measured.losses.in_bunches && policer::held_without_drops(measured))
        .then(|| sign.proposing(as_seen(measured, regime, rate), regime.rounds.clone()))
}

fn starts_no_faster(measured: &Measured, flow: Shape) -> bool {
    let first_flight_matches =
        line::first_flight_rate(measured.transfer).is_some_and(|rate| rate < flow.rate * SAME_SPEED);
    first_flight_matches && !flow.started_faster() && !flow.went_faster()
}

fn never_faster(measured: &Measured, regime: &Regime, flow: Shape) -> Option<Proposal> {
    let (transfer, delay) = (measured.transfer, &measured.delay);
    // BBR drains the queue that it builds, but must build one to find the link's speed.
    let never_queued = delay.never_above(regime.notable);
    let could_be_a_link = USUAL_MSS / flow.rate < transfer.rtt.least * SMALL_PACKETS_IN_A_FULL_ONE
        && transfer.bytes() > USUAL_INITIAL_CWND
        && transfer.trace.established.is_some();
    // Where the sender's own card is the narrowest link, its kernel keeps the queue to about a millisecond.
    let fits =
        !flow.started_faster() && (!flow.went_faster() && !never_queued || transfer.hides_round_trips());
    let rate = speed(measured, regime, flow);
    let sign =
        sign(rate, None).sure_if(starts_no_faster(measured, flow) && delay.is_timed, &[Cause::SenderPacing]);
    (flow.is_gapless()
        && !super::sender_pacing::keeps_its_own_time(measured, regime)
        && could_be_a_link
        && fits
        && !regime.nears_rwnd)
        .then(|| sign.proposing(as_seen(measured, regime, rate), regime.rounds.clone()))
}

/// How near the flow was to the link's speed when it lost packets, as a share. Chance strikes at any speed.
pub fn fullness_at_losses(measured: &Measured) -> Option<(Rate, f64)> {
    let transfer = measured.transfer;
    let link = if measured.line.is_measured { measured.line.rate } else { line::fastest_train(transfer)? };
    let fullness = |at: Time| {
        let index = transfer.round_at(at);
        let around = &transfer.rounds[index.saturating_sub(1)..=index];
        greatest(around.iter().map(|round| round.bytes / round.duration().max(transfer.rtt.least) / link))
    };
    Some((
        link,
        quantile(
            measured.losses.episodes.iter().filter_map(|episode| fullness(episode[0].at)),
            FULLER_LOSSES,
        )?,
    ))
}

fn overflows(measured: &Measured) -> Vec<Proposal> {
    let Some(((link, _), regime)) = fullness_at_losses(measured)
        .filter(|(_, fullness)| *fullness >= NEARLY_FULL)
        .zip(measured.regimes.first())
    else {
        return Vec::new();
    };
    let sign = sign(link, None).sure_if(false, &[Cause::PacketLoss]);
    let with = |backoff: Limit| {
        let limits = vec![Limit::Rate(Rates::constant(link)), backoff, packet_loss::timeouts(measured)];
        sign.clone().proposing(limits, regime.rounds.clone()).at_most(Support::Likely)
    };
    let is_rate_limited =
        share(measured.transfer.pick(&regime.rounds).map(|round| round.rwnd_used < CLEAR_OF_RWND)) > MOST;
    measured.backoffs().into_iter().filter(|_| is_rate_limited).map(with).collect()
}

/// Even a line that never stays full takes time to carry the last bursts. The speed is only what it has been seen
/// to reach, so this is never certain.
pub fn briefly_full(case: &Case, measured: &Measured, cost: Millis) -> Option<Finding> {
    let (transfer, line) = (measured.transfer, measured.line);
    let was_full =
        transfer.rounds.iter().any(|round| round.bytes / line.rate > transfer.rtt.least * FULL_ROUND);
    let sign = if !was_full || cost <= transfer.duration() * NOTABLE_SHARE {
        return None;
    } else if line.is_measured {
        sign(line.rate, None)
    } else if transfer.hides_round_trips() && case.relay.is_none() {
        // Round trips cost nothing here, and an uneven speed may as well be that of either computer.
        Sign::unexplained(&[Cause::LinkCapacity, Cause::ThisComputer])
    } else {
        return None;
    };
    let (start, end) = (transfer.start() - case.origin, transfer.end() - case.origin);
    Some(sign.sure_if(false, &[Cause::SenderPacing]).costing(cost, start, end))
}

/// Whether a full link accounts for the losses.
pub fn drops(measured: &Measured) -> bool {
    let is_queued = |regime: &Regime| regime.shape.and_then(|flow| queued(measured, regime, flow)).is_some();
    measured.regimes.first().is_some_and(is_queued) || !overflows(measured).is_empty()
}

/// Whether a queue stands in either direction, so that a level flight or an even pace is only the link's.
pub fn holds_a_queue(measured: &Measured, regime: &Regime) -> bool {
    regime.shape.is_some_and(|flow| {
        queued(measured, regime, flow).or_else(|| full_of_acks(measured, regime, flow)).is_some()
    })
}

/// Whether the flow is as a link alone would make it, with or without a queue.
pub fn fits(measured: &Measured, regime: &Regime) -> bool {
    holds_a_queue(measured, regime)
        || regime.shape.is_some_and(|flow| never_faster(measured, regime, flow).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn an_even_flow_after_a_fast_first_flight_is_a_full_link_only_with_a_queue() {
        let signs = |queue| {
            let start = Download::requested().flights([10]).with(|it| it.queue = Millis(queue));
            start.evenly(1_000, Millis(2.0)).signs(&PROFILE)
        };
        assert_eq!(signs(60.0), [(Cause::LinkCapacity, Party::Path, Confidence::High)]);
        assert_eq!(signs(0.0), []);
    }
}
