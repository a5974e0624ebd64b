//! Requests queue for HTTP/1.1's six connections.
//!
//! Evidence: six are in use, and each waiting request is sent as one of them ends.
//! Mistaken for: a full line, where more connections would bring nothing sooner.

use super::*;
use crate::load::graph::{CONNECTIONS, Hold};
use crate::load::line::slow_start;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::ConnectionLimit, claim, assess };

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let mut bytes_ahead = vec![0.0; case.page.hosts.all.len()];
    for (request, fetch) in case.sent() {
        let Some((Hold::Limit, freed)) = case.graph.held_until[request] else { continue };
        let ahead = &case.page.fetches[freed.request];
        if claims.of(freed.request, Phase::Receive) < ahead.timing.between(Phase::Queue, Phase::Rest) * MOST {
            // Sent all at once on one connection, the responses would still have to pass through slow start.
            let bytes = &mut bytes_ahead[case.page.hosts.of_request[request]];
            *bytes += fetch.wire_bytes();
            claims.take(Cause::ConnectionLimit, request, Phase::Queue, slow_start(*bytes, case.rtt(request)));
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let is_stated = case.fetch(suspect).request.version == Some(HttpVersion::Http1);
    let figures = Figures::of(Figure::Duration, suspect.waited).and(Figure::Count, suspect.requests as f64);
    // A proxy that inspects TLS may be the one that speaks only HTTP/1.1, but then to every host.
    let others_multiplex = case.sent().any(|(_, fetch)| fetch.is_multiplexed());
    let owner_confidence = if others_multiplex { Confidence::High } else { Confidence::Medium };
    Assessment::of_site(figures)
        .at_most(!is_stated || suspect.requests < CONNECTIONS as usize, Confidence::Medium)
        .owned_by(Party::Server, Owner::Site, owner_confidence)
}
