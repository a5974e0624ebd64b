//! Splits the difference between two pages by what each waited for.

use crate::comparison::SMALLEST_PART;
use burstscope_model::*;

/// Two loads of one page differ by about this much, and by this share.
const NOISE: (Millis, f64) = (Millis(150.0), 0.1);
/// Several parts that are each within the noise may still add up to a difference.
const SHORTEST_PART: Millis = Millis(NOISE.0.0 * 0.2);

/// `None` unless both sides are pages, and were measured.
pub fn compare_loads(sides: [&Side; 2]) -> Option<Comparison> {
    if sides.iter().any(|side| side.error.is_some() || side.load.is_none() || crate::is_untested(side)) {
        return None;
    }
    let slower = usize::from(sides[1].phases.total_ms > sides[0].phases.total_ms);
    let (slow, fast) = (sides[slower], sides[1 - slower]);
    let difference_ms = slow.phases.total_ms - fast.phases.total_ms;
    let by_cause =
        |&cause: &Cause| Part { reason: Reason::Cause(cause), ms: lost(slow, cause) - lost(fast, cause) };
    let mut parts: Vec<Part> = Cause::ALL.iter().map(by_cause).collect();
    if let Some((far, near)) = slow.rtt_ms.zip(fast.rtt_ms) {
        let ms = (far - near) * round_trips(slow).min(round_trips(fast));
        parts.push(Part { reason: Reason::Circumstance(Circumstance::Distance), ms });
    }
    parts.retain(|part| part.ms.abs() >= SHORTEST_PART.max(difference_ms * SMALLEST_PART));
    parts.sort_by(|a, b| b.ms.abs().0.total_cmp(&a.ms.abs().0));
    let rest = difference_ms - parts.iter().map(|part| part.ms).sum();
    parts.push(Part { reason: Reason::Circumstance(Circumstance::Rest), ms: rest });
    let alike = difference_ms < NOISE.0.max(slow.phases.total_ms * NOISE.1);
    Some(Comparison { slower: slower as u32, difference_ms, alike, parts, for_bytes: None })
}

fn chain(side: &Side) -> impl Iterator<Item = &Step> {
    side.load.iter().flat_map(|load| &load.chain)
}

/// A fault that lies behind a longer one has a cost, but the page did not wait for it.
fn lost(side: &Side, cause: Cause) -> Millis {
    let on_chain: Millis = chain(side).filter(|step| step.cause == Some(cause)).map(Step::duration).sum();
    side.finding(cause).map_or(Millis::ZERO, |finding| finding.cost_ms.min(on_chain))
}

/// Those on the chain that no fault accounts for.
fn round_trips(side: &Side) -> f64 {
    let is_one = |step: &&Step| {
        step.cause.is_none() && matches!(step.kind, StepKind::Connect | StepKind::Tls | StepKind::Wait)
    };
    let mut steps: Vec<_> = chain(side).filter(is_one).map(|step| (step.request, step.kind)).collect();
    steps.dedup();
    steps.len() as f64
}
