//! The sender fills the window that the receiver advertised a round trip earlier, round after round, and
//! that window has stopped growing. Where scaling was not agreed, that is `no_window_scaling`.
//!
//! Easily mistaken for a send cap, which stops short of the window; for auto-tuning, which fills the window
//! while it is still opening; and for a full link, whose queue can hold a whole window.

use super::{Ownership, Profile, Proposal, Sign};
use crate::measure::{Measured, rwnd};
use crate::tcp::UNSCALED;
use crate::trace::{Scaling, peer};
use burstscope_model::*;

const SCALES: &[(ExperimentKind, Showing)] = &[(ExperimentKind::Parallel, Showing::Scales)];
pub const PROFILE: Profile = Profile {
    propose: |_, measured| propose(measured).into_iter().collect(),
    settled_by: SCALES,
    limits_speed: true,
    ..Profile::of(Cause::ReceiveWindow, Ownership::Setting)
};
pub const NO_SCALING: Profile = Profile {
    settled_by: SCALES,
    limits_speed: true,
    ..Profile::of(Cause::NoWindowScaling, Ownership::Setting)
};

/// Above half of the 65,535 that an unscaled header can say, its width is the limit rather than a buffer.
const HALF_UNSCALED: Bytes = Bytes(32_768);

fn propose(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let filled = rwnd::filled(measured).filter(|filled| !rwnd::holds_unread_data(transfer, filled))?;
    let window = filled.window;
    let figures = Figures::of(Figure::Window, window)
        .and(Figure::Rtt, transfer.rtt.typical)
        .and(Figure::Ceiling, window / transfer.rtt.typical)
        .and(Figure::Rounds, filled.rounds.len() as f64);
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
    let sign = sign.sure_if(filled.is_lasting, &[Cause::SendWindow]).sure_if(filled.stays(transfer), &[]);
    Some(sign.proposing(vec![measured.window_limit(&filled.rounds, window)], filled.rounds))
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
