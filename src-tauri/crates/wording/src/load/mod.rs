//! A whole page in words: its findings by host and file, and the tables of what it waited for.

mod news;
mod tables;

pub use news::{caveats, news};
pub use tables::{details, key_facts, text};

use super::{FindingText, Passage, Words, finding, units};
use burstscope_model::*;

/// Longer paths are told by their end, which names the file.
const LONGEST_FILE: usize = 48;

/// The path of a request, or all of an address that has none.
fn file(request: &LoadRequest) -> String {
    let after_scheme = request.url.split_once("://").map(|(_, rest)| rest);
    let path = after_scheme.and_then(|rest| Some(&rest[rest.find('/')?..])).unwrap_or(&request.url);
    match path.char_indices().rev().nth(LONGEST_FILE) {
        Some((cut, _)) => format!("…{}", &path[cut..]),
        None => path.into(),
    }
}

/// Whether a browser shows this cause by itself, without a test of the request alone.
pub fn is_told_by_page(cause: Cause, words: &Words) -> bool {
    words.has(&format!("page-{}", cause.code()))
}

/// Tells a finding by the host and the file that it is about.
pub fn finding(found: &Finding, side: &Side, load: &Load, words: &Words) -> FindingText {
    let is_from_log = load.alone.as_ref().is_some_and(|alone| alone.is_from_log);
    let was_tested = load.alone.as_ref().is_some_and(|it| load.culprit(found.cause) == Some(it.request));
    let general = finding::explain(found, side, words);
    let request = load.culprit(found.cause).and_then(|index| load.request(index));
    let (host, file) = (found.host.as_deref().unwrap_or("?"), request.map_or("?".into(), file));
    let values = [
        ("host", host),
        ("file", &file),
        ("whose", if load.host(host).is_some_and(|row| !row.is_own) { "other" } else { "own" }),
        ("owner", found.owner.code()),
        ("alone", if was_tested && !is_from_log { "tested" } else { "untested" }),
        ("step", proxy_step(found, request)),
        ("confidence", found.confidence.code()),
        ("cost", &units::duration(found.cost_ms)),
        ("summary", &general.summary),
        (
            "waits",
            if found.figures.get(Figure::Count).is_some_and(|count| count > 1.0) {
                "several"
            } else {
                "single"
            },
        ),
    ];
    let say = |part: &str| {
        words.find_passage(&format!("page-{}{part}", found.cause.code()), &found.figures, &values)
    };
    match say("").zip(say(".next")) {
        Some((summary, next_step)) => {
            let summary = match second_visit(side, found.cause).filter(|_| found.cause != Cause::NotCached) {
                Some(total) => words.passage(
                    "page-second-visit",
                    &Figures::default(),
                    &[("total", &units::duration(total)), ("summary", &summary)],
                ),
                None => summary,
            };
            FindingText { summary, next_step, ..general }
        }
        None if crate::contrasts::behind(found, side).is_some() => general,
        // The request's bursts have shown a cause that a browser cannot.
        None => FindingText {
            summary: words.passage(
                if is_from_log { "page-seen-in-log" } else { "page-tested-alone" },
                &found.figures,
                &values,
            ),
            ..general
        },
    }
}

/// Which of the waits for a proxy a finding is about.
fn proxy_step(found: &Finding, request: Option<&LoadRequest>) -> &'static str {
    let choosing = request.and_then(|request| request.phases.proxy_ms).unwrap_or_default();
    let waits = request.and_then(|request| request.proxy).unwrap_or_default();
    let is_most = |part: Option<Millis>| part.is_some_and(|part| part * 2.0 > choosing);
    match found.party {
        Party::Path => "tunnel",
        _ if is_most(waits.script_ms) => "script",
        _ if is_most(waits.failover_ms) => "failover",
        _ => "choice",
    }
}

/// The second visit's total, where the finding of this cause is about that.
pub fn second_visit(side: &Side, cause: Cause) -> Option<Millis> {
    let load = side.load.as_ref()?;
    load.warm_trouble(cause).and(load.warm.as_ref()).map(|warm| warm.total_ms)
}

/// What stands in for "no fault" where a visit took seconds.
pub fn long_wait(side: &Side, words: &Words) -> Option<Passage> {
    let load = side.load.as_ref().filter(|_| side.verdict.cause == Cause::RoundTrips)?;
    if side.phases.total_ms <= Side::LONG_WAIT {
        let warm = load.warm.as_ref().filter(|warm| warm.total_ms > Side::LONG_WAIT)?;
        return Some(words.passage(
            "page-long-second",
            &Figures::default(),
            &[("total", &units::duration(warm.total_ms))],
        ));
    }
    let spent = |kind: StepKind| {
        load.chain.iter().filter(|step| step.kind == kind).map(Step::duration).sum::<Millis>()
    };
    let kind = *StepKind::ALL.iter().max_by(|a, b| spent(**a).0.total_cmp(&spent(**b).0))?;
    let (total, part) = (units::duration(side.phases.total_ms), units::duration(spent(kind)));
    let phase = words.plain(&format!("step-{}", kind.code()));
    Some(words.passage(
        "page-long",
        &Figures::default(),
        &[("total", &total), ("part", &part), ("phase", &phase)],
    ))
}
