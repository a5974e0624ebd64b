//! Packets are lost with no queue before them and at no fixed rate, and each loss makes the sender shrink a
//! window that then grows back only slowly. Its limit is a loss-based sender's answer to the losses that were seen.
//!
//! Easily mistaken for a full link and a policer, which lose packets too, but only at their rate. Reordering and
//! packets that only the capture missed do not count as losses.

use super::{Observed, Ownership, Profile, Proposal, Sign, Support};
use crate::measure::timeouts::{timed_out, timeouts};
use crate::measure::{Measured, bottleneck, bucket, cross_traffic};
use crate::replay::Limit;
use crate::stats::MOST;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[(ExperimentKind::Parallel, Showing::Scales)],
    limits_speed: true,
    ..Profile::of(Cause::PacketLoss, Ownership::Path(Owner::ItStaff))
};

/// With fewer, the pattern that would give a policer away cannot show.
const EPISODES_TO_BE_SURE: usize = 4;
/// Bursts can overflow a shallow queue when the flow averages as little as this of the link's speed.
const FAR_FROM_FULL: f64 = 0.25;
/// Where a bunch may show as just two losses, episodes must average nearer to one than to two.
const LOSSES_IN_A_SINGLE_EPISODE: f64 = 1.5;

fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    let (transfer, losses, timed_out) = (measured.transfer, &measured.losses, timed_out(measured));
    let first_loss = transfer.losses.first().map(|loss| transfer.round_at(loss.at));
    let Some(first) = first_loss.into_iter().chain(timed_out.first().copied()).min() else {
        return Vec::new();
    };
    let (episodes, lost) = (losses.episodes.len(), transfer.lost_packets());
    let figures = Figures::of(Figure::Count, lost.max(timed_out.len() as u32))
        .and_known(Figure::Loss, (lost > 0).then(|| transfer.loss_share() * 100.0));
    let singly = !losses.in_bunches
        && (!losses.undercounted || f64::from(lost) <= episodes as f64 * LOSSES_IN_A_SINGLE_EPISODE);
    // Random loss goes on to the end. Losses that stop early mean that the sender found a limit and kept to it.
    let go_on = transfer
        .losses
        .last()
        .is_some_and(|last| measured.offsets[transfer.round_at(last.at)] > transfer.bytes() * MOST);
    let fullness = bottleneck::fullness_at_losses(measured).map_or(0.0, |(_, fullness)| fullness);
    let sign = Sign::new(Cause::PacketLoss, Party::Path, figures)
        .sure_if(transfer.stream.shows_losses && !losses.may_be_reordering, &[Cause::SendWindow])
        .sure_if(episodes >= EPISODES_TO_BE_SURE && singly && go_on, &[Cause::Policer, Cause::LinkCapacity])
        .sure_if(fullness < FAR_FROM_FULL, &[Cause::LinkCapacity]);
    // This cause takes the losses as given, so one that predicts when they happen is preferred.
    let is_policed = bucket::fit(measured).is_some();
    let is_foretold =
        is_policed || bottleneck::drops(measured) || cross_traffic::loaded_rtt(measured).is_some();
    let support = if is_foretold { Support::Possible } else { Support::Likely };
    let with = |backoff: Option<Limit>| {
        let limits = backoff.into_iter().chain([timeouts(measured)]).collect();
        sign.clone().proposing(limits, (first..transfer.rounds.len()).collect()).at_most(support)
    };
    // Stacks regain their window in more ways than the model knows, so this is the last resort before `unexplained`.
    let as_seen = (losses.account_for_the_window && !is_policed).then(|| {
        let rounds: Vec<usize> = (first..transfer.rounds.len()).collect();
        let sign = sign.clone().sure_if(false, &[]);
        sign.proposing(vec![Limit::Rate(measured.rates_in(&rounds))], rounds).at_most(Support::Possible)
    });
    let backoffs = measured.backoffs().map(Some).into_iter().chain((!timed_out.is_empty()).then_some(None));
    backoffs.map(with).chain(as_seen).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn single_losses_are_surely_random_only_if_they_go_on_to_the_end() {
        let sawtooth = [6, 9, 4, 12, 7, 5]
            .into_iter()
            .fold(Download::healthy(), |download, rounds| download.lose(1.0).flights(10..10 + rounds));
        // The modelled senders are sure. The last resort, which takes the rounds as they were seen, never is.
        let signs = [Confidence::High, Confidence::Medium].map(|sure| (Cause::PacketLoss, Party::Path, sure));
        assert_eq!(sawtooth.signs(&PROFILE), signs);
        assert_eq!(
            sawtooth.flights([20; 60]).signs(&PROFILE),
            [(Cause::PacketLoss, Party::Path, Confidence::Medium)]
        );
    }
}
