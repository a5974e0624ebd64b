//! HTTP/2's flow control in an upload. The server has nothing to say until the body has come, so its small writes
//! meanwhile are WINDOW_UPDATEs. It sends them as it reads, however large its window.

use crate::payload::is_update_batch_sized;
use crate::trace::{Segment, within};
use crate::transfer::Transfer;
use burstscope_model::{Millis, Party, Time};

/// A program that waits for credit goes on within this, once it has come.
const WAKING_UP: Millis = Millis(4.0);
/// A gap this long, as a share of a round trip, is no pacing between two packets.
const PAUSE: f64 = 0.2;
const FEWEST_PAUSES: usize = 3;
/// The share of the pauses' time. By chance, an update falls near the end of less than half.
const ENDED_BY_CREDIT: f64 = 0.6;

pub fn updates<'a>(transfer: &Transfer<'a>, from: Time, until: Time) -> impl Iterator<Item = &'a Segment> {
    let writes = if transfer.sender == Party::Client { &transfer.trace.server.segments[..] } else { &[] };
    within(writes, |write| write.at, from, until).iter().filter(|write| is_update_batch_sized(write.bytes()))
}

/// Whether the sender's pauses end just when credit comes. A sender with a pace of its own draws updates too, but
/// they follow its data.
pub fn ends_the_pauses(transfer: &Transfer) -> bool {
    let pause = (transfer.rtt.least * PAUSE).max(WAKING_UP);
    let segments = transfer.stream.segments_in(transfer.start(), transfer.end());
    let pauses = || {
        segments
            .windows(2)
            .map(|pair| (pair[1].at - pair[0].at, pair[1].at))
            .filter(|(length, _)| *length > pause)
    };
    let is_ended_by_credit = |&(length, at): &(Millis, Time)| {
        let released = at - transfer.stream.to_sender;
        // A busy sender wakes late, but still near the end of a long pause.
        let margin = WAKING_UP + (length + transfer.stream.to_sender) * PAUSE;
        updates(transfer, released - margin, at.min(released + margin)).next().is_some()
    };
    let by_credit: Millis = pauses().filter(is_ended_by_credit).map(|(length, _)| length).sum();
    pauses().count() >= FEWEST_PAUSES
        && by_credit > pauses().map(|(length, _)| length).sum::<Millis>() * ENDED_BY_CREDIT
}
