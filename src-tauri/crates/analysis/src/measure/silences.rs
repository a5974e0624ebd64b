//! The long silences of a transfer. The way in which data resumes tells the sender's from the path's.

use super::Measured;
use super::delay::Delay;
use crate::dialogue::Ending;
use crate::rounds::Round;
use crate::stats::{MOST, median};
use crate::tcp::{RTT_WITH_JITTER, SOONEST_ANSWER};
use crate::trace::Arrival;
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Party};

/// Longer than a radio's pause or a busy host's hiccup, and the shortest retransmission time-out there is.
pub const LONG: Millis = Millis(200.0);
/// After a time-out a sender starts again from one segment (RFC 5681), and after idling from ten. The first may
/// be a duplicate that a socket never sees, so that the two or three after it come first.
const SEGMENTS_AFTER_A_TIMEOUT: f64 = 3.0;
/// Each RTO is twice the one before (RFC 6298).
const RTO_BACKOFF: f64 = 2.0;
/// A silence up to this many times as long as an earlier pause may be one more of them.
const LIKE_AN_EARLIER_PAUSE: f64 = 2.0;
/// A round whose longest gap is under this share of it kept the line busy.
const BUSY: f64 = 0.25;
/// A line that was busy cannot deliver this many times as much in a round, unless the data was stored on the way.
const STORED: f64 = 2.5;
/// As a share of the RTT: how long after a round's start the hole before its first segment is dated.
const AT_THE_START: f64 = 0.1;
/// With jitter, an acknowledgement may release data in this share of the measured time.
const QUICKEST_TRIP: f64 = 0.9;
/// Headers, early hints and the head of a page fit in this. Servers buffer no more before they flush.
const LARGEST_EARLY_FLUSH: Bytes = Bytes(65_536);
/// What servers commonly allow for the headers of a request.
const LARGEST_REQUEST_HEAD: Bytes = Bytes(8_192);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quiet {
    /// The receiver had no room.
    ZeroWindow,
    /// The sender's packets or their acknowledgements were lost, until its timer ran out.
    Rto,
    /// The packets were sent, and the path kept them.
    Held,
    /// The sender had nothing to send.
    Idle,
    /// It had not ended when the client gave up, and the sender had been in full flow.
    Severed,
    /// It had not ended when the client gave up or the server closed, and the sender had finished a write.
    Unfinished,
}

#[derive(Debug, Clone, Copy)]
pub struct Silence {
    /// The round that it ends.
    pub round: usize,
    pub length: Millis,
    pub kind: Quiet,
    /// Whether a retransmission, a duplicate or a timestamp shows its kind, rather than the size of the next burst.
    pub is_shown: bool,
}

/// The minimum RTO, plus a smoothed RTT and its variance.
pub fn rto(rtt: Millis) -> Millis {
    LONG + rtt * RTT_WITH_JITTER
}

/// A silence longer than this has lost a retransmission too.
pub fn backed_off_rto(rtt: Millis) -> Millis {
    rto(rtt) * RTO_BACKOFF
}

pub fn find(transfer: &Transfer, delay: &Delay, rtt: Millis) -> Vec<Silence> {
    let usual_rtt = median(delay.loaded_rtt.iter().flatten().copied()).map_or(rtt, |loaded| loaded.max(rtt));
    let long = LONG.max(usual_rtt * RTT_WITH_JITTER);
    let mut silences: Vec<Silence> = Vec::new();
    for (index, round) in
        transfer.rounds.iter().enumerate().filter(|(_, round)| round.end - round.last > long)
    {
        let length = round.end - round.last;
        let (kind, is_shown) = match transfer.rounds.get(index + 1) {
            _ if closed_for(transfer, round) > length * MOST => (Quiet::ZeroWindow, true),
            Some(_) => ended(transfer, delay, index, silences.last()),
            // A sender that keeps pausing may simply have been cut off in one more pause.
            None if silences.iter().any(|earlier| {
                earlier.kind == Quiet::Idle && length < earlier.length * LIKE_AN_EARLIER_PAUSE
            }) =>
            {
                (Quiet::Idle, false)
            }
            None => endless(transfer, round),
        };
        silences.push(Silence { round: index, length, kind, is_shown });
    }
    silences
}

fn closed_for(transfer: &Transfer, round: &Round) -> Millis {
    let closed = &transfer.zero_windows;
    let rest = &closed[closed.partition_point(|(_, until)| *until <= round.last)..];
    let overlapping = rest.iter().take_while(|(from, _)| *from < round.end);
    overlapping.map(|(from, until)| (*until).min(round.end) - (*from).max(round.last)).sum()
}

