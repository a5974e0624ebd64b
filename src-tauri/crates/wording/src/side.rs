//! One side in words.

use super::*;
use burstscope_model::*;
use std::collections::BTreeSet;

/// People notice a tenth of a second, but do not call a site slow for less than this.
const FELT: Millis = Millis(500.0);

pub fn letter(side: u32) -> String {
    char::from(b'A' + (side % 26) as u8).into()
}

pub fn explain_failure(failure: &Failure, language: Language) -> FailureText {
    failure_in(failure, Words::of(language))
}

fn failure_in(failure: &Failure, words: &Words) -> FailureText {
    let (key, detail) = (format!("failure-{}", failure.code.code()), [("detail", &*failure.detail)]);
    let advice = words.passage(&format!("{key}.advice"), &Figures::default(), &detail);
    FailureText { title: words.say(&key, &detail), advice }
}

pub fn explain_side(side: &Side, index: u32, locale: impl Into<crate::Locale>) -> SideText {
    explain_in(side, index, Words::of(locale))
}

pub(crate) fn explain_in(side: &Side, index: u32, words: &Words) -> SideText {
    let explain = |found: &Finding| match &side.load {
        _ if found.cause == Cause::NotTested => not_tested::explain(found, side, words),
        Some(load) if !place::is_from_probes(found, side) => load::finding(found, side, load, words),
        _ => finding::explain(found, side, words),
    };
    let mut findings: Vec<FindingText> = side.findings.iter().map(explain).collect();
    place::amend(side, &mut findings, words);
    let error = side.error.as_ref().map(|failure| failure_in(failure, words));
    let (title, tone, summary) = match &error {
        Some(error) if side.instead.is_none() => (error.title.clone(), Tone::Failed, error.advice.clone()),
        _ => verdict(side, &findings, words),
    };
    let limits: BTreeSet<Cause> = side.bursts.iter().filter_map(|burst| burst.limit).collect();
    let limit = |cause| {
        (
            cause,
            if cause == Cause::RoundTrips { words.plain("slow-start") } else { finding::title(cause, words) },
        )
    };
    let is_news = |remark: &&Remark| {
        side.instead.is_none() || ![RemarkKind::HttpError, RemarkKind::CaptivePortal].contains(&remark.kind)
    };
    let checks =
        findings.iter().find(|found| found.cause == side.verdict.cause && found.cause != Cause::NotTested);
    let checks = checks.map_or_else(|| fixer::to_repeat(side, words), |found| found.commands.clone());
    let commands = checks.into_iter().chain(fixer::wireshark(side, words)).collect();
    let mut text = SideText {
        letter: letter(index),
        name: inert(&side.label.clone().unwrap_or_else(|| short_name(&side.source))),
        site: site_of(side).map(|host| inert(&host)),
        total: units::duration(side.phases.total_ms),
        title,
        tone,
        summary,
        confidence: (error.is_none() && !is_untested(side))
            .then(|| words.plain(&format!("confidence-{}", side.verdict.confidence.code()))),
        error,
        findings,
        ruled_out: side
            .ruled_out
            .iter()
            .filter(|out| phases::was_passed(out.cause, side))
            .map(|out| words.about(&format!("cleared-{}", out.cause.code()), &out.figures, &[]))
            .collect(),
        remarks: side
            .remarks
            .iter()
            .filter(is_news)
            .map(|remark| explain_remark(remark, side, words).into())
            .collect(),
        caveats: side
            .caveats
            .iter()
            .filter(|caveat| side.instead.is_none() || caveat.kind != CaveatKind::SignInPage)
            .map(|caveat| words.about(&format!("caveat-{}", caveat.kind.code()), &caveat.figures, &[]))
            .chain(load::caveats(side, words))
            .collect(),
        phases: phases::explain(side, words),
        key_facts: facts::key_facts(side, words),
        details: facts::details(side, words),
        limits: limits.into_iter().map(limit).collect(),
        commands,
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
    newer::amend_side(side, &mut text, words);
    text
}

pub fn is_upload(side: &Side) -> bool {
    side.upload.is_some() || side.transfer.as_ref().is_some_and(|transfer| transfer.sender == Party::Client)
}

/// What came in place of the site. Reports without `instead` tell it by a remark or a caveat.
pub fn what_came(side: &Side) -> Option<InsteadKind> {
    let status = side.remark(RemarkKind::HttpError).and_then(|remark| remark.figures.get(Figure::Status));
    let remarked = (side.remark(RemarkKind::CaptivePortal).map(|_| InsteadKind::CaptivePortal))
        .or(status.and_then(|status| InsteadKind::of_status(status as u16)))
        .or(side.has_caveat(CaveatKind::SignInPage).then_some(InsteadKind::SignInForm));
    let remarked = remarked.filter(|_| side.error.is_none() && !side.verdict.cause.is_fault());
    side.instead.as_ref().map(|instead| instead.kind).or(remarked)
}

pub fn is_untested(side: &Side) -> bool {
    what_came(side).is_some() || side.verdict.cause == Cause::NotTested
}

/// Whether a side with no fault worth naming still has findings that could be mended.
pub fn has_small_delays(side: &Side) -> bool {
    side.findings.iter().any(|found| found.cause.is_fault())
}

/// A limit on speed that doubles the time is never minor, since a larger file would suffer in proportion.
fn is_minor(side: &Side) -> bool {
    let limits_speed = |cause: Cause| side.bursts.iter().any(|burst| burst.limit == Some(cause));
    let faults = || side.findings.iter().filter(|found| found.cause.is_fault());
    faults().map(|found| found.cost_ms).sum::<Millis>() < FELT
        && !faults().any(|found| limits_speed(found.cause) && found.cost_ms * 2.0 > side.phases.total_ms)
        // What never came cost more than the time for which it was watched.
        && (side.transfer.is_some() || side.load.is_some())
}

fn short_name(source: &Source) -> String {
    host_of(&source.name).filter(|_| source.kind == SourceKind::Url).unwrap_or_else(|| source.name.clone())
}

/// A file's name says less than that of the page or the server in it.
fn site_of(side: &Side) -> Option<String> {
    match (side.source.kind, &side.load) {
        (SourceKind::Url, _) => Some(short_name(&side.source)),
        (SourceKind::File, Some(load)) => host_of(&load.url),
        (SourceKind::File, None) => side.hops.last().and_then(|hop| host_of(hop.url.as_deref()?)),
    }
}

fn host_of(address: &str) -> Option<String> {
    let url = url::Url::parse(address).ok()?;
    let host =
        url.domain().map(|name| idna::domain_to_unicode(name).0).or(url.host_str().map(str::to_owned))?;
    Some(url.port().map_or(host.clone(), |port| format!("{host}:{port}")))
}

/// The finding that the side's title tells, unless that is about something else: a failure, what came instead, or
/// a page of which too little was seen.
pub(super) fn told_finding(side: &Side) -> Option<&Finding> {
    let cause = side.verdict.cause;
    let is_overshadowed =
        !cause.is_fault() && (wrong_page(side).is_some() || not_the_whole_page(side).is_some());
    let is_tested =
        side.error.is_none() && side.instead.is_none() && side.finding(Cause::NotTested).is_none();
    side.finding(cause).filter(|_| is_tested && !is_overshadowed && !newer::has_newer_verdict(side))
}

fn wrong_page(side: &Side) -> Option<&Remark> {
    [RemarkKind::CaptivePortal, RemarkKind::HttpError].into_iter().find_map(|kind| side.remark(kind))
}

fn verdict(side: &Side, findings: &[FindingText], words: &Words) -> (String, Tone, Passage) {
    let cause = side.verdict.cause;
    let tone = match cause {
        Cause::RoundTrips => Tone::Good,
        Cause::LinkCapacity => Tone::Limit,
        Cause::Unexplained => Tone::Unsure,
        _ if is_minor(side) => Tone::Minor,
        _ => Tone::Fault,
    };
    if let Some(found) = findings.iter().find(|found| found.cause == Cause::NotTested) {
        return (found.title.clone(), Tone::Unsure, found.summary.clone());
    }
    if let Some(instead) = &side.instead {
        let what = words.say("row-came.what", &[("kind", instead.kind.code())]);
        return (words.plain("bar-untested"), Tone::Unsure, words.ended(&what).into());
    }
    // A quick error page or login page is not the good news that "nothing is broken" would make it.
    if let Some(remark) = wrong_page(side).filter(|_| !cause.is_fault()) {
        let title = words.about(&format!("remark-{}.title", remark.kind.code()), &remark.figures, &[]);
        return (title, Tone::Unsure, explain_remark(remark, side, words));
    }
    if let Some(kind) = not_the_whole_page(side).filter(|_| !cause.is_fault()) {
        let title = words.plain(&format!("page-only-{}", kind.code()));
        return (
            title,
            Tone::Unsure,
            words.passage(&format!("caveat-{}", kind.code()), &Figures::default(), &[]),
        );
    }
    if let Some(found) = findings.iter().find(|found| found.cause == cause) {
        return (found.title.clone(), tone, found.summary.clone());
    }
    if let Some(summary) = load::long_wait(side, words) {
        return (words.plain("page-long.title"), Tone::Unsure, summary);
    }
    let figures = Figures::default().and_known(Figure::Rtt, side.rtt_ms);
    let key = match cause {
        Cause::RoundTrips if side.load.is_some() => "page-healthy",
        _ if side.load.is_some() => "page-too-little",
        Cause::RoundTrips if side.has_caveat(CaveatKind::TooSmall) => "healthy-small",
        Cause::RoundTrips => "healthy",
        _ => "too-little",
    };
    let title = match tone == Tone::Good && has_small_delays(side) {
        true => words.plain("only-small-delays"),
        false => words.plain(&format!("{key}.title")),
    };
    (title, tone, words.passage(key, &figures, &[]))
}

/// What was measured is a sign-in form in the page's stead, or the page without its files.
pub(super) fn not_the_whole_page(side: &Side) -> Option<CaveatKind> {
    [CaveatKind::SignInPage, CaveatKind::OnlyDocument].into_iter().find(|kind| side.has_caveat(*kind))
}

fn explain_remark(remark: &Remark, side: &Side, words: &Words) -> Passage {
    let certificate = side.hops.last().and_then(|hop| hop.tls.as_ref()?.chain.first());
    let issuer = certificate.map_or("", |certificate| &certificate.issuer);
    let class = match remark.figures.get(Figure::Status).map(|status| status as u16) {
        Some(404 | 410) => "missing",
        Some(401 | 403) => "denied",
        Some(429 | 503) => "busy",
        Some(500..) => "broken",
        _ => "other",
    };
    words.passage(
        &format!("remark-{}", remark.kind.code()),
        &remark.figures,
        &[("issuer", issuer), ("class", class)],
    )
}
