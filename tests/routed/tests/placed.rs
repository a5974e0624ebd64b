//! Reports from the routed lab, judged again. Each is named for its situation and its seed.
#![cfg(target_os = "linux")]

use anyhow::{Context, Result};
use burstscope_analysis::find_place;
use burstscope_model::{Confidence, Report, Side};
use burstscope_routed_lab::Situation;
use flate2::read::GzDecoder;
use rand::{Rng, SeedableRng, rngs::StdRng};

fn recordings() -> Result<Vec<(String, Situation, Side)>> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let situation = Situation::named(name.split('-').next().context("no name")?)?;
        let json = std::io::read_to_string(GzDecoder::new(std::fs::File::open(entry.path())?))?;
        let mut side = serde_json::from_str::<Report>(&json)?.sides.remove(0);
        (side.verdict.place, side.verdict.confidence) = (None, Confidence::High);
        Ok((name, situation, side))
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
    for (name, situation, mut side) in recordings {
        find_place(&mut side);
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
            find_place(&mut side);
            let is_wrong = side.verdict.place.is_some_and(|place| Some(place) != situation.place);
            assert!(!is_wrong || side.verdict.confidence < Confidence::High, "{name}, seed {seed}");
        }
    }
    Ok(())
}
