//! Runs fresh draws of the scenarios, and keeps what happened.

use super::keeping::{self, Visit};
use anyhow::{Context, Result, ensure};
use burstscope_lab::{
    App, Draw, Lab, NOBODY, PageLab, Recorder, Scenario, Setup, Vantage, Variety, fetch_with_other_client,
    fetch_with_own_code,
};
use burstscope_verdicts::{Kept, Truth, View, score};
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Draws are tried this often for one whose fault slows the download enough to count.
const MOST_TRIES: u64 = 4;
const ENOUGH_SLOWDOWN: f64 = 2.0;
const ENOUGH_MILD_SLOWDOWN: f64 = 1.35;

#[derive(clap::Args, Default)]
pub struct Choice {
    /// A folder within tests/scenarios, such as apps, portal, routed or uploads; or any absolute path
    #[arg(long, default_value = "")]
    pub set: String,
    /// Only scenarios whose names contain one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Load these in place of the file: gallery, portal, or apps [default for the set apps: all but those held back]
    #[arg(long, value_delimiter = ',')]
    page: Vec<String>,
    /// Leave each fault out, to see that nothing is found then
    #[arg(long)]
    twins: bool,
    /// The command line that loads pages [default: the one built with this]
    #[arg(long)]
    program: Option<PathBuf>,
}

impl Choice {
    fn scenarios(&self) -> Result<Vec<Scenario>> {
        let mut scenarios = Scenario::set(&self.set)?;
        scenarios.retain(|it| self.only.is_empty() || self.only.iter().any(|part| it.name.contains(part)));
        let pages = match &self.page[..] {
            [] if self.set == "apps" => {
                App::all()?.into_iter().filter(|app| !app.is_held_back).map(|app| app.name).collect()
            }
            [] => return Ok(scenarios),
            named => named.to_vec(),
        };
        let all = pages.iter().flat_map(|page| scenarios.iter().map(|scenario| scenario.with_page(page)));
        all.filter_map(Result::transpose).collect()
    }
}

#[derive(clap::Args, Default)]
pub struct Plan {
    #[command(flatten)]
    choice: Choice,
    /// Draws of each scenario
    #[arg(long, default_value_t = 1)]
    draws: u64,
    /// [default: a fresh one]
    #[arg(long)]
    seed: Option<u32>,
    /// Add three of cross traffic, reordering, radio pauses, coarse batching and heavy jitter to the single link
    #[arg(long)]
    rough: bool,
    /// Repeat the typical draw, which the tests use, to see how steady its verdict is
    #[arg(long, conflicts_with = "rough")]
    typical: bool,
    /// Over the single link, fetch with Burstscope's own engine as the user nobody, and not with curl
    #[arg(long)]
    socket: bool,
    /// Keep the report of `fetch --confirm` in place of that fetch's
    #[arg(long, requires = "socket")]
    confirm: bool,
    /// Capture at the server
    #[arg(long, conflicts_with = "socket")]
    at_server: bool,
    /// On a route, test without locating, to see who is blamed then
    #[arg(long)]
    no_probes: bool,
    /// Labs at once
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Add the draws to this folder
    #[arg(long)]
    keep: Option<PathBuf>,
    #[arg(skip)]
    is_for_tests: bool,
}

/// The typical draw of each scenario, by Burstscope itself where that can meet the fault, into `tests/verdicts`.
pub fn record(choice: Choice) -> Result<()> {
    let name = choice.set.split('/').next().filter(|set| !set.is_empty()).unwrap_or("draws");
    let keep = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("../verdicts").join(name));
    run(&Plan {
        choice,
        keep,
        draws: 1,
        jobs: 1,
        typical: true,
        socket: true,
        is_for_tests: true,
        ..Plan::default()
    })
}

pub fn run(plan: &Plan) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = plan.keep.as_deref().unwrap_or(scratch.path());
    std::fs::create_dir_all(folder)?;
    let seed = plan.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
    println!("seed {seed}");
    let mut scenarios = plan.choice.scenarios()?;
    if plan.choice.twins {
        scenarios = scenarios.into_iter().map(Scenario::twin).collect();
    }
    scenarios.retain(|scenario| plan.socket || !scenario.live_only);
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
    score(&Kept::all_in(folder)?, View::value_variants(), !plan.is_for_tests)
}

