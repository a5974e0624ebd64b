//! The page waits for a timer of its own.
//!
//! Evidence: a timer ran just before the page went on; or it went on after a pause with the network and the processor idle.
//! Mistaken for: a request's time-out, an animation, and work that the browser does not show.

use super::*;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::PageTimer, claim, assess };

/// Without the timer in sight, a shorter pause may be the browser's own: decoding, compiling, its disk.
const PAUSE: f64 = 500.0;
/// Where the processor was not watched either, a shorter one may be any framework starting up.
const UNWATCHED_PAUSE: f64 = 1000.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let page = &case.page;
    let network = case.awaiting_code();
    let is_network_idle =
        |fetch: &Fetch| network.share(fetch.start - fetch.timing[Phase::Lead], fetch.start) < MOST;
    for (node, fetch) in page.fetches.iter().enumerate().filter(|(node, _)| case.needs.of[*node].is_needed())
    {
        if page.timers.contains(&node) {
            claims.take(
                Cause::PageTimer,
                node,
                Phase::Wait,
                fetch.duration() - page.idle(fetch.start, fetch.end),
            );
        }
        let idle = page
            .idle(fetch.start - fetch.timing[Phase::Lead], fetch.start)
            .min(claims.left(node, Phase::Lead));
        let has_scripts = page.navigation.first().is_none_or(|&first| node > first);
        let shortest = if page.load.long_tasks.is_some() { PAUSE } else { UNWATCHED_PAUSE };
        if idle >= shortest && has_scripts && !case.is_end_of_watch(node) && is_network_idle(fetch) {
            claims.take(Cause::PageTimer, node, Phase::Lead, claims.left(node, Phase::Lead) - idle);
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let fetch = case.fetch(suspect);
    let is_seen =
        case.page.timers.contains(&suspect.request) && case.claims.of(suspect.request, Phase::Wait) > 0.0;
    let went_on = if is_seen { fetch.end } else { fetch.start };
    // The timer may be the time-out for a script or for data that never came.
    let is_missed = |(_, other): (usize, &Fetch)| {
        let may_draw =
            matches!(other.kind(), ResourceKind::Script | ResourceKind::Data | ResourceKind::WebSocket);
        may_draw && other.start + PAUSE < went_on && (other.end > went_on || other.request.has_failed())
    };
    Assessment::of_site(Figures::of(Figure::Duration, suspect.waited))
        .unless(!is_seen, &[Cause::ScriptTime])
        .at_most(case.page.load.long_tasks.is_none(), Confidence::Low)
        .unless(case.sent().any(is_missed), &[Cause::BlockedHost, Cause::FailedRequest])
}
