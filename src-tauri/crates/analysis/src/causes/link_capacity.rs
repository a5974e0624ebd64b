//! The narrowest link is busy without a break. A queue of our own data stands in front of it; or the data comes no
//! faster even when sent back to back; or packets are lost just when the flow reaches that speed, from a queue too
//! shallow to show. The full link may be the one that carries the acknowledgements. Its losses are not `packet_loss`.
//!
//! Easily mistaken for a sender that paces itself, which builds no queue and whose first flight is faster; for a
//! policer, which drops without queueing first; and for other people's queue, behind which our flow has gaps.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::shape::Shape;
use crate::measure::timeouts::{if_costly, timeouts};
use crate::measure::{Measured, bottleneck, line};
use crate::replay::{Limit, Rates};
use crate::stats::median;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[
        (ExperimentKind::Parallel, Showing::DoesNotScale),
        (ExperimentKind::Pause, Showing::NoBurst),
    ],
    limits_speed: true,
    ..Profile::of(Cause::LinkCapacity, Ownership::Path(Owner::Provider))
};

/// A train of a few packets gives a rate only to within this factor.
const SAME_SPEED: f64 = 1.5;
/// The line's speed is only estimated, so a smaller share of the transfer is within the model's error.
const NOTABLE_SHARE: f64 = 0.25;

fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    steadily_full(measured).into_iter().chain(overflows(measured)).collect()
}

fn steadily_full(measured: &Measured) -> Option<Proposal> {
    let (flow, rounds) = (measured.steady.shape?, &measured.steady.rounds);
    let rates = measured.transfer.pick(rounds).map(|round| round.bytes / round.duration());
    let rate = median(rates).map_or(flow.rate, |usual| usual.max(flow.rate));
    // A line that stood idle through time-outs did not carry the data at its speed.
    let sign = kept_busy(measured, flow, rate)?
        .sure_if(if_costly(measured).is_none(), &[Cause::PacketLoss, Cause::Middlebox]);
    // While its queue stands, a link delivers all that it can, however that changes.
    let rates = Rates { elsewhere: Some(rate), ..measured.rates_in(rounds) };
    Some(sign.proposing(vec![Limit::Rate(rates), timeouts(measured)], rounds.clone()))
}

fn sign(rate: Rate, queue: Option<Millis>) -> Sign {
    Sign::new(
        Cause::LinkCapacity,
        Party::Path,
        Figures::of(Figure::Line, rate).and_known(Figure::Queue, queue),
    )
}

fn kept_busy(measured: &Measured, flow: Shape, rate: Rate) -> Option<Sign> {
    let delay = &measured.delay;
    Some(if let Some(queue) = bottleneck::own_queue(measured) {
        sign(rate, Some(queue))
            .sure_if(
                delay.is_timed || flow.is_even() || starts_no_faster(measured, flow),
                &[Cause::SenderPacing],
            )
            .sure_if(flow.is_unbroken() || delay.is_exact, &[Cause::Middlebox])
    } else if bottleneck::is_full_of_acks(measured) {
        let queue = bottleneck::ack_queue(measured);
        sign(rate, queue).sure_if(false, &[Cause::BusyLine]).sure_if(queue.is_some(), &[Cause::SenderPacing])
    } else if bottleneck::never_went_faster(measured) {
        // Without a standing queue, only a rate as exact as a link's tells it from a small window.
        sign(rate, None)
            .sure_if(starts_no_faster(measured, flow) && delay.is_timed, &[Cause::SenderPacing])
            .sure_if(flow.is_even(), &[Cause::SendWindow])
    } else {
        return None;
    })
}

fn starts_no_faster(measured: &Measured, flow: Shape) -> bool {
    let first_flight_matches =
        line::first_flight_rate(measured.transfer).is_some_and(|rate| rate < flow.rate * SAME_SPEED);
    first_flight_matches && !flow.started_faster() && !flow.went_faster()
}

fn overflows(measured: &Measured) -> Vec<Proposal> {
    let Some(link) = bottleneck::overflowed_at(measured) else { return Vec::new() };
    let sign = sign(link, None).sure_if(false, &[Cause::PacketLoss]);
    let with = |backoff: Limit| {
        let limits = vec![Limit::Rate(Rates::constant(link)), backoff, timeouts(measured)];
        sign.clone().proposing(limits, measured.steady.rounds.clone())
    };
    measured.backoffs().map(with).into()
}

/// Even a line that never stays full takes time to carry the last bursts. The speed is only what it has been seen
/// to reach, so this is never certain.
pub fn briefly_full(observed: &Observed, measured: &Measured, cost: Millis) -> Option<Finding> {
    let (transfer, line) = (measured.transfer, measured.line);

    let sign = if cost <= transfer.duration() * NOTABLE_SHARE {
        return None;
    } else if line.is_measured {
        sign(line.rate, None)
    } else if transfer.hides_round_trips() && observed.relay.is_none() {
        // Round trips cost nothing here, and an uneven speed may as well be that of either computer.
        Sign::unexplained(&[Cause::LinkCapacity, Cause::ThisComputer])
    } else {
        return None;
    };
    let (start, end) = (transfer.start() - observed.origin, transfer.end() - observed.origin);
    Some(sign.sure_if(false, &[Cause::SenderPacing]).costing(cost, start, end))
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
