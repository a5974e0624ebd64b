//! The page waits for a request or a socket that is refused or fails.
//!
//! Evidence: an error, and then the same address again, a time-out, or no content at all; or an error that took
//! seconds to come.
//! Mistaken for: a poll that fails while nobody waits for it.

use super::*;
use crate::load::repeats::Repeat;

pub const RULE: Rule = Rule { cause: Cause::FailedRequest, claim, assess };

/// A failure that comes sooner, and is not tried again, costs the page no more than a success would.
const SLOW_FAILURE: f64 = 1000.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, fetch) in case.sent() {
        if let Repeat::Retry(failed) = case.needs.repeats[request] {
            claims.take(Cause::FailedRequest, request, Phase::Lead, 0.0);
            // The connection that the failed try set up serves the next.
            for phase in [Phase::Send, Phase::Wait, Phase::Receive, Phase::Rest] {
                claims.take(Cause::FailedRequest, failed, phase, 0.0);
            }
        }
        let is_unopened = fetch.kind() == ResourceKind::WebSocket && fetch.is_silent();
        if case.page.awaited_in_vain.contains(&request) && (fetch.request.has_failed() || is_unopened) {
            claims.take(Cause::FailedRequest, request, Phase::Rest, 0.0);
        }
        let is_broken = fetch.request.status.map_or(is_cut_off(fetch), |status| status >= 500);
        for phase in [Phase::Wait, Phase::Rest] {
            if is_broken && claims.left(request, phase) >= SLOW_FAILURE {
                claims.take(Cause::FailedRequest, request, phase, case.rtt(request));
            }
        }
    }
}

/// Not one that the browser or the page gave up on, which is the server's wait, nor a look-up that failed.
fn is_cut_off(fetch: &Fetch) -> bool {
    use RequestOutcome::*;
    matches!(
        fetch.request.outcome,
        Refused | Unreachable | Reset | TlsFailed | ProxyFailed | Failed | TimedOut
    )
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let tries = tries(case, suspect.request);
    let request = |index: &usize| case.page.fetches[*index].request;
    let failed: Vec<usize> = tries.iter().copied().filter(|index| request(index).has_failed()).collect();
    let status = failed.iter().find_map(|index| request(index).status).filter(|status| *status >= 400);
    let figures =
        Figures::of(Figure::Duration, suspect.waited).and(Figure::Count, failed.len().max(1) as f64);
    let (fetch, is_in_vain) = (case.fetch(suspect), case.page.awaited_in_vain.contains(&suspect.request));
    let is_refused = is_in_vain && fetch.request.has_failed();
    // With two that failed, either may be the one that the page lacks.
    let fails_too = |(_, other): (usize, &Fetch)| {
        other.is_code() && other.request.has_failed() && other.request.host != fetch.request.host
    };
    let found = Assessment::of_site(figures.and_known(Figure::Status, status))
        .naming(failed.first().copied())
        .unless(tries.len() == 1 && !is_refused, &[Cause::ServerWait])
        .at_most(
            if is_refused { case.sent().any(fails_too) } else { failed.len() == tries.len() },
            Confidence::Medium,
        );
    match status {
        // The site's own proxy and the company's both refuse sockets that they were not set up for.
        _ if fetch.kind() == ResourceKind::WebSocket => {
            found.owned_by(Party::Unknown, Owner::Site, Confidence::Low)
        }
        // A filter answers in another site's name.
        Some(403 | 451) if !case.page.is_own(suspect.request) => {
            found.owned_by(Party::Unknown, Owner::ItStaff, Confidence::Low)
        }
        // A proxy answers with these too.
        Some(502..=504) => found.owned_by(Party::Server, Owner::Site, Confidence::Medium),
        Some(_) => found,
        None if case.page.hosts.at(suspect.request).has_answered => {
            found.owned_by(Party::Unknown, Owner::Site, Confidence::Low)
        }
        None => found.owned_by(Party::Unknown, Owner::ItStaff, Confidence::Low),
    }
}

/// All the tries of which this request is one.
fn tries(case: &MeasuredLoad, request: usize) -> Vec<usize> {
    let mut first_try: Vec<usize> = Vec::new();
    for (index, repeat) in case.needs.repeats.iter().enumerate() {
        first_try.push(if let Repeat::Retry(failed) = *repeat { first_try[failed] } else { index });
    }
    let is_same = |other: &usize| first_try[*other] == first_try[request];
    case.page.requests().filter(is_same).collect()
}
