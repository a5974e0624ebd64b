//! Says what a newer Burstscope wrote and this one cannot read, and hides the stand-ins that took its place.

use super::{SideText, Tone, Words};
use burstscope_model::{Figures, Report, SetAside, Side, Unknown};
use burstscope_saved::shape::looks_like_a_code;

/// Enough to search the newer version's docs for, and still one line.
const MOST_NAMED: usize = 6;

pub fn amend_side(side: &Side, text: &mut SideText, words: &Words) {
    if side.error.is_none() && has_newer_verdict(side) {
        (text.title, text.summary) =
            (words.plain("newer-verdict"), words.passage("newer-verdict.summary", &Figures::default(), &[]));
        (text.tone, text.confidence) = (Tone::Unsure, None);
    }
    if side.newer.stands_in("/evidence") {
        let label = words.plain("fact-evidence");
        let facts = text.details.iter_mut().flat_map(|group| &mut group.facts).chain(&mut text.key_facts);
        facts.filter(|fact| fact.label == label).for_each(|fact| fact.value = words.plain("newer-value"));
        // What would settle a doubt depends on the kind of evidence.
        text.findings.iter_mut().for_each(|finding| finding.doubt = None);
    }
}

/// The parts that are left would no longer add up to the difference.
pub fn breaks_comparison(report: &Report) -> bool {
    report.newer.0.iter().any(|SetAside(at, why, _)| at.starts_with("/comparison/") && *why != Unknown::Field)
}

/// Also where the cause is known but its finding is not, as when that names a new kind of owner.
pub fn has_newer_verdict(side: &Side) -> bool {
    let cause = side.verdict.cause;
    let is_its_finding = |SetAside(at, why, value): &SetAside| {
        matches!(why, Unknown::Item(_)) && at.starts_with("/findings/") && value["cause"] == cause.code()
    };
    side.newer.stands_in("/verdict") || side.newer.0.iter().any(is_its_finding)
}

pub fn notice(report: &Report, words: &Words) -> Option<String> {
    let all = report.sides.iter().flat_map(Side::with_nested).map(|side| &side.newer).chain([&report.newer]);
    let parts: Vec<&SetAside> = all.flat_map(|newer| &newer.0).collect();
    let codes = parts.iter().filter_map(|SetAside(_, why, _)| match why {
        Unknown::Item(code) | Unknown::Value(code) => Some(code.as_str()),
        Unknown::Field => None,
    });
    let fields =
        parts.iter().filter(|part| part.1 == Unknown::Field).filter_map(|part| part.0.rsplit('/').next());
    let mut names = Vec::new();
    for name in codes.chain(fields).filter(|name| looks_like_a_code(name)) {
        if names.len() == MOST_NAMED && !names.contains(&name) {
            names.push("…");
            break;
        }
        names.extend((!names.contains(&name)).then_some(name));
    }
    let names = if names.is_empty() { "…".into() } else { names.join(", ") };
    (!parts.is_empty()).then(|| words.say("newer-parts", &[("names", &names)]))
}
