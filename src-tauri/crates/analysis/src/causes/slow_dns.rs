//! The look-up took longer than a round trip to the site itself, which a nearby resolver need not.
//!
//! Easily mistaken for nothing else, but a cold cache makes it slow once only.

use super::{Case, Profile, Role, Sign};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |case| find(case).into_iter().collect(),
    cured_by_a_cache: true,
    ..Profile::of(Cause::SlowDns, Role::Setting)
};

fn find(case: &Case) -> Option<Finding> {
    let took = case.phases.dns_ms?;
    let rtt = case.answer_rtt().unwrap_or_default();
    let lookups = || case.hops.iter().filter_map(|hop| Some((hop.dns_ms?, hop)));
    let expected: Millis = lookups().map(|(lookup, _)| lookup.min(rtt)).sum();
    let cost = case.excess(took, expected)?;
    let (slowest, hop) = lookups().max_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
    let start = hop.start_ms + hop.proxy_discovery_ms.unwrap_or_default();
    let figures = Figures::of(Figure::Duration, took).and(Figure::Expected, expected);
    // Only a connection that follows shows that the network itself was there.
    let sign = Sign::new(Cause::SlowDns, Party::Path, figures)
        .sure_if(case.connection.is_some(), &[Cause::Outage])
        .sure_if(!case.may_be_crowded(), &[Cause::BusyLine]);
    Some(sign.costing(cost, start, start + slowest))
}
