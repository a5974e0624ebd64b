//! Picks the verdict from the findings.

use burstscope_model::*;

/// About the shortest delay that people notice.
pub const NOTICEABLE: Millis = Millis(100.0);
const SHARE_ALONE: f64 = 0.15;
const SHARE_TOGETHER: f64 = 1.0 / 3.0;
/// The replay is not exact enough to rank two costs that lie closer than this.
const NEAR_TIE: f64 = 0.8;

/// `findings` come costliest first. `most` is the highest confidence that the evidence can bear.
pub fn reach(findings: &[Finding], phases: &Phases, most: Confidence) -> Verdict {
    let busy = phases.total_ms - phases.idle_ms.unwrap_or_default();
    let together: Millis = findings.iter().map(|finding| finding.cost_ms).sum();
    let matters = |top: &&Finding| {
        top.cost_ms >= NOTICEABLE.max(busy * SHARE_ALONE) || together >= NOTICEABLE.max(busy * SHARE_TOGETHER)
    };
    let Some(top) = findings.first().filter(matters) else {
        // A cost just under the bar, or one too short to notice that is still much of the total, leaves a doubt.
        let close_call = together > busy * SHARE_ALONE;
        let confidence = if close_call { Confidence::Medium } else { Confidence::High };
        return Verdict { cause: Cause::RoundTrips, confidence: confidence.min(most), ..Verdict::NONE };
    };
    // Only a large part of the total is safe from a moment's bad luck on the path.
    let weight = if top.cost_ms >= busy * SHARE_TOGETHER { Confidence::High } else { Confidence::Medium };
    Verdict {
        cause: top.cause,
        confidence: top.confidence.min(weight).min(most),
        total_if_fixed_ms: top.cause.is_fault().then(|| (phases.total_ms - top.cost_ms).positive()),
        tied_with: findings
            .get(1)
            .filter(|next| next.cost_ms >= top.cost_ms * NEAR_TIE)
            .map(|next| next.cause),
        owner: Some(top.owner).filter(|owner| *owner != Owner::Nobody),
        owner_confidence: top.owner_confidence,
        host: top.host.clone(),
        place: None,
    }
}
