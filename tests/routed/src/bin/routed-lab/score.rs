//! Runs fresh draws, and counts the right answers.

use anyhow::{Context, Result};
use burstscope_model::{Confidence, Millis, Owner, Place, Report, Side};
use burstscope_routed_lab::{Lab, Rights, Setup, Situation, judge_again};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;

#[derive(clap::Args)]
pub struct Arguments {
    /// Situations, or groups of them [default: those of no group]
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
    #[arg(long, value_enum, default_value_t = Rights::Nobody)]
    rights: Rights,
    /// Test without locating, to see who is blamed then
    #[arg(long)]
    no_probes: bool,
    /// Load a page of a dozen pictures in the browser, in place of the file
    #[arg(long)]
    page: bool,
    /// Keep each draw's setup and report in this folder
    #[arg(long)]
    keep: Option<PathBuf>,
}

struct Mark {
    situation: String,
    is_right: bool,
    is_sure: bool,
    is_misplaced: bool,
    wrongs_the_site: bool,
}

/// What locating took: its time, the most probes in a second, and the largest.
type Cost = (Millis, usize, usize);

/// Also prints a miss.
fn mark(name: &str, situation: &Situation, side: &Side) -> Mark {
    let verdict = &side.verdict;
    let is_right =
        verdict.cause == situation.cause && (verdict.place == situation.place || side.path.is_none());
    if !is_right {
        let place = verdict.place.map_or("an open place", |place| place.code());
        println!("{name}: {} at {place}, {} confidence", verdict.cause.code(), verdict.confidence.code());
    }
    Mark {
        situation: situation.name.clone(),
        is_right,
        is_sure: [Some(verdict.confidence), verdict.owner_confidence].contains(&Some(Confidence::High)),
        is_misplaced: verdict.place.is_some() && verdict.place != situation.place,
        wrongs_the_site: verdict.owner == Some(Owner::Site) && situation.place != Some(Place::Site),
    }
}

fn run_draw(situation: &Situation, seed: u32, arguments: &Arguments) -> Result<(Mark, Cost)> {
    let rationing_router = (seed & 2 != 0).then_some(seed.wrapping_mul(0x9e37_79b9) >> 8);
    let setup = Setup {
        ping_sockets: seed & 1 == 0,
        rationing_router,
        is_page: arguments.page,
        ..situation.draw(seed)?
    };
    let flags: &[&str] = if arguments.no_probes { &[] } else { &["--locate"] };
    let outcome = Lab::start(&setup)?.test(arguments.rights, flags)?;
    let name = format!("{}-{seed}", situation.name);
    if let Some(folder) = &arguments.keep {
        std::fs::create_dir_all(folder)?;
        std::fs::write(folder.join(format!("{name}.json")), serde_json::to_vec(&outcome.report)?)?;
        std::fs::write(folder.join(format!("{name}.toml")), toml::to_string(&setup)?)?;
    }
    let added = outcome.side().path.as_ref().map_or(Millis::ZERO, |path| path.added_ms);
    Ok((mark(&name, situation, outcome.side()), (added, outcome.most_probes_a_second, outcome.largest_probe)))
}

fn chosen(name: &String) -> Result<Vec<Situation>> {
    let mut group = Situation::all()?;
    group.retain(|situation| situation.group.as_ref() == Some(name));
    Ok(if group.is_empty() { vec![Situation::named(name)?] } else { group })
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let situations: Vec<Situation> = match &arguments.situations[..] {
        [] => Situation::all()?.into_iter().filter(|situation| situation.group.is_none()).collect(),
        names => names.iter().map(chosen).collect::<Result<Vec<_>>>()?.concat(),
    };
    let first = arguments.seed.unwrap_or_else(|| rand::random::<u16>().into());
    println!("From seed {first}.");
    let draws =
        (first..first + arguments.draws * 4).flat_map(|seed| situations.iter().map(move |it| (it, seed)));
    let (draws, results) = (Mutex::new(draws), Mutex::new(Vec::new()));
    let next = || draws.lock().expect("no holder panics").next();
    std::thread::scope(|scope| {
        for _ in 0..arguments.jobs {
            scope.spawn(|| {
                while let Some((situation, seed)) = next() {
                    let result = run_draw(situation, seed, arguments);
                    results.lock().expect("no holder panics").push(result);
                }
            });
        }
    });
    let (marks, costs): (Vec<Mark>, Vec<Cost>) = results.into_inner()?.into_iter().collect::<Result<_>>()?;
    print_table(&marks);
    let most = |most: Cost, cost: Cost| (most.0.max(cost.0), most.1.max(cost.1), most.2.max(cost.2));
    let (added, rate, size) = costs.into_iter().fold(Cost::default(), most);
    println!(
        "\nAt most {:.2} s added, {rate} probes in a second, and {size} bytes in a probe.",
        added.0 / 1e3
    );
    Ok(())
}

/// What the probes were given was chosen by the judging of that time, so this tries a change but is no score.
pub fn again(folders: &[PathBuf]) -> Result<()> {
    let mut marks = Vec::new();
    for folder in folders {
        for entry in std::fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))? {
            let path = entry?.path();
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let Some(name) = file.strip_suffix(".json") else { continue };
            let situation = Situation::named(name.split_once('-').context("no seed in the name")?.0)?;
            let side = judge_again(serde_json::from_slice::<Report>(&std::fs::read(&path)?)?.sides.remove(0));
            marks.push(mark(name, &situation, &side));
        }
    }
    print_table(&marks);
    Ok(())
}

fn print_table(marks: &[Mark]) {
    let names: BTreeSet<&str> = marks.iter().map(|mark| mark.situation.as_str()).collect();
    println!("\n{:26} draws  right  and sure  wrong place  and sure  site wronged", "");
    for name in names.into_iter().chain(["all"]) {
        let count = |counts: fn(&Mark) -> bool| {
            marks.iter().filter(|mark| (mark.situation == name || name == "all") && counts(mark)).count()
        };
        println!(
            "{name:26} {:5}  {:5}  {:8}  {:11}  {:8}  {:12}",
            count(|_| true),
            count(|mark| mark.is_right),
            count(|mark| mark.is_right && mark.is_sure),
            count(|mark| mark.is_misplaced),
            count(|mark| mark.is_misplaced && mark.is_sure),
            count(|mark| mark.wrongs_the_site),
        );
    }
}
