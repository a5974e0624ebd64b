//! A token bucket drops whatever exceeds its rate. It is empty at every loss, so between any two losses the
//! data gets through at exactly that rate, although the line is faster and no queue forms (Flach et al. 2016).
//!
//! Easily mistaken for random loss, where the rate between losses wanders with the window, and for a full
//! link, which queues before it drops and never lets a burst through.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::timeouts::timeouts;
use crate::measure::{Measured, bucket};
use crate::replay::Limit;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[(ExperimentKind::Parallel, Showing::DoesNotScale), (ExperimentKind::Pause, Showing::Burst)],
    limits_speed: true,
    ..Profile::of(Cause::Policer, Ownership::Path(Owner::Provider))
};

fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    let Some((rate, depth, is_sure)) = bucket::fit(measured).filter(|_| !measured.steady.rounds.is_empty())
    else {
        return Vec::new();
    };
    let figures = Figures::of(Figure::Speed, rate)
        .and(Figure::Bucket, depth)
        .and(Figure::Loss, measured.transfer.loss_share() * 100.0);
    // At the sender a short queue looks like a bucket too, since it takes a burst in at once.
    let may_be_a_queue =
        measured.transfer.stream.seen_at_sender && depth < rate * measured.transfer.rtt.least;
    let sign = Sign::new(Cause::Policer, Party::Path, figures)
        .sure_if(is_sure, &[Cause::PacketLoss])
        .sure_if(!may_be_a_queue, &[Cause::LinkCapacity]);
    // Time-outs leave tokens unused only if they outlast the bucket's filling.
    let with = |more: Vec<Limit>| {
        sign.clone()
            .proposing([vec![Limit::Bucket { rate, depth }], more].concat(), measured.steady.rounds.clone())
    };
    let timeouts = timeouts(measured);
    let backing_off = measured.backoffs().map(|backoff| vec![backoff, timeouts.clone()]);
    [vec![timeouts]].into_iter().chain(backing_off).map(with).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    fn losing_bunches(gaps: [f64; 6]) -> Vec<(Cause, Party, Confidence)> {
        let stretch =
            |download: Download, gap| download.evenly(30, Millis(gap)).lose(8.0).evenly(120, Millis(gap));
        gaps.into_iter().fold(Download::healthy().flights([80]), stretch).signs(&PROFILE)
    }

    #[test]
    fn one_rate_between_all_bunches_of_loss_is_a_bucket() {
        assert_eq!(losing_bunches([3.0; 6]), [(Cause::Policer, Party::Path, Confidence::High)]);
    }

    #[test]
    fn a_rate_that_wanders_between_losses_is_none() {
        assert_eq!(losing_bunches([6.0, 1.0, 4.0, 1.5, 3.0, 2.0]), []);
    }
}
