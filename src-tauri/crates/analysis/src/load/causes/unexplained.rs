//! Time that the browser recorded without saying what for: a stall, a service worker, or a request without phases.

use super::*;

pub const RULE: Rule = Rule { cause: Cause::Unexplained, claim, assess };

/// Less is within what a busy browser adds by itself.
const LONG: f64 = 500.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    if let Some(end) = case.graph.last.filter(|&last| case.is_end_of_watch(last)) {
        claims.take(Cause::Unexplained, end, Phase::Lead, 0.0);
    }
    for (request, fetch) in case.page.requests().zip(&case.page.fetches) {
        for phase in Phase::ALL {
            let is_open = match phase {
                Phase::Lead => case.page.navigation.first() == Some(&request),
                Phase::Queue => case.graph.held_until[request].is_none(),
                Phase::Send | Phase::Rest => true,
                _ => !fetch.is_from_network(),
            };
            if is_open
                && claims.left(request, phase) >= LONG + case.rtt(request)
                && claims.of(request, phase) == 0.0
            {
                claims.take(Cause::Unexplained, request, phase, case.rtt(request));
            }
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let fetch = case.fetch(suspect);
    let is_claimed = |phase| case.claims.of(suspect.request, phase) > 0.0;
    let candidates: &[Cause] = match fetch.request.served {
        _ if case.is_end_of_watch(suspect.request) => &[],
        Served::Cache => &[Cause::ThisComputer],
        Served::ServiceWorker => &[Cause::ServerWait, Cause::ScriptTime],
        // A connection that the browser opened ahead of the request shows as a stall.
        _ if is_claimed(Phase::Queue) || is_claimed(Phase::Lead) => {
            &[Cause::SlowProxy, Cause::SlowDns, Cause::ConnectRetry, Cause::SlowTls, Cause::ThisComputer]
        }
        _ if is_claimed(Phase::Send) => &[Cause::LinkCapacity, Cause::PacketLoss],
        _ => &[Cause::ServerWait, Cause::SlowTransfer],
    };
    Assessment::of_site(Figures::of(Figure::Duration, suspect.waited))
        .unless(true, candidates)
        .at_most(true, Confidence::Low)
        .owned_by(Party::Unknown, Owner::Nobody, Confidence::Low)
}
