//! Runs fresh draws, and counts the right answers.

use anyhow::Result;
use burstscope_model::{Confidence, Millis};
use burstscope_routed_lab::{Lab, Outcome, Setup, Situation};
use std::path::PathBuf;
use std::sync::Mutex;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only these situations
    situations: Vec<String>,
    /// Of each situation, in each of the four ways
    #[arg(long, default_value_t = 1)]
    draws: u32,
    /// The first draw's [default: a random one]
    #[arg(long)]
    seed: Option<u32>,
    /// Labs at once
    #[arg(long, default_value_t = 3)]
    jobs: usize,
    /// Keep each draw's setup and report in this folder
    #[arg(long)]
    keep: Option<PathBuf>,
}

struct Mark {
    situation: String,
    is_right: bool,
    is_sure: bool,
    is_misplaced: bool,
    added: Millis,
    probes: (usize, usize),
}

fn mark(situation: &Situation, outcome: &Outcome) -> Mark {
    let verdict = &outcome.side().verdict;
    Mark {
        situation: situation.name.clone(),
        is_right: (verdict.cause, verdict.place) == (situation.cause, situation.place),
        is_sure: [Some(verdict.confidence), verdict.owner_confidence].contains(&Some(Confidence::High)),
        is_misplaced: verdict.place.is_some() && verdict.place != situation.place,
        added: outcome.side().path.as_ref().map_or(Millis::ZERO, |path| path.added_ms),
        probes: (outcome.most_probes_a_second, outcome.largest_probe),
    }
}

fn run_draw(situation: &Situation, seed: u32, arguments: &Arguments) -> Result<Mark> {
    let rationing_router = (seed & 2 != 0).then_some(seed.wrapping_mul(0x9e37_79b9) >> 8);
    let setup = Setup { ping_sockets: seed & 1 == 0, rationing_router, ..situation.draw(seed)? };
    let outcome = Lab::start(&setup)?.fetch(&["--locate"])?;
    let (mark, verdict) = (mark(situation, &outcome), &outcome.side().verdict);
    let name = format!("{}-{seed}", situation.name);
    if !mark.is_right {
        let place = verdict.place.map_or("an open place", |place| place.code());
        println!("{name}: {} at {place}, {} confidence", verdict.cause.code(), verdict.confidence.code());
    }
    if let Some(folder) = &arguments.keep {
        std::fs::create_dir_all(folder)?;
        std::fs::write(folder.join(format!("{name}.json")), serde_json::to_vec(&outcome.report)?)?;
        std::fs::write(folder.join(format!("{name}.toml")), toml::to_string(&setup)?)?;
    }
    Ok(mark)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let situations = match &arguments.situations[..] {
        [] => Situation::all()?,
        names => names.iter().map(|name| Situation::named(name)).collect::<Result<_>>()?,
    };
    let first = arguments.seed.unwrap_or_else(|| rand::random::<u16>().into());
    println!("From seed {first}.");
    let draws =
        (first..first + arguments.draws * 4).flat_map(|seed| situations.iter().map(move |it| (it, seed)));
    let (draws, marks) = (Mutex::new(draws), Mutex::new(Vec::new()));
    let next = || draws.lock().expect("no holder panics").next();
    std::thread::scope(|scope| {
        for _ in 0..arguments.jobs {
            scope.spawn(|| {
                while let Some((situation, seed)) = next() {
                    let mark = run_draw(situation, seed, arguments);
                    marks.lock().expect("no holder panics").push(mark);
                }
            });
        }
    });
    let marks: Vec<Mark> = marks.into_inner()?.into_iter().collect::<Result<_>>()?;
    println!("\n{:22} draws  right  and sure  wrong place  and sure", "");
    for name in situations.iter().map(|situation| situation.name.as_str()).chain(["all"]) {
        let count = |counts: fn(&Mark) -> bool| {
            marks.iter().filter(|mark| (mark.situation == name || name == "all") && counts(mark)).count()
        };
        println!(
            "{name:22} {:5}  {:5}  {:8}  {:11}  {:8}",
            count(|_| true),
            count(|mark| mark.is_right),
            count(|mark| mark.is_right && mark.is_sure),
            count(|mark| mark.is_misplaced),
            count(|mark| mark.is_misplaced && mark.is_sure),
        );
    }
    let added = marks.iter().map(|mark| mark.added).fold(Millis::ZERO, Millis::max);
    let (rate, size) =
        marks.iter().fold((0, 0), |most, mark| (mark.probes.0.max(most.0), mark.probes.1.max(most.1)));
    println!(
        "\nAt most {:.2} s added, {rate} probes in a second, and {size} bytes in a probe.",
        added.0 / 1e3
    );
    Ok(())
}
