//! A second visit fetches again what could have been kept.
//!
//! Evidence: scripts, styles, fonts or pictures that an earlier visit had fetched go over the network again.
//! Mistaken for: a browser that keeps nothing of a site, as after a certificate warning.

use super::*;
use crate::load::delivery::is_file;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::NotCached, claim, assess };

/// A server that takes this long over a file is the thing to mend.
const THINKING: f64 = 500.0;

fn repeated<'a>(case: &'a MeasuredLoad) -> impl Iterator<Item = (usize, &'a Fetch<'a>)> {
    case.sent().filter(|(at, fetch)| {
        fetch.request.is_repeat && is_file(fetch.request) && case.needs.of[*at].is_needed()
    })
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, fetch) in repeated(case) {
        let was_queued =
            case.bottleneck.busy.share(fetch.after(Phase::Send), fetch.after(Phase::Wait)) > MOST;
        let on_the_way = case.rtt(request).max(case.awaiting_its_turn(request));
        if fetch.timing[Phase::Wait] - on_the_way < THINKING || was_queued {
            claims.take(Cause::NotCached, request, Phase::Wait, 0.0);
        }
        claims.take(Cause::NotCached, request, Phase::Receive, 0.0);
    }
}

/// Without a lifetime, a browser keeps a file only if it has a date, and for a tenth of its age (RFC 9111).
fn may_be_kept(fetch: &Fetch) -> bool {
    let rules = fetch.header("cache-control").unwrap_or_default().to_ascii_lowercase();
    let lifetime =
        rules.split(',').find_map(|rule| rule.trim().strip_prefix("max-age=")?.parse::<u64>().ok());
    lifetime > Some(0) && !rules.contains("no-store") && !rules.contains("no-cache")
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let largest = case.largest(repeated(case).map(|(request, _)| request)).unwrap_or(suspect.request);
    let figures = Figures::of(Figure::Duration, suspect.waited)
        .and(Figure::Count, repeated(case).count() as f64)
        .and(Figure::Size, repeated(case).map(|(_, fetch)| fetch.wire_bytes()).sum::<f64>());
    let found = Assessment::of_site(figures).naming(Some(largest));
    match may_be_kept(&case.page.fetches[largest]) {
        true => {
            found.at_most(true, Confidence::Medium).owned_by(Party::Unknown, Owner::Site, Confidence::Low)
        }
        false => found,
    }
}
