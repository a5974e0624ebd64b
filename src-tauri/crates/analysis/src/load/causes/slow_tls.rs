//! The TLS handshake with one of the page's hosts takes longer than its round trips.
//!
//! Evidence: the browser's own time for it, against the host's round trip.
//! Mistaken for: a lost packet, and a path that drops the certificate's full-size packets.

use super::*;
use crate::tcp::RTT_WITH_JITTER;

pub const RULE: Rule = Rule { cause: Cause::SlowTls, claim, assess };

/// TLS 1.2 takes two round trips, and a long certificate chain a third.
const ROUND_TRIPS: f64 = 3.0;
/// More than checking a certificate takes a slow computer.
const SLOW: f64 = 300.0;
/// A lost packet is repeated within this, even before a round trip has been measured (RFC 6298).
const ONE_LOSS: f64 = 1200.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, _) in case.sent() {
        // Behind a proxy the TCP handshake is with the proxy, and only an answer shows how far the host is.
        let reach =
            case.rtt(request).max(case.page.hosts.at(request).least_wait.unwrap_or_default().min(SLOW));
        if claims.left(request, Phase::Tls)
            >= (ROUND_TRIPS * case.rtt(request)).max(RTT_WITH_JITTER * reach) + SLOW
        {
            claims.take(Cause::SlowTls, request, Phase::Tls, case.rtt(request));
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    Assessment::of_site(case.phase_figures(suspect, Phase::Tls))
        .unless(suspect.requests == 1 && suspect.waited < ONE_LOSS, &[Cause::PacketLoss])
        .unless(suspect.hosts > 1, &[Cause::Middlebox, Cause::MtuBlackHole])
        .placed_by_other_hosts(case, suspect, Phase::Tls)
}
