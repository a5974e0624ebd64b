//! The only writer of a verdict. It starts from the side's [`Basis`] each time, and weighs all the evidence that the
//! side holds by then, so the order in which that came does not matter.

use crate::candidates::Candidates;
use crate::place::{self, Way};
use crate::{contrasts, experiments, load, other_side, tunnel};
use burstscope_model::*;

/// About the shortest delay that people notice.
pub const NOTICEABLE: Millis = Millis(100.0);
/// No model here is exact enough to rank two costs that lie closer than this.
pub const NEAR_TIE: f64 = 0.8;
/// Further than across an ocean and back. A standing queue or a detour looks the same as such a distance.
pub const FAR: Millis = Millis(170.0);

/// Concludes again, after new evidence. Probes count once [`find_place`] has been told that they are over.
pub fn conclude(side: &mut Side) {
    weigh_all(side, side.path.as_ref().is_some_and(|path| !path.parts.is_empty()));
}

/// Concludes again, now that the probing is over.
pub fn find_place(side: &mut Side) {
    weigh_all(side, true);
}

/// Keeps what was measured, but a side that failed is not one where nothing is broken.
pub fn conclude_failed(side: &mut Side, failure: Failure) {
    side.error = Some(failure);
    conclude(side);
}

/// A report of an earlier version holds only what was concluded.
pub fn basis_of(side: &mut Side) -> &mut Basis {
    let Verdict { cause, confidence, .. } = side.verdict;
    side.basis.get_or_insert_with(|| Basis {
        healthy_confidence: (cause == Cause::RoundTrips).then_some(confidence),
        confidence_limit: confidence.max(Confidence::Medium),
        ..Basis::of(side.findings.clone())
    })
}

fn weigh_all(side: &mut Side, with_probes: bool) {
    let basis = basis_of(side).clone();
    let (mut path, mut experiments) = (side.path.take(), std::mem::take(&mut side.experiments));
    let probed = path.as_mut().filter(|_| with_probes).map(|path| (Way::of(side, path), path));
    let mut candidates = Candidates::of(side, basis);

    load::weigh(&mut candidates);
    tunnel::weigh(&mut candidates);
    let probed = probed.map(|(way, path)| (place::weigh(&mut candidates, &way), way, path));
    experiments::weigh_all(&mut candidates, &mut experiments);
    other_side::weigh(&mut candidates);
    contrasts::weigh(&mut candidates);
    let located = probed.map(|(signs, way, path)| place::locate(&mut candidates, &way, &signs, path));

    let limit = confidence_limit(&candidates).min(located.map_or(Confidence::High, |it| it.confidence_limit));
    let verdict = Verdict { place: located.and_then(|it| it.place), ..verdict(&mut candidates, limit) };
    let Candidates { basis, replaced, .. } = candidates;
    (side.verdict, side.findings, side.path, side.experiments) =
        (verdict, basis.candidates, path, experiments);
    relabel(side, &replaced);
}

/// Whatever raised a candidate's own confidence, the verdict's stays within this.
fn confidence_limit(candidates: &Candidates) -> Confidence {
    let (side, cause) = (candidates.side, candidates.leading_cause());
    if cause == Cause::NotTested {
        return Confidence::High;
    }
    // Most of what a page waits for is not in its own text, so a healthy download of that proves little.
    if side.has_caveat(CaveatKind::OnlyDocument) && !cause.is_fault() {
        return Confidence::Low;
    }
    let is_slight = |leader: &Finding| leader.cost_ms < candidates.bars.sure.of(candidates.waited());
    let differ = |repeats: &Repeats| {
        let has_failed = |run: &RunSummary| run.error.is_some() || run.cause == Cause::NotTested;
        !repeats.intermittent.is_empty() || repeats.runs.iter().any(has_failed)
    };
    let is_unexplained = |remark: &Remark| {
        let explains = |candidate: &Finding| remark.kind.is_explained_by(candidate.cause);
        // Nothing that is too slight for a verdict makes "no fault" of it.
        remark.kind.is_anomaly() && !(candidates.leader().is_some() && candidates.all().iter().any(explains))
    };
    let is_doubtful = candidates.leader().is_some_and(is_slight)
        || side.repeats.as_ref().is_some_and(differ)
        || side.remarks.iter().any(is_unexplained)
        || side.has_caveat(CaveatKind::SeveralSites);
    candidates.basis.confidence_limit.min(if is_doubtful { Confidence::Medium } else { Confidence::High })
}

/// Where nothing is broken, the findings are left without an owner.
fn verdict(candidates: &mut Candidates, limit: Confidence) -> Verdict {
    let Some(leader) = candidates.leader() else {
        for candidate in &mut candidates.basis.candidates {
            (candidate.owner, candidate.owner_confidence) = (Owner::Nobody, None);
        }
        return match candidates.basis.healthy_confidence.filter(|_| candidates.side.error.is_none()) {
            Some(sure) => Verdict { cause: Cause::RoundTrips, confidence: sure.min(limit), ..Verdict::NONE },
            None => Verdict::NONE,
        };
    };
    let (cause, confidence) = (leader.cause, leader.confidence.min(limit));
    let next = candidates.all().iter().find(|other| other.cause != cause && cause != Cause::NotTested);
    let owner = Some(leader.owner).filter(|owner| *owner != Owner::Nobody);
    let if_fixed = (candidates.side.phases.total_ms - candidates.saving(leader)).positive();
    // Nobody has seen how long the rest of such a page takes.
    let is_unseen = candidates.side.load.as_ref().is_some_and(Load::was_never_drawn);
    Verdict {
        cause,
        confidence,
        total_if_fixed_ms: (cause.has_known_gain() && !is_unseen).then_some(if_fixed),
        tied_with: next.filter(|next| next.cost_ms >= leader.cost_ms * NEAR_TIE).map(|next| next.cause),
        owner,
        // An owner is never surer than the cause that it follows from.
        owner_confidence: owner.and(leader.owner_confidence).map(|sure| sure.min(confidence)),
        place: None,
        host: leader.host.clone(),
    }
}

/// The charts and tables name causes too.
fn relabel(side: &mut Side, replaced: &[(Cause, Cause)]) {
    for &(old, new) in replaced {
        let limits = side.bursts.iter_mut().map(|burst| &mut burst.limit);
        let steps = side.load.iter_mut().flat_map(|load| &mut load.chain).map(|step| &mut step.cause);
        limits.chain(steps).filter(|label| **label == Some(old)).for_each(|label| *label = Some(new));
        side.ruled_out.retain(|cleared| cleared.cause != new);
        if let Some(load) = side.load.as_mut().filter(|load| load.culprit(new).is_none()) {
            let request = load.culprit(old);
            load.culprits.extend(request.map(|_| Culprit { cause: new, request, saving_ms: None }));
        }
    }
}
