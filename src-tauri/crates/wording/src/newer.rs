//! Says what a newer Burstscope wrote and this one cannot read, and hides the stand-ins that took its place.

use super::{Explanation, SideText, Tone, Words};
use burstscope_model::{Newer, Report, SetAside, Side, Unknown};
use burstscope_saved::shape::looks_like_a_code;

/// Enough to search the newer version's docs for, and still one line.
const MOST_NAMED: usize = 6;

pub fn amend_side(side: &Side, text: &mut SideText, words: &Words) {
    if side.error.is_none() && has_newer_verdict(side) {
        (text.title, text.summary) = (words.plain("newer-verdict"), words.plain("newer-verdict.summary"));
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

pub fn amend(report: &Report, explanation: &mut Explanation, words: &Words) {
    explanation
        .actions
        .retain(|action| !report.sides.get(action.side as usize).is_some_and(has_newer_verdict));
    // The parts that are left would no longer add up to the difference.
    if report
        .newer
        .0
        .iter()
        .any(|SetAside(at, why, _)| at.starts_with("/comparison/") && *why != Unknown::Field)
    {
        explanation.parts.clear();
    }
    let sides = report.sides.iter().flat_map(Side::with_nested).map(|side| &side.newer);
    explanation.summary.extend(notice(sides.chain([&report.newer]), words));
}

/// Also where the cause is known but its finding is not, as when that names a new kind of owner.
fn has_newer_verdict(side: &Side) -> bool {
    let cause = side.verdict.cause;
    let is_its_finding = |SetAside(at, why, value): &SetAside| {
        matches!(why, Unknown::Item(_)) && at.starts_with("/findings/") && value["cause"] == cause.code()
    };
    side.newer.stands_in("/verdict") || side.newer.0.iter().any(is_its_finding)
}

fn notice<'a>(all: impl Iterator<Item = &'a Newer>, words: &Words) -> Option<String> {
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