fn run_one(plan: &Plan, scenario: &Scenario, first_seed: u64, folder: &Path, name: &str) -> Result<()> {
    let mut slowdowns = Vec::new();
    for seed in first_seed..first_seed + MOST_TRIES {
        let draw = scenario.draw(match (plan.typical, plan.rough) {
            (true, _) => Variety::Typical,
            (_, true) => Variety::Rough(seed),
            _ => Variety::Drawn(seed),
        })?;
        let mut faulty = match (&draw.faulty.page, &draw.faulty.route) {
            (Some(_), _) => load_page(plan, scenario, &draw.faulty)?,
            (None, route) if route.is_some() || scenario.locates => locate(plan, &draw)?,
            _ => fetch_over_link(plan, scenario, &draw.faulty, &draw)?,
        };
        let mut twin_ms = None;
        if faulty.capture.is_some() && draw.faulty != draw.twin {
            let slowdown =
                faulty.took_ms / *twin_ms.insert(fetch_over_link(plan, scenario, &draw.twin, &draw)?.took_ms);
            if slowdown < if scenario.mild { ENOUGH_MILD_SLOWDOWN } else { ENOUGH_SLOWDOWN } {
                slowdowns.push(slowdown);
                continue;
            }
        }
        if plan.confirm && faulty.capture.is_some() && faulty.probe.is_some() {
            let lab = Lab::of_draw(&draw)?;
            let report = lab.report(lab.burstscope_as_nobody(), &["fetch", lab.address(), "--confirm"])?;
            faulty.report = Some(serde_json::to_vec(&report)?);
        }
        let truth = Truth {
            file: format!("{name}.{}.gz", if faulty.capture.is_some() { "pcap" } else { "json" }),
            causes: scenario.causes.clone(),
            accept: scenario.accept.clone(),
            host: scenario.host.map(|role| role.host().into()),
            place: scenario.place,
            owners: scenario.owners.clone(),
            took_ms: faulty.took_ms.round(),
            twin_ms: twin_ms.map(f64::round),
            untimed: faulty.untimed,
            live_only: scenario.live_only,
            setup: serde_json::to_value(&draw.settings)?,
        };
        let kept = Kept { folder: folder.into(), truth };
        keeping::keep(&kept, faulty)?;
        if let Ok(side) = kept.reported() {
            let (verdict, misses) = (kept.truth.verdict(&side), kept.truth.misses(&side).join("; "));
            let (cause, confidence, total) =
                (verdict.cause.code(), verdict.confidence.code(), side.phases.total_ms.0);
            println!(
                "{name:44} {cause:16} {confidence:6} {total:6.0} ms of {:6}  {misses}",
                kept.truth.took_ms
            );
        }
        return Ok(());
    }
    anyhow::bail!("the fault only made it {slowdowns:.1?} times as slow")
}

fn load_page(plan: &Plan, scenario: &Scenario, setup: &Setup) -> Result<Visit> {
    let mut lab = PageLab::start(setup)?;
    lab.hand_to(NOBODY)?;
    if let Some(program) = &plan.choice.program {
        lab.use_program(&program.canonicalize().with_context(|| format!("finding {}", program.display()))?)?;
    }
    let mut command = lab.page(&[&lab.address(), "--json"]);
    command.args(lab.cookie().map(|cookie| format!("--header=Cookie: {cookie}")));
    let output = command.args((setup.route.is_some() && !plan.no_probes).then_some("--locate")).output()?;
    ensure!(!output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    let times = lab.times_shown();
    ensure!(lab.app.is_none() || !times.is_empty(), "the app's page did not even begin");
    let shown = times.first().copied().flatten();
    let page = setup.page.as_ref().context("no page")?;
    // A browser waits for its PAC script before any page's clock has started.
    let waits_at_start = page.pac_host.is_some() && page.pac_host == page.blocked;
    let untimed = page.is_gallery || waits_at_start || shown.is_none() && scenario.never_shows;
    Ok(Visit { took_ms: shown.unwrap_or_default(), untimed, report: Some(output.stdout), ..Visit::default() })
}

fn locate(plan: &Plan, draw: &Draw) -> Result<Visit> {
    let (probe, report) = fetch_with_own_code(&Lab::of_draw(draw)?, !plan.no_probes)?;
    let (took_ms, report) = ((probe.ended - probe.origin).0, Some(serde_json::to_vec(&report)?));
    Ok(Visit { took_ms, untimed: true, capture: None, probe: Some(probe), report })
}

fn fetch_over_link(plan: &Plan, scenario: &Scenario, setup: &Setup, draw: &Draw) -> Result<Visit> {
    let lab = Lab::start(setup, &draw.twin.site)?;
    let (capture, vantage) =
        (lab.path("capture"), if plan.at_server { Vantage::Server } else { Vantage::Client });
    let recorder = Recorder::start(&lab, vantage, &capture)?;
    let mut visit = Visit::default();
    let gave_up = if plan.socket && !scenario.needs_other_client() {
        let (probe, report) = fetch_with_own_code(&lab, false)?;
        visit.took_ms = (probe.ended - probe.origin).0;
        ensure!(probe.failure.is_none() || visit.took_ms > 5e3, "the lab is broken: {:?}", probe.failure);
        visit.report = (!plan.is_for_tests).then(|| serde_json::to_vec(&report)).transpose()?;
        visit.probe.insert(probe).gave_up()
    } else {
        visit.took_ms = fetch_with_other_client(&lab)?;
        visit.took_ms >= setup.computer.timeout_s * 1e3
    };
    if gave_up {
        // Whether the goodbye is answered tells a dead path from a silent server.
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    recorder.finish()?;
    let client = &setup.client;
    let untimed = gave_up || client.read_bytes + client.wait_ms + client.http2_window_bits > 0.0;
    Ok(Visit { untimed, capture: Some(std::fs::read(capture)?), ..visit })
}
