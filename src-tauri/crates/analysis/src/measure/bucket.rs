//! The token bucket that a transfer's losses fit, if any (Flach et al. 2016).

use super::{Measured, bottleneck};
use crate::stats::{MOST, median, share};
use crate::trace::Segment;
use crate::transfer::Transfer;
use burstscope_model::*;

/// A stretch must be long enough for a segment more or less, or some jitter, not to move its rate.
const SHORTEST_STRETCH_SEGMENTS: f64 = 30.0;
const SHORTEST_STRETCH_ROUNDS: f64 = 3.0;
/// A bucket's rate is exact, so stretches differ only by where they were cut.
const SAME_RATE: f64 = 0.08;
/// Long enough for a sender that had merely backed off to have grown again.
const FEWEST_ROUNDS: usize = 12;
/// A round that was cut badly can seem this much faster than the link.
const OUTRUNS: f64 = 1.7;
/// A full link idles a little after each loss, so the flow stays up to this far below its speed.
const AS_FAST: f64 = 1.25;
/// A share that a few mismeasured stretches or losses still leave, and that chance does not reach.
const CLEAR_MAJORITY: f64 = 0.7;
/// The stretches needed. Random loss comes singly, so bunches need few, and single losses more.
const STRETCHES_WITH_BUNCHES: usize = 2;
const STRETCHES_TO_BE_SURE: usize = 4;
const STRETCHES_WITH_SINGLE_LOSSES: usize = 5;
/// The share of the bucket that is used at a loss: with a rate from agreeing stretches, and with a rougher one.
const EMPTY: f64 = 0.85;
const ROUGHLY_EMPTY: f64 = 0.6;
/// A full link passes for a bucket of a packet or two.
const SMALLEST_BUCKET_SEGMENTS: f64 = 4.0;
/// In RTTs. A policer queues nothing, and other traffic seldom this much.
const DEEP_QUEUE: f64 = 2.0;

/// The rates between losses.
fn rates_between_losses(transfer: &Transfer) -> Vec<Rate> {
    let mut rates = Vec::new();
    for span in &transfer.spans {
        let mut losses = transfer.stream.losses_in(span.start, span.end).iter().map(|loss| loss.at);
        let Some(mut from) = losses.next() else { continue };
        let (mut counted_to, mut bytes) = (from, Bytes::ZERO);
        for at in losses {
            let next = Time(counted_to.0.saturating_add(1));
            bytes += transfer.stream.segments_in(next, at).iter().map(Segment::bytes).sum();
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

/// How much of a bucket was used up: the most ever, the most until the first losses, and at each episode of loss.
struct Usage {
    bucket: Bytes,
    by_the_first_losses: Bytes,
    at_losses: Vec<Bytes>,
}

fn usage(measured: &Measured, rate: Rate) -> Usage {
    let transfer = measured.transfer;
    let mut episodes = measured.losses.episodes.iter().map(|episode| episode[0].at).peekable();
    let (mut used, mut most, mut last, mut at_losses) =
        (Bytes::ZERO, Bytes::ZERO, transfer.start(), Vec::new());
    let mut by_the_first_losses = Bytes::ZERO;
    for segment in transfer.segments() {
        used = (used - rate * (segment.at - last)).max(Bytes::ZERO) + segment.bytes();
        (most, last) = (most.max(used), segment.at);
        if at_losses.len() <= usize::from(measured.losses.begin_with_a_stray) {
            by_the_first_losses = most;
        }
        while episodes.next_if(|at| *at <= segment.at).is_some() {
            at_losses.push(used);
        }
    }
    Usage { bucket: most, by_the_first_losses, at_losses }
}

fn was_used_up(measured: &Measured, rate: Rate, at_least: f64) -> bool {
    let Usage { bucket, at_losses, .. } = usage(measured, rate);
    share(at_losses.iter().map(|used| *used >= bucket * at_least)) >= CLEAR_MAJORITY
}

/// Many stretches that agree. With single losses a few can agree by chance, so more must.
fn by_agreement(measured: &Measured) -> Option<(Rate, bool)> {
    let Agreement { rate, stretches, agreeing } = Agreement::of(measured.transfer)?;
    let in_bunches = measured.losses.in_bunches;
    let fits = if in_bunches {
        stretches >= STRETCHES_WITH_BUNCHES && agreeing >= MOST
    } else {
        stretches >= STRETCHES_WITH_SINGLE_LOSSES && agreeing >= CLEAR_MAJORITY
    };
    // CUBIC under steady random loss holds a level rate too, but then loses packets with the bucket part full.
    let fits = fits && (in_bunches || was_used_up(measured, rate, EMPTY));
    fits.then_some((rate, in_bunches && stretches >= STRETCHES_TO_BE_SURE && agreeing >= CLEAR_MAJORITY))
}

/// Too few stretches to compare, as with BBR, which learns the rate and then keeps to it. Still the sender ran
/// well above the rate until its first loss, and every loss came with the bucket used up. After overrunning
/// a mere queue, it would carry on at nearly its old speed.
fn by_the_bucket(measured: &Measured) -> Option<(Rate, bool)> {
    let transfer = measured.transfer;
    let first = transfer.round_at(transfer.losses.first()?.at);
    let after: Vec<usize> = (first + 1..transfer.rounds.len()).collect();
    let speed = |round: &crate::rounds::Round| round.bytes / round.duration().max(transfer.rtt.least);
    let rate = transfer.rate_in(&after);
    let outran_it = transfer.rounds[..=first].iter().any(|round| speed(round) > rate * OUTRUNS);
    (outran_it && was_used_up(measured, rate, ROUGHLY_EMPTY) && after.len() >= FEWEST_ROUNDS)
        .then_some((rate, false))
}

/// Where too little of a bunch shows, several stretches must agree in its place, and fit the bucket as well.
fn may_hide_bunches(measured: &Measured) -> bool {
    measured.losses.undercounted
        && Agreement::of(measured.transfer).is_some_and(|Agreement { rate, agreeing, stretches }| {
            stretches >= STRETCHES_TO_BE_SURE
                && agreeing >= MOST
                && was_used_up(measured, rate, ROUGHLY_EMPTY)
        })
}

/// A sender's own view shows the pace at which a queue fills, and not that at which anything gets through.
fn is_sent_into_a_queue(measured: &Measured) -> bool {
    let (transfer, queue) = (measured.transfer, measured.delay.queue(&measured.steady.rounds));
    transfer.sender == Party::Client && queue.is_some_and(|queue| queue > transfer.rtt.typical * DEEP_QUEUE)
}

/// The rate, the bucket, and whether chance is excluded.
pub fn fit(measured: &Measured) -> Option<(Rate, Bytes, bool)> {
    if measured.losses.episodes.is_empty()
        || is_sent_into_a_queue(measured)
        || bottleneck::holds_a_queue(measured)
    {
        return None;
    }
    let (rate, is_sure) = by_agreement(measured).or_else(|| {
        by_the_bucket(measured).filter(|_| measured.losses.in_bunches || may_hide_bunches(measured))
    })?;
    let Usage { bucket, by_the_first_losses, .. } = usage(measured, rate);
    // A bucket drops nothing while it has tokens, so the losses cannot begin long before it is empty.
    let began_empty = by_the_first_losses >= bucket * MOST;
    // Only a faster line lets a burst through. On one that is no faster, the losses are its own queue's.
    let is_the_lines = measured.line.is_measured && measured.line.rate < rate * AS_FAST;
    (began_empty && !is_the_lines && bucket >= measured.transfer.mss * SMALLEST_BUCKET_SEGMENTS)
        .then_some((rate, bucket, is_sure))
}
