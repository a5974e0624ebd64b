//! When the receive window was what held the sender: filled round after round, or closed.

use super::{Measured, bottleneck};
use crate::stats::{MOST, median};
use crate::tcp::FULL_RWND;
use crate::trace::within;
use crate::transfer::Transfer;
use burstscope_model::*;

/// One full round may be auto-tuning catching up; a limit repeats.
const FEWEST_ROUNDS: usize = 3;
/// Below this share of its usual size a window is still opening, or a flight is held by something else.
const HALF_OPEN: f64 = 0.5;
/// A pacing sender touches the window's edge in only some rounds.
const ROUNDS_PER_FULL_ONE: usize = 3;
/// A program that is reading gets the processor back well within this.
const LONGER_THAN_SCHEDULING: Millis = Millis(20.0);
/// A window below this share of the empty buffer's is more than the kernel's rounding and overhead take off.
pub const PARTLY_FULL: f64 = 0.7;
/// Short stalls that add up to this share of the transfer are a slow reader's, and not scheduling.
pub const OFTEN: f64 = 0.2;
/// A fixed buffer's window varies by less, with how tightly packets fill it.
const OPENED: f64 = 1.5;

pub struct Filled {
    pub window: Bytes,
    /// The rounds that it held.
    pub rounds: Vec<usize>,
    /// Whether those are most of the steady ones, and whether they are more than auto-tuning needs to catch up.
    pub is_mostly: bool,
    pub is_lasting: bool,
}

pub fn filled(measured: &Measured) -> Option<Filled> {
    let (transfer, open) = (measured.transfer, &measured.steady.rounds);
    // Flight is counted against the least round trip; jitter makes it look smaller by this much.
    let full = FULL_RWND * (transfer.rtt.least / transfer.rtt.typical);
    let settled = median(transfer.pick(open).filter_map(|round| round.rwnd))?;
    let is_full = |index: &usize| {
        let round = &transfer.rounds[*index];
        round.rwnd_used >= full && round.rwnd.is_some_and(|rwnd| rwnd >= settled * HALF_OPEN)
    };
    let filled: Vec<usize> = open.iter().copied().filter(is_full).collect();
    if filled.len() < FEWEST_ROUNDS || bottleneck::holds_a_queue(measured) {
        return None;
    }
    let window = median(transfer.pick(&filled).filter_map(|round| round.rwnd))?;
    // Rounds that a pacing sender or a bad cut left just short belong with the full ones.
    let is_mostly = filled.len() * ROUNDS_PER_FULL_ONE >= open.len();
    let is_held =
        |index: &usize| is_full(index) || is_mostly && transfer.rounds[*index].rwnd_used >= HALF_OPEN;
    let rounds: Vec<usize> = open.iter().copied().filter(is_held).collect();
    Some(Filled { window, rounds, is_mostly, is_lasting: is_mostly && filled.len() > FEWEST_ROUNDS })
}

/// Whether the receive window accounts for most of these rounds.
pub fn is_full(measured: &Measured) -> bool {
    filled(measured).is_some_and(|filled| filled.is_mostly)
}

/// How long the window was closed in all, and the round of each time that the receiving program was not reading.
/// Behind a hole, the buffer fills with data that cannot be read yet.
pub fn stalls(transfer: &Transfer) -> (Millis, Vec<usize>) {
    let behind_a_hole = |at: Time| transfer.stream.ack_by(at).is_some_and(|ack| ack.sacked > 0);
    let closed = || transfer.zero_windows.iter().filter(|(from, _)| !behind_a_hole(*from));
    let closed_for: Millis = closed().map(|(from, until)| *until - *from).sum();
    // A slow but steady reader closes it briefly, but in round after round.
    let stalls = closed().filter(|(from, until)| {
        *until - *from > LONGER_THAN_SCHEDULING || closed_for > transfer.duration() * OFTEN
    });
    (closed_for, stalls.map(|(from, _)| transfer.round_at(*from)).collect())
}

/// The share of these rounds' time in which the window stayed below a share of what it was with an empty buffer.
pub fn time_below(transfer: &Transfer, rounds: &[usize], share: f64) -> f64 {
    let Some(((&first, &last), empty)) = rounds.first().zip(rounds.last()).zip(transfer.largest_rwnd())
    else {
        return 0.0;
    };
    let (from, until) = (transfer.rounds[first].start, transfer.rounds[last].end);
    let steps = within(&transfer.stream.acks, |ack| ack.at, from, until).windows(2);
    let below = steps.filter(|pair| pair[0].rwnd() < empty * share).map(|pair| pair[1].at - pair[0].at);
    below.sum::<Millis>() / (until - from)
}

/// A server that reads an upload slowly but steadily never closes its window, since the sender's data takes a round
/// trip to use it up. But the window is the free part of its buffer, and so stays far below what it was while that
/// was empty.
pub fn holds_unread_data(transfer: &Transfer, filled: &Filled) -> bool {
    transfer.sender == Party::Client
        && (time_below(transfer, &filled.rounds, PARTLY_FULL) >= MOST || !stalls(transfer).1.is_empty())
}

impl Filled {
    /// A window that was set stays. One that opens after all was auto-tuning, which a busy reader can hold up for long.
    pub fn stays(&self, transfer: &Transfer) -> bool {
        transfer.rounds.last().and_then(|round| round.rwnd).is_none_or(|last| last < self.window * OPENED)
    }
}
