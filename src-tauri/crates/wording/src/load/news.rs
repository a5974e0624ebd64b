//! What is worth a sentence beside a page's verdict: the tests of it, and what was left out of the total.

use super::file;
use crate::{Words, explain_side, units};
use burstscope_model::*;

/// A request that takes this long would be noticed, were it waited for.
const SLOW: Millis = Millis(1000.0);

pub fn news(side: &Side, words: &Words) -> Vec<String> {
    let Some(load) = &side.load else { return Vec::new() };
    let about = |key: &str, request: &LoadRequest, count: usize| {
        let (at, took) = (units::duration(request.start_ms), units::duration(request.duration()));
        let values = [("host", &*request.host), ("file", &file(request)), ("at", &at), ("took", &took)];
        words.about(key, &Figures::of(Figure::Count, count as f64), &values)
    };
    let is_healthy = side.verdict.cause == Cause::RoundTrips;
    let pending = load.of_page().iter().rfind(|request| {
        let was_given_up = load.marks.ready_ms.is_some_and(|ready| request.end_ms > ready + Millis(1.0));
        matches!(request.role, Role::Chain | Role::Needed)
            && request.outcome == RequestOutcome::Unfinished
            && !was_given_up
    });
    let later = slowest(load, Role::Later, ResourceKind::Data);
    let background = slowest(load, Role::Background, ResourceKind::Script).filter(|_| is_healthy);
    let missing = missing(side, load);
    [
        load.without_host.as_ref().map(|blocked| without_host(blocked, words)),
        alone(load, words),
        load.warm.as_ref().map(|warm| second_visit(side, warm, words)),
        pending.map(|request| about("page-still-waiting", request, 1)),
        (load.is_cut_short && pending.is_none()).then(|| words.plain("page-cut-short")),
        later.map(|request| about("page-slow-later", request, 1)),
        background.map(|request| about("page-slow-background", request, 1)),
        missing.first().map(|request| about("page-failures", request, missing.len())),
        load.unread_entries.map(|count| words.about("page-unread", &Figures::of(Figure::Count, count), &[])),
        of_several(side, load, words),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn caveats(side: &Side, words: &Words) -> Option<String> {
    let load = side.load.as_ref().filter(|load| load.of_page().len() > 1)?;
    let is_told = |request: &LoadRequest| request.initiator.is_some() && request.priority.is_some();
    (!load.of_page().iter().any(is_told) && side.source.kind == SourceKind::File)
        .then(|| words.plain("page-inferred"))
}

fn slowest(load: &Load, role: Role, kind: ResourceKind) -> Option<&LoadRequest> {
    let slow = load
        .of_page()
        .iter()
        .filter(|request| request.role == role && request.kind == kind && request.duration() >= SLOW);
    slow.max_by(|a, b| a.duration().0.total_cmp(&b.duration().0))
}

/// The code and data that never came, but for what a finding already tells.
fn missing<'a>(side: &Side, load: &'a Load) -> Vec<&'a LoadRequest> {
    use ResourceKind::*;
    let came: std::collections::HashSet<&str> =
        load.of_page().iter().filter(|request| !request.has_failed()).map(|request| &*request.url).collect();
    let is_told = |host: &String| {
        let is_failure = |found: &&Finding| matches!(found.cause, Cause::BlockedHost | Cause::FailedRequest);
        side.findings.iter().filter(is_failure).any(|found| found.host.as_ref() == Some(host))
    };
    let is_missing = |request: &&LoadRequest| {
        matches!(request.role, Role::Chain | Role::Needed)
            && matches!(request.kind, Script | Stylesheet | Data | Frame)
            && request.outcome != RequestOutcome::Cancelled
            && !came.contains(&*request.url)
            && !is_told(&request.host)
    };
    load.of_page().iter().filter(is_missing).collect()
}

fn of_several(side: &Side, load: &Load, words: &Words) -> Option<String> {
    let shown = load.pages.iter().find(|page| Some(page.number) == side.source.connection)?;
    let rank =
        if load.pages.iter().all(|page| page.total_ms <= shown.total_ms) { "slowest" } else { "other" };
    let (pages, number) = (load.pages.len().to_string(), shown.number.to_string());
    Some(words.say(
        "page-of-several",
        &[("pages", &pages), ("number", &number), ("rank", rank), ("url", &load.url)],
    ))
}

fn without_host(blocked: &BlockedLoad, words: &Words) -> String {
    let (measured, predicted) = (units::duration(blocked.measured_ms), units::duration(blocked.predicted_ms));
    let values = [("host", &*blocked.host), ("measured", &measured), ("predicted", &predicted)];
    words.say(&format!("page-blocked-{}", blocked.showing.code()), &values)
}

fn alone(load: &Load, words: &Words) -> Option<String> {
    let TestedAlone { request, side, .. } = load.alone.as_ref().filter(|alone| !alone.is_from_log)?;
    let request = load.request(*request)?;
    let status = side.response().map(|response| response.status);
    let key = match status {
        _ if side.error.is_some() => "page-alone-failed",
        Some(status) if request.status.is_some_and(|in_page| in_page != status) && status >= 300 => {
            "page-alone-differs"
        }
        _ => "page-alone",
    };
    let (text, code) = (explain_side(side, 0, words.locale()), status.unwrap_or_default().to_string());
    let values = [
        ("host", &*request.host),
        ("file", &file(request)),
        ("total", &text.total),
        ("title", &text.title),
        ("code", &code),
    ];
    let together = side.caveats.iter().find(|caveat| caveat.kind == CaveatKind::SeveralRequests);
    Some(words.about(key, &together.map(|caveat| caveat.figures.clone()).unwrap_or_default(), &values))
}

fn second_visit(side: &Side, warm: &WarmLoad, words: &Words) -> String {
    let trouble = match (side.verdict.cause.is_fault(), warm.cause) {
        _ if warm.trouble.is_some() => "other",
        (true, cause) if cause == side.verdict.cause && warm.host == side.verdict.host => "same",
        (true, Cause::RoundTrips) => "gone",
        _ => "other",
    };
    let (cached, requests) = (warm.from_cache.to_string(), warm.requests.to_string());
    let total = units::duration(warm.total_ms);
    words.say(
        "page-warm",
        &[("cached", &cached), ("requests", &requests), ("total", &total), ("trouble", trouble)],
    )
}
