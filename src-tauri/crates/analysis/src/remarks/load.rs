//! Remarks on how the path and the sender behaved under load.

use crate::measure::{Measured, nagle};
use crate::stats::{median, quantile, share};
use crate::trace::Arrival;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Added delay that a call or a game on the same line would notice.
const BLOATED: Millis = Millis(100.0);

pub fn nagle_stall(transfer: &Transfer) -> Option<Remark> {
    let stalls = [&transfer.trace.server, &transfer.trace.client]
        .map(|stream| nagle::stalls(transfer, stream))
        .concat();
    let figures = Figures::of(Figure::Count, stalls.len() as f64)
        .and(Figure::Duration, stalls.iter().map(|(_, held)| *held).sum::<Millis>());
    (!stalls.is_empty()).then(|| RemarkKind::NagleStall.with(figures))
}

/// A queue stands for several rounds. One late round is a pause.
pub fn bufferbloat(measured: &Measured) -> Option<Remark> {
    let (rtt, queues) = (measured.transfer.rtt.least, || measured.delay.forward.iter().flatten().copied());
    let queue = quantile(queues(), 0.9).filter(|_| queues().filter(|queue| *queue > BLOATED).count() > 2)?;
    let figures = Figures::of(Figure::Queue, queue).and(Figure::Rtt, rtt);
    (queue > BLOATED.max(rtt)).then(|| RemarkKind::Bufferbloat.with(figures))
}

pub fn reordering(transfer: &Transfer) -> Option<Remark> {
    let late = transfer.segments().filter(|segment| segment.arrival == Arrival::Late).count();
    (late > 1 && !transfer.stream.seen_at_sender)
        .then(|| RemarkKind::Reordering.with(Figures::of(Figure::Count, late as f64)))
}

/// The time in which data had arrived but could not be read, since something before it was missing.
pub fn head_of_line(transfer: &Transfer) -> Option<Remark> {
    let (mut blocked, mut until) = (Millis::ZERO, Time::default());
    for (lost, repaired) in transfer.losses.iter().filter_map(|loss| Some((loss.at, loss.repaired?))) {
        blocked += (repaired - lost.max(until)).positive();
        until = until.max(repaired);
    }
    (blocked > transfer.rtt.least * 0.5)
        .then(|| RemarkKind::HeadOfLine.with(Figures::of(Figure::Duration, blocked)))
}

/// CUBIC keeps 70% of its window after a loss and Reno half, and both need many rounds to regain it. BBR is
/// back at its rate as soon as the loss is repaired. Under constant loss, the first two settle near
/// 1.22 / sqrt(loss) segments a round (Mathis et al. 1997), and BBR far above.
pub fn answer_to_loss(measured: &Measured, findings: &[Finding]) -> Option<Remark> {
    let (transfer, episodes) = (measured.transfer, &measured.losses.episodes);
    let policed = findings.iter().any(|finding| finding.cause == Cause::Policer);
    if episodes.len() < 3 || policed {
        return None;
    }
    let after_first = &transfer.rounds[transfer.round_at(episodes[0][0].at)..];
    let window = median(after_first[after_first.len() / 2..].iter().map(|round| round.bytes))?;
    let lost_singly = share(episodes.iter().map(|episode| episode.len() <= 2)) > 0.5;
    let mathis = transfer.mss * (1.22 / transfer.loss_share().sqrt());
    let figures = Figures::of(Figure::Loss, transfer.loss_share() * 100.0).and(Figure::Window, window);
    let held_by_loss = findings.iter().any(|finding| finding.cause == Cause::PacketLoss);
    let overflowed = findings
        .iter()
        .any(|found| found.cause == Cause::LinkCapacity && found.figures.get(Figure::Queue).is_some());
    match window / mathis {
        ratio if ratio < 2.5 && held_by_loss && lost_singly => Some(RemarkKind::BacksOffOnLoss.with(figures)),
        ratio if ratio > 4.0 && (!overflowed || episodes.len() * 2 > after_first.len()) => {
            Some(RemarkKind::PacesThroughLoss.with(figures))
        }
        _ => None,
    }
}

pub fn no_distinct_bursts(transfer: &Transfer) -> Option<Remark> {
    let distinct = share(transfer.rounds.iter().map(|round| round.pause > transfer.rtt.least * 0.25));
    (transfer.rounds.len() > 4 && distinct < 0.3)
        .then(|| RemarkKind::NoDistinctBursts.with(Figures::default()))
}
