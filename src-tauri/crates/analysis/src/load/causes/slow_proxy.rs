//! The browser is slow to choose its proxy.
//!
//! Evidence: the browser's own time for it, which is that of finding and running a PAC script.

use super::*;

pub const RULE: Rule = Rule { cause: Cause::SlowProxy, claim, assess };

/// A script that is at hand runs in a few milliseconds.
const SLOW: f64 = 200.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, _) in case.sent().filter(|(_, fetch)| fetch.timing[Phase::Proxy] >= SLOW) {
        claims.take(Cause::SlowProxy, request, Phase::Proxy, 0.0);
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    Assessment::of_site(case.phase_figures(suspect, Phase::Proxy)).owned_by(
        Party::Client,
        Owner::ItStaff,
        Confidence::High,
    )
}
