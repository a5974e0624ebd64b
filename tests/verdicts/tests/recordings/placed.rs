//! Downloads and pages over the routed path, judged again from their evidence.

use burstscope_analysis::check_up;
use burstscope_model::{Cause, CheckupAnswer, Confidence, PartState, PathPart, Side};
use burstscope_verdicts::{Kept, Truth, judge_again};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::path::Path;
use std::sync::LazyLock;

/// Read once, since a download's events are replayed for its side.
static RECORDINGS: LazyLock<Vec<(String, Truth, Side)>> = LazyLock::new(|| {
    let all = Kept::all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("routed")).unwrap();
    all.iter().map(|draw| (draw.truth.name().into(), draw.truth.clone(), draw.evidence().unwrap())).collect()
});

#[test]
fn every_situation_is_placed() {
    for scenario in crate::scenarios_in("routed") {
        assert!(RECORDINGS.iter().any(|(name, ..)| *name == scenario), "{scenario} is not recorded");
    }
    for (name, truth, side) in RECORDINGS.clone() {
        assert_eq!(truth.misses(&judge_again(side)), [""; 0], "{name}");
    }
}

#[test]
fn routers_that_fall_silent_or_ration_never_make_a_wrong_place_sure() {
    for (name, truth, recorded) in RECORDINGS.clone() {
        for seed in 0..20 {
            let (mut side, mut random) = (recorded.clone(), StdRng::seed_from_u64(seed));
            let hops = &mut side.path.as_mut().unwrap().hops;
            let chosen = random.random_range(0..hops.len());
            if seed % 2 == 0 {
                hops.remove(chosen);
            } else {
                hops[chosen]
                    .samples
                    .iter_mut()
                    .filter(|_| random.random_bool(0.3))
                    .for_each(|sample| sample.1 = None);
            }
            let side = judge_again(side);
            let is_wrong = side.verdict.place.is_some_and(|place| Some(place) != truth.place);
            assert!(!is_wrong || side.verdict.confidence < Confidence::High, "{name}, seed {seed}");
        }
    }
}

#[test]
fn concluding_twice_changes_nothing() {
    for (name, _, recorded) in RECORDINGS.clone() {
        let once = judge_again(recorded);
        let mut twice = once.clone();
        burstscope_analysis::conclude(&mut twice);
        assert!(once == twice, "{name}");
    }
}

/// The same probes beside a test that the site itself slowed, or that nothing did.
fn beside_other_causes(side: &Side) -> Vec<Side> {
    let others = RECORDINGS.iter().filter(|(name, ..)| matches!(&**name, "slow_site" | "healthy_near"));
    others
        .map(|(.., other)| {
            judge_again(Side { path: side.path.clone(), rtt_ms: side.rtt_ms, ..other.clone() })
        })
        .collect()
}

#[test]
fn a_lossy_or_busy_link_nearby_is_never_fine_and_is_just_this_connection() {
    for (name, truth, recorded) in RECORDINGS.clone() {
        let is_impaired =
            matches!(truth.causes[0], Cause::PacketLoss | Cause::BusyLine) && !name.contains("filter");
        let Some(place) = truth.place.filter(|place| is_impaired && place.is_shared()) else { continue };
        for side in beside_other_causes(&recorded).into_iter().chain([judge_again(recorded)]) {
            let state =
                side.path.as_ref().and_then(|path| path.part(place)).map(|part: &PathPart| part.state);
            assert_ne!(state, Some(PartState::Clear), "{name}, as {:?}", side.verdict.cause);
            let answer = check_up(&[side]).map(|(checkup, _)| checkup.answer);
            assert_eq!(answer, Some(CheckupAnswer::JustYou), "{name}");
        }
    }
}
