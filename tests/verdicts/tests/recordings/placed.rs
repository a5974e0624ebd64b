//! Downloads and pages over the routed path, judged again from their evidence.

use anyhow::{Context, Result};
use burstscope_analysis::check_up;
use burstscope_model::{Cause, CheckupAnswer, Confidence, PartState, PathPart, Side};
use burstscope_verdicts::{Kept, Truth, judge_again};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::path::Path;

fn recordings() -> Result<Vec<(String, Truth, Side)>> {
    let all = Kept::all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("routed"))?;
    all.iter().map(|draw| Ok((draw.truth.name().into(), draw.truth.clone(), draw.evidence()?))).collect()
}

#[test]
fn every_situation_is_placed() -> Result<()> {
    let recordings = recordings()?;
    for scenario in crate::scenarios_in("routed") {
        assert!(
            recordings.iter().any(|(_, truth, _)| truth.scenario() == scenario),
            "{scenario} is not recorded"
        );
    }
    for (name, truth, side) in recordings {
        assert_eq!(truth.misses(&judge_again(side)), [""; 0], "{name}");
    }
    Ok(())
}

#[test]
fn routers_that_fall_silent_or_ration_never_make_a_wrong_place_sure() -> Result<()> {
    for (name, truth, recorded) in recordings()? {
        for seed in 0..20 {
            let (mut side, mut random) = (recorded.clone(), StdRng::seed_from_u64(seed));
            let hops = &mut side.path.as_mut().context("no path")?.hops;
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
    Ok(())
}

#[test]
fn concluding_twice_changes_nothing() -> Result<()> {
    for (name, _, recorded) in recordings()? {
        let once = judge_again(recorded);
        let mut twice = once.clone();
        burstscope_analysis::conclude(&mut twice);
        assert!(once == twice, "{name}");
    }
    Ok(())
}

/// The same probes beside a test that the site itself slowed, or that nothing did.
fn beside_other_causes(side: &Side) -> Result<Vec<Side>> {
    let is_innocent = |truth: &Truth| matches!(truth.scenario(), "slow_site" | "healthy_near");
    let others =
        recordings()?.into_iter().filter(|(_, truth, other)| is_innocent(truth) && other.load.is_none());
    Ok(others
        .map(|(.., other)| judge_again(Side { path: side.path.clone(), rtt_ms: side.rtt_ms, ..other }))
        .collect())
}

#[test]
fn a_lossy_or_busy_link_nearby_is_never_fine_and_is_just_this_connection() -> Result<()> {
    for (name, truth, recorded) in recordings()? {
        let is_impaired =
            matches!(truth.causes[0], Cause::PacketLoss | Cause::BusyLine) && !name.contains("filter");
        let Some(place) = truth.place.filter(|place| is_impaired && place.is_shared()) else { continue };
        for side in beside_other_causes(&recorded)?.into_iter().chain([judge_again(recorded)]) {
            let state =
                side.path.as_ref().and_then(|path| path.part(place)).map(|part: &PathPart| part.state);
            assert_ne!(state, Some(PartState::Clear), "{name}, as {:?}", side.verdict.cause);
            let answer = check_up(&[side]).map(|(checkup, _)| checkup.answer);
            assert_eq!(answer, Some(CheckupAnswer::JustYou), "{name}");
        }
    }
    Ok(())
}
