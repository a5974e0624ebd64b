//! How fast the way toward the sender is, from how much longer than a bare SYN a long early write took over it.

use crate::trace::peer;
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Rate};

/// A TLS hello is at least this long.
const LONG_WRITE: Bytes = Bytes(400);
/// Less is jitter, or the peer's own moment.
const LEAST_EXTRA: Millis = Millis(15.0);
/// IPv4 and TCP headers with timestamps. Without those or over IPv6 it is a quarter less or a third more.
const BARE_ACK: Bytes = Bytes(52);

/// The share of that way which the acknowledgements of these rounds take up. Far above 1, the write was not slow
/// for the link's sake.
pub fn taken_by_acks(transfer: &Transfer, rounds: &[usize]) -> Option<f64> {
    let (first, last) = (transfer.rounds[*rounds.first()?], transfer.rounds[*rounds.last()?]);
    let acks = crate::trace::within(&transfer.stream.acks, |ack| ack.at, first.start, last.end).len();
    Some(BARE_ACK * acks as f64 / (last.end - first.start) / rate(transfer)?)
}

fn rate(transfer: &Transfer) -> Option<Rate> {
    let writes = transfer.trace.stream(peer(transfer.sender));
    let first = writes.segments.first().filter(|_| writes.seen_at_sender)?;
    let together = writes.segments.iter().take_while(|write| write.at - first.at < Millis(1.0));
    let bytes = together.last()?.end() - first.start;
    let extra = writes.ack_of(first.start + bytes)?.at - first.at - transfer.rtt.least;
    (bytes >= LONG_WRITE && extra >= LEAST_EXTRA.max(transfer.rtt.least * 0.5)).then(|| bytes / extra)
}
