//! A whole page in words: its findings by host and file, and the tables of what it waited for.

mod news;
mod tables;

pub use news::{caveats, news};
pub use tables::{details, key_facts, text};

use super::{FindingText, Words, finding, units};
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
    let alone = load.alone.as_ref().map(|alone| &*alone.side);
    let general = finding::explain(found, alone.unwrap_or(side), words);
    let request = load.culprit(found.cause).and_then(|index| load.request(index));
    let (host, file) = (found.host.as_deref().unwrap_or("?"), request.map_or("?".into(), file));
    let values = [
        ("host", host),
        ("file", &file),
        ("whose", if load.host(host).is_some_and(|row| !row.is_own) { "other" } else { "own" }),
        ("owner", found.owner.code()),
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
            FindingText { summary, next_step, doubt: doubt(found, words), ..general }
        }
        None if crate::contrasts::behind(found, side).is_some() => general,
        // The request's bursts have shown a cause that a browser cannot.
        None => {
            FindingText { summary: words.passage("page-tested-alone", &found.figures, &values), ..general }
        }
    }
}

fn doubt(found: &Finding, words: &Words) -> Option<String> {
    let causes: Vec<String> = found
        .candidates
        .iter()
        .map(|&cause| words.plain(&format!("cause-{}.phrase", cause.code())))
        .collect();
    if !causes.is_empty() {
        Some(words.say("page-doubt", &[("causes", &causes.join(&words.plain("list-separator")))]))
    } else if found.confidence < Confidence::High {
        Some(words.plain("page-doubt-awaited"))
    } else {
        (found.owner_confidence < Some(found.confidence)).then(|| words.plain("page-doubt-owner"))
    }
}
