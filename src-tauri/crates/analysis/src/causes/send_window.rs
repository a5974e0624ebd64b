//! Data in flight returns to the same ceiling round after round, well below what the receiver offers, and
//! each acknowledgement releases more a round trip later. The ceiling may alternate between two sizes, and a
//! pacing sender may touch it only now and then. A loss knocks the flight down, but it comes back to the same place.
//!
//! Easily mistaken for every other steady state: a full link and a fixed pace keep a level flight too, congestion
//! avoidance creeps up only slowly, and steady losses hold a window near one size.

use super::{
    Case, Profile, Proposal, Role, Sign, Support, busy_line, http2_window, link_capacity, receive_window,
    sender_pacing,
};
use crate::measure::Measured;
use crate::measure::flight::{Ceiling, FAR_MORE};
use crate::measure::regime::Regime;
use crate::replay::Limit;
use crate::stats::MOST;
use crate::tcp::CLEAR_OF_RWND;
use crate::trace::Scaling;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[(ExperimentKind::Parallel, Showing::Scales)],
    limits_speed: true,
    ..Profile::of(Cause::SendWindow, Role::Setting)
};

/// Congestion avoidance adds at least half a segment a round (RFC 9438), which takes this long to show.
const ROUNDS_TO_BE_SURE: usize = 7;
/// In segments a round, just under that half.
const SLOWEST_CREEP: f64 = 0.4;
/// A window needs about this many rounds to recover from a loss. With losses more often, they shape it.
const ROUNDS_BETWEEN_LOSSES: usize = 25;
/// Jitter and a host's own work make a round this much longer than the round trip. A timer makes it longer still.
const LONGEST_PERIOD: f64 = 1.3;
const OWN_WORK: Millis = Millis(3.0);
/// Flights within this factor are the same: cutting a round moves a segment or two.
const LEVEL: f64 = 1.1;
/// A send buffer is refilled in bundles of up to half its size, so its flight falls no lower.
const SWING: f64 = 0.5;
/// The share of the rounds that stay within that swing: where losses are seen and rare; where they are not; and
/// beyond anything that a sawtooth reaches.
const STEADY: f64 = 0.6;
const STEADY_DESPITE_LOSS: f64 = 0.9;
const NO_SAWTOOTH: f64 = 0.95;
/// So few losses cannot keep a window down.
const STRAY_LOSSES: usize = 2;
/// The share of the rounds at the ceiling itself that a sawtooth does not reach, since it only touches its top.
const PLATEAU: f64 = 0.7;
/// The same beside other traffic, whose queue also keeps a window from growing.
const PLATEAU_WHEN_CROWDED: f64 = 0.8;

fn propose(_: &Case, measured: &Measured) -> Vec<Proposal> {
    measured
        .regimes
        .iter()
        .filter_map(|regime| of_regime(measured, regime, regime.ceiling.as_ref()?))
        .collect()
}

/// The window that carries what these rounds did on average, which is less than their ceiling if that alternates.
pub fn limit(measured: &Measured, regime: &Regime, rounds: &[usize], ceiling: Bytes) -> Limit {
    let mean = measured.transfer.rate_in(rounds) * measured.rtt;
    let from = if regime.is_late { measured.offsets[regime.rounds[0]] } else { Bytes::ZERO };
    Limit::Window { from, window: mean.max(ceiling * SWING) }
}

fn of_regime(measured: &Measured, regime: &Regime, ceiling: &Ceiling) -> Option<Proposal> {
    let (transfer, (early, late)) = (measured.transfer, ceiling.halves);
    let is_level = (ceiling.creep < SLOWEST_CREEP || late < early * LEVEL) && late >= early * SWING;
    let may_have_lost = !transfer.losses.is_empty() || !transfer.stream.shows_losses;
    let loses_often = measured.losses.episodes.len() * ROUNDS_BETWEEN_LOSSES
        > ceiling.rounds.len().max(ROUNDS_BETWEEN_LOSSES);
    // Where losses cannot be seen or keep coming, only a very level flow is told from their sawtooth.
    let is_steady = ceiling.within_swing
        >= if transfer.stream.shows_losses && !loses_often { STEADY } else { STEADY_DESPITE_LOSS };
    let was_exceeded = may_have_lost && (regime.is_late || ceiling.highest > FAR_MORE);
    let is_accounted_for = link_capacity::fits(measured, regime) || receive_window::is_full(measured, regime);
    if loses_often && ceiling.reached < MOST || !is_level || !is_steady || was_exceeded || is_accounted_for {
        return None;
    }
    let figures = Figures::of(Figure::Window, ceiling.top)
        .and(Figure::Rtt, transfer.rtt.typical)
        .and(Figure::Ceiling, ceiling.top / transfer.rtt.typical)
        .and(Figure::Rounds, regime.rounds.len() as f64)
        .and_known(Figure::Offered, ceiling.rwnd);
    let sign = http2_window::explains(transfer, &ceiling.rounds, ceiling.level, &figures)
        .unwrap_or_else(|| of_the_sender(measured, regime, ceiling, figures));
    let proposal =
        sign.proposing(vec![limit(measured, regime, &ceiling.rounds, ceiling.level)], regime.rounds.clone());
    let has_a_timer = sender_pacing::is_paced(measured, regime);
    let is_a_sawtooth = loses_often && ceiling.overshoots > 0 || measured.losses.in_bunches;
    let is_crowded = busy_line::loaded_rtt(measured).is_some()
        && (may_have_lost || ceiling.reached < PLATEAU_WHEN_CROWDED);
    Some(if has_a_timer || is_a_sawtooth || is_crowded {
        proposal.at_most(Support::Possible)
    } else {
        proposal
    })
}

