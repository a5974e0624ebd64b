//! Whether the data comes in equal pieces at equal intervals, as from a program that writes on a timer.

use super::line::deliveries;
use super::{Measured, bottleneck, rwnd};
use crate::stats::{LOWER_QUARTILE, UPPER_QUARTILE, median, quantile, share};
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis};

/// Radios and network cards hand packets over in batches up to this far apart.
pub const LONGEST_BATCH: Millis = Millis(6.0);
const FEWEST_PIECES: usize = 12;
/// Enough to know a rhythm by.
const MOST_ROUNDS: usize = 400;
/// The longest gaps, which together take this share of the time, are among those between pieces.
const BETWEEN_PIECES: f64 = 0.25;
/// At the shortest period that can be told, a piece and its gap take half each.
const SHORTEST_GAP: Millis = Millis(LONGEST_BATCH.0 / 2.0);
/// As a share of a gap between pieces, with room for jitter on both sides.
const WITHIN_A_PIECE: f64 = 0.4;
/// As a share of the period. A window's parts, half a round trip apart, are off by more.
const ON_TIME: f64 = 0.3;
/// A host's own moment.
pub const IDLE_MARGIN: Millis = Millis(2.0);
/// A fixed pace below the line's speed loses nothing by itself.
const MOST_EPISODES: usize = 2;
/// A round takes this much more than the least round trip with jitter, and hardly less.
const LONGEST_ROUND: f64 = 1.7;
const SOONEST_ROUND: f64 = 1.03;
/// The same over the typical round trip, on a calm path.
const USUAL_ROUND: f64 = 1.2;
/// A send buffer releases its window in one burst, or in two.
const WINDOW_PARTS: f64 = 2.0;
/// The share of the writes that must keep to one size and one period. Jitter merges or splits the others.
const REGULAR: f64 = 0.6;
/// Jitter makes an interval late by about its spread, and not by twice that.
const LATE_BY_SPREADS: f64 = 2.0;

#[derive(Debug, Clone, Copy)]
pub struct Cadence {
    pub period: Millis,
    pub size: Bytes,
    /// How far the middle half of the intervals lie apart.
    pub spread: Millis,
    /// The share of the pieces that have exactly this size, and of the intervals that are near this period.
    pub same_size: f64,
    pub on_time: f64,
}

impl Cadence {
    pub fn of(transfer: &Transfer, rounds: &[usize]) -> Option<Cadence> {
        let (first, last) = (*rounds.first()?, rounds[rounds.len().min(MOST_ROUNDS) - 1]);
        let deliveries = deliveries(transfer, transfer.rounds[first].start, transfer.rounds[last].last);
        let mut gaps: Vec<Millis> = deliveries.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        let mut left = gaps.iter().copied().sum::<Millis>() * BETWEEN_PIECES;
        gaps.retain(|gap| *gap >= SHORTEST_GAP);
        gaps.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let between = gaps.into_iter().find(|gap| {
            left -= *gap;
            left <= Millis::ZERO
        })?;
        let pieces: Vec<_> = deliveries.chunk_by(|a, b| b.0 - a.0 < between * WITHIN_A_PIECE).collect();
        let pieces: Vec<_> =
            pieces.iter().map(|piece| (piece[0].0, piece.iter().map(|(_, bytes)| *bytes).sum())).collect();
        let intervals = || pieces.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let (period, size): (Millis, Bytes) =
            (median(intervals())?, median(pieces.iter().map(|(_, size)| *size))?);
        let spread = quantile(intervals(), UPPER_QUARTILE)? - quantile(intervals(), LOWER_QUARTILE)?;
        (pieces.len() >= FEWEST_PIECES && period > LONGEST_BATCH).then(|| Cadence {
            period,
            size,
            spread,
            same_size: share(pieces.iter().map(|(_, other)| *other == size)),
            on_time: share(intervals().map(|interval| (interval / period - 1.0).abs() < ON_TIME)),
        })
    }
}

/// How many writes come in a round trip, if they are of one size that is no whole number of segments, and evenly
/// spaced.
pub fn writes_in_a_round_trip(measured: &Measured) -> Option<f64> {
    let cadence = measured.steady.cadence?;
    let is_a_write = cadence.same_size > REGULAR && !measured.transfer.is_full_size(cadence.size);
    (is_a_write && cadence.on_time > REGULAR).then(|| measured.transfer.rtt.least / cadence.period)
}

pub fn could_be_a_window(writes: f64) -> bool {
    (1.0 / LONGEST_ROUND..=SOONEST_ROUND).contains(&writes)
        || (WINDOW_PARTS / USUAL_ROUND..=WINDOW_PARTS * SOONEST_ROUND).contains(&writes)
}

/// What a window releases follows the acknowledgements. It comes in one burst for each round trip or a little
/// less often, or in two; never sooner, and not in many even parts. Nor does it run far ahead to catch up.
pub fn keeps_its_own_time(measured: &Measured) -> bool {
    let rtt = measured.transfer.rtt;
    let is_the_round_trip =
        |writes: f64| (rtt.least / rtt.typical / USUAL_ROUND..=SOONEST_ROUND).contains(&writes);
    let caught_up = measured.steady.ceiling.as_ref().is_some_and(|ceiling| ceiling.overshoots > 1);
    writes_in_a_round_trip(measured)
        .is_some_and(|writes| caught_up && !is_the_round_trip(writes) || !could_be_a_window(writes))
}

/// Whether each write comes later than a round trip after the one before, by far more than the
/// intervals vary. Jitter and other traffic's queues lengthen a round trip too, but not by the same each time.
fn is_late_like_a_clock(measured: &Measured, cadence: Cadence) -> bool {
    let late = cadence.period - measured.transfer.rtt.typical;
    late > IDLE_MARGIN.max(cadence.spread * LATE_BY_SPREADS)
}

/// A window's two parts are rarely of one size and half a round trip apart. Nor do most senders wait for more than a
/// write's first acknowledgements.
pub fn may_keep_its_own_time(measured: &Measured) -> bool {
    let waits = measured.steady.cadence.is_some_and(|cadence| is_late_like_a_clock(measured, cadence));
    writes_in_a_round_trip(measured).is_some_and(|writes| writes > SOONEST_ROUND || waits)
}

/// Whether the flow keeps to one rate that neither a link, losses nor the receive window set.
pub fn is_evenly_paced(measured: &Measured) -> bool {
    let loses = measured.losses.episodes.len() > MOST_EPISODES;
    measured.steady.shape.is_some_and(|flow| flow.is_even() && !flow.went_faster())
        && !loses
        && !bottleneck::is_full(measured)
        && !rwnd::is_full(measured)
}
