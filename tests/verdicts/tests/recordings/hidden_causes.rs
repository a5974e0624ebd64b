//! The next fault will be of a kind that no cause describes. Hiding a known one shows what is said then.

use burstscope_analysis::judge_load_among;
use burstscope_model::*;
use burstscope_verdicts::{Kept, System};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use std::path::Path;

/// Hidden beside the cause in a second try, so that the doubt does not hang on one rival being known.
const OTHERS_HIDDEN: usize = 3;

#[test]
fn a_hidden_cause_is_never_no_fault_nor_surely_somebody_elses() {
    let mut random = StdRng::seed_from_u64(1);
    let (mut judged, mut complaints) = (0, Vec::new());
    for draw in Kept::all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("draws")).unwrap() {
        let Some(probe) = draw.probe().unwrap() else { continue };
        for has_packets in [true, false] {
            let judge = |catalogue: &[Cause]| {
                let packets = if has_packets { draw.own_packets(&probe).unwrap() } else { None };
                probe.side_among(catalogue, System::Linux, packets).verdict
            };
            let known = judge(Cause::ALL);
            if !draw.truth.causes.contains(&known.cause)
                || matches!(known.cause, Cause::RoundTrips | Cause::Unexplained)
            {
                continue;
            }
            let others = Cause::ALL.choose_multiple(&mut random, OTHERS_HIDDEN).copied();
            let others: Vec<Cause> = others.filter(|cause| *cause != Cause::Unexplained).collect();
            for others in [&[][..], &others] {
                let is_known = |cause: &Cause| *cause != known.cause && !others.contains(cause);
                let verdict = judge(&Cause::ALL.iter().copied().filter(is_known).collect::<Vec<_>>());
                // A draw with two faults, or one fault with two fair names, rightly gets the other.
                let is_anothers = verdict.owner != known.owner && !draw.truth.is_fair(verdict.cause);
                let is_wrong = verdict.cause == known.cause
                    || verdict.cause == Cause::RoundTrips && others.is_empty()
                    || verdict.confidence == Confidence::High && is_anothers;
                let name = draw.truth.name();
                complaints
                    .extend(is_wrong.then(|| format!("{name}, {has_packets}, {others:?}: {verdict:?}")));
                judged += 1;
            }
        }
    }
    assert!(judged > 100, "only {judged} were judged");
    assert!(complaints.is_empty(), "{} of {judged}:\n{}", complaints.len(), complaints.join("\n"));
}

#[test]
fn a_pages_hidden_cause_is_never_no_fault_nor_surely_somebody_elses() {
    let (mut judged, mut complaints) = (0, Vec::new());
    let folder = |name| Kept::all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap();
    for draw in ["apps", "routed"].into_iter().flat_map(folder) {
        let Side { source, load: Some(load), .. } = draw.evidence().unwrap() else { continue };
        let judge = |catalogue: &[Cause]| judge_load_among(catalogue, source.clone(), load.clone()).verdict;
        let known = judge(Cause::ALL);
        // Without that cause, distance is rightly the round trips' own time.
        if !draw.truth.causes.contains(&known.cause)
            || matches!(known.cause, Cause::RoundTrips | Cause::FarHost)
        {
            continue;
        }
        let verdict =
            judge(&Cause::ALL.iter().copied().filter(|cause| *cause != known.cause).collect::<Vec<_>>());
        let is_anothers = verdict.owner != known.owner && !draw.truth.is_fair(verdict.cause);
        let is_wrong =
            verdict.cause == Cause::RoundTrips || verdict.confidence == Confidence::High && is_anothers;
        complaints.extend(is_wrong.then(|| format!("{}: {verdict:?}", draw.truth.name())));
        judged += 1;
    }
    assert!(judged > 15, "only {judged} were judged");
    assert!(complaints.is_empty(), "{} of {judged}:\n{}", complaints.len(), complaints.join("\n"));
}
