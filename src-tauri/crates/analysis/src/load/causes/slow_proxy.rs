//! The browser is slow to choose its proxy, or the proxy to open its tunnel.
//!
//! Evidence: the browser's own time for finding and running a PAC script, and a network log's time for dead proxies
//! and for CONNECT.
//! Mistaken for: a host that the proxy itself is slow to look up or to reach.

use super::*;
use crate::load::fetch::sane;

pub const RULE: Rule = Rule { cause: Cause::SlowProxy, claim, assess };

/// A script that is at hand runs in a few milliseconds.
const SLOW: f64 = 200.0;
/// Beyond a round trip to the host, more than a proxy needs to look its name up.
const SLOW_TUNNEL: f64 = 400.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, fetch) in case.sent() {
        if fetch.timing[Phase::Proxy] >= SLOW {
            claims.take(Cause::SlowProxy, request, Phase::Proxy, 0.0);
        }
        let tunnel = fetch.request.proxy.and_then(|waits| waits.tunnel_ms).map_or(0.0, sane);
        // The TCP handshake is with the proxy, so only TLS and an answer show how far the host is.
        let reach = case
            .page
            .hosts
            .at(request)
            .least_wait
            .unwrap_or_default()
            .min(fetch.timing[Phase::Tls].max(SLOW));
        if tunnel - reach >= SLOW_TUNNEL {
            claims.take(
                Cause::SlowProxy,
                request,
                Phase::Connect,
                (fetch.timing[Phase::Connect] - tunnel).max(0.0) + reach,
            );
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let claimed = |phase| case.claims.of(suspect.request, phase);
    let figures = |phase| case.phase_figures(suspect, phase).and(Figure::Count, suspect.requests as f64);
    if claimed(Phase::Proxy) >= claimed(Phase::Connect) {
        return Assessment::of_site(figures(Phase::Proxy)).owned_by(
            Party::Client,
            Owner::ItStaff,
            Confidence::High,
        );
    }
    let is_one_host = suspect.hosts == 1;
    Assessment::of_site(figures(Phase::Connect))
        .unless(is_one_host, &[Cause::SlowDns, Cause::ConnectRetry])
        .owned_by(
            Party::Path,
            Owner::ItStaff,
            if is_one_host { Confidence::Medium } else { Confidence::High },
        )
}
