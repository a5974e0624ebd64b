//! The receiving program does not read, so its window falls below a segment and stays there.
//!
//! Easily mistaken for a small receive window, but that reopens at once, since the program is reading; and
//! for loss, which fills the buffer with data that cannot be read yet.

use super::{Profile, Proposal, Role, Sign};
use crate::measure::{Measured, credit};
use crate::replay::Limit;
use crate::stats::MOST;
use crate::trace::{peer, within};
use crate::transfer::Transfer;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose: |_, measured| propose(measured).into_iter().collect(),
    limits_speed: true,
    ..Profile::of(Cause::ReceiverStall, Role::Program)
};

/// A program that is reading gets the processor back well within this.
const LONGER_THAN_SCHEDULING: Millis = Millis(20.0);

/// Unread data, in windows: the kernel's buffer is twice rwnd, and the program or a proxy may hold as much again.
const BUFFERS_IN_A_ROW: f64 = 4.0;

/// A window below this share of the empty buffer's is more than the kernel's rounding and overhead take off.
const PARTLY_FULL: f64 = 0.7;
/// Short stalls that add up to this share of the transfer are a slow reader's, and not scheduling.
const OFTEN: f64 = 0.2;
/// From this share of the transfer on, the sender never gets back up to speed between stalls.
const DOMINANT: f64 = 0.33;
/// A receiver that has read all announces it only if that doubles its window.
const MAYBE_UNANNOUNCED: f64 = 0.5;

fn propose(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let behind_a_hole = |at: Time| transfer.stream.ack_by(at).is_some_and(|ack| ack.sacked > 0);
    let closed = || transfer.zero_windows.iter().filter(|(from, _)| !behind_a_hole(*from));
    let closed_for: Millis = closed().map(|(from, until)| *until - *from).sum();
    // A slow but steady reader closes it briefly, but in round after round.
    let stalls = closed().filter(|(from, until)| {
        *until - *from > LONGER_THAN_SCHEDULING || closed_for > transfer.duration() * OFTEN
    });
    let hit: Vec<usize> = stalls.map(|(from, _)| transfer.round_at(*from)).collect();
    let (first, last) = (*hit.first()?, *hit.last()?);
    // Between stalls the sender is only starting up again, which is the stall's doing too.
    let dominates = closed_for > transfer.duration() * DOMINANT;
    let mut rounds: Vec<usize> = (0..transfer.rounds.len())
        .filter(|index| dominates && !transfer.in_slow_start[*index] || (first..=last + 1).contains(index))
        .collect();
    rounds.extend(&hit);
    rounds.sort_unstable();
    rounds.dedup();
    let figures = Figures::of(Figure::Duration, closed_for).and(Figure::Count, hit.len() as f64);
    let sign = Sign::new(Cause::ReceiverStall, peer(transfer.sender), figures);
    Some(sign.proposing(vec![Limit::Rate(measured.rates_in(&rounds))], rounds))
}

/// Over HTTP/2 a server that reads slowly leaves TCP's window open, and holds back its credit.
pub fn withholds_credit(transfer: &Transfer) -> Sign {
    let waits = || {
        transfer
            .rounds
            .iter()
            .map(|round| round.pause - transfer.rtt.typical)
            .filter(|wait| *wait > Millis::ZERO)
    };
    let figures =
        Figures::of(Figure::Duration, waits().sum::<Millis>()).and(Figure::Count, waits().count() as f64);
    Sign::new(Cause::ReceiverStall, Party::Server, figures)
        .sure_if(waits().sum::<Millis>() > transfer.duration() * OFTEN, &[Cause::Http2Window])
}

/// An uploader that waits for credit looks as if it kept a pace of its own.
pub fn take_over_pacing(measured: &Measured, proposals: &mut [Proposal]) {
    let paced = proposals.iter_mut().filter(|proposal| proposal.sign.cause == Cause::SenderPacing);
    for proposal in paced.filter(|_| credit::ends_the_pauses(measured.transfer)) {
        proposal.sign = withholds_credit(measured.transfer);
    }
}

/// Given rounds of an upload that fill the window, and the `small_window` that this suggests. A server that reads
/// slowly but steadily never closes its window, since the sender's data takes a round trip to use it up. But the
/// window is the free part of its buffer, and so stays far below what it was while that was empty.
pub fn keeps_its_buffer_full(measured: &Measured, rounds: &[usize], small_window: Sign) -> Sign {
    let transfer = measured.transfer;
    let span = rounds.first().zip(rounds.last()).filter(|_| transfer.sender == Party::Client);
    let Some(((&first, &last), empty)) = span.zip(transfer.largest_rwnd()) else { return small_window };
    let (from, until) = (transfer.rounds[first].start, transfer.rounds[last].end);
    let acks = within(&transfer.stream.acks, |ack| ack.at, from, until);
    let below = |share: f64| -> Millis {
        acks.windows(2)
            .filter(|pair| pair[0].rwnd() < empty * share)
            .map(|pair| pair[1].at - pair[0].at)
            .sum()
    };
    let (most_of_it, also_closed) = ((until - from) * MOST, propose(measured).is_some());
    if below(PARTLY_FULL) < most_of_it && !also_closed {
        return small_window;
    }
    let figures = Figures::of(Figure::Duration, below(PARTLY_FULL)).and(Figure::Count, rounds.len() as f64);
    Sign::new(Cause::ReceiverStall, Party::Server, figures).sure_if(
        below(MAYBE_UNANNOUNCED) >= most_of_it || also_closed && below(PARTLY_FULL) >= most_of_it,
        &[Cause::ReceiveWindow],
    )
}

/// When the last byte of an upload has arrived, a slow reader still has a buffer's worth to read. That wait is part
/// of the stall, and not `server_wait`.
pub fn take_over_the_last_wait(measured: &Measured, findings: &mut Vec<Finding>) {
    let transfer = measured.transfer;
    let at = |cause| findings.iter().position(|found| found.cause == cause && found.party == Party::Server);
    let Some((stall, wait)) = at(Cause::ReceiverStall).zip(at(Cause::ServerWait)) else { return };
    let buffered = transfer.largest_rwnd().unwrap_or_default() * BUFFERS_IN_A_ROW;
    let waited = findings[wait].cost_ms;
    if waited <= buffered / (transfer.bytes() / transfer.duration()) {
        findings[stall].cost_ms += waited;
        findings.remove(wait);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_zero_window_is_a_stall_if_it_outlasts_scheduling() {
        let signs = |ms| {
            let closed = Download::healthy().with(|it| it.rwnd = 0).ack().wait(ms);
            closed.with(|it| it.rwnd = 500_000).ack().flights([40; 5]).signs(&PROFILE)
        };
        assert_eq!(signs(900.0), [(Cause::ReceiverStall, Party::Client, Confidence::High)]);
        assert_eq!(signs(5.0), []);
    }
}
