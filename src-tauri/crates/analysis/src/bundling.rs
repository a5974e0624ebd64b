//! Keeps a live test's memory level. Once a transfer is long past its start, what arrives together is recorded
//! together, as a network card's receive offload would have handed it over. Losses, reordering and closed
//! windows are never bundled away.

use crate::trace::{Ack, Arrival, Segment};
use burstscope_model::{Bytes, Millis, Time};

/// About 7 MB in single packets, by when slow start is over on all but the longest and widest paths.
pub const KEPT_SINGLY: usize = 5_000;
/// As much as offloading bundles.
const LARGEST: Bytes = Bytes(65_536);
/// Data in flight is overstated by a bundle at most, which must not make a window look full.
const SHARE_OF_WINDOW: f64 = 1.0 / 16.0;

/// Within one tick of TCP's own timestamps.
fn is_same_tick(a: Time, b: Time) -> bool {
    a.0 / 1_000_000 == b.0 / 1_000_000
}

fn largest(acks: &[Ack]) -> Bytes {
    acks.last().map_or(Bytes::ZERO, |ack| (ack.offered() * SHARE_OF_WINDOW).min(LARGEST))
}

pub fn push_segment(segments: &mut Vec<Segment>, acks: &[Ack], next: Segment) {
    let joins = |last: &&mut Segment| {
        is_same_tick(last.at, next.at)
            && last.end() == next.start
            && [last.arrival, next.arrival] == [Arrival::InOrder; 2]
            && last.bytes() + next.bytes() <= largest(acks)
    };
    match segments.iter_mut().skip(KEPT_SINGLY).next_back().filter(joins) {
        Some(last) => {
            (last.at, last.length, last.packets) =
                (next.at, last.length + next.length, last.packets.saturating_add(1))
        }
        None => segments.push(next),
    }
}

/// A later acknowledgement says all that an earlier one did, unless that told of a hole or a far smaller window.
pub fn push_ack(acks: &mut Vec<Ack>, next: Ack) {
    if let Some([.., before, last]) = acks.get(KEPT_SINGLY..)
        && is_same_tick(last.at, next.at)
        && [last.ahead, next.ahead] == [0; 2]
        && next.acked - before.acked <= largest(acks)
        && last.window > next.window / 2
    {
        acks.pop();
    }
    acks.push(next);
}

/// The least delay of a tick speaks for it.
pub fn push_delay(delays: &mut Vec<(Time, Millis)>, (at, delay): (Time, Millis)) {
    match delays.iter_mut().skip(KEPT_SINGLY).next_back().filter(|(last, _)| is_same_tick(*last, at)) {
        Some((_, least)) => *least = least.min(delay),
        None => delays.push((at, delay)),
    }
}
