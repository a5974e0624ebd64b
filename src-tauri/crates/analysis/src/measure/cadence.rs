//! Whether the data comes in equal pieces at equal intervals, as from a program that writes on a timer.

use super::line::deliveries;
use crate::stats::{LOWER_QUARTILE, UPPER_QUARTILE, median, quantile, share};
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis};

/// Radios and network cards hand packets over in batches up to this far apart.
const LONGEST_BATCH: Millis = Millis(6.0);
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

#[derive(Debug, Clone, Copy)]
pub struct Cadence {
    pub period: Millis,
    pub size: Bytes,
    /// From the first byte of a piece to its last.
    pub length: Millis,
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
        let length = median(pieces.iter().map(|piece| piece[piece.len() - 1].0 - piece[0].0))?;
        let pieces: Vec<_> =
            pieces.iter().map(|piece| (piece[0].0, piece.iter().map(|(_, bytes)| *bytes).sum())).collect();
        let intervals = || pieces.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let (period, size): (Millis, Bytes) =
            (median(intervals())?, median(pieces.iter().map(|(_, size)| *size))?);
        let spread = quantile(intervals(), UPPER_QUARTILE)? - quantile(intervals(), LOWER_QUARTILE)?;
        (pieces.len() >= FEWEST_PIECES && period > LONGEST_BATCH).then(|| Cadence {
            period,
            size,
            length,
            spread,
            same_size: share(pieces.iter().map(|(_, other)| *other == size)),
            on_time: share(intervals().map(|interval| (interval / period - 1.0).abs() < ON_TIME)),
        })
    }
}
