//! Looking up one of the page's hosts is slow.
//!
//! Evidence: the browser's own time for the look-up, or a look-up that failed after seconds.
//! Mistaken for: a filter that drops the question, where no answer came at all.

use super::*;

pub const RULE: Rule = Rule { cause: Cause::SlowDns, claim, assess };

/// A resolver that has to ask the root, the registry and the domain's own server is done by then.
const SLOW: f64 = 400.0;
/// A resolver that has the answer is no further away than the site, or than this.
const NORMAL: f64 = 30.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let normal = case.page.hosts.usual_rtt.max(NORMAL);
    for (request, fetch) in case.sent() {
        if claims.left(request, phase(fetch)) >= normal + SLOW {
            claims.take(Cause::SlowDns, request, phase(fetch), normal);
        }
    }
}

fn phase(fetch: &Fetch) -> Phase {
    let has_failed = fetch.request.outcome == RequestOutcome::NoSuchName;
    if has_failed && fetch.timing[Phase::Rest] > fetch.timing[Phase::Dns] { Phase::Rest } else { Phase::Dns }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let fetch = case.fetch(suspect);
    Assessment::of_site(case.phase_figures(suspect, phase(fetch)))
        .unless(fetch.request.outcome == RequestOutcome::NoSuchName, &[Cause::BlockedHost])
        .placed_by_other_hosts(case, suspect, Phase::Dns)
}