fn of_the_sender(measured: &Measured, regime: &Regime, ceiling: &Ceiling, figures: Figures) -> Sign {
    let transfer = measured.transfer;
    if ceiling.rwnd.is_none() && !transfer.trace.rwnd_autotunes {
        return Sign::unexplained(&[Cause::SendWindow, Cause::ReceiveWindow]);
    }
    if ceiling.rwnd.is_none() && matches!(transfer.trace.scaling, Scaling::Refused(_)) {
        return Sign::new(Cause::NoWindowScaling, Party::Unknown, figures)
            .sure_if(false, &[Cause::SendWindow]);
    }
    let may_have_lost = !transfer.losses.is_empty() || !transfer.stream.shows_losses;
    let is_a_plateau =
        ceiling.reached >= PLATEAU && ceiling.highest < LEVEL && ceiling.rounds.len() > ROUNDS_BETWEEN_LOSSES;
    Sign::new(Cause::SendWindow, transfer.sender, figures)
        .sure_if(
            regime.shape.is_some_and(|flow| flow.has_real_gaps()),
            &[Cause::LinkCapacity, Cause::SenderPacing],
        )
        // A fixed pace that a busy host makes uneven has a level flight too, but never runs ahead and waits.
        .sure_if(
            regime.shape.is_some_and(|flow| !flow.is_unbroken() || flow.went_faster()),
            &[Cause::SenderPacing],
        )
        .sure_if(
            ceiling.rwnd.is_some_and(|rwnd| ceiling.level < rwnd * CLEAR_OF_RWND),
            &[Cause::ReceiveWindow],
        )
        // Losses make a sawtooth, whose troughs fall further than a buffer's swing.
        .sure_if(
            !may_have_lost
                || is_a_plateau
                || ceiling.within_swing > NO_SAWTOOTH && transfer.losses.len() <= STRAY_LOSSES,
            &[Cause::PacketLoss],
        )
        .sure_if(
            ceiling.rounds.len() >= ROUNDS_TO_BE_SURE && ceiling.creep < SLOWEST_CREEP,
            &[Cause::RoundTrips],
        )
        .sure_if(ceiling.period < transfer.rtt.typical * LONGEST_PERIOD + OWN_WORK, &[Cause::SenderPacing])
        .sure_if(
            !regime.is_late && !sender_pacing::keeps_its_own_time(measured, regime),
            &[Cause::SenderPacing],
        )
        .sure_if(
            ceiling.overshoots == 0 && !sender_pacing::may_keep_its_own_time(measured, regime),
            &[Cause::SenderPacing],
        )
        // Only timestamps show that a flow without gaps is not waiting in a queue.
        .sure_if(
            measured.delay.is_timed || regime.shape.is_some_and(|flow| !flow.is_unbroken()),
            &[Cause::LinkCapacity],
        )
        .sure_if(
            measured.delay.queue(&regime.rounds).is_none_or(|queue| queue <= regime.notable),
            &[Cause::LinkCapacity],
        )
        .sure_if(busy_line::loaded_rtt(measured).is_none(), &[Cause::BusyLine])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_level_flight_far_below_rwnd_is_the_senders_cap() {
        let capped = Download::healthy().flights([45; 30]);
        assert_eq!(capped.signs(&PROFILE), [(Cause::SendWindow, Party::Server, Confidence::High)]);
    }

    #[test]
    fn congestion_avoidance_and_a_full_rwnd_are_no_cap() {
        assert_eq!(Download::healthy().flights(41..71).signs(&PROFILE), []);
        assert_eq!(Download::healthy().with(|it| it.rwnd = 66_000).flights([45; 30]).signs(&PROFILE), []);
    }
}
