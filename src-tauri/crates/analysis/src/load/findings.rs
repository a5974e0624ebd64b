//! Costs each cause by replaying the load without it, and offers them for the verdict.

use super::causes::{MeasuredLoad, RULES, Rule, Suspect};
use super::claims::Claim;
use super::drawn::Ending;
use super::fetch::Phase;
use super::needs::Need;
use super::replay;
use crate::candidates::{Bar, OF_A_PAGE};
use crate::stats::MOST;
use crate::verdict::{NEAR_TIE, NOTICEABLE};
use burstscope_model::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A finding that costs less than this, or than this share of the load, is not worth a line.
const WORTH_TELLING: Bar = Bar(NOTICEABLE, 0.03);
/// A wait of a second breaks a person's train of thought.
const SLOW_LATER: f64 = 1000.0;
/// A host that lost a smaller share of the worst one's time does not make the trouble a shared one.
const LIKE_THE_WORST: f64 = 0.25;

pub struct Found {
    pub finding: Finding,
    pub culprit: Option<usize>,
    /// The total without this cause alone.
    pub if_fixed: f64,
}

/// The costliest first.
pub fn all(case: &MeasuredLoad) -> Vec<Found> {
    let claimed: FxHashSet<Cause> = case.claims.all().iter().map(|claim| claim.cause).collect();
    let on_chain = on_chain(case);
    let sound = replay::without(case, |_| true);
    let found = |rule: &Rule| {
        let if_fixed = replay::without(case, |cause| cause == rule.cause).min(case.ready);
        // Of two faults side by side, mending one saves nothing. Each then costs what it would once the other is gone.
        let when_last = replay::without(case, |cause| cause != rule.cause) - sound;
        let cost = (case.ready - if_fixed).max(when_last).min(case.ready);
        (cost >= WORTH_TELLING.of(Millis(case.ready)).0)
            .then(|| describe(case, rule, &on_chain, cost, if_fixed))?
    };
    let mut all: Vec<Found> =
        RULES.iter().filter(|rule| claimed.contains(&rule.cause)).filter_map(found).collect();
    all.sort_by(|a, b| b.finding.cost_ms.0.total_cmp(&a.finding.cost_ms.0));
    all
}

/// The claims that lie on the chain, each cut to the time that it has there.
pub fn on_chain(case: &MeasuredLoad) -> Vec<Claim> {
    let mut shares: FxHashMap<(usize, Phase), f64> = FxHashMap::default();
    for link in &case.chain {
        *shares.entry((link.request, link.phase)).or_default() +=
            link.duration() / case.page.fetches[link.request].timing[link.phase].max(link.duration());
    }
    let cut =
        |claim: &Claim| Some(Claim { ms: claim.ms * shares.get(&(claim.request, claim.phase))?, ..*claim });
    case.claims.all().iter().filter_map(cut).collect()
}

/// The request to name for a claim. For the browser's own time that is the script which ran, or the document.
fn to_name(case: &MeasuredLoad, claim: &Claim) -> Option<usize> {
    let is_browsers = matches!(claim.cause, Cause::ScriptTime | Cause::PageTimer);
    if let Some(request) = case.page.request_of(claim.request).filter(|_| !is_browsers) {
        return Some(request);
    }
    let is_script = |&request: &usize| case.page.fetches[request].kind() == ResourceKind::Script;
    case.page.initiator(claim.request).filter(is_script).or(case.page.navigation.last().copied())
}

