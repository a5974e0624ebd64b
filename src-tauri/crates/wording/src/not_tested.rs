//! What came in place of the site, in words.

use super::{FindingText, Words, finding};
use burstscope_model::{CaveatKind, Finding, InsteadKind, Side};

pub fn explain(found: &Finding, side: &Side, words: &Words) -> FindingText {
    let general = finding::explain(found, side, words);
    let Some(instead) = &side.instead else { return general };
    let values = [("host", &instead.host), ("to", &instead.forwards_to)]
        .map(|(name, value)| (name, value.as_deref().unwrap_or("none")));
    let key = match instead.kind {
        InsteadKind::Missing if side.has_caveat(CaveatKind::OpenedOnce) => "used_up",
        InsteadKind::Password if side.has_caveat(CaveatKind::NotRepeatedAfterRefusal) => "wrong_password",
        kind => kind.code(),
    };
    let say = |part: &str| words.passage(&format!("instead-{key}{part}"), &found.figures, &values);
    FindingText {
        title: say("").into(),
        summary: say(".summary"),
        next_step: say(".next"),
        remedies: vec![say(".remedy").into()],
        ..general
    }
}
