//! Reports from the routed lab, judged again from their evidence. Each is named for its situation and its seed.
#![cfg(target_os = "linux")]

use anyhow::{Context, Result};
use burstscope_analysis::check_up;
use burstscope_model::{Cause, CheckupAnswer, Confidence, PartState, PathPart, Report, Side};
use burstscope_routed_lab::{Situation, judge_again};
use flate2::read::GzDecoder;
use rand::{Rng, SeedableRng, rngs::StdRng};

fn recordings() -> Result<Vec<(String, Situation, Side)>> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let situation = Situation::named(name.split('-').next().context("no name")?)?;
        let json = std::io::read_to_string(GzDecoder::new(std::fs::File::open(entry.path())?))?;
        Ok((name, situation, serde_json::from_str::<Report>(&json)?.sides.remove(0)))
    };
    std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/recordings"))?.map(read).collect()
}

#[test]
fn every_situation_is_placed() -> Result<()> {
    let recordings = recordings()?;
    for situation in Situation::all()?.into_iter().filter(|it| it.group.is_none()) {
        assert!(
            recordings.iter().any(|(_, it, _)| it.name == situation.name),
            "{} is not recorded",
            situation.name
        );
    }
    for (name, situation, side) in recordings {
        let side = judge_again(side);
        assert_eq!((side.verdict.cause, side.verdict.place), (situation.cause, situation.place), "{name}");
    }
    Ok(())
}

#[test]
fn routers_that_fall_silent_or_ration_never_make_a_wrong_place_sure() -> Result<()> {
    for (name, situation, recorded) in recordings()? {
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
            let is_wrong = side.verdict.place.is_some_and(|place| Some(place) != situation.place);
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
    let is_innocent = |situation: &Situation| matches!(&*situation.name, "slow_site" | "healthy_near");
    let others = recordings()?
        .into_iter()
        .filter(|(_, situation, other)| is_innocent(situation) && other.load.is_none());
    Ok(others
        .map(|(.., other)| judge_again(Side { path: side.path.clone(), rtt_ms: side.rtt_ms, ..other }))
        .collect())
}

#[test]
fn a_lossy_or_busy_link_nearby_is_never_fine_and_is_just_this_connection() -> Result<()> {
    for (name, situation, recorded) in recordings()? {
        let is_impaired =
            matches!(situation.cause, Cause::PacketLoss | Cause::BusyLine) && situation.group.is_none();
        let Some(place) = situation.place.filter(|place| is_impaired && place.is_shared()) else { continue };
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
