//! The look-up took longer than a round trip to the site itself, which a nearby resolver need not.
//!
//! Easily mistaken for nothing else, but a cold cache makes it slow once only.

use super::{Observed, Ownership, Profile, Sign};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    cured_by_a_cache: true,
    ..Profile::of(Cause::SlowDns, Ownership::Setting)
};

fn find(observed: &Observed) -> Option<Finding> {
    let took = observed.phases.dns_ms?;
    let rtt = observed.answer_rtt().unwrap_or_default();
    let lookups = || observed.hops.iter().filter_map(|hop| Some((hop.dns_ms?, hop)));
    let expected: Millis = lookups().map(|(lookup, _)| lookup.min(rtt)).sum();
    let cost = observed.excess(took, expected)?;
    let (slowest, hop) = lookups().max_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
    let start = hop.start_ms + hop.proxy_discovery_ms.unwrap_or_default();
    // In a capture, a look-up that no attempt follows is one that was never answered.
    let was_answered = observed.is_live || !hop.attempts.is_empty();
    let figures = Figures::of(Figure::Duration, took).and(Figure::Expected, expected);
    let figures = figures.and_known(Figure::Count, (!was_answered).then_some(0));
    // Only a connection that follows shows that the network itself was there.
    let sign = Sign::new(Cause::SlowDns, Party::Path, figures)
        .sure_if(observed.connection.is_some(), &[Cause::Outage])
        .sure_if(!observed.may_be_crowded(), &[Cause::BusyLine]);
    Some(sign.costing(cost, start, start + slowest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_look_up_costs_what_it_took_beyond_a_round_trip_to_the_site() {
        let cost = |ms| {
            Download::healthy()
                .with(|it| it.hops[0].dns_ms = Some(Millis(ms)))
                .judge(find)
                .map(|found| found.cost_ms)
        };
        assert_eq!([cost(70.0), cost(5_040.0)], [None, Some(Millis(5_000.0))]);
    }
}
