//! Puts the side of a page together.

use super::causes::MeasuredLoad;
use super::chain::Link;
use super::drawn::Ending;
use super::fetch::Phase;
use super::findings;
use super::graph::Hold;
use super::needs::Need;
use super::repeats::Repeat;
use burstscope_model::*;
use rustc_hash::FxHashMap;

/// Judges a load, whole or still under way.
pub fn judge_load(source: Source, load: Load) -> Side {
    judge_load_among(Cause::ALL, source, load)
}

/// As if no other causes were known, which shows how a fault of an unknown kind is judged.
pub fn judge_load_among(catalogue: &[Cause], source: Source, mut load: Load) -> Side {
    let mut side = Side::empty(source, Evidence::Browser);
    let case = MeasuredLoad::of(&load, catalogue);
    let found = findings::all(&case);
    let chain = steps(&case);
    side.phases = phases(&case, &chain);
    side.rtt_ms =
        case.page.navigation.last().and_then(|&document| case.page.hosts.at(document).rtt()).map(Millis);
    let mut failure = None;
    if let Some(document) = case.page.document().map(|document| document.request) {
        let refusal = document.status.filter(|status| *status >= 400);
        side.remarks
            .extend(refusal.map(|status| RemarkKind::HttpError.with(Figures::of(Figure::Status, status))));
        let header = |name: &str| Some(&document.headers.iter().find(|header| header.name == name)?.value);
        side.instead = document.status.and_then(|status| Instead::of_head(status, header));
        if document.status.is_none() && document.has_failed() {
            let why = document.error.as_deref().unwrap_or(document.outcome.code());
            failure = Some(FailureKind::PageFailed.about(format!("{}: {why}", document.host)));
        }
    }
    let is_proxied = case.chain.iter().any(|link| case.page.fetches[link.request].request.is_proxied);
    side.caveats.extend(is_proxied.then(|| CaveatKind::ViaProxy.plain()));
    let (hosts, roles) = (host_rows(&case, &chain), roles(&case));
    let culprit = |found: &findings::Found| Culprit {
        cause: found.finding.cause,
        request: found.culprit.map(|at| at as u32),
        saving_ms: Some(Millis(case.ready - found.if_fixed.max(0.0))),
    };
    let culprits = found.iter().map(culprit).collect();
    side.basis = Some(findings::basis(&case, found));
    let content_ms = (!matches!(case.ending, Ending::Never(_))).then_some(side.phases.total_ms);
    load.screen.iter_mut().for_each(|screen| screen.content_ms = content_ms);
    load.marks.ready_ms = Some(side.phases.total_ms);
    load.requests.iter_mut().zip(roles).for_each(|(request, role)| request.role = role);
    side.load = Some(Load { chain, hosts, culprits, ..load });
    crate::conclude(&mut side);
    // In a HAR, a page that never came is an answer like any other, if it is clear why.
    let is_told = side.source.kind == SourceKind::File && side.verdict.cause.is_fault();
    failure.into_iter().filter(|_| !is_told).for_each(|failure| crate::conclude_failed(&mut side, failure));
    side
}

fn roles(case: &MeasuredLoad) -> Vec<Role> {
    let role = |request: usize| match case.needs.of[request] {
        Need::Later => Role::Later,
        Need::Never | Need::Optional => Role::Background,
        Need::Likely | Need::Sure => Role::Needed,
    };
    let mut roles: Vec<Role> = case.page.requests().map(role).collect();
    for request in case.chain.iter().filter_map(|link| case.page.request_of(link.request)) {
        roles[request] = Role::Chain;
    }
    roles
}

