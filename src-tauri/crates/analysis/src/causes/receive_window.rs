//! The sender fills the window that the receiver advertised a round trip earlier, round after round, and
//! that window has stopped growing. Where scaling was not agreed, that is `no_window_scaling`.
//!
//! Easily mistaken for a send cap, which stops short of the window; for auto-tuning, which fills the window
//! while it is still opening; and for a full link, whose queue can hold a whole window.

use super::{Case, Profile, Proposal, Role, Sign, link_capacity, receiver_stall, send_window};
use crate::measure::Measured;
use crate::measure::regime::Regime;
use crate::stats::median;
use crate::tcp::{FULL_RWND, UNSCALED};
use crate::trace::{Scaling, peer};
use burstscope_model::*;

const SCALES: &[(ExperimentKind, Showing)] = &[(ExperimentKind::Parallel, Showing::Scales)];
pub const PROFILE: Profile = Profile {
    propose,
    settled_by: SCALES,
    limits_speed: true,
    ..Profile::of(Cause::ReceiveWindow, Role::Setting)
};
pub const NO_SCALING: Profile =
    Profile { settled_by: SCALES, limits_speed: true, ..Profile::of(Cause::NoWindowScaling, Role::Setting) };

/// One full round may be auto-tuning catching up; a limit repeats.
const FEWEST_ROUNDS: usize = 3;
/// A fixed buffer's window varies by less, with how tightly packets fill it.
const OPENED: f64 = 1.5;
/// Above half of the 65,535 that an unscaled header can say, its width is the limit rather than a buffer.
const HALF_UNSCALED: Bytes = Bytes(32_768);
/// The least ratio of the minimum RTT to the typical one that is allowed for. More jitter is a queue.
const MOST_JITTER: f64 = 0.75;
/// Below this share of its usual size a window is still opening, or a flight is held by something else.
const HALF_OPEN: f64 = 0.5;
/// A pacing sender touches the window's edge in only some rounds.
const ROUNDS_PER_FULL_ONE: usize = 3;

fn propose(_: &Case, measured: &Measured) -> Vec<Proposal> {
    measured.regimes.iter().filter_map(|regime| Some(of_regime(measured, regime)?.0)).collect()
}

/// Whether the receive window accounts for most of these rounds.
pub fn is_full(measured: &Measured, regime: &Regime) -> bool {
    of_regime(measured, regime).is_some_and(|(_, mostly_full)| mostly_full)
}

fn of_regime(measured: &Measured, regime: &Regime) -> Option<(Proposal, bool)> {
    let (transfer, open) = (measured.transfer, &regime.rounds);
    // Flight is counted against the least round trip; jitter makes it look smaller by this much.
    let full = FULL_RWND * (transfer.rtt.least / transfer.rtt.typical).max(MOST_JITTER);
    let settled = median(transfer.pick(open).filter_map(|round| round.rwnd))?;
    let is_full = |index: &usize| {
        let round = &transfer.rounds[*index];
        round.rwnd_used >= full && round.rwnd.is_some_and(|rwnd| rwnd >= settled * HALF_OPEN)
    };
    let filled: Vec<usize> = open.iter().copied().filter(is_full).collect();
    if filled.len() < FEWEST_ROUNDS || link_capacity::holds_a_queue(measured, regime) {
        return None;
    }
    let window = median(transfer.pick(&filled).filter_map(|round| round.rwnd))?;
    // Rounds that a pacing sender or a bad cut left just short belong with the full ones.
    let mostly_full = filled.len() * ROUNDS_PER_FULL_ONE >= open.len();
    let is_held =
        |index: &usize| is_full(index) || mostly_full && transfer.rounds[*index].rwnd_used >= HALF_OPEN;
    let rounds: Vec<usize> = open.iter().copied().filter(is_held).collect();

    let figures = Figures::of(Figure::Window, window)
        .and(Figure::Rtt, transfer.rtt.typical)
        .and(Figure::Ceiling, window / transfer.rtt.typical)
        .and(Figure::Rounds, rounds.len() as f64);
    let sign = match transfer.trace.scaling {
        Scaling::Refused(party) if window > HALF_UNSCALED => {
            Sign::new(Cause::NoWindowScaling, party, figures)
        }
        // Stuck within a segment of the most that the header can say, which no buffer is by chance.
        Scaling::Unknown if window <= UNSCALED && window + transfer.mss >= UNSCALED => {
            Sign::new(Cause::NoWindowScaling, Party::Unknown, figures).sure_if(false, &[Cause::ReceiveWindow])
        }
        scaling => {
            let could_be_unscaled =
                scaling == Scaling::Unknown && window > HALF_UNSCALED && window <= UNSCALED;
            Sign::new(Cause::ReceiveWindow, peer(transfer.sender), figures)
                .sure_if(!could_be_unscaled, &[Cause::NoWindowScaling])
        }
    };
    let sign = receiver_stall::keeps_its_buffer_full(measured, &rounds, sign);
    let sign = sign.sure_if(mostly_full && filled.len() > FEWEST_ROUNDS, &[Cause::SendWindow]);
    // A window that was set stays. One that opens after all was auto-tuning, which a busy reader can hold up for long.
    let last = transfer.rounds.last().and_then(|round| round.rwnd);
    let sign = sign.sure_if(last.is_none_or(|last| last < window * OPENED), &[]);
    let whole: Vec<usize> = rounds.iter().copied().filter(|&index| !transfer.rounds[index].is_last).collect();
    Some((sign.proposing(vec![send_window::limit(measured, regime, &whole, window)], rounds), mostly_full))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_flight_that_fills_rwnd_is_the_receivers_or_that_of_whoever_refused_scaling() {
        let full = Download::healthy().with(|it| it.rwnd = 65_535).flights([45; 30]);
        assert_eq!(full.signs(&PROFILE), [(Cause::ReceiveWindow, Party::Client, Confidence::High)]);
        let unscaled = full.with(|it| it.trace.scaling = Scaling::Refused(Party::Server));
        assert_eq!(unscaled.signs(&PROFILE), [(Cause::NoWindowScaling, Party::Server, Confidence::High)]);
    }

    #[test]
    fn a_level_flight_with_rwnd_open_is_not_the_receivers() {
        assert_eq!(Download::healthy().flights([45; 30]).signs(&PROFILE), []);
    }
}
