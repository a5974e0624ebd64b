//! A token bucket drops whatever exceeds its rate. It is empty at every loss, so between any two losses the
//! data gets through at exactly that rate, although the line is faster and no queue forms (Flach et al. 2016).
//!
//! Easily mistaken for random loss, where the rate between losses wanders with the window, and for a full
//! link, which queues before it drops and never lets a burst through.

use super::{Claim, Sign};
use crate::shape::Shape;
use crate::stats::{median, share};
use crate::trace::Segment;
use crate::transfer::Transfer;
use burstscope_model::*;

/// A stretch must be long enough for a segment more or less, or some jitter, not to move its rate.
const SHORTEST_STRETCH_SEGMENTS: f64 = 30.0;
const SHORTEST_STRETCH_ROUNDS: f64 = 3.0;
const SAME_RATE: f64 = 0.08;
/// Long enough for a sender that had merely backed off to have grown again.
const FEWEST_ROUNDS: usize = 12;

/// The rates between losses.
fn rates_between_losses(transfer: &Transfer) -> Vec<Rate> {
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

struct Agreement {
    /// The median over the stretches between losses, and the share of them that keep to it.
    rate: Rate,
    agreeing: f64,
    stretches: usize,
}

impl Agreement {
    fn of(transfer: &Transfer) -> Option<Agreement> {
        let rates = rates_between_losses(transfer);
        let rate = median(rates.iter().copied())?;
        let agreeing = share(rates.iter().map(|other| (*other / rate - 1.0).abs() <= SAME_RATE));
        Some(Agreement { rate, agreeing, stretches: rates.len() })
    }
}

/// How much of a bucket filling at `rate` was used up: the most ever, and at each episode of loss.
fn usage(transfer: &Transfer, rate: Rate) -> (Bytes, Vec<Bytes>) {
    let mut episodes = transfer.loss_episodes().into_iter().map(|episode| episode[0].at).peekable();
    let (mut used, mut most, mut last, mut at_losses) =
        (Bytes::ZERO, Bytes::ZERO, transfer.start(), Vec::new());
    for segment in transfer.segments() {
        used = (used - rate * (segment.at - last)).max(Bytes::ZERO) + segment.bytes();
        (most, last) = (most.max(used), segment.at);
        while episodes.next_if(|at| *at <= segment.at).is_some() {
            at_losses.push(used);
        }
    }
    (most, at_losses)
}

fn was_used_up(transfer: &Transfer, rate: Rate, at_least: f64) -> bool {
    let (bucket, at_losses) = usage(transfer, rate);
    share(at_losses.iter().map(|used| *used >= bucket * at_least)) >= 0.7
}

/// Many stretches that agree. With single losses a few can agree by chance, so more must.
fn by_agreement(transfer: &Transfer, in_bunches: bool) -> Option<(Rate, bool)> {
    let Agreement { rate, stretches, agreeing } = Agreement::of(transfer)?;
    let fits = if in_bunches { stretches >= 2 && agreeing >= 0.5 } else { stretches >= 5 && agreeing >= 0.7 };
    // CUBIC under steady random loss holds a level rate too, but then loses packets with the bucket part full.
    let fits = fits && (in_bunches || was_used_up(transfer, rate, 0.85));
    fits.then_some((rate, in_bunches && stretches >= 4 && agreeing >= 0.7))
}

/// Too few stretches to compare, as with BBR, which learns the rate and then keeps to it. Still the sender ran
/// well above the rate until its first loss, and every loss came with the bucket used up. After overrunning
/// a mere queue, it would carry on at nearly its old speed.
fn by_the_bucket(transfer: &Transfer, open: &[usize]) -> Option<(Rate, bool)> {
    let first = transfer.round_at(transfer.losses.first()?.at);
    let after: Vec<usize> = open.iter().copied().filter(|index| *index > first).collect();
    let rate = Shape::of(transfer, &after)?.rate;
    let outran_it = transfer.rounds[..=first]
        .iter()
        .any(|round| round.bytes / round.duration().max(transfer.rtt.least) > rate * 1.7);
    (outran_it && was_used_up(transfer, rate, 0.6) && after.len() >= FEWEST_ROUNDS).then_some((rate, false))
}

/// A socket shows too little of a bunch. In its place, several stretches must agree and fit the bucket as well.
fn may_hide_bunches(transfer: &Transfer) -> bool {
    transfer.trace.is_from_socket()
        && Agreement::of(transfer).is_some_and(|Agreement { rate, agreeing, stretches }| {
            stretches >= 4 && agreeing >= 0.5 && was_used_up(transfer, rate, 0.6)
        })
}

pub fn claim(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let in_bunches = transfer.loses_in_bunches();
    let (rate, is_sure) = by_agreement(transfer, in_bunches)
        .or_else(|| by_the_bucket(transfer, open).filter(|_| in_bunches || may_hide_bunches(transfer)))?;
    let (bucket, _) = usage(transfer, rate);
    let figures = Figures::of(Figure::Speed, rate)
        .and(Figure::Bucket, bucket)
        .and(Figure::Loss, transfer.loss_share() * 100.0);
    let sign = Sign::new(Cause::Policer, Party::Path, figures).sure_if(is_sure, &[Cause::PacketLoss]);
    // A full link passes for a bucket of a packet or two.
    (bucket >= transfer.mss * 4.0).then(|| sign.over(open.to_vec()))
}
