//! The receiving program does not read, so its window falls below a segment and stays there.
//!
//! Easily mistaken for a small receive window, but that reopens at once, since the program is reading; and
//! for loss, which fills the buffer with data that cannot be read yet.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::flight::Cap;
use crate::measure::rwnd::{self, OFTEN, PARTLY_FULL};
use crate::measure::{Measured, credit};
use crate::replay::Limit;
use crate::stats::MOST;
use crate::trace::peer;
use crate::transfer::Transfer;
use burstscope_model::*;

pub const PROFILE: Profile =
    Profile { propose, limits_speed: true, ..Profile::of(Cause::ReceiverStall, Ownership::Program) };

/// Unread data, in windows: the kernel's buffer is twice rwnd, and the program or a proxy may hold as much again.
const BUFFERS_IN_A_ROW: f64 = 4.0;

/// From this share of the transfer on, the sender never gets back up to speed between stalls.
const DOMINANT: f64 = 0.33;
/// A receiver that has read all announces it only if that doubles its window.
const MAYBE_UNANNOUNCED: f64 = 0.5;

fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    let all = [keeps_its_buffer_full, capped_by_withheld_credit, closes_its_window];
    all.into_iter().filter_map(|propose| propose(measured)).collect()
}

fn closes_its_window(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let (closed_for, hit) = rwnd::stalls(transfer);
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
fn withholds_credit(transfer: &Transfer) -> Sign {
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

fn capped_by_withheld_credit(measured: &Measured) -> Option<Proposal> {
    let cap = Cap::of(measured).filter(|cap| cap.credit.is_some_and(|credit| credit.is_withheld))?;
    Some(withholds_credit(measured.transfer).proposing_cap(measured, &cap))
}

fn keeps_its_buffer_full(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let filled = rwnd::filled(measured).filter(|filled| rwnd::holds_unread_data(transfer, filled))?;
    let below = |share| rwnd::time_below(transfer, &filled.rounds, share);
    let (start, end) = measured.stretch(&filled.rounds);
    let figures = Figures::of(Figure::Duration, (end - start) * below(PARTLY_FULL))
        .and(Figure::Count, filled.rounds.len() as f64);
    let also_closed = !rwnd::stalls(transfer).1.is_empty();
    let sign = Sign::new(Cause::ReceiverStall, Party::Server, figures)
        .sure_if(
            below(if also_closed { PARTLY_FULL } else { MAYBE_UNANNOUNCED }) >= MOST,
            &[Cause::ReceiveWindow],
        )
        .sure_if(filled.is_lasting, &[Cause::SendWindow])
        .sure_if(filled.stays(transfer), &[]);
    Some(sign.proposing(vec![measured.window_limit(&filled.rounds, filled.window)], filled.rounds))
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
