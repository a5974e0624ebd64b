//! Time that the browser recorded without saying what for: a stall, a service worker, or a request without phases.
//! And any long step that no cause has claimed, since "no fault" must account for all of the time.

use super::*;
use crate::candidates::OF_A_PAGE;
use crate::load::line::slow_start;

pub const RULE: Rule = Rule { cause: Cause::Unexplained, claim, assess };

/// Less is within what a busy browser adds by itself.
const LONG: f64 = 500.0;
/// No sound step takes this much longer than its round trips, and a person notices one that does.
const LONGER_THAN_ANY_SOUND_STEP: f64 = 1000.0;
const ORDINARY_WORK: f64 = 50.0;
/// Connecting with TLS 1.2 is the longest exchange.
const MOST_ROUND_TRIPS: f64 = 3.0;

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
    // Many short steps can add up to as much. Of those, only a server's thinking is ordinary.
    let on_chain = case.chain.iter().filter(|link| link.phase != Phase::Wait);
    let open: f64 =
        on_chain.map(|link| excess(case, claims, link.request, link.phase).min(link.duration())).sum();
    let adds_up = open >= LONG.max(case.ready * OF_A_PAGE.together.share());
    for node in (0..case.page.fetches.len()).filter(|&node| case.needs.of[node].is_needed()) {
        for phase in Phase::ALL {
            let excess = excess(case, claims, node, phase);
            if excess >= LONGER_THAN_ANY_SOUND_STEP || adds_up && excess > 0.0 {
                claims.take(Cause::Unexplained, node, phase, claims.left(node, phase) - excess);
            }
        }
    }
}

/// What a step that nobody has claimed took beyond its round trips and ordinary work.
fn excess(case: &MeasuredLoad, claims: &Claims, node: usize, phase: Phase) -> f64 {
    let round_trips = match phase {
        _ if claims.of(node, phase) > 0.0 => return 0.0,
        // It ends when another request does.
        Phase::Queue => return 0.0,
        Phase::Lead => 0.0,
        Phase::Receive => slow_start(case.page.fetches[node].wire_bytes(), case.rtt(node)),
        _ => case.rtt(node) * MOST_ROUND_TRIPS,
    };
    (claims.left(node, phase) - round_trips - ORDINARY_WORK).max(0.0)
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let fetch = case.fetch(suspect);
    let is_claimed = |phase| case.claims.of(suspect.request, phase) > 0.0;
    let was_connected = fetch.is_multiplexed()
        && case.sent().any(|(_, earlier)| {
            earlier.request.host == fetch.request.host && !earlier.is_silent() && earlier.end <= fetch.start
        });
    let candidates: &[Cause] = match fetch.request.served {
        _ if case.is_end_of_watch(suspect.request) => &[],
        Served::Cache => &[Cause::ThisComputer],
        Served::ServiceWorker => &[Cause::ServerWait, Cause::ScriptTime],
        // Over an open connection a request waits only for a free stream, of which the server sets the number.
        _ if is_claimed(Phase::Queue) && was_connected => &[Cause::ConnectionLimit, Cause::ThisComputer],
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
