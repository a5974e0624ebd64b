//! Packets are lost with no queue before them and at no fixed rate, and each loss makes the sender shrink a
//! window that then grows back only slowly. It is what remains when a full link and a policer do not fit.
//!
//! Easily mistaken for reordering and for packets that only the capture missed; neither counts as a loss.

use super::{Claim, Sign};
use crate::trace::{Arrival, Trace};
use crate::transfer::Transfer;
use burstscope_model::*;

/// With fewer, the pattern that would give a policer away cannot show.
const EPISODES_TO_BE_SURE: usize = 4;

pub fn claim(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let first = transfer.round_at(transfer.losses.first()?.at);
    let rounds: Vec<usize> = open.iter().copied().filter(|index| *index >= first).collect();
    let episodes = transfer.loss_episodes().len();
    let lost = transfer.lost_packets();
    let figures = Figures::of(Figure::Loss, transfer.loss_share() * 100.0).and(Figure::Count, lost);
    let on_socket = transfer.trace.is_from_socket();
    // A socket may show a bunch as just two losses.
    let singly = !transfer.loses_in_bunches() && (!on_socket || lost as usize * 2 <= episodes * 3);
    // Chance does not stop. Losses that end early did so because the sender found a limit and kept to it.
    let go_on = transfer.losses.last()?.offset - transfer.segments().next()?.start > transfer.bytes() * 0.5;
    // A socket has one count for both, so among much reordering a few holes may pass for losses.
    let overtaken = transfer.segments().filter(|segment| segment.arrival == Arrival::Late).count();
    let are_real = !on_socket || overtaken < transfer.losses.len() * 2;
    let sign = Sign::new(Cause::PacketLoss, Party::Path, figures)
        .sure_if(are_real, &[Cause::SendWindow])
        .sure_if(episodes >= EPISODES_TO_BE_SURE && singly && go_on, &[Cause::Policer, Cause::LinkCapacity]);
    (!rounds.is_empty()).then(|| sign.over(rounds))
}

/// A repeat in either direction, during a wait that would otherwise be put down to the server.
pub fn during_setup(trace: &Trace, from: Time, until: Time) -> Option<Sign> {
    let one_way = trace.rtt.map_or(Millis::ZERO, |rtt| rtt.least * 0.5);
    let explains_the_wait = |loss: &&crate::trace::Loss| {
        loss.repaired.is_some_and(|at| at - loss.at > (until - from) * 0.25 && at <= until + one_way)
    };
    let lost = [&trace.client, &trace.server]
        .map(|stream| stream.losses_in(from - one_way, until).iter().filter(explains_the_wait).count());
    let lost = lost[0] + lost[1];
    (lost > 0).then(|| {
        Sign::new(Cause::PacketLoss, Party::Path, Figures::of(Figure::Count, lost as f64)).sure_if(false, &[])
    })
}

/// A flight that is lost whole leaves no hole, only a silence. On a path that loses nothing else, it is
/// too unlikely to be worth a doubt.
pub fn could_not_hide_in_setup(trace: &Trace) -> bool {
    // Counted by the record, of which a bundle is one: that errs toward doubt.
    trace.server.seen_at_sender || trace.server.losses.len() * 200 <= trace.server.segments.len()
}
