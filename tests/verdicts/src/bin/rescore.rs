//! Judges the draws that `lab score --keep` saved again, with the analysis as it is now.

use anyhow::{Result, ensure};
use burstscope_verdicts::{Kept, View, score};
use clap::Parser;
use std::path::PathBuf;

#[derive(Parser)]
struct Arguments {
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Only draws whose names contain one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// What to judge each draw from
    #[arg(long, value_delimiter = ',', default_value = "capture,live,socket,reported,again")]
    view: Vec<View>,
    /// Also print each scenario's verdicts
    #[arg(long)]
    table: bool,
    /// Print the sides as a report, and on standard error each draw's truth and files
    #[arg(long)]
    show: bool,
}

fn main() -> Result<()> {
    let Arguments { folders, only, view, table, show } = Arguments::parse();
    let mut draws = Vec::new();
    for folder in folders {
        draws.extend(Kept::all_in(&folder)?);
    }
    draws.retain(|draw| only.is_empty() || only.iter().any(|part| draw.truth.name().contains(part)));
    ensure!(!draws.is_empty(), "no such draw");
    if !show {
        return score(&draws, &view, table);
    }
    let mut sides = Vec::new();
    for draw in &draws {
        eprintln!("{}\n{}", serde_json::to_string(&draw.truth)?, draw.capture().display());
        if draw.events().exists() {
            eprintln!("socket events: {}", draw.events().display());
        }
        sides.extend(draw.sides(&view)?.into_iter().map(|(_, side)| side));
    }
    sides.iter_mut().for_each(|side| side.drop_packets());
    println!("{}", serde_json::to_string(&burstscope_engine::report_of(sides))?);
    Ok(())
}
