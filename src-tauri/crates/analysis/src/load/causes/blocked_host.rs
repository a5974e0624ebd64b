//! The page waits for a host that never answers.
//!
//! Evidence: a request that ends without a response, after seconds, at a host that answers none.
//! Mistaken for: a server that accepted the connection and thinks, or a look-up that hangs.

use super::*;
use crate::load::hosts::is_gateway_error;

pub const RULE: Rule = Rule { cause: Cause::BlockedHost, claim, assess };

/// TCP repeats its SYN after a second (RFC 6298), so a shorter silence shows nothing.
const SILENCE: f64 = 1000.0;
/// A proxy's own error page comes only after its own attempt has timed out.
const GATEWAY_SILENCE: f64 = 5000.0;
/// A working host would still need a look-up, two handshakes and the request.
const ROUND_TRIPS: f64 = 4.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, fetch) in case.sent() {
        if case.page.hosts.at(request).has_answered || server_wait::is_hanging(case, request) {
            continue;
        }
        // A host whose certificate was refused has answered.
        let is_unreached = !matches!(
            fetch.request.outcome,
            RequestOutcome::NoSuchName | RequestOutcome::Blocked | RequestOutcome::TlsFailed
        );
        let normal = case.page.hosts.usual_rtt * ROUND_TRIPS;
        if fetch.is_silent()
            && is_unreached
            && fetch.timing[Phase::Rest].min(fetch.request.duration().0) >= SILENCE
        {
            claims.take(Cause::BlockedHost, request, Phase::Rest, normal);
        } else if is_gateway_error(fetch.request)
            && !case.page.is_own(request)
            && fetch.timing[Phase::Wait] >= GATEWAY_SILENCE
        {
            claims.take(Cause::BlockedHost, request, Phase::Wait, normal);
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let (fetch, request) = (case.fetch(suspect), case.fetch(suspect).request);
    let was_connected = request.phases.wait_ms.is_some() || request.status.is_some();
    let timed_out = matches!(request.outcome, RequestOutcome::TimedOut | RequestOutcome::Unreachable);
    let others_answer = case.page.hosts.others(suspect.request).any(|host| host.has_answered);
    // A filter that drops packets and a host that is down look the same from here.
    let owner_confidence = if others_answer { Confidence::Medium } else { Confidence::Low };
    Assessment::of_site(Figures::of(Figure::Duration, suspect.waited.max(fetch.duration())))
        .unless(was_connected || !timed_out, &[Cause::ServerWait])
        .unless(!was_connected && !timed_out, &[Cause::SlowDns])
        .owned_by(Party::Path, Owner::ItStaff, owner_confidence)
}
