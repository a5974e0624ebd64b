//! Full-size packets vanish, so the sender times out again and again, then tries a smaller size (RFC 4821).
//! That shows as a long silence, one smaller segment alone (a time-out leaves a window of one), and a round
//! trip later more of that size.
//!
//! Easily mistaken for a slow handshake or a thinking server, but those resume with a whole flight.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::Measured;
use crate::measure::black_hole::BlackHole;
use crate::replay::Limit;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    propose,
    replaces: &[
        Cause::PacketLoss,
        Cause::Outage,
        Cause::SendWindow,
        Cause::SenderPacing,
        Cause::ServerWait,
        Cause::Policer,
    ],
    ..Profile::of(Cause::MtuBlackHole, Ownership::Path(Owner::ItStaff))
};

fn seen(observed: &Observed) -> Option<(Sign, Time, Time)> {
    let BlackHole { from, until, fallback, is_certain } = observed.black_hole()?;
    let figures = Figures::of(Figure::Duration, until - from).and_known(Figure::Segment, fallback);
    let sign = Sign::new(Cause::MtuBlackHole, Party::Path, figures)
        .sure_if(is_certain, &[Cause::PacketLoss])
        .sure_if(is_certain || fallback.is_none(), &[Cause::SlowTls]);
    Some((sign, from, until))
}

/// Its time-outs leave the sender with a tiny window and threshold for the rest of the transfer.
fn propose(observed: &Observed, measured: &Measured) -> Vec<Proposal> {
    let rounds: Vec<usize> = (0..measured.transfer.rounds.len()).collect();
    let propose = |(sign, ..): (Sign, Time, Time)| {
        sign.proposing(vec![Limit::Rate(measured.rates_in(&rounds))], rounds)
    };
    seen(observed).map(propose).into_iter().collect()
}

fn find(observed: &Observed) -> Option<Finding> {
    let ((trace, dialogue), (sign, from, until)) = observed.connection.zip(seen(observed))?;
    let (start, end) = (from - observed.origin, until - observed.origin);
    // Within the transfer, the silence is priced with the rest of it.
    let bulk = dialogue.exchanges.first().and_then(|first| match dialogue.sender {
        Party::Client => first.asked(trace),
        _ => first.answered(trace),
    });
    let restart = trace.rtt.map_or(Millis::ZERO, |rtt| rtt.typical);
    let cost =
        if bulk.is_some_and(|(began, _)| began < until) { Millis::ZERO } else { end - start + restart };
    Some(sign.costing(cost, start, end))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_silence_is_a_black_hole_if_one_smaller_segment_ends_it_alone() {
        let silent = || Download::requested().wait(3_000.0);
        let probe = silent().segment(Bytes(1_024)).wait(40.0);
        let download = (0..10).fold(probe, |download, _| download.segment(Bytes(1_024)).wait(1.0));
        assert_eq!(download.signs(&PROFILE), [(Cause::MtuBlackHole, Party::Path, Confidence::High)]);
        assert_eq!(silent().flights([10, 20]).signs(&PROFILE), []);
    }
}
