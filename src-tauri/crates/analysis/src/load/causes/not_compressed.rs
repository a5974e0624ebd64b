//! Text that was sent uncompressed costs the time.
//!
//! Evidence: most of the bytes that the page needs are text without a Content-Encoding, and they are slow to come.
//! Mistaken for: a recording that leaves the headers out, and a cap that would let more through if it were lifted.

use super::*;
use crate::load::bottleneck::Delay;
use crate::load::line::FIRST_WINDOW;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::NotCompressed, claim, assess };

/// What gzip takes off minified scripts and styles. Markup and JSON lose more.
const SAVED: f64 = 2.0 / 3.0;
/// Servers leave less than this uncompressed by default.
const TOO_SMALL: f64 = 1500.0;

fn is_text(fetch: &Fetch) -> bool {
    let is_textual = |name: &str| {
        name.starts_with("text/") || ["script", "json", "xml", "wasm"].iter().any(|end| name.ends_with(end))
    };
    fetch.is_code() && fetch.request.media_type.as_deref().is_some_and(is_textual)
}

fn is_compressed(fetch: &Fetch) -> bool {
    let unpacked = fetch.request.content_bytes.map_or(0.0, f64::from);
    fetch.header("content-encoding").is_some_and(|encoding| encoding != "identity")
        || unpacked * (1.0 - SAVED / 2.0) > fetch.wire_bytes()
}

/// A file that fits in the first window would come no sooner.
fn uncompressed<'a>(case: &'a MeasuredLoad) -> impl Iterator<Item = (usize, &'a Fetch<'a>)> {
    case.sent().filter(|(request, fetch)| {
        case.needs.of[*request].is_needed()
            && is_text(fetch)
            && !is_compressed(fetch)
            && fetch.wire_bytes() > FIRST_WINDOW
    })
}

fn size(case: &MeasuredLoad) -> f64 {
    uncompressed(case).map(|(_, fetch)| fetch.wire_bytes()).sum()
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let share = size(case) / case.bottleneck.needed_bytes.max(1.0);
    let is_held_up = |largest: usize| uncompressed(case).any(|(request, _)| request == largest);
    if share <= MOST || !(case.bottleneck.is_full() || case.bottleneck.largest(case).is_some_and(is_held_up))
    {
        return;
    }
    for Delay { request, phase, normal } in case.bottleneck.delays(case) {
        let left = claims.left(request, phase);
        claims.take(Cause::NotCompressed, request, phase, normal.max(left * (1.0 - SAVED * share)));
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let largest = case.largest(uncompressed(case).map(|(request, _)| request)).unwrap_or(suspect.request);
    let texts = || case.sent().filter(|(_, fetch)| is_text(fetch) && fetch.wire_bytes() > TOO_SMALL);
    let is_any_compressed = texts().any(|(_, fetch)| is_compressed(fetch));
    let site = case.page.hosts.at(largest).site;
    let has_other_sites = texts().any(|(request, _)| case.page.hosts.at(request).site != site);
    let has_headers = !case.page.fetches[largest].request.headers.is_empty();
    let found =
        Assessment::of_site(Figures::of(Figure::Size, size(case)).and(Figure::Duration, suspect.waited))
            .naming(Some(largest))
            .unless(!case.bottleneck.is_full(), &[Cause::SlowTransfer])
            .at_most(!has_headers && !is_any_compressed, Confidence::Low);
    // A scanner that unpacks responses does so for every site.
    match is_any_compressed {
        true => found,
        false if has_other_sites => found.owned_by(Party::Path, Owner::ItStaff, Confidence::Low),
        false => found.owned_by(Party::Server, Owner::Site, Confidence::Medium),
    }
}
