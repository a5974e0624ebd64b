//! Losses as the reads alone show them, where the kernel does not count what arrives out of order.
//!
//! Nothing behind a hole can be read until its retransmission comes, a round trip later. So a silence is soon followed
//! by one read that holds all that had waited, and the sender goes on with a smaller window. A window's burst may come
//! in one read too, and so does all that waited for a late reader, but the window then stays as it was.

use crate::stats::{greatest, median};
use crate::tcp::USUAL_INITIAL_CWND;
use crate::trace::{Arrival, Loss, Segment, Stream, within};
use burstscope_model::{Bytes, Millis, Time};
use std::ops::Range;

/// A round trip, less jitter.
const NEARLY_A_ROUND_TRIP: f64 = 0.9;
/// In round trips. A sender that is clocked by acknowledgements is never silent for so long, unless it first waits to
/// see whether a segment is only late (RFC 8985).
const OVER_A_ROUND_TRIP: f64 = 1.15;
/// In round trips: a retransmission that was lost twice more. After that only a time-out mends a hole.
const LONGEST_RECOVERY: f64 = 3.3;
/// A fast retransmission needs so many segments behind the hole (RFC 5681).
const FEWEST_HELD_SEGMENTS: f64 = 3.0;
/// About a window arrives while a hole is open, and a second hole may keep part of it.
const HELD_SHARE: f64 = 0.5;
/// Offloading alone seldom makes one read this many times the usual.
const LARGER_THAN_USUAL: f64 = 3.0;
/// CUBIC keeps seven tenths of its window, and has added a segment or two by the time that it shows.
const SMALLER_WINDOW: f64 = 0.8;
/// In round trips: how far back the old window is looked for, and where the new one shows.
const BEFORE: f64 = 2.0;
const AFTER: Range<f64> = 0.5..3.0;
/// On a shorter path, a reader that wakes late looks the same.
const SHORTEST_RTT: Millis = Millis(2.0);
/// One smaller window may be a sender's whim.
const FEWEST_BACKOFFS: usize = 2;

/// A silence, and the large read that soon followed it.
struct Release {
    /// The read's index, and that of the one that ended the silence.
    read: usize,
    first: usize,
    /// In round trips.
    silence: f64,
    window_before: Bytes,
}

impl Release {
    /// Behind a deep queue a retransmission takes long too, but data keeps coming all the while.
    fn follows_a_timeout(&self, reads: &[Segment]) -> bool {
        self.silence >= LONGEST_RECOVERY
            && reads[self.read].bytes() < self.window_before * (self.silence * HELD_SHARE)
    }

    fn backs_off(&self, reads: &[Segment], rtt: Millis) -> bool {
        let read = &reads[self.read];
        let after = window(reads, read.at + rtt * AFTER.start, read.at + rtt * AFTER.end, rtt);
        let goes_on = reads[reads.len() - 1].at > read.at + rtt * AFTER.end;
        goes_on && after.is_some_and(|after| after < self.window_before.max(read.bytes()) * SMALLER_WINDOW)
    }

    /// A sender that had paused goes on with bursts like its earlier ones, and a late reader's backlog comes first.
    fn is_unlike_a_pause(&self, reads: &[Segment]) -> bool {
        let is_far_smaller =
            |earlier: &Segment| earlier.bytes() * LARGER_THAN_USUAL <= reads[self.read].bytes();
        self.read > self.first
            && self.window_before > USUAL_INITIAL_CWND
            && reads[..self.first].iter().all(is_far_smaller)
    }
}

pub fn infer(stream: &mut Stream, rtt: Millis, mss: Bytes) {
    let reads = &stream.segments;
    let usual = median(reads.iter().map(Segment::bytes)).unwrap_or_default();
    let mut releases: Vec<Release> = (1..reads.len())
        .filter(|_| rtt >= SHORTEST_RTT)
        .filter_map(|first| release(reads, first, rtt, mss))
        .collect();
    let backs_off = |it: &&Release| !it.follows_a_timeout(reads) && it.backs_off(reads, rtt);
    // Once the path is known to lose packets, a smaller window need not show each time: the next hole may hide it.
    let is_lossy = releases.iter().filter(backs_off).count() >= FEWEST_BACKOFFS;
    let is_overdue =
        |it: &Release| it.silence > OVER_A_ROUND_TRIP && reads[it.read].bytes() >= usual * LARGER_THAN_USUAL;
    releases.retain(|it| match it.follows_a_timeout(reads) {
        true => it.is_unlike_a_pause(reads),
        false => is_lossy && (is_overdue(it) || it.backs_off(reads, rtt)),
    });
    for release in releases {
        let reads = &mut stream.segments;
        // A time-out's holes show only once the first data gets through again.
        let at = if release.follows_a_timeout(reads) {
            reads[release.first].at
        } else {
            reads[release.first - 1].at
        };
        // Each read up to the release was ended by another hole.
        let filled =
            |read: &Segment| Loss { at, offset: read.start, bytes: mss, retransmitted: Some(read.at) };
        stream.losses.extend(reads[release.first..=release.read].iter().map(filled));
        reads[release.read].arrival = Arrival::Retransmitted;
    }
}

/// Where this read ends a silence, and it or one soon after holds much of a window.
fn release(reads: &[Segment], first: usize, rtt: Millis, mss: Bytes) -> Option<Release> {
    let (last, resumed) = (reads[first - 1].at, reads[first].at);
    let silence = Some((resumed - last) / rtt).filter(|silence| *silence >= NEARLY_A_ROUND_TRIP)?;
    // After a time-out the holes are filled from a window of one, which takes more rounds.
    let soon = resumed + rtt * if silence < LONGEST_RECOVERY { NEARLY_A_ROUND_TRIP } else { AFTER.end };
    let read =
        (first..reads.len()).take_while(|&it| reads[it].at < soon).max_by_key(|&it| reads[it].bytes())?;
    let window_before = window(&reads[..first], last - rtt * BEFORE, last, rtt)?;
    let is_large = reads[read].bytes() >= (mss * FEWEST_HELD_SEGMENTS).max(window_before * HELD_SHARE);
    is_large.then_some(Release { read, first, silence, window_before })
}

/// The most that one round trip brought, of those that begin in this time.
fn window(reads: &[Segment], from: Time, until: Time, rtt: Millis) -> Option<Bytes> {
    let brought = |first: &Segment| {
        let last = within(reads, |read| read.at, first.at, first.at + rtt * NEARLY_A_ROUND_TRIP).last()?;
        Some(last.end() - first.start)
    };
    greatest(within(reads, |read| read.at, from, until).iter().filter_map(brought))
}
