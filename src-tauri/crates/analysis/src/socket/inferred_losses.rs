//! Losses as the reads alone show them, where the kernel does not count what arrives out of order.
//!
//! Nothing behind a hole can be read until its retransmission comes, a round trip later. So a silence ends with one
//! read that holds all that had waited, and the sender goes on with a smaller window. A window's burst may come in one
//! read too, but is followed by others of its size.

use crate::stats::{greatest, median};
use crate::trace::{Arrival, Loss, Segment, Stream, within};
use burstscope_model::{Bytes, Millis, Time};

/// A round trip, less jitter.
const NEARLY_A_ROUND_TRIP: f64 = 0.9;
/// A fast retransmission needs so many segments behind the hole (RFC 5681).
const FEWEST_HELD_SEGMENTS: f64 = 3.0;
/// Offloading alone seldom makes one read this many times the usual.
const LARGER_THAN_USUAL: f64 = 2.0;
/// CUBIC keeps seven tenths of its window, and has added a segment or two by the time that it shows.
const SMALLER_WINDOW: f64 = 0.8;
/// In round trips: how far back the old window is looked for, and where the new one shows.
const BEFORE: f64 = 2.0;
const AFTER: std::ops::Range<f64> = 0.5..3.0;
/// On a shorter path, a reader that wakes late looks the same.
const SHORTEST_RTT: Millis = Millis(2.0);
/// One such read may be a sender that paused.
const FEWEST: usize = 2;
/// A reader that wakes late makes large reads too, and a smaller round follows one in several of those by chance.
const MOST_READS_PER_LOSS: usize = 3;

pub fn infer(stream: &mut Stream, rtt: Millis, mss: Bytes) {
    let reads = &stream.segments;
    let usual = median(reads.iter().map(Segment::bytes)).unwrap_or_default();
    let large = (mss * FEWEST_HELD_SEGMENTS).max(usual * LARGER_THAN_USUAL);
    let ends_a_silence = |&index: &usize| {
        reads[index].at - reads[index - 1].at >= rtt * NEARLY_A_ROUND_TRIP && reads[index].bytes() >= large
    };
    let is_backed_off = |&index: &usize| {
        let (last, read) = (reads[index - 1].at, &reads[index]);
        let before = window(&reads[..index], last - rtt * BEFORE, last, rtt).max(Some(read.bytes()));
        let after = window(reads, read.at + rtt * AFTER.start, read.at + rtt * AFTER.end, rtt);
        let goes_on = reads[reads.len() - 1].at > read.at + rtt * AFTER.end;
        goes_on && before.zip(after).is_some_and(|(before, after)| after < before * SMALLER_WINDOW)
    };
    let suspects = || (1..reads.len()).filter(|_| rtt >= SHORTEST_RTT).filter(ends_a_silence);
    let found: Vec<usize> = suspects().filter(is_backed_off).collect();
    if found.len() < FEWEST || suspects().count() >= found.len() * MOST_READS_PER_LOSS {
        return;
    }
    for index in found {
        let read = &mut stream.segments[index];
        read.arrival = Arrival::Retransmitted;
        stream.losses.push(Loss {
            at: read.at - rtt,
            offset: read.start,
            bytes: mss,
            retransmitted: Some(read.at),
        });
    }
}

/// The most that one round trip brought, of those that begin in this time.
fn window(reads: &[Segment], from: Time, until: Time, rtt: Millis) -> Option<Bytes> {
    let brought = |first: &Segment| {
        let last = within(reads, |read| read.at, first.at, first.at + rtt * NEARLY_A_ROUND_TRIP).last()?;
        Some(last.end() - first.start)
    };
    greatest(within(reads, |read| read.at, from, until).iter().filter_map(brought))
}
