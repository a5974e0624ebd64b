//! A side with one sure candidate, for the tests of what weighs it.

use burstscope_model::*;

/// It takes 2.6 s, and would take 0.4 s without the cause.
pub fn slowed_by(cause: Cause, party: Party, owner: Owner) -> Side {
    let source = Source { kind: SourceKind::Url, name: "https://site.test/".into(), connection: None };
    let mut side = Side::empty(source, Evidence::Socket);
    side.phases.total_ms = Millis(2600.0);
    side.basis = Some(Basis::of(vec![Finding {
        cause,
        cost_ms: Millis(2200.0),
        confidence: Confidence::High,
        party,
        owner,
        figures: Figures::default(),
        stretch: Stretch { start_ms: Millis::ZERO, end_ms: Millis(2600.0) },
        candidates: Vec::new(),
        owner_confidence: Some(Confidence::High),
        host: None,
    }]));
    crate::conclude(&mut side);
    side
}