fn ended(transfer: &Transfer, delay: &Delay, index: usize, before: Option<&Silence>) -> (Quiet, bool) {
    let (round, next, stream) = (&transfer.rounds[index], &transfer.rounds[index + 1], transfer.stream);
    let length = round.end - round.last;
    let first = transfer.segments_of(next).first();
    let was_kept = |delays: &[(burstscope_model::Time, Millis)]| {
        let after = delays.partition_point(|(at, _)| *at <= round.last);
        after > 0 && delays.get(after).is_some_and(|(_, late)| *late - delays[after - 1].1 > length * MOST)
    };
    if delay.is_exact && !stream.seen_at_sender && was_kept(&stream.delays) {
        return (Quiet::Held, true);
    }
    let repeats = &stream.spurious_retransmissions;
    let repeated = repeats
        .get(repeats.partition_point(|at| *at <= round.last + LONG))
        .is_some_and(|at| *at <= next.last);
    // At the sender, a silence with data unacknowledged is the path's whatever follows.
    let unanswered = stream.seen_at_sender
        && stream.ack_of(round.highest).is_some_and(|ack| round.end - ack.at < length * MOST);
    if repeated || unanswered || first.is_some_and(|first| first.arrival == Arrival::Retransmitted) {
        return (Quiet::Rto, true);
    }
    let was_busy = |earlier: &Round| !earlier.is_last && earlier.pause < earlier.duration() * BUSY;
    if transfer.rounds[..index]
        .last()
        .is_some_and(|earlier| was_busy(earlier) && next.bytes > earlier.bytes * STORED)
        && !transfer.hides_round_trips()
    {
        return (Quiet::Held, false);
    }
    // The first data to get through lies beyond a hole.
    if !stream.losses_in(round.last + LONG, next.start + transfer.rtt.least * AT_THE_START).is_empty() {
        return (Quiet::Rto, false);
    }
    let restarts_from_one = next.bytes <= transfer.mss * SEGMENTS_AFTER_A_TIMEOUT
        && transfer.is_full_size(next.bytes)
        && !next.is_last
        && round.bytes >= transfer.mss;
    // A sender that idles writes again once it has more, and does not wait for an acknowledgement to go on.
    let waits_for_the_answer =
        next.duration() >= transfer.rtt.least * SOONEST_ANSWER || transfer.hides_round_trips();
    let follows_a_timeout =
        before.is_some_and(|before| before.kind == Quiet::Rto && before.round + 1 == index);
    let goes_on = next.end - next.last < length * MOST || follows_a_timeout;
    if restarts_from_one && waits_for_the_answer && goes_on {
        return (Quiet::Rto, false);
    }
    // A lost tail that is sent again leaves no hole. Among other losses, a silence of a time-out's length is one.
    let one_timeout = rto(transfer.rtt.typical);
    let among_losses = stream.losses_in(round.start - one_timeout, next.end + one_timeout).len() > 1;
    if among_losses && length < backed_off_rto(transfer.rtt.typical) {
        return (Quiet::Rto, false);
    }
    (Quiet::Idle, delay.is_exact || stream.seen_at_sender)
}

/// Keep-alive probes and the client's FIN show whether the path was still there. Failing those, only the end of a
/// write leaves a short segment.
fn endless(transfer: &Transfer, last: &Round) -> (Quiet, bool) {
    let lived = transfer.trace.path_lived_after(last.last + rto(transfer.rtt.typical));
    let (probed, answered) = (lived.is_some(), lived == Some(true));
    let has_hole = transfer.losses.iter().any(|loss| loss.retransmitted.is_none());
    let in_full_flow =
        transfer.segments_of(last).last().is_some_and(|segment| transfer.is_full_size(segment.bytes()));
    match transfer.ending {
        Some(Ending::Closed(_)) => (Quiet::Unfinished, answered),
        _ if has_hole || !answered && (probed || in_full_flow) => (Quiet::Severed, has_hole || probed),
        _ => (Quiet::Unfinished, answered),
    }
}

/// How long the sender sat on an open window after this round, beyond the round trip.
pub fn idle_after(transfer: &Transfer, delay: &Delay, index: usize) -> Millis {
    let (round, stream) = (&transfer.rounds[index], transfer.stream);
    let acked = match stream.ack_of(round.highest) {
        // A delayed acknowledgement that came too late to release the next round was not what it waited for.
        Some(ack) if ack.at + stream.to_sender * QUICKEST_TRIP > round.end && !stream.seen_at_sender => {
            round.last
        }
        Some(ack) => ack.at.max(round.last),
        None if stream.acks.is_empty() => round.last,
        None => return Millis::ZERO,
    };
    let loaded = delay.loaded_rtt.get(index + 1).copied().flatten().unwrap_or_default();
    let on_the_way = if stream.seen_at_sender { Millis::ZERO } else { transfer.rtt.typical.max(loaded) };
    (round.end - acked - on_the_way).positive()
}

/// The silences of a response in which the server had not begun on its body yet, or was done with it, or was at
/// work on another request. Many such silences are a rate limit's.
pub fn thinking<'a>(measured: &'a Measured) -> impl Iterator<Item = &'a Silence> {
    let transfer = measured.transfer;
    let idle = move || {
        measured.silences.iter().filter(|silence| matches!(silence.kind, Quiet::Idle | Quiet::Unfinished))
    };
    let are_few = idle().count() <= transfer.spans.len() + 1;
    idle().filter(move |silence| {
        let span = &transfer.spans[transfer.spans.partition_point(|span| span.rounds.end <= silence.round)];
        let offset = measured.offsets[silence.round + 1];
        let (before, after) =
            (offset - measured.offsets[span.rounds.start], measured.offsets[span.rounds.end] - offset);
        let is_at_an_end =
            before <= LARGEST_EARLY_FLUSH || after < transfer.mss || transfer.has_many_requests;
        transfer.sender == Party::Server && (are_few && is_at_an_end || silence.kind == Quiet::Unfinished)
    })
}

/// The silence between the head of an upload and its body, in which a client waits for the server's 100 Continue.
pub fn before_the_body<'a>(measured: &'a Measured) -> Option<&'a Silence> {
    let transfer = measured.transfer;
    let is_after_the_head = |first: &&Silence| {
        first.kind == Quiet::Idle && measured.offsets[first.round + 1] < LARGEST_REQUEST_HEAD
    };
    // A client that goes on pausing has a pace of its own.
    let is_the_only_one = measured.rounds_before(|kind| kind == Quiet::Idle).len() == 1;
    measured
        .silences
        .first()
        .filter(is_after_the_head)
        .filter(|_| transfer.sender == Party::Client && is_the_only_one)
}