fn steps(case: &MeasuredLoad) -> Vec<Step> {
    let mut causes: FxHashMap<(usize, Phase), (Cause, f64)> = FxHashMap::default();
    for claim in findings::on_chain(case) {
        let largest = causes.entry((claim.request, claim.phase)).or_insert((claim.cause, claim.ms));
        *largest = if claim.ms > largest.1 { (claim.cause, claim.ms) } else { *largest };
    }
    let step = |link: &Link| {
        let kind = step_kind(case, link);
        let before = case.graph.asked_after[link.request].1.map(|moment| moment.request);
        let request = if kind == StepKind::Browser { before } else { Some(link.request) };
        let claimed = causes.get(&(link.request, link.phase)).filter(|(_, ms)| ms * 2.0 >= link.duration());
        Step {
            kind,
            request: request.and_then(|node| case.page.request_of(node)).map(|request| request as u32),
            start_ms: Millis(link.start),
            end_ms: Millis(link.end),
            cause: claimed.map(|(cause, _)| *cause),
        }
    };
    case.chain.iter().map(step).collect()
}

fn step_kind(case: &MeasuredLoad, link: &Link) -> StepKind {
    let hold = case.graph.held_until[link.request].map(|(hold, _)| hold);
    match link.phase {
        Phase::Lead if matches!(case.needs.repeats[link.request], Repeat::Retry(_)) => StepKind::RetryPause,
        Phase::Lead => StepKind::Browser,
        _ if case.page.timers.contains(&link.request) => StepKind::Browser,
        Phase::Rest if case.page.awaited_in_vain.contains(&link.request) => StepKind::Failing,
        Phase::Queue if hold == Some(Hold::Limit) => StepKind::ConnectionQueue,
        Phase::Queue => StepKind::Queue,
        Phase::Proxy => StepKind::Proxy,
        Phase::Dns => StepKind::Dns,
        Phase::Connect => StepKind::Connect,
        Phase::Tls => StepKind::Tls,
        Phase::Send if super::causes::slow_upload::is_upload(&case.page.fetches[link.request]) => {
            StepKind::Send
        }
        Phase::Send | Phase::Wait => StepKind::Wait,
        Phase::Rest if case.page.fetches[link.request].is_silent() => StepKind::Failing,
        Phase::Receive | Phase::Rest => StepKind::Receive,
    }
}

/// The chain's time by phase. Queues and the browser's own time are `other_ms`.
fn phases(case: &MeasuredLoad, chain: &[Step]) -> Phases {
    let mut phases = Phases { total_ms: Millis(case.ready), ..Phases::default() };
    for step in chain {
        let phase = match step.kind {
            _ if step.cause == Some(Cause::Redirects) => &mut phases.redirects_ms,
            StepKind::Proxy => &mut phases.proxy_discovery_ms,
            StepKind::Dns => &mut phases.dns_ms,
            StepKind::Connect => &mut phases.connect_ms,
            StepKind::Tls => &mut phases.tls_ms,
            StepKind::Wait => &mut phases.wait_ms,
            StepKind::Send | StepKind::Receive => &mut phases.transfer_ms,
            StepKind::Failing | StepKind::RetryPause => &mut phases.failed_attempts_ms,
            StepKind::Queue | StepKind::ConnectionQueue | StepKind::Browser => &mut phases.other_ms,
        };
        *phase.get_or_insert_default() += step.duration();
    }
    phases
}

fn host_rows(case: &MeasuredLoad, chain: &[Step]) -> Vec<HostRow> {
    let hosts = &case.page.hosts;
    let row = |host: &super::hosts::Host| HostRow {
        host: host.name.into(),
        is_own: host.is_own,
        requests: 0,
        failed: 0,
        wire_bytes: Bytes::ZERO,
        waited_ms: Millis::ZERO,
        rtt_ms: host.rtt().map(Millis),
    };
    let mut rows: Vec<HostRow> = hosts.all.iter().map(row).collect();
    for (request, &host) in case.page.load.requests.iter().zip(&hosts.of_request) {
        rows[host].requests += 1;
        rows[host].failed += u32::from(request.has_failed());
        rows[host].wire_bytes += request.wire_bytes.unwrap_or_default();
    }
    for step in chain.iter().filter(|step| step.kind != StepKind::Browser) {
        if let Some(request) = step.request {
            rows[hosts.of_request[request as usize]].waited_ms += step.duration();
        }
    }
    rows.retain(|row| !row.host.is_empty());
    rows.sort_by(|a, b| b.waited_ms.0.total_cmp(&a.waited_ms.0).then(b.wire_bytes.cmp(&a.wire_bytes)));
    rows
}
