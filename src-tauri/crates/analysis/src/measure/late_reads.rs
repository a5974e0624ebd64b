//! A socket's times are those of its reads, and a reader that wakes late gets all that arrived meanwhile at once.
//! These allow for that. Packets bear the kernel's times, and get no allowance.

use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Rate, Time};

/// What one round trip carried. Two bursts may come as one, after twice the wait.
pub fn per_round_trip(transfer: &Transfer, index: usize) -> Bytes {
    let round = &transfer.rounds[index];
    let waited = round.last - transfer.rounds[index.saturating_sub(1)].last;
    let trips = if transfer.trace.is_timed_by_reads { (waited / transfer.rtt.least).round() } else { 1.0 };
    round.bytes * (1.0 / trips.max(1.0))
}

/// How much of the gaps over `long` the line may have spent in carrying the read that ended each.
pub fn made_up(transfer: &Transfer, deliveries: &[(Time, Bytes)], rate: Rate, long: Millis) -> Millis {
    if !transfer.trace.is_timed_by_reads {
        return Millis::ZERO;
    }
    let reads = deliveries.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1));
    reads.filter(|(gap, _)| *gap > long).map(|(gap, bytes)| gap.min(bytes / rate)).sum()
}

/// Whether a late read may explain this gap. One of a whole round trip is the sender's.
pub fn may_explain(transfer: &Transfer, gap: Millis) -> bool {
    transfer.trace.is_timed_by_reads && gap < transfer.rtt.least
}
