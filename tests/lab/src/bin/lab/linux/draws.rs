//! Runs fresh draws of the scenarios, each beside its twin without the fault, and keeps what happened.

use super::keeping;
use anyhow::{Result, ensure};
use burstscope_lab::{
    Draw, Lab, Recorder, Scenario, Setup, Vantage, Variety, fetch_with_other_client, fetch_with_own_code,
};
use burstscope_verdicts::{Kept, Probe, Truth, View, score};
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Draws are tried this often for one whose fault slows the download enough to count.
const MOST_TRIES: u64 = 4;
const ENOUGH_SLOWDOWN: f64 = 2.0;
const ENOUGH_MILD_SLOWDOWN: f64 = 1.35;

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
    #[arg(long, conflicts_with = "socket")]
    at_server: bool,
    /// Only scenarios whose names contain one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Take the scenarios from this folder
    #[arg(long)]
    scenarios: Option<PathBuf>,
    /// Labs at once
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    /// Add the draws to this folder
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Keep the draws without judging them
    #[arg(long, requires = "keep")]
    unjudged: bool,
}

impl Plan {
    /// The typical draw of each scenario, by Burstscope's own fetch where that can meet the fault.
    pub fn of_recordings(only: &[String], scenarios: &Path, folder: &Path) -> Plan {
        Plan {
            draws: 1,
            seed: Some(0),
            rough: false,
            typical: true,
            socket: true,
            confirm: false,
            at_server: false,
            only: only.into(),
            scenarios: Some(scenarios.into()),
            jobs: 2,
            keep: Some(folder.into()),
            unjudged: true,
        }
    }
}

/// What one run left.
struct Visit {
    took_ms: f64,
    gave_up: bool,
    probe: Option<Probe>,
}

pub fn run(plan: &Plan) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = plan.keep.as_deref().unwrap_or(scratch.path());
    std::fs::create_dir_all(folder)?;
    let seed = plan.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
    println!("seed {seed}");
    let mut scenarios = plan.scenarios.as_deref().map_or_else(Scenario::all, Scenario::all_in)?;
    scenarios.retain(|scenario| {
        (plan.only.is_empty() || plan.only.iter().any(|part| scenario.name.contains(part)))
            && (plan.socket || !scenario.live_only)
    });
    ensure!(!scenarios.is_empty(), "no such scenario");
    let work =
        Mutex::new((0..plan.draws).flat_map(|index| scenarios.iter().map(move |scenario| (scenario, index))));
    let next = || work.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..plan.jobs {
            scope.spawn(|| {
                while let Some((scenario, index)) = next() {
                    let name = if plan.typical && plan.draws == 1 {
                        scenario.name.clone()
                    } else {
                        format!("{}-{seed}-{index}", scenario.name)
                    };
                    let first_seed = (u64::from(seed) * 1000 + index) * MOST_TRIES;
                    if let Err(error) = run_one(plan, scenario, first_seed, folder, &name) {
                        println!("not scored, {name}: {error:#}");
                    }
                }
            });
        }
    });
    if plan.unjudged { Ok(()) } else { score(&Kept::all_in(folder)?, View::value_variants(), true) }
}

fn run_one(plan: &Plan, scenario: &Scenario, first_seed: u64, folder: &Path, name: &str) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (capture, mut slowdowns) = (scratch.path().join("faulty.pcap"), Vec::new());
    for seed in first_seed..first_seed + MOST_TRIES {
        let draw = scenario.draw(match (plan.typical, plan.rough) {
            (true, _) => Variety::Typical,
            (_, true) => Variety::Rough(seed),
            _ => Variety::Drawn(seed),
        })?;
        let has_fault = draw.faulty != draw.twin;
        let visit = |setup, file: &Path| visit(plan, scenario, setup, &draw, file);
        let faulty = visit(&draw.faulty, &capture)?;
        let twin_ms = if has_fault {
            visit(&draw.twin, &scratch.path().join("twin.pcap"))?.took_ms
        } else {
            faulty.took_ms
        };
        let slowdown = faulty.took_ms / twin_ms;
        if has_fault && slowdown < if scenario.mild { ENOUGH_MILD_SLOWDOWN } else { ENOUGH_SLOWDOWN } {
            slowdowns.push(slowdown);
            continue;
        }
        let client = &draw.faulty.client;
        let truth = Truth {
            file: format!("{name}.pcap.gz"),
            causes: scenario.causes.clone(),
            accept: scenario.accept.clone(),
            took_ms: faulty.took_ms.round(),
            twin_ms: twin_ms.round(),
            untimed: faulty.gave_up || client.read_bytes + client.wait_ms + client.http2_window_bits > 0.0,
            live_only: scenario.live_only,
            setup: keeping::without_defaults(&draw.faulty)?,
        };
        let kept = Kept { folder: folder.into(), truth };
        if plan.confirm && faulty.probe.is_some() {
            let lab = Lab::of_draw(&draw)?;
            let report = lab.report(lab.burstscope_as_nobody(), &["fetch", lab.address(), "--confirm"])?;
            std::fs::write(kept.confirmed(), serde_json::to_vec(&report)?)?;
        }
        return keeping::keep(&kept, &capture, faulty.probe.as_ref());
    }
    anyhow::bail!("the fault only made it {slowdowns:.1?} times as slow")
}

fn visit(plan: &Plan, scenario: &Scenario, setup: &Setup, draw: &Draw, capture: &Path) -> Result<Visit> {
    let lab = Lab::start(setup, &draw.twin.site)?;
    let recorder =
        Recorder::start(&lab, if plan.at_server { Vantage::Server } else { Vantage::Client }, capture)?;
    let visit = if plan.socket && !scenario.needs_other_client() {
        let probe = fetch_with_own_code(&lab)?;
        Visit { took_ms: (probe.ended - probe.origin).0, gave_up: probe.gave_up(), probe: Some(probe) }
    } else {
        let took_ms = fetch_with_other_client(&lab)?;
        Visit { took_ms, gave_up: took_ms >= setup.computer.patience_s * 1e3, probe: None }
    };
    if let Some(failure) = visit.probe.as_ref().and_then(|probe| probe.failure.as_ref()) {
        ensure!(visit.took_ms > 5e3, "the lab is broken: {failure:?}");
    }
    if visit.gave_up {
        // Whether the goodbye is answered tells a dead path from a silent server.
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    recorder.finish()?;
    Ok(visit)
}
