//! HTTP/2's flow control. The receiver has nothing to say until the body has come, so its small writes meanwhile are
//! WINDOW_UPDATEs. A server sends them as it reads, however large its window.

use crate::payload::{WINDOW_UPDATE_FRAME, is_update_batch_sized, is_window_update_sized};
use crate::trace::{Segment, peer, within};
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Party, Time};

/// A program that waits for credit goes on within this, once it has come.
const WAKING_UP: Millis = Millis(4.0);
/// A gap this long, as a share of a round trip, is no pacing between two packets.
const PAUSE: f64 = 0.2;
const FEWEST_PAUSES: usize = 3;
/// The share of the pauses' time. By chance, an update falls near the end of less than half.
const ENDED_BY_CREDIT: f64 = 0.6;
/// Receivers update after a half to an eighth of their window, and updates may share a write.
const UPDATES_PER_WINDOW: std::ops::RangeInclusive<f64> = 0.6..=8.0;
/// RFC 9113, 6.9.2.
pub const HTTP2_INITIAL_WINDOW: Bytes = Bytes(65_535);
/// If a flow carries less than this share of its window in a round trip, credit waits for longer than the round trip itself.
const WITHHELD: f64 = 0.5;

#[derive(Debug, Clone, Copy)]
pub struct Credit {
    pub updates: f64,
    pub per_window: f64,
    /// What an upload carried in a round trip. A prompt reader returns the whole window in that time.
    pub carried: Bytes,
    pub is_withheld: bool,
}

impl Credit {
    /// Given rounds that are capped at `window`.
    pub fn of(transfer: &Transfer, rounds: &[usize], window: Bytes) -> Option<Credit> {
        let (from, until) = (transfer.rounds[*rounds.first()?].start, transfer.rounds[*rounds.last()?].end);
        let is_upload = transfer.sender == Party::Client;
        let is_update = |write: &&Segment| match write.bytes() {
            size if is_upload => is_update_batch_sized(size),
            size => {
                !transfer.is_tls && size.0 % WINDOW_UPDATE_FRAME == 0 || is_window_update_sized(size, None)
            }
        };
        let writes = transfer.trace.stream(peer(transfer.sender)).segments_in(from, until);
        let updates = writes.iter().filter(is_update).count() as f64;
        let per_window = updates / (transfer.bytes_in(rounds) / window);
        let carried = transfer.rate_in(rounds) * transfer.rtt.typical;
        let is_withheld =
            is_upload && carried < window.max(HTTP2_INITIAL_WINDOW) * WITHHELD && ends_the_pauses(transfer);
        // Servers update with every read, so no count is too high for them.
        (UPDATES_PER_WINDOW.contains(&per_window) || is_upload && per_window > *UPDATES_PER_WINDOW.end())
            .then_some(Credit { updates, per_window, carried, is_withheld })
    }
}

fn updates<'a>(transfer: &Transfer<'a>, from: Time, until: Time) -> impl Iterator<Item = &'a Segment> {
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
