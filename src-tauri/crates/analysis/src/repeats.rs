//! One download is an anecdote. This picks the typical one of several, and says what differed between them.

use crate::causes::profile;
use crate::stats::median;
use burstscope_model::*;

/// A fault that one run only just made the verdict is no news if the others list it too.
const NEARLY_NOTICEABLE: Millis = Millis(crate::verdict::NOTICEABLE.0 * 0.5);

/// `None` of no runs.
pub fn typical(mut runs: Vec<Side>) -> Option<Side> {
    if runs.len() < 2 {
        return runs.pop();
    }
    let summary = |side: &Side| RunSummary {
        total_ms: side.phases.total_ms,
        cause: if crate::is_untested(side) { Cause::NotTested } else { side.verdict.cause },
        error: side.error.as_ref().map(|error| error.code),
    };
    let summaries: Vec<RunSummary> = runs.iter().map(summary).collect();
    let has_failed = |run: &Side| run.error.is_some() || crate::is_untested(run);
    let mut measured: Vec<usize> = (0..runs.len()).filter(|&index| !has_failed(&runs[index])).collect();
    let has = |index: usize, cause: Cause| {
        runs[index].finding(cause).is_some_and(|found| found.cost_ms >= NEARLY_NOTICEABLE)
    };
    let mut sometimes: Vec<Cause> =
        measured.iter().map(|&index| summaries[index].cause).filter(|cause| cause.is_fault()).collect();
    sometimes.retain(|&cause| measured.iter().any(|&index| !has(index, cause)));
    sometimes.sort();
    sometimes.dedup();
    let is_cold_start = |cause: &Cause| {
        profile(*cause).cured_by_a_cache && measured.iter().all(|&index| has(index, *cause) == (index == 0))
    };
    let first_run_only = sometimes.iter().copied().find(is_cold_start);
    sometimes.retain(|cause| Some(*cause) != first_run_only);

    measured.sort_by(|&a, &b| summaries[a].total_ms.0.total_cmp(&summaries[b].total_ms.0));
    // Where half of the runs or more failed, a failure is the typical one.
    let failed = runs.iter().position(has_failed);
    let typical = failed.filter(|_| measured.len() * 2 <= runs.len());
    let mut side = runs.swap_remove(typical.unwrap_or_else(|| measured[(measured.len() - 1) / 2]));
    side.repeats = Some(Repeats { runs: summaries, first_run_only, intermittent: sometimes });
    crate::conclude(&mut side);
    Some(side)
}

/// How far a side's runs usually lie from its typical one. A single stray run does not widen it.
pub(crate) fn spread(side: &Side) -> Millis {
    let times = side.repeats.as_ref().map(Repeats::times).unwrap_or_default();
    median(times.iter().map(|time| (*time - side.phases.total_ms).abs())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(total: f64, cause: Cause) -> Side {
        let mut side = Side::empty(
            Source { kind: SourceKind::Url, name: "a".into(), connection: None },
            Evidence::Socket,
        );
        (side.phases.total_ms, side.verdict.cause, side.verdict.confidence) =
            (Millis(total), cause, Confidence::High);
        let stretch = Stretch { start_ms: Millis::ZERO, end_ms: Millis::ZERO };
        let (confidence, party, owner) = (Confidence::High, Party::Path, Owner::ItStaff);
        side.findings.extend(cause.is_fault().then(|| Finding {
            owner_confidence: None,
            host: None,
            cause,
            cost_ms: Millis(500.0),
            confidence,
            party,
            owner,
            figures: Figures::default(),
            stretch,
            candidates: vec![],
        }));
        side
    }

    #[test]
    fn a_cold_cache_is_told_from_a_steady_fault_and_from_one_that_comes_and_goes() {
        let of = |causes: [Cause; 3]| {
            let side = typical(
                (0..)
                    .zip(causes)
                    .map(|(index, cause)| {
                        run(if cause.is_fault() { 900.0 } else { 300.0 } + f64::from(index), cause)
                    })
                    .collect(),
            )
            .unwrap();
            let repeats = side.repeats.unwrap();
            (side.verdict.cause, repeats.first_run_only, repeats.intermittent)
        };
        let (fine, dns) = (Cause::RoundTrips, Cause::SlowDns);
        assert_eq!(of([dns, fine, fine]), (fine, Some(dns), vec![]));
        assert_eq!(of([dns, dns, dns]), (dns, None, vec![]));
        assert_eq!(of([fine, dns, fine]), (fine, None, vec![dns]));
    }
}
