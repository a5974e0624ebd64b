//! How fast the way toward the sender is, from how much longer than a bare SYN a long early write took over it.

use crate::tcp::SEGMENTS_PER_ACK;
use crate::trace::peer;
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Rate};

/// A TLS hello is at least this long.
const LONG_WRITE: Bytes = Bytes(400);
/// Less is jitter, or the peer's own moment.
const LEAST_EXTRA: Millis = Millis(15.0);
/// The same on a long path, as a share of the RTT.
const LEAST_EXTRA_SHARE: f64 = 0.5;
/// IPv4 and TCP headers with timestamps. Without those or over IPv6 it is a quarter less or a third more.
const BARE_ACK: Bytes = Bytes(52);
/// The segments of one write leave within this.
const ONE_WRITE: Millis = Millis(1.0);

/// The share of the uplink that the acknowledgements of these rounds take up. Far above 1 means that something
/// else than the uplink delayed the write.
pub fn taken_by_acks(transfer: &Transfer, rounds: &[usize]) -> Option<f64> {
    let uplink = rate(transfer)?;
    let (first, last) = (transfer.rounds[*rounds.first()?], transfer.rounds[*rounds.last()?]);
    let seen = crate::trace::within(&transfer.stream.acks, |ack| ack.at, first.start, last.end).len() as f64;
    // A socket shows only its reads, of which there may be one for each segment.
    let due = transfer.bytes_in(rounds) / transfer.mss / SEGMENTS_PER_ACK;
    let acks = if transfer.trace.is_timed_by_reads { seen.min(due) } else { seen };
    Some(BARE_ACK * acks / (last.end - first.start) / uplink)
}

fn rate(transfer: &Transfer) -> Option<Rate> {
    let writes = transfer.trace.stream(peer(transfer.sender));
    let first = writes.segments.first().filter(|_| writes.seen_at_sender)?;
    let together = writes.segments.iter().take_while(|write| write.at - first.at < ONE_WRITE);
    let bytes = together.last()?.end() - first.start;
    let acked_after = writes.ack_of(first.start + bytes).map(|ack| ack.at - first.at);
    let extra = acked_after.or(writes.first_write_acked_after)? - transfer.rtt.least;
    (bytes >= LONG_WRITE && extra >= LEAST_EXTRA.max(transfer.rtt.least * LEAST_EXTRA_SHARE))
        .then(|| bytes / extra)
}
