//! Whether the narrowest link was full, in either direction.

use super::{Measured, cadence, line, uplink};
use crate::stats::{MOST, greatest, median, share};
use crate::tcp::{CLEAR_OF_RWND, USUAL_INITIAL_CWND, USUAL_MSS};
use burstscope_model::*;
use std::ops::Range;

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

/// The queue of our own data that stood in front of a link that it kept busy.
pub fn own_queue(measured: &Measured) -> Option<Millis> {
    let (transfer, delay, flow) = (measured.transfer, &measured.delay, measured.steady.shape?);
    let at_losses = || line::queue_at_losses(transfer, &measured.losses.episodes);
    let queue = delay
        .queue(&measured.steady.rounds)
        .or_else(at_losses)
        .filter(|queue| *queue > measured.steady.notable)?;
    // A tunnel over TCP hands its queue over in bursts, several in each round trip under load.
    let in_bursts =
        delay.is_timed && queue > transfer.rtt.typical * DEEP_QUEUE && flow.idle_under_load < KEPT_BUSY;
    (flow.is_unbroken() || in_bursts).then_some(queue)
}

/// The queue that the acknowledgements waited in.
pub fn ack_queue(measured: &Measured) -> Option<Millis> {
    let least = measured.steady.notable.max(LEAST_RETURN_QUEUE).max(measured.rtt * DEEP_QUEUE);
    measured.delay.return_queue(measured.transfer, &measured.steady.rounds).filter(|queue| *queue > least)
}

/// Whether the data came as fast as its acknowledgements got through a thin uplink.
pub fn is_full_of_acks(measured: &Measured) -> bool {
    // Even where a queue would show there may be none, since BBR drains it.
    let is_full = || {
        uplink::taken_by_acks(measured.transfer, &measured.steady.rounds)
            .is_some_and(|share| FILLED_BY_ACKS.contains(&share))
    };
    measured.steady.shape.is_some_and(|flow| flow.idle_under_load < KEPT_BUSY)
        && (ack_queue(measured).is_some() || is_full())
}

/// Whether the data came without a gap, and no faster even when sent back to back.
pub fn never_went_faster(measured: &Measured) -> bool {
    let (transfer, Some(flow)) = (measured.transfer, measured.steady.shape) else { return false };
    // BBR drains the queue that it builds, but must build one to find the link's speed.
    let never_queued = measured.delay.never_above(measured.steady.notable);
    let could_be_a_link = USUAL_MSS / flow.rate < transfer.rtt.least * SMALL_PACKETS_IN_A_FULL_ONE
        && transfer.bytes() > USUAL_INITIAL_CWND
        && transfer.trace.established.is_some();
    // Where the sender's own card is the narrowest link, its kernel keeps the queue to about a millisecond.
    let fits =
        !flow.started_faster() && (!flow.went_faster() && !never_queued || transfer.hides_round_trips());
    flow.is_gapless()
        && !cadence::keeps_its_own_time(measured)
        && could_be_a_link
        && fits
        && !measured.steady.nears_rwnd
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
    Some((link, median(measured.losses.episodes.iter().filter_map(|episode| fullness(episode[0].at)))?))
}

/// The link's speed, if packets were lost just when the flow reached it, from a queue too shallow to show.
pub fn overflowed_at(measured: &Measured) -> Option<Rate> {
    let (link, fullness) = fullness_at_losses(measured)?;
    let clear_of_rwnd =
        share(measured.transfer.pick(&measured.steady.rounds).map(|round| round.rwnd_used < CLEAR_OF_RWND));
    (fullness >= NEARLY_FULL && clear_of_rwnd > MOST).then_some(link)
}

/// Whether a full link accounts for the losses.
pub fn drops(measured: &Measured) -> bool {
    own_queue(measured).is_some() || overflowed_at(measured).is_some()
}

/// Whether a queue stands in either direction, so that a level flight or an even pace is only the link's.
pub fn holds_a_queue(measured: &Measured) -> bool {
    own_queue(measured).is_some() || is_full_of_acks(measured)
}

/// Whether the flow is as a link alone would make it, with or without a queue.
pub fn is_full(measured: &Measured) -> bool {
    holds_a_queue(measured) || never_went_faster(measured)
}
