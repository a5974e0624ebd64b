//! A token bucket drops whatever exceeds its rate. It is empty at every loss, so between any two losses the
//! data gets through at exactly that rate, although the line is faster and no queue forms (Flach et al. 2016).
//!
//! Easily mistaken for random loss, where the rate between losses wanders with the window, and for a full
//! link, which queues before it drops and never lets a burst through.

use super::{Claim, Sign};
use crate::stats::{median, share};
use crate::trace::Segment;
use crate::transfer::Transfer;
use burstscope_model::*;

/// A stretch must be long enough for a segment more or less, or some jitter, not to move its rate.
const SHORTEST_STRETCH_SEGMENTS: f64 = 30.0;
const SHORTEST_STRETCH_ROUNDS: f64 = 3.0;
const SAME_RATE: f64 = 0.08;

/// The rates between losses.
pub fn rates_between_losses(transfer: &Transfer) -> Vec<Rate> {
    let mut rates = Vec::new();
    for span in &transfer.spans {
        let mut losses = transfer.stream.losses_in(span.start, span.end).iter().map(|loss| loss.at);
        let Some(mut from) = losses.next() else { continue };
        let (mut counted_to, mut bytes) = (from, Bytes::ZERO);
        for at in losses {
            bytes += transfer.stream.segments_in(Time(counted_to.0 + 1), at).iter().map(Segment::bytes).sum();
            counted_to = at;
            if bytes >= transfer.mss * SHORTEST_STRETCH_SEGMENTS
                && at - from >= transfer.rtt.typical * SHORTEST_STRETCH_ROUNDS
            {
                rates.push(bytes / (at - from));
                (from, bytes) = (at, Bytes::ZERO);
            }
        }
    }
    rates
}

/// The most that got through ahead of a steady `rate`.
pub fn bucket(transfer: &Transfer, rate: Rate) -> Bytes {
    let (mut ahead, mut most, mut last) = (Bytes::ZERO, Bytes::ZERO, transfer.start());
    for segment in transfer.segments() {
        ahead = (ahead - rate * (segment.at - last)).max(Bytes::ZERO) + segment.bytes();
        (most, last) = (most.max(ahead), segment.at);
    }
    most
}

pub fn claim(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let rates = rates_between_losses(transfer);
    let rate = median(rates.iter().copied())?;
    let agreeing = share(rates.iter().map(|other| (*other / rate - 1.0).abs() <= SAME_RATE));
    // A sender that outruns a bucket loses the whole excess at once. With single losses, a few rates can
    // agree by chance, so more must.
    let in_bunches = transfer.lost_packets() as usize >= transfer.loss_episodes().len() * 3;
    let fits =
        if in_bunches { rates.len() >= 2 && agreeing >= 0.5 } else { rates.len() >= 5 && agreeing >= 0.7 };
    let bucket = bucket(transfer, rate);
    if !fits || bucket < transfer.mss * 4.0 {
        return None;
    }
    let figures = Figures::of(Figure::Speed, rate)
        .and(Figure::Bucket, bucket)
        .and(Figure::Loss, transfer.loss_share() * 100.0);
    let sign = Sign::new(Cause::Policer, Party::Path, figures)
        .sure_if(rates.len() >= 4 && agreeing >= 0.7, &[Cause::PacketLoss]);
    Some(sign.over(open.to_vec()))
}
