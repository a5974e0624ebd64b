//! Nothing got through for a while: a Wi-Fi roam, a mobile handover. The sender was in full flow, and comes back
//! from a time-out with a single segment; or its packets arrive at last, with timestamps that show them to have been
//! kept. A transfer that is cut off for good ends in the same silence.
//!
//! Easily mistaken for a sender that pauses, which comes back with a whole flight, and for heavy loss, which also
//! times out, but loses packets before and after.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::Measured;
use crate::measure::silences::{Quiet, Silence};
use crate::measure::timeouts::{is_blackout, losses_apart};
use burstscope_model::*;

pub const PROFILE: Profile =
    Profile { propose, ..Profile::of(Cause::Outage, Ownership::Path(Owner::ItStaff)) };

/// A roam may drop out twice. More often, it looks like heavy loss.
const OUTAGES_TO_BE_SURE: usize = 2;

fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    let outages: Vec<&Silence> =
        measured.silences.iter().filter(|silence| is_blackout(measured, silence)).collect();
    let Some(longest) = outages.iter().max_by(|a, b| a.length.0.total_cmp(&b.length.0)) else {
        return Vec::new();
    };
    let length: Millis = outages.iter().map(|silence| silence.length).sum();
    let figures = Figures::of(Figure::Duration, length);
    let sign = match longest.kind {
        Quiet::Severed => Sign::cut_off(length),
        kind => Sign::new(Cause::Outage, Party::Path, figures.and(Figure::Count, outages.len() as f64))
            .sure_if(longest.is_shown, &[Cause::SenderPacing])
            .sure_if(losses_apart(measured) <= 1 && outages.len() <= OUTAGES_TO_BE_SURE, &[Cause::PacketLoss])
            .sure_if(kind != Quiet::Held, &[Cause::BusyLine, Cause::Middlebox]),
    };
    let rounds: Vec<usize> = outages.iter().map(|silence| silence.round).collect();
    vec![sign.proposing(vec![measured.pauses_after(&rounds)], rounds)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_long_silence_is_an_outage_if_a_retransmission_ends_it() {
        let silent = || Download::healthy().wait(2_000.0);
        let after_rto = silent().lose(1.0).flights([1, 2, 4, 8, 16]);
        assert_eq!(after_rto.signs(&PROFILE), [(Cause::Outage, Party::Path, Confidence::High)]);
        assert_eq!(silent().flights([10, 20]).signs(&PROFILE), []);
    }

    #[test]
    fn a_single_rto_is_only_a_lost_tail() {
        assert_eq!(Download::healthy().wait(250.0).lose(1.0).flights([1, 2, 4, 8, 16]).signs(&PROFILE), []);
    }
}
