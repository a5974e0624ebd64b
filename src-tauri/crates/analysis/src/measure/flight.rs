//! The level that the data in flight keeps returning to.

use super::credit::Credit;
use super::late_reads::per_round_trip;
use super::{Measured, bottleneck, cadence, cross_traffic, rwnd};
use crate::stats::{MEDIAN, MOST, NEAR_GREATEST, greatest, quantile, share};
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Figure, Figures, Millis};

/// Fewer flat rounds than this could be the end of slow start.
const FEWEST_ROUNDS: usize = 4;
/// A send buffer is refilled in bundles as large as half of it, so the flight swings between half and all.
const LOW_SWING: f64 = 0.45;
/// How near the top a round counts as having reached it.
const NEAR: f64 = 0.85;
/// Slow start's last rounds, and those in which a sender catches up with what it had waiting.
const ROUNDS_TO_SETTLE: usize = 6;
/// More than jitter adds to a round's size or speed.
const OVERSHOOT: f64 = 1.25;
/// More than a round that was cut badly can hold.
const FAR_MORE: f64 = 1.6;
/// The quantile taken as the level: among the larger of two alternating sizes, and below the odd bad cut.
const LEVEL: f64 = 0.8;
/// Behind a hole the flight grows without limit, so it counts as no more than this many times the round's bytes.
const FLIGHT_PER_ROUND: f64 = 2.0;
/// A short transfer is taken to have settled after a third of its rounds.
const SETTLING_PART: usize = 3;
/// In segments a round, just under that half.
pub const SLOWEST_CREEP: f64 = 0.4;
/// A window needs about this many rounds to recover from a loss. With losses more often, they shape it.
pub const ROUNDS_BETWEEN_LOSSES: usize = 25;
/// Flights within this factor are the same: cutting a round moves a segment or two.
pub const SAME_FLIGHT_SIZE: f64 = 1.1;
/// A send buffer is refilled in bundles of up to half its size, so its flight falls no lower.
pub const SWING: f64 = 0.5;
/// The share of the rounds that stay within that swing: where losses are seen, and where they are not.
const STEADY: f64 = 0.6;
const STEADY_DESPITE_LOSS: f64 = 0.9;

#[derive(Debug, Clone)]
pub struct Ceiling {
    /// The rounds that did not run out of data.
    pub rounds: Vec<usize>,
    pub level: Bytes,
    /// Of two alternating sizes the larger, however rare.
    pub top: Bytes,
    /// The share of the rounds within a send buffer's swing of the level, and of those near the level itself.
    pub within_swing: f64,
    pub reached: f64,
    /// The level in the first and in the second half, and its growth in segments a round.
    pub halves: (Bytes, Bytes),
    pub creep: f64,
    /// The most that a round trip ever carried, as a multiple of the level.
    pub highest: f64,
    /// How many of the first rounds were clearly faster or larger than the later ones, which a cap would not have let
    /// them.
    pub overshoots: usize,
    pub period: Millis,
    pub rwnd: Option<Bytes>,
}

