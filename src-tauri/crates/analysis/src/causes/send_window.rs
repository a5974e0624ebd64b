//! Data in flight returns to the same ceiling round after round, well below what the receiver offers, and
//! each acknowledgement releases more a round trip later. The ceiling may alternate between two sizes, and a
//! pacing sender may touch it only now and then.
//!
//! Easily mistaken for every other steady state, so those are claimed first. What is left to exclude here is
//! congestion avoidance, which keeps creeping up, and losses, which keep knocking it down.

use super::{Claim, Sign, http2_window};
use crate::late_reads::per_round_trip;
use crate::shape::Shape;
use crate::stats::{quantile, share};
use crate::trace::Scaling;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Fewer flat rounds than this could be the end of slow start.
const FEWEST_ROUNDS: usize = 4;
/// Congestion avoidance adds at least half a segment a round (RFC 9438), which takes this long to show.
const ROUNDS_TO_BE_SURE: usize = 7;
const SLOWEST_CREEP: f64 = 0.4;
/// A send buffer is refilled in bundles as large as half of it, so the flight swings between half and all.
const LOW_SWING: f64 = 0.45;

pub fn claim(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let whole: Vec<usize> = open.iter().copied().filter(|&index| !transfer.rounds[index].is_last).collect();
    // Where a round holds many round trips, a level flight is only the pace of the acknowledgements.
    if whole.len() < FEWEST_ROUNDS || transfer.hides_round_trips() {
        return None;
    }
    let size = |index: usize| transfer.rounds[index].flight.min(transfer.rounds[index].bytes * 2.0);
    let ceiling = quantile(whole.iter().map(|&index| size(index)), 0.8)?;
    let at_ceiling = share(whole.iter().map(|&index| size(index) >= ceiling * LOW_SWING));
    let (early, late) = whole.split_at(whole.len() / 2);
    // Creep lifts every round. A cap that alternates lifts only the top ones, in whichever half has more of them.
    let halves = |share: f64| {
        let level = |rounds: &[usize]| quantile(rounds.iter().map(|&index| size(index)), share);
        level(early).zip(level(late))
    };
    let (early, late) =
        [halves(0.8)?, halves(0.5)?].into_iter().min_by_key(|(early, late)| (*late - *early).0.abs())?;
    let creep = (late - early) / transfer.mss / (whole.len() as f64 / 2.0);
    let is_level = creep < SLOWEST_CREEP || late < early * 1.1;
    // A loss every few rounds holds any window down, however level it then looks.
    let knocked_down = transfer.loss_episodes().len() * 25 > whole.len().max(25) || late < early * 0.5;
    // A cap was never exceeded. Where losses cannot be seen, only a very level flow is told from their sawtooth.
    let may_have_lost = !transfer.losses.is_empty() || !transfer.stream.shows_losses;
    let was_exceeded =
        (0..transfer.rounds.len()).any(|index| per_round_trip(transfer, index) > ceiling * 1.6);
    let level_enough = if transfer.stream.shows_losses { 0.6 } else { 0.9 };
    if !is_level || at_ceiling < level_enough || knocked_down || may_have_lost && was_exceeded {
        return None;
    }

    // It is told as "at most", so of two alternating sizes it is the larger, however rare.
    let sizes =
        || whole.iter().map(|&index| per_round_trip(transfer, index).min(transfer.rounds[index].flight));
    let top = quantile(sizes(), 0.95)?;
    let window = quantile(sizes().filter(|size| *size >= top * 0.85), 0.5)?;
    let offered = quantile(transfer.pick(&whole).filter_map(|round| round.offered), 0.5);
    let figures = Figures::of(Figure::Window, window)
        .and(Figure::Rtt, transfer.rtt.typical)
        .and(Figure::Ceiling, window / transfer.rtt.typical)
        .and(Figure::Rounds, open.len() as f64)
        .and_known(Figure::Offered, offered);
    let sign = http2_window::explains(transfer, &whole, ceiling, &figures).unwrap_or_else(|| {
        let windows_unseen = offered.is_none();
        // Our own socket's window tunes itself upward; one in a capture could be anything.
        if windows_unseen && !transfer.trace.is_from_socket() {
            return Sign::unexplained(&[Cause::SendWindow, Cause::ReceiveWindow]);
        }
        if matches!(transfer.trace.scaling, Scaling::Refused(_)) && windows_unseen {
            return Sign::new(Cause::NoWindowScaling, Party::Unknown, figures)
                .sure_if(false, &[Cause::SendWindow]);
        }
        let period = quantile(transfer.pick(&whole).map(|round| round.duration()), 0.5).unwrap_or_default();
        // A reader that wakes late cuts any steady stream into what looks like bursts, but with short gaps.
        let flow = Shape::of(transfer, open);
        let has_real_gaps = !transfer.trace.is_from_socket()
            || flow.is_some_and(|flow| flow.silent > 0.6 || flow.went_faster() && flow.started_faster());
        // A fixed pace that a busy host makes uneven has a level flight too, but never runs ahead and waits.
        let waits = flow.is_some_and(|flow| !flow.is_unbroken() || flow.went_faster());
        Sign::new(Cause::SendWindow, transfer.sender, figures)
            .sure_if(has_real_gaps, &[Cause::LinkCapacity, Cause::SenderPacing])
            .sure_if(waits, &[Cause::SenderPacing])
            .sure_if(!windows_unseen, &[Cause::ReceiveWindow])
            .sure_if(offered.is_none_or(|offered| ceiling < offered * 0.7), &[Cause::ReceiveWindow])
            // Losses make a sawtooth, whose troughs fall further than a buffer's swing.
            .sure_if(!may_have_lost || at_ceiling > 0.95 && transfer.losses.len() < 3, &[Cause::PacketLoss])
            .sure_if(whole.len() >= ROUNDS_TO_BE_SURE && creep < SLOWEST_CREEP, &[Cause::RoundTrips])
            .sure_if(period < transfer.rtt.typical * 1.3 + Millis(3.0), &[Cause::SenderPacing])
    });
    Some(sign.over(open.to_vec()))
}