fn describe(case: &MeasuredLoad, rule: &Rule, on_chain: &[Claim], cost: f64, if_fixed: f64) -> Option<Found> {
    let host_of = |claim: &Claim| to_name(case, claim).map(|request| case.page.hosts.of_request[request]);
    let is_its = |claim: &&Claim| claim.cause == rule.cause;
    let is_needed = |claim: &&Claim| case.needs.of[claim.request].is_needed();
    let everywhere: Vec<&Claim> = case.claims.all().iter().filter(is_its).filter(is_needed).collect();
    let mut decisive: Vec<&Claim> = on_chain.iter().filter(is_its).collect();
    let is_on_chain = decisive.iter().map(|claim| claim.ms).sum::<f64>() >= cost * MOST;
    if !is_on_chain {
        decisive.clone_from(&everywhere);
    }

    let mut by_host: FxHashMap<Option<usize>, f64> = FxHashMap::default();
    decisive.iter().for_each(|claim| *by_host.entry(host_of(claim)).or_default() += claim.ms);
    let (&host, &waited) = by_host.iter().max_by(|a, b| a.1.total_cmp(b.1).then(a.0.cmp(b.0)))?;
    // The browser's own time is told as a whole, whichever scripts ran.
    let waited = if rule.cause == Cause::ScriptTime { by_host.values().sum() } else { waited };
    decisive.retain(|claim| host_of(claim) == host);
    let worst = *decisive.iter().max_by(|a, b| a.ms.total_cmp(&b.ms))?;
    let requests: FxHashSet<usize> =
        everywhere.iter().filter(|claim| host_of(claim) == host).map(|claim| claim.request).collect();
    let hosts: FxHashSet<_> = everywhere
        .iter()
        .filter(|claim| claim.ms >= worst.ms * LIKE_THE_WORST)
        .map(|claim| host_of(claim))
        .collect();
    let suspect = Suspect {
        request: worst.request,
        waited: if is_on_chain { waited } else { cost },
        requests: requests.len().max(1),
        hosts: hosts.len().max(1),
    };
    let assessment = (rule.assess)(case, &suspect);

    let is_certain = is_on_chain && is_surely_awaited(case, worst.request, rule.cause);
    let confidence =
        assessment.confidence.min(if is_certain { Confidence::High } else { Confidence::Medium });
    let times = |claim: &&Claim| {
        let fetch = &case.page.fetches[claim.request];
        (fetch.after(claim.phase) - fetch.timing[claim.phase], fetch.after(claim.phase))
    };
    let (start, end) = decisive.iter().map(times).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    // With a processor to themselves, the scripts would still take their share of the time.
    let if_fixed = match case.page.load.starved_by().filter(|_| rule.cause == Cause::ScriptTime) {
        Some(factor) => if_fixed + (case.ready - if_fixed) / factor,
        None => if_fixed,
    };
    let culprit = assessment.culprit.or(to_name(case, worst));
    let finding = Finding {
        cause: rule.cause,
        cost_ms: Millis(cost),
        confidence,
        party: assessment.party,
        owner: assessment.owner,
        figures: assessment.figures,
        stretch: Stretch { start_ms: Millis(start), end_ms: Millis(end) },
        candidates: assessment.candidates,
        owner_confidence: Some(assessment.owner_confidence.min(confidence)),
        host: culprit
            .map(|request| case.page.fetches[request].request.host.clone())
            .filter(|host| !host.is_empty() && rule.cause != Cause::LinkCapacity),
    };
    Some(Found { finding, culprit, if_fixed })
}

/// Whether the page could not have been ready without this request. Where a recording names no initiators, that is
/// known only of what the parser waited for.
fn is_surely_awaited(case: &MeasuredLoad, request: usize, cause: Cause) -> bool {
    let fetch = &case.page.fetches[request];
    let held_the_parser =
        case.page.content_loaded.is_some_and(|parsed| fetch.end <= parsed + super::fetch::SLACK)
            && (cause == Cause::ScriptTime || fetch.is_code() && fetch.kind() != ResourceKind::Data);
    let is_known = case.page.has_initiators()
        || case.page.load.long_tasks.is_some()
        || case.page.is_navigation(request)
        || held_the_parser;
    case.needs.of[request] == Need::Sure && is_known
}

pub fn basis(case: &MeasuredLoad, found: Vec<Found>) -> Basis {
    let lost_ms = Millis(case.ready - replay::without(case, |_| true));
    Basis {
        lost_ms,
        healthy_confidence: healthy_confidence(case, lost_ms),
        // What was left out may be the very request that the page waited for.
        confidence_limit: if case.page.load.has_unread_entries {
            Confidence::Medium
        } else {
            Confidence::High
        },
        ..Basis::of(found.into_iter().map(|found| found.finding).collect())
    }
}

/// Nothing is broken only if all of it was seen, and nothing that was left out could change that.
fn healthy_confidence(case: &MeasuredLoad, lost: Millis) -> Option<Confidence> {
    let page = &case.page;
    let with_need = |is_it: fn(Need) -> bool| {
        page.requests()
            .filter(move |&request| is_it(case.needs.of[request]))
            .map(|request| &page.fetches[request])
    };
    let is_waiting = with_need(Need::is_needed).any(|fetch| fetch.is_unfinished());
    let is_parsed = page.content_loaded.is_some();
    if is_waiting && !is_parsed
        || matches!(case.ending, Ending::Never(_))
        || with_need(Need::is_needed).next().is_none()
    {
        return None;
    }
    let is_slow_later = with_need(|need| need == Need::Later)
        .any(|fetch| fetch.kind() == ResourceKind::Data && fetch.duration() >= SLOW_LATER);
    let has_gaps =
        with_need(|need| need == Need::Sure).any(|fetch| fetch.request.has_failed() && fetch.is_code());
    let is_close_call = lost >= OF_A_PAGE.alone.of(Millis(case.ready)) * NEAR_TIE;
    // A page may get its content over a socket, which a recording of requests does not show.
    let is_unheard = |request: usize| {
        let fetch = &page.fetches[request];
        fetch.kind() == ResourceKind::WebSocket && fetch.is_silent() && page.is_own(request)
    };
    // The browser was ours, and yet the content was not seen, or not seen to be whole.
    let is_unseen =
        page.load.long_tasks.is_some() && page.load.screen.as_ref().is_none_or(|it| !it.looks_complete());
    let is_doubtful = is_waiting
        || is_unseen
        || case.ready > Side::LONG_WAIT.0
        || page.requests().any(is_unheard)
        || is_slow_later
        || has_gaps
        || is_close_call
        || page.load.is_cut_short
        || !page.has_initiators();
    Some(if is_doubtful { Confidence::Medium } else { Confidence::High })
}