impl Ceiling {
    /// `None` where a round holds many round trips: a level flight is then only the pace of the acknowledgements.
    pub fn of(transfer: &Transfer, rounds: &[usize]) -> Option<Ceiling> {
        let rounds: Vec<usize> =
            rounds.iter().copied().filter(|&index| !transfer.rounds[index].is_last).collect();
        if rounds.len() < FEWEST_ROUNDS || transfer.hides_round_trips() {
            return None;
        }
        let size = |&index: &usize| {
            transfer.rounds[index].flight.min(transfer.rounds[index].bytes * FLIGHT_PER_ROUND)
        };
        let level = quantile(rounds.iter().map(size), LEVEL)?;
        let (early, late) = rounds.split_at(rounds.len() / 2);
        // Creep lifts every round. A cap that alternates lifts only the top ones, in whichever half has more of them.
        let halves =
            |share| quantile(early.iter().map(size), share).zip(quantile(late.iter().map(size), share));
        let halves = [halves(LEVEL)?, halves(MEDIAN)?]
            .into_iter()
            .min_by_key(|(early, late)| (*late - *early).0.abs())?;
        let carried_in = |index: usize| per_round_trip(transfer, index).min(transfer.rounds[index].flight);
        let carried = || rounds.iter().copied().map(carried_in);
        let near_top = quantile(carried(), NEAR_GREATEST)? * NEAR;
        // The round after a loss also delivers what a socket could not read meanwhile.
        let is_fair =
            |index: &usize| transfer.losses.is_empty() || !transfer.retransmits_in(&transfer.rounds[*index]);
        let compared = 0..transfer.rounds.len();
        let settled = rounds[(rounds.len() / SETTLING_PART).min(ROUNDS_TO_SETTLE)];
        let speed = |index: usize| {
            per_round_trip(transfer, index) / transfer.rounds[index].duration().max(transfer.rtt.least)
        };
        let later = || settled..=rounds[rounds.len() - 1];
        let (fastest, largest) =
            (quantile(later().map(speed), NEAR_GREATEST)?, quantile(later().map(carried_in), NEAR_GREATEST)?);
        let overshoots = |&index: &usize| {
            speed(index) > fastest * OVERSHOOT || per_round_trip(transfer, index) > largest * OVERSHOOT
        };
        Some(Ceiling {
            level,
            top: quantile(carried().filter(|size| *size >= near_top), MEDIAN)?,
            within_swing: share(rounds.iter().map(|index| size(index) >= level * LOW_SWING)),
            reached: share(rounds.iter().map(|index| (size(index) / level - 1.0).abs() <= 1.0 - NEAR)),
            halves,
            creep: (halves.1 - halves.0) / transfer.mss / (rounds.len() as f64 / 2.0),
            highest: greatest(compared.filter(is_fair).map(|index| per_round_trip(transfer, index)))? / level,
            overshoots: (0..settled).filter(overshoots).count(),
            period: quantile(transfer.pick(&rounds).map(|round| round.duration()), MEDIAN)?,
            rwnd: quantile(transfer.pick(&rounds).filter_map(|round| round.rwnd), MEDIAN),
            rounds,
        })
    }
}

/// A ceiling that neither the link, the receive window nor losses account for.
pub struct Cap<'a> {
    pub ceiling: &'a Ceiling,
    /// HTTP/2's updates, where they come often enough to be what releases the data.
    pub credit: Option<Credit>,
    /// Whether a fixed pace, a sawtooth or other traffic would leave as level a flight.
    pub may_be_a_side_effect: bool,
    pub figures: Figures,
}

impl<'a> Cap<'a> {
    pub fn of(measured: &'a Measured) -> Option<Cap<'a>> {
        let ceiling = measured.steady.ceiling.as_ref()?;
        let (transfer, (early, late)) = (measured.transfer, ceiling.halves);
        let is_level = ceiling.creep < SLOWEST_CREEP || late < early * SAME_FLIGHT_SIZE;
        let may_have_lost = !transfer.losses.is_empty() || !transfer.stream.shows_losses;
        let loses_often = measured.losses.episodes.len() * ROUNDS_BETWEEN_LOSSES
            > ceiling.rounds.len().max(ROUNDS_BETWEEN_LOSSES);
        // Where losses cannot be seen, only a very level flow is told from their sawtooth.
        let is_steady =
            ceiling.within_swing >= if transfer.stream.shows_losses { STEADY } else { STEADY_DESPITE_LOSS };
        let was_exceeded = may_have_lost && ceiling.highest > FAR_MORE;
        let is_accounted_for = bottleneck::is_full(measured) || rwnd::is_full(measured);
        if (loses_often || measured.losses.account_for_the_window) && ceiling.reached < MOST
            || !is_level
            || !is_steady
            || was_exceeded
            || is_accounted_for
        {
            return None;
        }
        let is_paced = cadence::keeps_its_own_time(measured) || cadence::is_evenly_paced(measured);

        let is_crowded = cross_traffic::loaded_rtt(measured).is_some() && may_have_lost;
        Some(Cap {
            ceiling,
            credit: Credit::of(transfer, &ceiling.rounds, ceiling.level),
            may_be_a_side_effect: is_paced || measured.losses.in_bunches || is_crowded,
            figures: Figures::of(Figure::Window, ceiling.top)
                .and(Figure::Rtt, transfer.rtt.typical)
                .and(Figure::Ceiling, ceiling.top / transfer.rtt.typical)
                .and(Figure::Rounds, measured.steady.rounds.len() as f64)
                .and_known(Figure::Offered, ceiling.rwnd),
        })
    }
}
