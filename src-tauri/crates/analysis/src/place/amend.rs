//! Puts a cause that the probes showed in the place of those that it had passed for.

use crate::verdict::NOTICEABLE;
use burstscope_model::*;

/// Each sets a transfer's speed, so only one of them can be right. Those that the path can mimic come first.
pub const HOLD_THE_RATE: [Cause; 10] = [
    Cause::LinkCapacity,
    Cause::BusyLine,
    Cause::PacketLoss,
    Cause::Policer,
    Cause::SenderPacing,
    Cause::Unexplained,
    Cause::SendWindow,
    Cause::ReceiveWindow,
    Cause::NoWindowScaling,
    Cause::Http2Window,
];
pub const OF_THE_PATH: usize = 6;
/// As for any verdict: a smaller share of the total is not what the user noticed, and only a third is sure.
const MATTERS: f64 = 0.15;
const WEIGHTY: f64 = 1.0 / 3.0;

pub fn cost_of(side: &Side, causes: &[Cause]) -> Millis {
    let findings = side.findings.iter().filter(|finding| causes.contains(&finding.cause));
    findings.map(|finding| finding.cost_ms).sum::<Millis>().min(side.phases.total_ms)
}

pub fn replace(
    side: &mut Side,
    mimics: &[Cause],
    cause: Cause,
    cost: Millis,
    confidence: Confidence,
    figures: Figures,
) {
    let total = side.phases.total_ms;
    let cost = cost.min(total);
    if cost < NOTICEABLE.max(total * MATTERS) {
        return;
    }
    let earlier = side.finding(cause).cloned();
    // The connection and the probes are two witnesses.
    let confidence = earlier.as_ref().map_or(confidence, |earlier| earlier.confidence.max(confidence));
    side.findings.retain(|finding| !mimics.contains(&finding.cause));
    side.ruled_out.retain(|ruled_out| ruled_out.cause != cause);
    for limit in
        side.bursts.iter_mut().flat_map(|burst| &mut burst.limit).filter(|limit| mimics.contains(limit))
    {
        *limit = cause;
    }
    side.findings.push(Finding {
        cause,
        cost_ms: cost,
        confidence,
        party: Party::Path,
        owner: Owner::ItStaff,
        figures,
        stretch: earlier.map_or(Stretch { start_ms: Millis::ZERO, end_ms: total }, |earlier| earlier.stretch),
        candidates: Vec::new(),
        owner_confidence: Some(Confidence::Low),
        host: None,
    });
    side.findings.sort_by(|a, b| b.cost_ms.0.total_cmp(&a.cost_ms.0));
    let top = &side.findings[0];
    // A fault is the answer before a line that is merely full, unless that costs far more.
    let outranks = top.cause == cause
        || !top.cause.is_fault() && cost > top.cost_ms * WEIGHTY && cause != Cause::VpnDetour;
    if outranks || mimics.contains(&side.verdict.cause) {
        let chosen = side.finding(cause).filter(|_| outranks).unwrap_or(top);
        let weight = if chosen.cost_ms >= total * WEIGHTY { Confidence::High } else { Confidence::Medium };
        side.verdict = Verdict {
            cause: chosen.cause,
            confidence: chosen.confidence.min(weight),
            total_if_fixed_ms: chosen.cause.is_fault().then(|| (total - chosen.cost_ms).positive()),
            owner: Some(chosen.owner).filter(|owner| *owner != Owner::Nobody),
            owner_confidence: chosen.owner_confidence,
            host: chosen.host.clone(),
            ..Verdict::NONE
        };
    }
}
