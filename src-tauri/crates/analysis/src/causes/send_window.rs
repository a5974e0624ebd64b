//! Data in flight returns to the same ceiling round after round, well below what the receiver offers, and
//! each acknowledgement releases more a round trip later. The ceiling may alternate between two sizes, and a
//! pacing sender may touch it only now and then. A loss knocks the flight down, but it comes back to the same place.
//!
//! Easily mistaken for every other steady state: a full link and a fixed pace keep a level flight too, congestion
//! avoidance creeps up only slowly, and steady losses hold a window near one size.

use super::{Ownership, Profile, Proposal, Sign};
use crate::measure::flight::{Cap, Ceiling, ROUNDS_BETWEEN_LOSSES, SAME_FLIGHT_SIZE, SLOWEST_CREEP};
use crate::measure::{Measured, cadence, cross_traffic};
use crate::tcp::CLEAR_OF_RWND;
use crate::trace::Scaling;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose: |_, measured| propose(measured).into_iter().collect(),
    settled_by: &[(ExperimentKind::Parallel, Showing::Scales)],
    limits_speed: true,
    ..Profile::of(Cause::SendWindow, Ownership::Setting)
};

/// Congestion avoidance adds at least half a segment a round (RFC 9438), which takes this long to show.
const ROUNDS_TO_BE_SURE: usize = 7;
/// Jitter and a host's own work make a round this much longer than the round trip. A timer makes it longer still.
const LONGEST_PERIOD: f64 = 1.3;
const OWN_WORK: Millis = Millis(3.0);
/// The share of the rounds within a send buffer's swing that no sawtooth reaches.
const NO_SAWTOOTH: f64 = 0.95;
/// So few losses cannot keep a window down.
const STRAY_LOSSES: usize = 2;
/// The share of the rounds at the ceiling itself that a sawtooth does not reach, since it only touches its top.
const PLATEAU: f64 = 0.7;

fn propose(measured: &Measured) -> Option<Proposal> {
    let cap = Cap::of(measured).filter(|cap| cap.credit.is_none())?;
    Some(sign(measured, cap.ceiling, cap.figures.clone()).proposing_cap(measured, &cap))
}

fn sign(measured: &Measured, ceiling: &Ceiling, figures: Figures) -> Sign {
    let transfer = measured.transfer;
    if ceiling.rwnd.is_none() && !transfer.trace.rwnd_autotunes {
        return Sign::unexplained(&[Cause::SendWindow, Cause::ReceiveWindow]);
    }
    if ceiling.rwnd.is_none() && matches!(transfer.trace.scaling, Scaling::Refused(_)) {
        return Sign::new(Cause::NoWindowScaling, Party::Unknown, figures)
            .sure_if(false, &[Cause::SendWindow]);
    }
    let may_have_lost = !transfer.losses.is_empty() || !transfer.stream.shows_losses;
    let is_a_plateau = ceiling.reached >= PLATEAU
        && ceiling.highest < SAME_FLIGHT_SIZE
        && ceiling.rounds.len() > ROUNDS_BETWEEN_LOSSES;
    Sign::new(Cause::SendWindow, transfer.sender, figures)
        .sure_if(
            measured.steady.shape.is_some_and(|flow| flow.has_real_gaps()),
            &[Cause::LinkCapacity, Cause::SenderPacing],
        )
        // A fixed pace that a busy host makes uneven has a level flight too, but never runs ahead and waits.
        .sure_if(
            measured.steady.shape.is_some_and(|flow| !flow.is_unbroken() || flow.went_faster()),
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
        .sure_if(!cadence::keeps_its_own_time(measured), &[Cause::SenderPacing])
        .sure_if(ceiling.overshoots == 0 && !cadence::may_keep_its_own_time(measured), &[Cause::SenderPacing])
        // Only timestamps show that a flow without gaps is not waiting in a queue.
        .sure_if(
            measured.delay.is_timed || measured.steady.shape.is_some_and(|flow| !flow.is_unbroken()),
            &[Cause::LinkCapacity],
        )
        .sure_if(
            measured
                .delay
                .queue(&measured.steady.rounds)
                .is_none_or(|queue| queue <= measured.steady.notable),
            &[Cause::LinkCapacity],
        )
        // A radio's batches cut a full link into bursts too, and on a short path they come once a round trip.
        .sure_if(
            measured.delay.is_exact || transfer.rtt.least >= cadence::LONGEST_BATCH,
            &[Cause::LinkCapacity],
        )
        .sure_if(cross_traffic::loaded_rtt(measured).is_none(), &[Cause::BusyLine])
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
