//! The score of many draws from one view.

use crate::Truth;
use crate::stats::median;
use crate::truth::PAGE_TOLERANCE;
use burstscope_model::{Cause, Confidence, Side};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Tally {
    cases: u32,
    right: u32,
    surely_right: u32,
    surely_wrong: u32,
    misses: Vec<String>,
    confusion: BTreeMap<String, BTreeMap<(Cause, Confidence), u32>>,
    what_if_errors: BTreeMap<Cause, Vec<f64>>,
    page_errors: Vec<f64>,
}

impl Tally {
    pub fn add(&mut self, truth: &Truth, side: &Side) {
        let (misses, verdict) = (truth.misses(side), truth.verdict(side));
        self.cases += 1;
        self.right += u32::from(misses.is_empty());
        self.surely_right += u32::from(misses.is_empty() && verdict.confidence == Confidence::High);
        self.surely_wrong += u32::from(truth.is_surely_wrong(side));
        let verdicts = self.confusion.entry(truth.scenario().into()).or_default();
        *verdicts.entry((verdict.cause, verdict.confidence)).or_default() += 1;
        if !misses.is_empty() {
            let costs = side.findings.iter().take(3);
            let costs: Vec<_> =
                costs.map(|found| format!("{} {:.0}", found.cause.code(), found.cost_ms.0)).collect();
            self.misses.push(format!(
                "{} {}: {} ({}); {}; of {:.0} ms: {}",
                if truth.is_surely_wrong(side) { "WRONG" } else { "miss " },
                truth.name(),
                verdict.cause.code(),
                verdict.confidence.code(),
                misses.join("; "),
                side.phases.total_ms.0,
                costs.join(", ")
            ));
        }
        if let Some(error) = truth.page_error(side) {
            self.page_errors.push(error.abs());
            if error.abs() > PAGE_TOLERANCE {
                let shown =
                    if truth.took_ms > 0.0 { format!("at {} ms", truth.took_ms) } else { "later".into() };
                self.misses.push(format!(
                    "time  {}: {:.0} ms, and the content came {shown}",
                    truth.name(),
                    side.phases.total_ms.0
                ));
            }
        }
        if let Some(twin_ms) = truth
            .twin_ms
            .filter(|_| truth.causes == [verdict.cause] && verdict.cause.is_fault() && !truth.untimed)
        {
            let predicted = verdict.total_if_fixed_ms.unwrap_or_default();
            self.what_if_errors.entry(verdict.cause).or_default().push((predicted.0 / twin_ms - 1.0).abs());
        }
    }

    pub fn print_table(&self) {
        for (scenario, verdicts) in &self.confusion {
            let told = |((cause, confidence), count): (&(Cause, Confidence), &u32)| {
                format!("{count} {} ({})", cause.code(), confidence.code())
            };
            println!("{scenario:34} {}", verdicts.iter().map(told).collect::<Vec<_>>().join(", "));
        }
    }

    pub fn print_misses(&self) {
        self.misses.iter().for_each(|miss| println!("{miss}"));
    }

    pub fn totals(&self) -> String {
        let Tally { cases, right, surely_right, surely_wrong, .. } = self;
        let share = f64::from(*right) * 100.0 / f64::from(*cases);
        let mut line = format!(
            "{right}/{cases} right ({share:.1}%); high confidence: {surely_right} right, {surely_wrong} wrong"
        );
        if !self.page_errors.is_empty() {
            let close = self.page_errors.iter().filter(|error| **error <= PAGE_TOLERANCE).count();
            let (timed, usual) = (self.page_errors.len(), median(self.page_errors.clone()) * 100.0);
            line += &format!(
                "; {close}/{timed} totals within {:.0}% (median error {usual:.1}%)",
                PAGE_TOLERANCE * 100.0
            );
        }
        let by_cause =
            self.what_if_errors.iter().map(|(cause, errors)| (median(errors.clone()), cause.code()));
        if let Some((error, cause)) = by_cause.max_by(|a, b| a.0.total_cmp(&b.0)) {
            line += &format!(
                "; time if fixed off by {:.0}% (median), {:.0}% for the worst cause, {cause}",
                median(self.what_if_errors.values().flatten().copied()) * 100.0,
                error * 100.0
            );
        }
        line
    }
}
