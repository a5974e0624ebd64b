//! Picks the verdict from the findings. The cause and the owner each earn their own confidence.

use crate::causes::Case;
use crate::caveats;
use crate::dialogue::left_open;
use burstscope_model::*;

/// About the shortest delay that people notice.
pub const NOTICEABLE: Millis = Millis(100.0);
/// Nagle's stall is shorter, but a page pays it for every request.
const NAGLE_STALL: Millis = Millis(35.0);
const SHARE_ALONE: f64 = 0.15;
const SHARE_TOGETHER: f64 = 1.0 / 3.0;
/// The model is not exact enough to rank two costs that lie closer than this.
const NEAR_TIE: f64 = 0.8;
/// Further than across an ocean and back. A standing queue or a detour looks the same as such a distance.
pub const FAR: Millis = Millis(170.0);

/// `findings` come costliest first. Where nothing is broken, they are left without an owner.
pub fn reach(case: &Case, findings: &mut [Finding], remarks: &[Remark]) -> Verdict {
    let has = |kind: RemarkKind| remarks.iter().any(|remark| remark.kind == kind);
    if has(RemarkKind::TlsInspection) {
        // Whatever made the certificate ends TLS, and so is the real sender.
        let at_the_server = findings.iter_mut().filter(|found| found.party == Party::Server);
        at_the_server
            .for_each(|found| found.owner_confidence = found.owner_confidence.min(Some(Confidence::Medium)));
    }
    let phases = case.phases;
    let busy = phases.total_ms - phases.idle_ms.unwrap_or_default();
    let noticeable = if has(RemarkKind::NagleStall) { NAGLE_STALL } else { NOTICEABLE };
    let together: Millis = findings.iter().map(|finding| finding.cost_ms).sum();
    let matters = |found: &&Finding| found.cost_ms >= noticeable.max(busy * SHARE_ALONE);
    let costliest =
        findings.first().filter(|top| matters(top) || together >= NOTICEABLE.max(busy * SHARE_TOGETHER));
    let Some(costliest) = costliest else {
        findings.iter_mut().for_each(|found| (found.owner, found.owner_confidence) = (Owner::Nobody, None));
        return nothing_broken(case, together > busy * SHARE_ALONE);
    };
    // What somebody can mend comes before a line that is merely full.
    let fault = findings.iter().filter(matters).find(|found| found.cause.is_fault());
    let top = fault.filter(|_| costliest.cause == Cause::LinkCapacity).unwrap_or(costliest);
    // Only a large part of the total is safe from a moment's bad luck on the path.
    let weight = if top.cost_ms >= busy * SHARE_TOGETHER { Confidence::High } else { Confidence::Medium };
    let confidence = top.confidence.min(weight).min(caveats::confidence_limit(case));
    let next = findings.iter().find(|other| other.cause != top.cause);
    let verdict = Verdict {
        cause: top.cause,
        confidence,
        total_if_fixed_ms: top.cause.is_fault().then(|| (phases.total_ms - top.cost_ms).positive()),
        tied_with: next.filter(|next| next.cost_ms >= top.cost_ms * NEAR_TIE).map(|next| next.cause),
        ..Verdict::NONE
    };
    with_owner(verdict, Some(top))
}

/// Nothing is broken only if all of it was seen. `is_close_call` is for a cost just under the bar, or one too short
/// to notice that is still much of the total.
fn nothing_broken(case: &Case, is_close_call: bool) -> Verdict {
    let Some(measured) = case.measured else { return Verdict::NONE };
    let trace = measured.transfer.trace;
    if trace.established.is_none() && trace.opened.is_none() {
        return Verdict::NONE;
    }
    // Without the kernel's figures, losses look like the end of slow start.
    let is_blind = !measured.transfer.stream.shows_losses;
    let is_doubtful = is_close_call
        || is_blind
        || measured.rtt > FAR
        || !measured.delay.is_steady()
        || case.relay.is_some()
        || left_open(trace).is_some();
    let confidence = if is_doubtful { Confidence::Medium } else { Confidence::High };
    Verdict {
        cause: Cause::RoundTrips,
        confidence: confidence.min(caveats::confidence_limit(case)),
        ..Verdict::NONE
    }
}

/// An owner is never surer than the cause that it follows from.
fn with_owner(verdict: Verdict, finding: Option<&Finding>) -> Verdict {
    let owned = finding.filter(|found| found.owner != Owner::Nobody);
    Verdict {
        owner: owned.map(|found| found.owner),
        owner_confidence: owned
            .and_then(|found| found.owner_confidence)
            .map(|sure| sure.min(verdict.confidence)),
        ..verdict
    }
}

/// Brings the verdict's owner up to date, after repeats, experiments or the other side have had their say.
pub fn name_owner(side: &mut Side) {
    side.verdict = with_owner(side.verdict.clone(), side.finding(side.verdict.cause));
}
