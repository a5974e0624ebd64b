//! Finding the proxy took long, or the proxy was slow to open its tunnel.
//!
//! Opening a tunnel takes the proxy a look-up and a connection of its own. A slow one looks the same from
//! here as a site that is slow to accept, so only slow discovery is certain.

use super::{Observed, Ownership, Profile, Sign};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    settled_by: &[(ExperimentKind::Route, Showing::OneIsWorse)],
    cured_by_a_cache: true,
    ..Profile::of(Cause::SlowProxy, Ownership::Setting)
};

/// A greeting and a login, then the proxy's own look-up and connection.
const SETUP_ROUND_TRIPS: f64 = 3.0;

fn find(observed: &Observed) -> Option<Finding> {
    let discovery = observed.phases.proxy_discovery_ms.and_then(|took| observed.excess(took, Millis::ZERO));
    let setup = observed.phases.proxy_setup_ms.zip(observed.answer_rtt());
    let setup = setup.and_then(|(took, rtt)| observed.excess(took, rtt * SETUP_ROUND_TRIPS));
    let (discovery, setup) = (discovery.unwrap_or_default(), setup.unwrap_or_default());
    let hop = observed.hops.last()?;
    let (start, length) = match hop.connected().filter(|_| setup > discovery) {
        Some(attempt) => (attempt.start_ms + attempt.duration_ms, hop.proxy_setup_ms.unwrap_or_default()),
        None => (Millis::ZERO, discovery),
    };
    let sign = Sign::new(Cause::SlowProxy, Party::Path, Figures::of(Figure::Duration, discovery + setup));
    let sign = sign.sure_if(discovery > setup, &[Cause::SlowDns, Cause::ConnectRetry]);
    Some(sign.costing(discovery + setup, start, start + length))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn slow_discovery_is_sure_and_a_slow_tunnel_is_not() {
        let discovery = Download::healthy().with(|it| it.hops[0].proxy_discovery_ms = Some(Millis(900.0)));
        assert_eq!(discovery.signs(&PROFILE), [(Cause::SlowProxy, Party::Path, Confidence::High)]);
        let tunnel =
            |ms| Download::healthy().with(|it| it.hops[0].proxy_setup_ms = Some(Millis(ms))).signs(&PROFILE);
        assert_eq!(tunnel(900.0), [(Cause::SlowProxy, Party::Path, Confidence::Medium)]);
        assert_eq!(tunnel(120.0), []);
    }
}
