//! Packets are lost with no queue before them and at no fixed rate, and each loss makes the sender shrink a
//! window that then grows back only slowly. Its limit is a loss-based sender's answer to the losses that were seen.
//!
//! Easily mistaken for a full link and a policer, which lose packets too, but say when. Reordering and packets that
//! only the capture missed do not count as losses.

use super::{Case, Profile, Proposal, Role, Sign, Support, link_capacity, outage, policer};
use crate::measure::Measured;
use crate::measure::silences::Quiet;
use crate::replay::Limit;
use crate::trace::{Loss, Trace};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[(ExperimentKind::Parallel, Showing::Scales)],
    limits_speed: true,
    ..Profile::of(Cause::PacketLoss, Role::Path(Owner::ItStaff))
};

/// With fewer, the pattern that would give a policer away cannot show.
const EPISODES_TO_BE_SURE: usize = 4;
/// Bursts can overflow a shallow queue when the flow averages as little as this of the link's speed.
const FAR_FROM_FULL: f64 = 0.25;

fn timed_out(measured: &Measured) -> Vec<usize> {
    let timeouts = measured.silences.iter().filter(|silence| silence.kind == Quiet::Timeout);
    timeouts.filter(|silence| !outage::is_outage(measured, silence)).map(|silence| silence.round).collect()
}

/// The time-outs that belong to whatever loses the packets.
pub fn timeouts(measured: &Measured) -> Limit {
    measured.pauses_after(&timed_out(measured))
}

fn propose(_: &Case, measured: &Measured) -> Vec<Proposal> {
    let (transfer, losses, timed_out) = (measured.transfer, &measured.losses, timed_out(measured));
    let first_loss = transfer.losses.first().map(|loss| transfer.round_at(loss.at));
    let Some(first) = first_loss.into_iter().chain(timed_out.first().copied()).min() else {
        return Vec::new();
    };
    let (episodes, lost) = (losses.episodes.len(), transfer.lost_packets());
    let figures = Figures::of(Figure::Count, lost.max(timed_out.len() as u32))
        .and_known(Figure::Loss, (lost > 0).then(|| transfer.loss_share() * 100.0));
    // Where a bunch may show as just two losses, even pairs leave a doubt.
    let singly = !losses.in_bunches && (!losses.undercounted || lost as usize * 2 <= episodes * 3);
    // Chance does not stop. Losses that end early did so because the sender found a limit and kept to it.
    let go_on = transfer
        .losses
        .last()
        .is_some_and(|last| measured.offsets[transfer.round_at(last.at)] > transfer.bytes() * 0.5);
    let fullness = link_capacity::fullness_at_losses(measured).map_or(0.0, |(_, fullness)| fullness);
    let sign = Sign::new(Cause::PacketLoss, Party::Path, figures)
        .sure_if(!losses.may_be_reordering, &[Cause::SendWindow])
        .sure_if(episodes >= EPISODES_TO_BE_SURE && singly && go_on, &[Cause::Policer, Cause::LinkCapacity])
        .sure_if(fullness < FAR_FROM_FULL, &[Cause::LinkCapacity]);
    // Taking each loss as given explains less than a limit that says when they had to happen.
    let is_foretold = policer::fit(measured).is_some()
        || link_capacity::drops(measured)
        || super::busy_line::loaded_rtt(measured).is_some();
    let support = if is_foretold { Support::Possible } else { Support::Likely };
    let with = |backoff: Option<Limit>| {
        let limits = backoff.into_iter().chain([timeouts(measured)]).collect();
        sign.clone().proposing(limits, (first..transfer.rounds.len()).collect()).at_most(support)
    };
    measured
        .backoffs()
        .map(Some)
        .into_iter()
        .chain((!timed_out.is_empty()).then_some(None))
        .map(with)
        .collect()
}

/// A repeat in either direction, during a wait that would otherwise be put down to the server.
pub fn during_setup(trace: &Trace, from: Time, until: Time) -> Option<Sign> {
    let one_way = trace.rtt.map_or(Millis::ZERO, |rtt| rtt.least * 0.5);
    let explains_the_wait = |loss: &&Loss| {
        loss.repaired.is_some_and(|at| at - loss.at > (until - from) * 0.25 && at <= until + one_way)
    };
    let lost = [&trace.client, &trace.server]
        .map(|stream| stream.losses_in(from - one_way, until).iter().filter(explains_the_wait).count());
    let lost = lost[0] + lost[1];
    // Chance rarely takes the same packet twice. A dead path does, and a firewall that has forgotten the connection.
    let look_alikes: &[Cause] = if lost > 1 { &[Cause::Outage, Cause::Middlebox] } else { &[] };
    (lost > 0).then(|| {
        Sign::new(Cause::PacketLoss, Party::Path, Figures::of(Figure::Count, lost as f64))
            .sure_if(false, look_alikes)
    })
}

/// A flight that is lost whole leaves no hole, only a silence. On a path that loses nothing else, it is
/// too unlikely to be worth a doubt.
pub fn could_not_hide_in_setup(trace: &Trace) -> bool {
    // Counted by the record, of which a bundle is one: that errs toward doubt.
    let is_clean =
        trace.server.seen_at_sender || trace.server.losses.len() * 200 <= trace.server.segments.len();
    is_clean && trace.client.shows_losses
}
