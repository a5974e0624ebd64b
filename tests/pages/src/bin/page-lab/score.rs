use anyhow::{Context, Result};
use burstscope_model::{Confidence, Millis, Side};
use burstscope_page_lab::{PORTAL, PageLab, Trouble};
use clap::Parser;
use std::path::PathBuf;
use std::process::{ExitCode, Stdio};
use std::time::Instant;

#[derive(Parser)]
enum Command {
    /// Load fresh draws of the troubles, and compare each report with the truth
    Score {
        /// [default: all]
        troubles: Vec<String>,
        #[arg(long, default_value_t = 1)]
        draws: u64,
        #[arg(long, default_value_t = rand::random::<u32>().into())]
        seed: u64,
        /// Keep each report in this folder
        #[arg(long)]
        keep: Option<PathBuf>,
    },
    /// Run a command as the portal's visitor, such as `target/debug/burstscope page www.portal.test`
    Open {
        trouble: String,
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<String>,
    },
}

struct Scored {
    is_right: bool,
    is_sure: bool,
    /// The total against the page's own clock, as a share of that.
    clock_error: f64,
    /// The command's time that was no load or request, for each load.
    overhead: Millis,
}

pub fn main() -> Result<ExitCode> {
    match Command::parse() {
        Command::Open { trouble, command } => {
            let trouble = Trouble::draw(&trouble, 0)?;
            let lab = PageLab::start(&trouble.network, &trouble.portal)?;
            let mut inside = lab.command("env");
            inside.arg("-C").arg(std::env::current_dir()?).args(command).stdin(Stdio::inherit());
            inside
                .env("SSL_CERT_FILE", lab.lab.path("ca.pem"))
                .envs(std::env::var_os("DISPLAY").map(|set| ("DISPLAY", set)));
            Ok(if inside.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
        Command::Score { troubles, draws, seed, keep } => {
            let names = if troubles.is_empty() { Trouble::names()? } else { troubles };
            println!("seed {seed}");
            let mut all = Vec::new();
            for (seed, name) in
                (seed..seed + draws).flat_map(|seed| names.iter().map(move |name| (seed, name)))
            {
                all.push(score(name, seed, keep.as_ref())?);
            }
            summarise(&all);
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn score(name: &str, seed: u64, keep: Option<&PathBuf>) -> Result<Scored> {
    let trouble = Trouble::draw(name, seed)?;
    let lab = PageLab::start(&trouble.network, &trouble.portal)?;
    let began = Instant::now();
    let report = lab.report(&[PORTAL])?;
    let took = Millis::from(began.elapsed());
    if let Some(folder) = keep {
        std::fs::create_dir_all(folder)?;
        std::fs::write(folder.join(format!("{name}-{seed}.json")), serde_json::to_string(&report)?)?;
    }
    let side = report.sides.first().context("no side")?;
    let (total, verdict) = (side.phases.total_ms, &side.verdict);
    let clock = lab.clocks().first().copied();
    let scored = Scored {
        is_right: side.error.is_none() && trouble.is_told_by(verdict),
        is_sure: verdict.confidence == Confidence::High,
        clock_error: clock.map_or(f64::INFINITY, |clock| (total - clock) / clock),
        overhead: overhead(side, took),
    };
    let blocked = side.load.as_ref().and_then(|load| load.without_host.as_ref());
    println!(
        "{} {name:27} {:17} {:6} {:19} {:6.0} ms {:+5.1}% of its clock, overhead {:4.0} ms{}",
        if scored.is_right { "right" } else { "WRONG" },
        side.error.as_ref().map_or(verdict.cause.code(), |error| error.code.code()),
        verdict.confidence.code(),
        verdict.host.as_deref().unwrap_or_default(),
        total.0,
        scored.clock_error * 100.0,
        scored.overhead.0,
        blocked.map_or(String::new(), |it| format!(
            ", blocked {:.0} for {:.0} ms",
            it.measured_ms.0, it.predicted_ms.0
        )),
    );
    Ok(scored)
}

fn overhead(side: &Side, took: Millis) -> Millis {
    let Some(load) = &side.load else { return took };
    let again =
        [load.warm.as_ref().map(|warm| warm.total_ms), load.without_host.as_ref().map(|it| it.measured_ms)];
    let loads: Vec<Millis> = again.into_iter().flatten().chain([side.phases.total_ms]).collect();
    let alone = load.alone.as_ref().map_or(Millis::ZERO, |alone| alone.side.phases.total_ms);
    (took - alone - loads.iter().copied().sum()) * (1.0 / loads.len() as f64)
}

fn summarise(all: &[Scored]) {
    let count = |holds: fn(&Scored) -> bool| all.iter().filter(|one| holds(one)).count();
    let spread = |figure: fn(&Scored) -> f64| {
        let mut figures: Vec<f64> = all.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        format!("median {:.1}, most {:.1}", figures[figures.len() / 2], figures[figures.len() - 1])
    };
    println!("\nOf {} draws:", all.len());
    println!(
        "{} right; {} wrong with high confidence",
        count(|one| one.is_right),
        count(|one| !one.is_right && one.is_sure)
    );
    let errors = spread(|one| one.clock_error.abs() * 100.0);
    println!("{} within 10% of the page's clock ({errors} %)", count(|one| one.clock_error.abs() <= 0.1));
    let overheads = spread(|one| one.overhead.0 / 1e3);
    println!(
        "{} with under 3 s of overhead for each load ({overheads} s)",
        count(|one| one.overhead.0 < 3e3)
    );
}
