//! Judges saved draws, and prints the misses, the confusion table and the totals.

use super::probe::{Probe, SYSTEMS};
use super::stats::median;
use anyhow::Result;
use burstscope_engine::{Cancel, CaptureFile, analyze_file};
use burstscope_lab::Draw;
use burstscope_model::{Cause, Confidence, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// A fault that was not put in may be listed, but not with this share of the time.
const FALSE_FINDING: f64 = 0.15;
const BURST_TOLERANCE: f64 = 0.05;
const WINDOW_LIMITS: [Cause; 3] = [Cause::SendWindow, Cause::ReceiveWindow, Cause::NoWindowScaling];

#[derive(Serialize, Deserialize)]
pub struct Truth {
    pub draw: Draw,
    pub took_ms: f64,
    pub twin_ms: f64,
}

pub fn of_capture(path: &Path) -> Side {
    analyze_file(&CaptureFile { path: path.into(), connection: None }, &Cancel::new(), |_| ())
}

#[derive(Default)]
struct Tally {
    cases: u32,
    right: u32,
    surely_right: u32,
    surely_wrong: u32,
    misses: Vec<String>,
    confusion: BTreeMap<String, BTreeMap<Cause, u32>>,
    what_if_errors: BTreeMap<Cause, Vec<f64>>,
    burst_errors: Vec<f64>,
}

pub fn print(folder: &Path) -> Result<()> {
    let mut files: Vec<_> = std::fs::read_dir(folder)?.filter_map(|entry| Some(entry.ok()?.path())).collect();
    files.sort();
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "truth")) {
        let truth: Truth = serde_json::from_slice(&std::fs::read(file)?)?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let packets = of_capture(&file.with_extension("pcap"));
        tallies.entry("packets").or_default().add(&name, &truth, &packets);
        if let Ok(saved) = std::fs::read(file.with_extension("burstscope")) {
            let report: burstscope_model::Report = serde_json::from_slice(&saved)?;
            tallies.entry("socket, with experiments").or_default().add(&name, &truth, &report.sides[0]);
        }
        let Ok(saved) = std::fs::read(file.with_extension("socket")) else { continue };
        let probe: Probe = serde_json::from_slice(&saved)?;
        for (system, reduce) in SYSTEMS {
            let (tally, side) = (tallies.entry(system).or_default(), probe.side(reduce));
            tally.add(&name, &truth, &side);
            if truth.draw.causes.iter().any(|cause| WINDOW_LIMITS.contains(cause)) {
                let error = (usual_burst(&side) / usual_burst(&packets) - 1.0).abs();
                tally.burst_errors.push(error);
                tally.misses.extend((error > BURST_TOLERANCE).then(|| {
                    format!(
                        "{name}: {} bursts, where the packets show {}",
                        side.bursts.len(),
                        packets.bursts.len()
                    )
                }));
            }
        }
    }
    tallies.iter().for_each(|(evidence, tally)| tally.print(evidence));
    Ok(())
}

/// The mean, since a cap may alternate between two sizes.
fn usual_burst(side: &Side) -> f64 {
    let (bytes, rounds) = side
        .bursts
        .iter()
        .fold((0, 0), |(bytes, rounds), burst| (bytes + burst.bytes.0, rounds + burst.rounds));
    bytes as f64 / f64::from(rounds)
}

impl Tally {
    fn add(&mut self, name: &str, truth: &Truth, side: &Side) {
        let (causes, verdict) = (&truth.draw.causes, &side.verdict);
        let names_it = causes.contains(&verdict.cause);
        let lacks_one = causes.len() > 1 && causes.iter().any(|cause| side.finding(*cause).is_none());
        let accuses_falsely = side.findings.iter().any(|found| {
            found.cause.is_fault()
                && !causes.contains(&found.cause)
                && found.cost_ms.0 >= truth.took_ms * FALSE_FINDING
        });
        let (is_right, is_sure) =
            (names_it && !lacks_one && !accuses_falsely, verdict.confidence == Confidence::High);
        self.cases += 1;
        self.right += u32::from(is_right);
        self.surely_right += u32::from(is_right && is_sure);
        self.surely_wrong += u32::from(!names_it && is_sure);
        let label = causes.iter().map(|cause| cause.code()).collect::<Vec<_>>().join(" + ");
        *self.confusion.entry(label).or_default().entry(verdict.cause).or_default() += 1;
        if !is_right {
            let costs: Vec<String> = side
                .findings
                .iter()
                .take(3)
                .map(|found| format!("{} {:.0}", found.cause.code(), found.cost_ms.0))
                .collect();
            self.misses.push(format!(
                "{name}: {} ({}) in {:.0} ms; {}",
                verdict.cause.code(),
                verdict.confidence.code(),
                truth.took_ms,
                costs.join(", ")
            ));
        }
        if let ([cause], Some(predicted)) =
            (&causes[..], verdict.total_if_fixed_ms.filter(|_| causes[0].is_fault()))
        {
            self.what_if_errors.entry(*cause).or_default().push((predicted.0 / truth.twin_ms - 1.0).abs());
        }
    }

    fn print(&self, evidence: &str) {
        println!("\n== {evidence}\n{:34} verdicts", "put in");
        for (truth, verdicts) in &self.confusion {
            let verdicts: Vec<String> =
                verdicts.iter().map(|(cause, count)| format!("{count} {}", cause.code())).collect();
            println!("{truth:34} {}", verdicts.join(", "));
        }
        self.misses.iter().for_each(|miss| println!("miss {miss}"));
        let Tally { cases, right, surely_right, surely_wrong, .. } = self;
        let share = f64::from(*right) * 100.0 / f64::from(*cases);
        println!(
            "total: {right}/{cases} right ({share:.1}%); high confidence: {surely_right} right, {surely_wrong} wrong"
        );
        let worst = self
            .what_if_errors
            .iter()
            .map(|(cause, errors)| (median(errors.clone()), cause.code()))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((error, cause)) = worst {
            let all = median(self.what_if_errors.values().flatten().copied());
            println!(
                "total: time if fixed off by {:.0}% (median), {:.0}% for the worst cause, {cause}",
                all * 100.0,
                error * 100.0
            );
        }
        if let Some(worst) = self.burst_errors.iter().copied().reduce(f64::max) {
            let usual = median(self.burst_errors.clone());
            println!(
                "total: mean burst under a window limit off the packets' by {:.1}% (median), {:.1}% at worst",
                usual * 100.0,
                worst * 100.0
            );
        }
    }
}
