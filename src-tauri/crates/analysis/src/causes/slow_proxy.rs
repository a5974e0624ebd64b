//! Finding the proxy took long, or the proxy was slow to open its tunnel.
//!
//! Opening a tunnel takes the proxy a look-up and a connection of its own. That the time went there is certain. A
//! slow proxy looks the same from here as a site that is slow to accept, so who can mend it is not.

use super::{Case, Profile, Role, Sign};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |case| find(case).into_iter().collect(),
    settled_by: &[(ExperimentKind::Route, Showing::OneIsWorse)],
    cured_by_a_cache: true,
    ..Profile::of(Cause::SlowProxy, Role::Setting)
};

/// A greeting and a login, then the proxy's own look-up and connection.
const SETUP_ROUND_TRIPS: f64 = 3.0;

fn find(case: &Case) -> Option<Finding> {
    let discovery = case.phases.proxy_discovery_ms.and_then(|took| case.excess(took, Millis::ZERO));
    let setup = case.phases.proxy_setup_ms.zip(case.answer_rtt());
    let setup = setup.and_then(|(took, rtt)| case.excess(took, rtt * SETUP_ROUND_TRIPS));
    let (discovery, setup) = (discovery.unwrap_or_default(), setup.unwrap_or_default());
    let hop = case.hops.last()?;
    let (start, length) = match hop.connected().filter(|_| setup > discovery) {
        Some(attempt) => (attempt.start_ms + attempt.duration_ms, hop.proxy_setup_ms.unwrap_or_default()),
        None => (Millis::ZERO, discovery),
    };
    let sign = Sign::new(Cause::SlowProxy, Party::Path, Figures::of(Figure::Duration, discovery + setup));
    // A repeat on the way to the proxy would take as long.
    let was_lost = case.connection.is_some_and(|(trace, _)| {
        trace.client.losses.first().is_some_and(|loss| loss.at - case.origin < start + length)
    });
    let sign = sign.sure_if(!was_lost, &[Cause::PacketLoss]);
    Some(sign.costing(discovery + setup, start, start + length))
}
