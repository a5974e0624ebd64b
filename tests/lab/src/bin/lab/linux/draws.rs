//! Runs fresh draws of the scenarios, each beside its twin without the fault, and saves what happened.

use super::score;
use anyhow::{Result, ensure};
use burstscope_lab::{Draw, Lab, Recorder, Scenario, Setup, Vantage, Variety, fetch_with_other_client};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Draws are tried this often for one whose fault at least doubles the time.
const MOST_TRIES: u64 = 4;

#[derive(clap::Args)]
pub struct Plan {
    /// Draws of each scenario
    #[arg(long, default_value_t = 5)]
    draws: u64,
    /// [default: a fresh one]
    #[arg(long)]
    seed: Option<u32>,
    /// Add three of cross traffic, reordering, radio pauses, coarse batching and heavy jitter
    #[arg(long)]
    rough: bool,
    /// Repeat the typical draw, which the tests use, to see how steady its verdict is
    #[arg(long, conflicts_with = "rough")]
    typical: bool,
    /// Fetch with Burstscope's own code as the user nobody, and score its socket evidence too
    #[arg(long)]
    socket: bool,
    /// Also score `fetch --confirm`, run by the user nobody
    #[arg(long, requires = "socket")]
    confirm: bool,
    /// Capture at the server
    #[arg(long)]
    at_server: bool,
    /// Only scenarios whose names contain this
    #[arg(long, default_value = "")]
    only: String,
    /// Labs at once
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    /// Keep the captures in this folder
    #[arg(long)]
    keep: Option<PathBuf>,
}

pub fn run(plan: &Plan) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = plan.keep.as_deref().unwrap_or(scratch.path());
    std::fs::create_dir_all(folder)?;
    let seed = plan.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
    println!("seed {seed}");
    let mut scenarios = Scenario::all()?;
    scenarios.retain(|scenario| {
        scenario.name.contains(&plan.only) && !(plan.socket && scenario.needs_other_client())
    });
    let work =
        Mutex::new((0..plan.draws).flat_map(|index| scenarios.iter().map(move |scenario| (scenario, index))));
    let next = || work.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..plan.jobs {
            scope.spawn(|| {
                while let Some((scenario, index)) = next() {
                    let stem = folder.join(format!("{}-{seed}-{index}", scenario.name));
                    if let Err(error) =
                        run_one(plan, scenario, (u64::from(seed) * 1000 + index) * MOST_TRIES, &stem)
                    {
                        println!("not scored, {}: {error:#}", stem.display());
                    }
                }
            });
        }
    });
    score::print(folder)
}

fn run_one(plan: &Plan, scenario: &Scenario, first_seed: u64, stem: &Path) -> Result<()> {
    for seed in first_seed..first_seed + MOST_TRIES {
        let draw = scenario.draw(match (plan.typical, plan.rough) {
            (true, _) => Variety::Typical,
            (_, true) => Variety::Rough(seed),
            _ => Variety::Drawn(seed),
        })?;
        let took_ms = record(plan, &draw.faulty, &draw, stem)?;
        let has_fault = draw.faulty != draw.twin;
        let scratch = tempfile::tempdir()?;
        let twin_ms =
            if has_fault { record(plan, &draw.twin, &draw, &scratch.path().join("twin"))? } else { took_ms };
        if !has_fault || took_ms >= twin_ms * 2.0 {
            if plan.confirm {
                let lab = Lab::of_draw(&draw)?;
                let report =
                    lab.report(lab.burstscope_as_nobody(), &["fetch", burstscope_lab::SITE, "--confirm"])?;
                std::fs::write(stem.with_extension("burstscope"), serde_json::to_vec(&report)?)?;
            }
            let truth = score::Truth { draw, took_ms, twin_ms };
            return Ok(std::fs::write(stem.with_extension("truth"), serde_json::to_vec(&truth)?)?);
        }
    }
    anyhow::bail!("in {MOST_TRIES} draws the fault never doubled the time")
}

/// Returns the time from the first packet to the last data.
fn record(plan: &Plan, setup: &Setup, draw: &Draw, stem: &Path) -> Result<f64> {
    let lab = Lab::start(setup, &draw.twin.site)?;
    let capture = stem.with_extension("pcap");
    let recorder =
        Recorder::start(&lab, if plan.at_server { Vantage::Server } else { Vantage::Client }, &capture)?;
    if plan.socket {
        let output =
            lab.client.command_as_nobody(lab.program("lab")).arg("probe").arg(lab.path("ca.pem")).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        std::fs::write(stem.with_extension("socket"), output.stdout)?;
    } else {
        fetch_with_other_client(&lab)?;
    }
    recorder.finish()?;
    Ok(score::of_capture(&capture).phases.total_ms.0)
}
