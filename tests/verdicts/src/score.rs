//! Judges kept draws, and prints the misses and the totals of each view.

use crate::stats::{median, quantile};
use crate::tally::Tally;
use crate::{Kept, View};
use anyhow::{Context, Result};
use burstscope_model::{Cause, Side};
use std::collections::BTreeMap;
use std::sync::Mutex;

const WINDOW_LIMITS: [Cause; 3] = [Cause::SendWindow, Cause::ReceiveWindow, Cause::NoWindowScaling];

/// `with_table` adds each scenario's verdicts.
pub fn score(draws: &[Kept], views: &[View], with_table: bool) -> Result<()> {
    let mut tallies: BTreeMap<View, Tally> = BTreeMap::new();
    let mut burst_errors = Vec::new();
    for (draw, sides) in draws.iter().zip(judge_all(draws, views)) {
        let sides = sides.with_context(|| draw.truth.file.clone())?;
        sides.iter().for_each(|(view, side)| tallies.entry(*view).or_default().add(&draw.truth, side));
        let burst =
            |wanted| sides.iter().find(|(view, _)| *view == wanted).map(|(_, side)| usual_burst(side));
        if let (Some(socket), Some(packets), [cause]) =
            (burst(View::Socket), burst(View::Capture), &draw.truth.causes[..])
            && WINDOW_LIMITS.contains(cause)
        {
            burst_errors.push((socket / packets - 1.0).abs() * 100.0);
        }
    }
    for (view, tally) in &tallies {
        println!("== {view:?}");
        if with_table {
            tally.print_table();
        }
        tally.print_misses();
    }
    println!("== Totals");
    tallies.iter().for_each(|(view, tally)| println!("{view:?}: {}", tally.totals()));
    if !burst_errors.is_empty() {
        println!(
            "Under a window limit, the socket's mean burst is off the capture's by {:.1}% (median), {:.1}% at worst",
            median(burst_errors.clone()),
            quantile(burst_errors, 1.0)
        );
    }
    Ok(())
}

/// On every processor, and in the order of `draws`.
fn judge_all(draws: &[Kept], views: &[View]) -> Vec<Result<Vec<(View, Side)>>> {
    let mut results: Vec<_> = draws.iter().map(|_| Ok(Vec::new())).collect();
    let work = Mutex::new(draws.iter().zip(&mut results));
    let next = || work.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(next).for_each(|(draw, result)| *result = draw.sides(views)));
        }
    });
    results
}

/// The mean, since a cap may alternate between two sizes.
fn usual_burst(side: &Side) -> f64 {
    let (bytes, rounds) = side
        .bursts
        .iter()
        .fold((0, 0), |(bytes, rounds), burst| (bytes + burst.bytes.0, rounds + burst.rounds));
    bytes as f64 / f64::from(rounds)
}
