//! Keeps a long transfer's memory and analysis small. Once it is far past its start, what arrives together is
//! recorded together, as a network card's receive offload would have handed it over. Losses, reordering and
//! closed windows are never bundled away.

use crate::rounds::SHORTEST_ROUND;
use crate::trace::{Ack, Arrival, Segment};
use burstscope_model::{Bytes, Millis, Time};

/// About 7 MB in single packets, by when slow start is over on all but the longest and widest paths.
pub const KEPT_SINGLY: usize = 5_000;
/// As much as offloading bundles.
const LARGEST: Bytes = Bytes(65_536);
/// Data in flight is overstated by a bundle at most, which must not make a window look full.
const SHARE_OF_WINDOW: i64 = 16;
/// A fifth of a round counts as a silence, which the step from one bundle to the next must stay below.
const STEPS_IN_A_ROUND: f64 = 8.0;
/// A tick of TCP's own timestamps, and less than Wi-Fi batches.
const LONGEST_STEP: Millis = Millis(1.0);

/// Time is cut into equal steps, and a bundle stays within one.
#[derive(Debug, Clone, Copy)]
pub struct Bundling {
    /// A step is 2 to this power in nanoseconds.
    step_bits: u32,
}

impl Default for Bundling {
    /// Safe for any path.
    fn default() -> Bundling {
        Bundling::for_path(Millis::ZERO)
    }
}

impl Bundling {
    pub fn for_path(rtt: Millis) -> Bundling {
        let step = (rtt.max(SHORTEST_ROUND) * (1.0 / STEPS_IN_A_ROUND)).min(LONGEST_STEP);
        Bundling { step_bits: (step.0 * 1e6).log2().round() as u32 }
    }

    /// Steps count from a list's first item, so that the clock's own value changes nothing.
    fn is_same_step(self, first: Time, a: Time, b: Time) -> bool {
        a.0.wrapping_sub(first.0) >> self.step_bits == b.0.wrapping_sub(first.0) >> self.step_bits
    }

    pub fn push_segment(self, segments: &mut Vec<Segment>, acks: &[Ack], next: Segment) {
        match segments.split_at_mut_checked(KEPT_SINGLY) {
            Some(([first, ..], [.., last]))
                if self.is_same_step(first.at, last.at, next.at)
                    && last.end() == next.start
                    && [last.arrival, next.arrival] == [Arrival::InOrder; 2]
                    && last.bytes() + next.bytes() <= largest(acks) =>
            {
                (last.at, last.length, last.packets) =
                    (next.at, last.length + next.length, last.packets.saturating_add(1))
            }
            _ => segments.push(next),
        }
    }

    /// A later acknowledgement says all that an earlier one did, unless that told of a hole or a far smaller window.
    pub fn push_ack(self, acks: &mut Vec<Ack>, next: Ack) {
        if let Some([.., before, last]) = acks.get(KEPT_SINGLY..)
            && self.is_same_step(acks[0].at, last.at, next.at)
            && [last.sacked, next.sacked] == [0; 2]
            && next.acked - before.acked <= largest(acks)
            && last.window > next.window / 2
        {
            acks.pop();
        }
        acks.push(next);
    }

    /// The least delay of a step speaks for it.
    pub fn push_delay(self, delays: &mut Vec<(Time, Millis)>, at: Time, delay: Millis) {
        match delays.split_at_mut_checked(KEPT_SINGLY) {
            Some(([(first, _), ..], [.., (last, least)])) if self.is_same_step(*first, *last, at) => {
                *least = least.min(delay)
            }
            _ => delays.push((at, delay)),
        }
    }
}

fn largest(acks: &[Ack]) -> Bytes {
    acks.last().map_or(Bytes::ZERO, |ack| Bytes(ack.rwnd().0 / SHARE_OF_WINDOW).min(LARGEST))
}
