//! A capture at the sender holds lost packets too. Only the last copy of each byte got through.

use super::reassembly::part;
use crate::trace::{Arrival, Loss, Segment};
use burstscope_model::{Bytes, Time};
use std::collections::BTreeMap;

/// Ranges that are sent again later, by start: their end, and when they finally got through.
type Resent = BTreeMap<Bytes, (Bytes, Time)>;

/// Replaces lost copies in `segments` by their retransmissions, and returns the losses.
pub fn keep_what_got_through(segments: &mut Vec<Segment>, repeats: &[Segment]) -> Vec<Loss> {
    let mut losses = Vec::new();
    let mut resent = Resent::new();
    let mut pieces = Vec::new();
    for repeat in repeats.iter().rev() {
        for piece in split(repeat, &resent, &mut losses) {
            resent.insert(piece.start, (piece.end(), piece.at));
            pieces.push(Segment { arrival: Arrival::Retransmitted, ..piece });
        }
    }
    segments.retain(|segment| {
        let untouched = overlaps(segment, &resent).next().is_none();
        if !untouched {
            pieces.extend(split(segment, &resent, &mut losses));
        }
        untouched
    });
    segments.extend(pieces);
    losses
}

/// From the highest down.
fn overlaps<'a>(
    segment: &Segment,
    resent: &'a Resent,
) -> impl Iterator<Item = (Bytes, Bytes, Time)> + use<'a> {
    let (start, end) = (segment.start, segment.end());
    let ranges = resent.range(..end).rev().take_while(move |(_, (range_end, _))| *range_end > start);
    ranges.map(move |(&range_start, &(range_end, at))| (range_start.max(start), range_end.min(end), at))
}

/// The parts of this copy that were never sent again.
fn split(segment: &Segment, resent: &Resent, losses: &mut Vec<Loss>) -> Vec<Segment> {
    let mut kept = Vec::new();
    let mut upper = segment.end();
    for (start, end, retransmitted) in overlaps(segment, resent) {
        losses.push(Loss {
            at: segment.at,
            offset: start,
            bytes: end - start,
            retransmitted: Some(retransmitted),
        });
        if end < upper {
            kept.push(part(segment, end, upper));
        }
        upper = start;
    }
    if segment.start < upper {
        kept.push(part(segment, segment.start, upper));
    }
    kept
}
