//! Connecting to one of the page's hosts takes far longer than a round trip.
//!
//! Evidence: the handshake against the same host's other exchanges.
//! Mistaken for: a dead address or broken IPv6, since a browser does not tell which attempts it made.

use super::*;
use crate::tcp::RTT_WITH_JITTER;

pub const RULE: Rule = Rule { cause: Cause::ConnectRetry, claim, assess };

/// Chrome tries a second connection after 250 ms, and IPv4 after 300.
const SLOW: f64 = 240.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, _) in case.sent() {
        if claims.left(request, Phase::Connect) >= RTT_WITH_JITTER * case.rtt(request) + SLOW {
            claims.take(Cause::ConnectRetry, request, Phase::Connect, case.rtt(request));
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    Assessment::of_site(case.phase_figures(suspect, Phase::Connect))
        .unless(true, &[Cause::DeadAddress, Cause::Ipv6Fallback, Cause::SlowProxy])
        .placed_by_other_hosts(case, suspect, Phase::Connect)
}
