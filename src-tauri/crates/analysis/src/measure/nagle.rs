//! Nagle's algorithm meeting a delayed acknowledgement (RFC 896): a short segment waits for its acknowledgement,
//! which waits for a timer, and the sender's next short segment follows exactly on that acknowledgement.

use crate::trace::{Segment, Stream};
use crate::transfer::Transfer;
use burstscope_model::{Millis, Time};

/// The delayed-ACK timers of Linux and Windows, and of older Windows and macOS.
const DELAYED_ACK_TIMERS: [(f64, f64); 2] = [(38.0, 65.0), (95.0, 230.0)];
/// How long a host takes to act on an acknowledgement.
const AT_ONCE: Millis = Millis(3.0);
/// As a share of the RTT.
const JITTER: f64 = 0.2;

/// When the segment passed that `stream`'s sender then waited on, and for how long the timer held it.
pub fn stalls(transfer: &Transfer, stream: &Stream) -> Vec<(Time, Millis)> {
    let (trace, rtt) = (transfer.trace, transfer.rtt.least);
    let other = if std::ptr::eq(stream, &trace.server) { &trace.client } else { &trace.server };
    let stall = |pair: &[Segment]| {
        if pair[1].bytes() >= transfer.mss || pair[1].at - pair[0].at < Millis(DELAYED_ACK_TIMERS[0].0) {
            return None;
        }
        let ack = stream.ack_of(pair[0].end())?;
        let delayed = ack.at - pair[0].at - (rtt - stream.to_sender);
        let released = pair[1].at - ack.at - stream.to_sender;
        let is_timer = DELAYED_ACK_TIMERS.iter().any(|(low, high)| (*low..*high).contains(&delayed.0));
        let is_an_answer = !other.segments_in(pair[0].at, pair[1].at).is_empty();
        (is_timer && !is_an_answer && released.abs() < AT_ONCE + rtt * JITTER)
            .then_some((pair[0].at, delayed))
    };
    stream.segments.windows(2).filter_map(stall).collect()
}
