//! The sender holds back by itself, in one of two ways. It falls silent for longer than a round trip with
//! everything acknowledged and the window open: a rate limit or a slow back end. Or it sends evenly at one
//! rate, with no queue, on a line that its first flight showed to be faster.
//!
//! The first is easily mistaken for time-outs after losses, the second for a full link, or for a pacing
//! sender under a send cap, whose rate wanders.

use super::{Claim, Sign};
use crate::shape::Shape;
use crate::stats::median;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Longer than a radio's pause, a busy host's hiccup, or a wait for acknowledgements.
pub fn deliberate_silence(transfer: &Transfer) -> Millis {
    Millis(200.0).max(transfer.rtt.typical * 2.0)
}

/// How long the sender sat on an open window after this round, beyond the round trip.
fn idle_after(transfer: &Transfer, index: usize) -> Millis {
    let (round, stream) = (&transfer.rounds[index], transfer.stream);
    let acked = match stream.ack_of(round.highest) {
        // A delayed acknowledgement that came too late to release the next round was not what it waited for.
        Some(ack) if ack.at + stream.to_sender * 0.9 > round.end && !stream.seen_at_sender => round.last,
        Some(ack) => ack.at.max(round.last),
        None if stream.acks.is_empty() => round.last,
        None => return Millis::ZERO,
    };
    let on_the_way = if stream.seen_at_sender { Millis::ZERO } else { transfer.rtt.typical };
    (round.end - acked - on_the_way).positive()
}

fn idle_rounds(transfer: &Transfer, open: &[usize], longer_than: Millis) -> Vec<usize> {
    // No round idles for longer than its silence, which is far cheaper to ask.
    let is_idle = |index: &usize| {
        transfer.rounds[*index].pause > longer_than && idle_after(transfer, *index) > longer_than
    };
    open.iter().copied().filter(is_idle).collect()
}

fn sign_of_pauses(transfer: &Transfer, idle: &[usize], rounds: &[usize]) -> Sign {
    let period = median(transfer.pick(idle).map(|round| round.duration()));
    let figures = Figures::of(Figure::Speed, transfer.rate_in(rounds)).and(Figure::Count, idle.len() as f64);
    Sign::new(Cause::SenderPacing, transfer.sender, figures.and_known(Figure::Period, period))
}

/// Silences take up much of the transfer.
pub fn claim_pauses(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let idle = idle_rounds(transfer, open, transfer.rtt.typical * 0.4 + Millis(2.0));
    let idle_for: Millis = idle.iter().map(|&index| idle_after(transfer, index)).sum();
    // A lost tail is a silence too, but then other losses show as well.
    let few_losses = transfer.loss_episodes().len() * 3 < idle.len();
    let dominate =
        transfer.time_in(&idle) > transfer.time_in(open) * 0.6 && idle_for > transfer.time_in(open) * 0.25;
    (idle.len() >= 3 && few_losses && dominate).then(|| {
        let sign = sign_of_pauses(transfer, &idle, open);
        sign.sure_if(transfer.stream.shows_losses && transfer.stream.shows_windows, &[Cause::PacketLoss])
            .over(open.to_vec())
    })
}

/// A few long silences in a transfer that something else explains, or nothing.
pub fn claim_lone_silences(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let idle = idle_rounds(transfer, open, deliberate_silence(transfer));
    let sign = sign_of_pauses(transfer, &idle, &idle).sure_if(false, &[Cause::PacketLoss]);
    (!idle.is_empty() && transfer.loss_episodes().len() < idle.len()).then(|| sign.over(idle))
}

/// An even flow. A full link has had its turn to claim it.
pub fn claim_even_flow(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let flow = Shape::of(transfer, open)?;

    if !flow.is_even()
        || flow.went_faster()
        || transfer.loss_episodes().len() > 2
        || transfer.loss_share() > 0.01
    {
        return None;
    }
    if transfer.trace.established.is_none() {
        return Some(Sign::unexplained(&[Cause::SenderPacing, Cause::LinkCapacity]).over(open.to_vec()));
    }
    let figures = Figures::of(Figure::Speed, flow.rate);
    let sign = Sign::new(Cause::SenderPacing, transfer.sender, figures);
    // A shaper also lets a first flight through at once; only the absence of its queue excludes it.
    Some(
        sign.sure_if(transfer.shows_delay() && flow.started_faster(), &[Cause::LinkCapacity])
            .over(open.to_vec()),
    )
}
