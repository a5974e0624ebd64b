//! Remarks on how the path and the sender behaved under load.

use crate::measure::losses::EPISODES_TO_SETTLE;
use crate::measure::{Measured, nagle};
use crate::rounds::SAME_FLIGHT;
use crate::stats::{MOST, TOP_DECILE, median, quantile, share};
use crate::tcp::MATHIS;
use crate::trace::Arrival;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Added delay that a call or a game on the same line would notice.
const BLOATED: Millis = Millis(100.0);
/// One or two late rounds are a pause.
const ROUNDS_OF_A_QUEUE: usize = 3;
/// As multiples of Mathis's window. CUBIC gets up to the first on long paths, and only BBR beyond the second.
const NEAR_MATHIS: f64 = 2.5;
const FAR_ABOVE_MATHIS: f64 = 4.0;
/// More in one episode is an overflow.
const SINGLE_LOSSES: usize = 2;
/// A loss-based sender cannot keep a queue full with losses more often than this.
const ROUNDS_PER_LOSS: usize = 2;
/// As a share of the RTT. Shorter gaps are jitter.
const GAP: f64 = 0.25;
/// Slow start's first rounds are always distinct, and may be this share of a short transfer.
const FEWEST_ROUNDS: usize = 5;
const FEW_DISTINCT: f64 = 0.3;

pub fn nagle_stall(transfer: &Transfer) -> Option<Remark> {
    let stalls = [&transfer.trace.server, &transfer.trace.client]
        .map(|stream| nagle::stalls(transfer, stream))
        .concat();
    let figures = Figures::of(Figure::Count, stalls.len() as f64)
        .and(Figure::Duration, stalls.iter().map(|(_, held)| *held).sum::<Millis>());
    (!stalls.is_empty()).then(|| RemarkKind::NagleStall.with(figures))
}

pub fn bufferbloat(measured: &Measured) -> Option<Remark> {
    let (rtt, queues) = (measured.transfer.rtt.least, || measured.delay.forward.iter().flatten().copied());
    let queue = quantile(queues(), TOP_DECILE)
        .filter(|_| queues().filter(|queue| *queue > BLOATED).count() >= ROUNDS_OF_A_QUEUE)?;
    let figures = Figures::of(Figure::Queue, queue).and(Figure::Rtt, rtt);
    (queue > BLOATED.max(rtt)).then(|| RemarkKind::Bufferbloat.with(figures))
}

pub fn reordering(transfer: &Transfer) -> Option<Remark> {
    let late = transfer.segments().filter(|segment| segment.arrival == Arrival::Reordered).count();
    (late > 1 && !transfer.stream.seen_at_sender)
        .then(|| RemarkKind::Reordering.with(Figures::of(Figure::Count, late as f64)))
}

/// The time in which data had arrived but could not be read, since something before it was missing.
pub fn head_of_line(transfer: &Transfer) -> Option<Remark> {
    let (mut blocked, mut until) = (Millis::ZERO, Time::default());
    for (lost, retransmitted) in
        transfer.losses.iter().filter_map(|loss| Some((loss.at, loss.retransmitted?)))
    {
        blocked += (retransmitted - lost.max(until)).positive();
        until = until.max(retransmitted);
    }
    (blocked > transfer.rtt.least * SAME_FLIGHT)
        .then(|| RemarkKind::HeadOfLine.with(Figures::of(Figure::Duration, blocked)))
}

/// CUBIC keeps 70% of its window after a loss and Reno half, and both need many rounds to regain it. BBR is
/// back at its rate as soon as the loss is retransmitted.
pub fn answer_to_loss(measured: &Measured, findings: &[Finding]) -> Option<Remark> {
    let (transfer, episodes) = (measured.transfer, &measured.losses.episodes);
    let policed = findings.iter().any(|finding| finding.cause == Cause::Policer);
    if episodes.len() < EPISODES_TO_SETTLE || policed {
        return None;
    }
    let after_first = &transfer.rounds[transfer.round_at(episodes[0][0].at)..];
    let window = median(after_first[after_first.len() / 2..].iter().map(|round| round.bytes))?;
    let lost_singly = share(episodes.iter().map(|episode| episode.len() <= SINGLE_LOSSES)) > MOST;
    let mathis = transfer.mss * (MATHIS / transfer.loss_share().sqrt());
    let figures = Figures::of(Figure::Loss, transfer.loss_share() * 100.0).and(Figure::Window, window);
    let held_by_loss = findings.iter().any(|finding| finding.cause == Cause::PacketLoss);
    let overflowed = findings
        .iter()
        .any(|found| found.cause == Cause::LinkCapacity && found.figures.get(Figure::Queue).is_some());
    match window / mathis {
        ratio if ratio < NEAR_MATHIS && held_by_loss && lost_singly => {
            Some(RemarkKind::BacksOffOnLoss.with(figures))
        }
        ratio
            if ratio > FAR_ABOVE_MATHIS
                && (!overflowed || episodes.len() * ROUNDS_PER_LOSS > after_first.len()) =>
        {
            Some(RemarkKind::PacesThroughLoss.with(figures))
        }
        _ => None,
    }
}

pub fn no_distinct_bursts(transfer: &Transfer) -> Option<Remark> {
    let distinct = share(transfer.rounds.iter().map(|round| round.pause > transfer.rtt.least * GAP));
    (transfer.rounds.len() >= FEWEST_ROUNDS && distinct < FEW_DISTINCT)
        .then(|| RemarkKind::NoDistinctBursts.with(Figures::default()))
}
