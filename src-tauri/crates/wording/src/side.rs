//! One side in words.

use super::*;
use burstscope_model::*;
use std::collections::BTreeSet;

/// In the order in which they happen.
pub const PHASES: [&str; 11] = [
    "proxy_discovery",
    "dns",
    "failed_attempts",
    "redirects",
    "connect",
    "proxy_setup",
    "tls",
    "wait",
    "transfer",
    "idle",
    "other",
];

pub fn letter(side: u32) -> String {
    char::from(b'A' + (side % 26) as u8).into()
}

pub fn explain_failure(failure: &Failure, language: Language) -> FailureText {
    let say = |part: &str| {
        Words::of(language)
            .say(&format!("failure-{}{part}", failure.code.code()), &[("detail", &failure.detail)])
    };
    FailureText { title: say(""), advice: say(".advice") }
}

pub fn explain_side(side: &Side, index: u32, language: Language) -> SideText {
    let words = Words::of(language);
    let explain = |found| match &side.load {
        Some(load) if !place::is_from_probes(found, side) => load::finding(found, side, load, words),
        _ => finding::explain(found, side, words),
    };
    let findings: Vec<FindingText> = side.findings.iter().map(explain).collect();
    let error = side.error.as_ref().map(|failure| explain_failure(failure, language));
    let (title, tone, summary) = match &error {
        Some(error) => (error.title.clone(), Tone::Failed, error.advice.clone()),
        None => verdict(side, &findings, words),
    };
    let limits: BTreeSet<Cause> = side.bursts.iter().filter_map(|burst| burst.limit).collect();
    let limit = |cause| {
        (
            cause,
            if cause == Cause::RoundTrips { words.plain("slow-start") } else { finding::title(cause, words) },
        )
    };
    let mut text = SideText {
        letter: letter(index),
        name: inert(&short_name(&side.source)),
        total: units::duration(side.phases.total_ms),
        title,
        tone,
        summary,
        confidence: error.is_none().then(|| confidence(&side.verdict, words)),
        error,
        findings,
        ruled_out: side
            .ruled_out
            .iter()
            .map(|out| words.about(&format!("cleared-{}", out.cause.code()), &out.figures, &[]))
            .collect(),
        remarks: side.remarks.iter().map(|remark| explain_remark(remark, side, words)).collect(),
        caveats: side
            .caveats
            .iter()
            .map(|caveat| words.about(&format!("caveat-{}", caveat.kind.code()), &caveat.figures, &[]))
            .chain(load::caveats(side, words))
            .collect(),
        phases: phases(side, words),
        key_facts: facts::key_facts(side, words),
        details: facts::details(side, words),
        limits: limits.into_iter().map(limit).collect(),
        commands: commands::for_administrator(side, words),
        resources: facts::resources(side),
        repeats: experiments::repeats(side, words),
        experiments: side
            .experiments
            .iter()
            .map(|experiment| experiments::explain(experiment, words))
            .collect(),
        host_delay: experiments::host_delay(side, words),
        waits: load::text(side, words),
        path: path::explain(side, &inert(&short_name(&side.source)), words),
    };
    place::amend(side, &mut text, words);
    newer::amend_side(side, &mut text, words);
    text
}

fn confidence(verdict: &Verdict, words: &Words) -> String {
    let cause = words.plain(&format!("confidence-{}", verdict.confidence.code()));
    match verdict.owner_confidence.is_some_and(|owners| owners < verdict.confidence) {
        true => words.say("owner-unsure", &[("cause", &cause)]),
        false => cause,
    }
}

fn short_name(source: &Source) -> String {
    let url = url::Url::parse(&source.name).ok().filter(|_| source.kind == SourceKind::Url);
    let host = url.and_then(|url| {
        let host =
            url.domain().map(|name| idna::domain_to_unicode(name).0).or(url.host_str().map(str::to_owned))?;
        Some(url.port().map_or(host.clone(), |port| format!("{host}:{port}")))
    });
    host.unwrap_or_else(|| source.name.clone())
}

