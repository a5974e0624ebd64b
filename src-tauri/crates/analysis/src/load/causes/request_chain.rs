//! Many requests, each waiting for the one before.
//!
//! Evidence: on the chain, request after request begins as the last one ends.
//! Mistaken for: independent requests that happen to follow one another, and a script that is slow between them.

use super::*;
use crate::load::fetch::PROMPTLY;
use crate::load::repeats::Repeat;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::RequestChain, claim, assess };

/// A sound page has a few: a style sheet, what that imports, the user's profile, and then the data.
const SOUND: usize = 4;
/// So many in a row, each within a moment of the last, are no accident.
const NO_ACCIDENT: usize = 8;
/// A script that only waited for the last response asks again within this.
const AT_ONCE: f64 = PROMPTLY / 2.0;
/// With this many requests for each link, some always begin just as another ends.
const CROWD: usize = 2;

/// The requests on the chain that were asked for because the one before had come.
fn links(case: &MeasuredLoad) -> Vec<usize> {
    let is_link = |&request: &usize| {
        let fetch = &case.page.fetches[request];
        case.page.request_of(request).is_some()
            && fetch.is_code()
            && fetch.is_from_network()
            && fetch.kind() != ResourceKind::Document
            && !matches!(case.needs.repeats[request], Repeat::Retry(_))
    };
    let mut links: Vec<usize> = case.chain.iter().map(|link| link.request).filter(is_link).collect();
    links.dedup();
    links
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let links = links(case);
    let is_preflight = |link: &&usize| case.page.fetches[**link].kind() == ResourceKind::Preflight;
    if links.len() - links.iter().filter(is_preflight).count() <= SOUND + 1 {
        return;
    }
    // Mended, the page still asks in a few rounds, and connects to each host once.
    for &link in &links[SOUND - 1..links.len() - 1] {
        for phase in [Phase::Queue, Phase::Send, Phase::Wait, Phase::Receive] {
            claims.take(Cause::RequestChain, link, phase, 0.0);
        }
        if claims.left(link, Phase::Lead) <= PROMPTLY {
            claims.take(Cause::RequestChain, link, Phase::Lead, 0.0);
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let host = &case.fetch(suspect).request.host;
    let links: Vec<&Fetch> = links(case).into_iter().map(|link| &case.page.fetches[link]).collect();
    let prompt = links.iter().filter(|link| link.timing[Phase::Lead] <= AT_ONCE).count();
    let (from, to) = (links[SOUND - 1].start, links[links.len() - 1].start);
    let is_beside = |(request, fetch): &(usize, &Fetch)| {
        fetch.is_code() && case.needs.of[*request].is_needed() && (from..to).contains(&fetch.start)
    };
    let is_crowded = case.sent().filter(is_beside).count() > CROWD * links.len();
    let at_host = links.iter().filter(|link| link.request.host == *host).count();
    let count = if at_host as f64 > links.len() as f64 * MOST { at_host } else { links.len() };
    let figures = Figures::of(Figure::Count, count as f64)
        .and(Figure::Duration, links[links.len() - 1].end - links[links.len() - count].start)
        .and(Figure::Rtt, case.rtt(suspect.request));
    Assessment::of_site(figures).at_most(prompt < NO_ACCIDENT || is_crowded, Confidence::Medium)
}
