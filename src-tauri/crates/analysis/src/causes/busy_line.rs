//! Other traffic keeps a queue on the path, in either direction. The round trip drifts or stands far above its
//! least, while our own data is too thin to have built that queue: it leaves the line idle for much of each round.
//! Such a queue also ends slow start early and drops the odd packet, which is part of its cost.
//!
//! Easily mistaken for a send cap, since the window then hardly grows, and for a radio whose delay wanders. One
//! flow cannot show where the queue is, so this is never certain without probes along the path.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::Measured;
use crate::measure::cross_traffic::loaded_rtt;
use crate::measure::timeouts::timeouts;
use crate::replay::{Limit, Path};
use crate::stats::least;
use crate::tcp::RENO_BETA;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| standing_throughout(observed).into_iter().collect(),
    propose,
    limits_speed: true,
    ..Profile::of(Cause::BusyLine, Ownership::Path(Owner::You))
};

/// In RTTs, as TLS 1.2 takes. The rest of a longer step is not the queue's doing.
const LONGEST_SETUP_STEP: f64 = 2.0;

/// The part of the queue that never drained while we looked. No loss-based sender cuts its window by more than
/// half, so a queue that swung by some amount still held as much at its lowest.
fn hidden_queue(measured: &Measured) -> Millis {
    let may_not_have_drained = |(low, high): &(Millis, Millis)| *high * RENO_BETA < *low;
    measured.delay.drift().filter(may_not_have_drained).map_or(Millis::ZERO, |(low, high)| high - low)
}

fn sign(measured: &Measured, loaded: Millis) -> Sign {
    let lowest = least(measured.delay.unloaded_rtts.iter().copied()).unwrap_or(loaded);
    let figures =
        Figures::of(Figure::Queue, loaded - lowest + hidden_queue(measured)).and(Figure::Rtt, loaded);
    Sign::new(Cause::BusyLine, Party::Path, figures).sure_if(false, &[Cause::LinkCapacity])
}

/// What the queue added to the round trips that a healthy transfer needs, which the model takes as given.
fn standing_throughout(observed: &Observed) -> Option<Finding> {
    let measured = observed.measured?;
    let loaded = loaded_rtt(measured)?;
    let queue = hidden_queue(measured) + (measured.rtt - measured.transfer.rtt.least);
    let steps = [observed.phases.connect_ms, observed.phases.tls_ms, observed.phases.wait_ms];
    let setup: Millis = steps.into_iter().flatten().map(|step| step.min(loaded * LONGEST_SETUP_STEP)).sum();
    let healthy = setup
        + Path::healthy(measured.rtt).replay(measured.transfer.bytes()).min(measured.transfer.duration());
    Some(sign(measured, loaded).costing(
        healthy * (queue / measured.rtt).min(1.0),
        Millis::ZERO,
        observed.phases.total_ms,
    ))
}

fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    let Some(loaded) = loaded_rtt(measured) else { return Vec::new() };
    let rtts = measured.delay.loaded_rtt.iter().zip(&measured.offsets);
    let delay = Limit::Delay(rtts.filter_map(|(rtt, offset)| Some((*offset, (*rtt)?))).collect());
    let with = |backoff: Option<Limit>| {
        let limits = [delay.clone(), timeouts(measured)].into_iter().chain(backoff).collect();
        sign(measured, loaded).proposing(limits, (0..measured.transfer.rounds.len()).collect())
    };
    measured
        .backoffs()
        .map(Some)
        .into_iter()
        .chain(measured.losses.episodes.is_empty().then_some(None))
        .map(with)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_drifting_rtt_under_a_thin_flow_is_other_traffic_and_never_sure() {
        let signs = |step: f64| {
            let round = |download: Download, round| {
                download.with(|it| it.queue = Millis(step) * f64::from(round)).flights([12])
            };
            (0..30).fold(Download::requested(), round).signs(&PROFILE)
        };
        assert_eq!(signs(4.0), [(Cause::BusyLine, Party::Path, Confidence::Medium)]);
        assert_eq!(signs(0.2), []);
    }
}