fn verdict(side: &Side, findings: &[FindingText], words: &Words) -> (String, Tone, String) {
    let cause = side.verdict.cause;
    let tone = match cause {
        Cause::RoundTrips => Tone::Good,
        Cause::LinkCapacity => Tone::Limit,
        Cause::Unexplained => Tone::Unsure,
        _ => Tone::Fault,
    };
    // A quick error page or login page is not the good news that "nothing is broken" would make it.
    let wrong_page =
        [RemarkKind::CaptivePortal, RemarkKind::HttpError].into_iter().find_map(|kind| side.remark(kind));
    if let Some(remark) = wrong_page.filter(|_| tone != Tone::Fault) {
        let title = words.about(&format!("remark-{}.title", remark.kind.code()), &remark.figures, &[]);
        return (title, Tone::Unsure, explain_remark(remark, side, words));
    }
    if let Some(kind) = not_the_whole_page(side).filter(|_| tone != Tone::Fault) {
        let title = words.plain(&format!("page-only-{}", kind.code()));
        return (title, Tone::Unsure, words.plain(&format!("caveat-{}", kind.code())));
    }
    if let Some(found) = findings.iter().find(|found| found.cause == cause) {
        return (found.title.clone(), tone, found.summary.clone());
    }
    let figures = Figures::default().and_known(Figure::Rtt, side.rtt_ms);
    let key = match cause {
        Cause::RoundTrips if side.load.is_some() => "page-healthy",
        _ if side.load.is_some() => "page-too-little",
        Cause::RoundTrips if side.has_caveat(CaveatKind::TooSmall) => "healthy-small",
        Cause::RoundTrips => "healthy",
        _ => "too-little",
    };
    (words.plain(&format!("{key}.title")), tone, words.about(key, &figures, &[]))
}

/// What was measured is a sign-in form in the page's stead, or the page without its files.
pub(super) fn not_the_whole_page(side: &Side) -> Option<CaveatKind> {
    [CaveatKind::SignInPage, CaveatKind::OnlyDocument].into_iter().find(|kind| side.has_caveat(*kind))
}

fn explain_remark(remark: &Remark, side: &Side, words: &Words) -> String {
    let certificate = side.hops.last().and_then(|hop| hop.tls.as_ref()?.chain.first());
    let issuer = certificate.map_or("", |certificate| &certificate.issuer);
    let class = match remark.figures.get(Figure::Status).map(|status| status as u16) {
        Some(404 | 410) => "missing",
        Some(401 | 403) => "denied",
        Some(429 | 503) => "busy",
        Some(500..) => "broken",
        _ => "other",
    };
    words.about(
        &format!("remark-{}", remark.kind.code()),
        &remark.figures,
        &[("issuer", issuer), ("class", class)],
    )
}

fn phases(side: &Side, words: &Words) -> Vec<PhaseText> {
    let phases = &side.phases;
    let all = [
        phases.proxy_discovery_ms,
        phases.dns_ms,
        phases.failed_attempts_ms,
        phases.redirects_ms,
        phases.connect_ms,
        phases.proxy_setup_ms,
        phases.tls_ms,
        phases.wait_ms,
        phases.transfer_ms,
        phases.idle_ms,
        phases.other_ms.filter(|other| *other > Millis(1.0).max(phases.total_ms * 0.01)),
    ];
    let text = |(code, ms): (&str, Option<Millis>)| {
        let key = if code == "other" && side.load.is_some() {
            "phase-browser".into()
        } else {
            format!("phase-{code}")
        };
        let (label, meaning) = (words.plain(&key), words.plain(&format!("{key}.meaning")));
        Some(PhaseText { code: code.into(), label, meaning, ms: ms?, amount: units::duration(ms?) })
    };
    PHASES.into_iter().zip(all).filter_map(text).collect()
}
