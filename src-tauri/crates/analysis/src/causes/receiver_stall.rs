//! The receiving program does not read, so its window falls below a segment and stays there.
//!
//! Easily mistaken for a small receive window, but that reopens at once, since the program is reading; and
//! for loss, which fills the buffer with data that cannot be read yet.

use super::{Profile, Proposal, Role, Sign};
use crate::measure::Measured;
use crate::replay::Limit;
use crate::trace::peer;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose: |_, measured| propose(measured).into_iter().collect(),
    limits_speed: true,
    ..Profile::of(Cause::ReceiverStall, Role::Program)
};

/// A program that is reading gets the processor back well within this.
const LONGER_THAN_SCHEDULING: Millis = Millis(20.0);

fn propose(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let behind_a_hole = |at: Time| transfer.stream.ack_by(at).is_some_and(|ack| ack.ahead > 0);
    let closed = || transfer.closed_windows.iter().filter(|(from, _)| !behind_a_hole(*from));
    let closed_for: Millis = closed().map(|(from, until)| *until - *from).sum();
    // A slow but steady reader closes it briefly, but in round after round.
    let stalls = closed().filter(|(from, until)| {
        *until - *from > LONGER_THAN_SCHEDULING || closed_for > transfer.duration() * 0.2
    });
    let hit: Vec<usize> = stalls.map(|(from, _)| transfer.round_at(*from)).collect();
    let (first, last) = (*hit.first()?, *hit.last()?);
    // Between stalls the sender is only starting up again, which is the stall's doing too.
    let dominates = closed_for > transfer.duration() * 0.33;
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
