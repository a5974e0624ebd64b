//! The narrowest link is busy without a break. Either a queue stands in front of it, or the data comes no
//! faster even when sent back to back. Losses from that queue are the link's, not `packet_loss`.
//!
//! Easily mistaken for a sender that paces itself, which builds no queue and whose first flight is faster;
//! and for a policer, which drops without queueing first.

use super::{Claim, Sign};
use crate::line;
use crate::replay::USUAL_FIRST_WINDOW;
use crate::shape::Shape;
use crate::stats::{median, share};
use crate::trace::USUAL_MSS;
use crate::transfer::Transfer;
use burstscope_model::*;

pub fn claim(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let flow = Shape::of(transfer, open)?;
    let rtt = transfer.rtt;
    // Jitter and batching look like a small queue; on a short path, so does a busy host.
    let notable =
        (rtt.typical * 0.15).max((rtt.typical - rtt.least) * 2.0).max(flow.bunching).max(Millis(3.0));
    let never_faster = !flow.started_faster() && !flow.went_faster();
    let queue = line::standing_queue(transfer, open)
        .or_else(|| line::queue_at_losses(transfer).filter(|_| !flow.went_faster()));
    let queued = queue.is_some_and(|queue| queue > notable);
    // BBR drains the queue that it builds, but must build one to find the link's speed.
    let never_queued =
        transfer.shows_delay() && transfer.queues.iter().flatten().all(|queue| *queue <= notable);
    let window_is_full = share(transfer.pick(open).map(|round| round.usage > 0.7)) > 0.5;
    // A round trip carries two small packets over the link, so it takes a twelfth of a full one's time or more.
    let could_be_a_link = USUAL_MSS / flow.rate < rtt.least * 12.0 && transfer.bytes() > USUAL_FIRST_WINDOW;
    let start_was_seen = transfer.trace.established.is_some();
    // Where the sender's own card is the narrowest link, its kernel keeps the queue to about a millisecond.
    let is_next_door = transfer.hides_round_trips() && !flow.started_faster();
    let nothing_else_fits = flow.is_gapless()
        && could_be_a_link
        && start_was_seen
        && (never_faster && !never_queued || is_next_door)
        && !window_is_full;
    if !(queued && flow.is_unbroken() || nothing_else_fits) {
        return None;
    }
    let rate = median(transfer.pick(open).map(|round| round.bytes / round.duration()))?.max(flow.rate);
    let figures = Figures::of(Figure::Line, rate).and_known(Figure::Queue, queue.filter(|_| queued));
    let sign = Sign::new(Cause::LinkCapacity, Party::Path, figures);
    let first_flight_matches = line::first_flight_rate(transfer).is_some_and(|rate| rate < flow.rate * 1.5);
    let sure = queued && (transfer.shows_delay() || flow.is_even()) || never_faster && first_flight_matches;
    Some(sign.sure_if(sure, &[Cause::SenderPacing]).over(open.to_vec()))
}
