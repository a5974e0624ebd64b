//! Gathers a watch's runs into one report, which is saved, reopened and exported like any other.

use burstscope_model::*;
use burstscope_saved::local_time::utc_offset_minutes;
use std::collections::BTreeMap;
use std::time::Duration;

pub struct Watched {
    log: WatchLog,
    /// For each side and way of ending, the slowest run. Only the brief figures of the others are kept.
    examples: BTreeMap<(usize, Finish), Report>,
}

impl Watched {
    pub fn new(every: Duration) -> Watched {
        let every_seconds = every.as_secs().try_into().unwrap_or(u32::MAX);
        let log = WatchLog { every_seconds, utc_offset_minutes: utc_offset_minutes(), runs: Vec::new() };
        Watched { log, examples: BTreeMap::new() }
    }

    pub fn add(&mut self, report: &Report) {
        let sides: Vec<Glance> = report.sides.iter().map(Glance::of).collect();
        for (index, glance) in sides.iter().enumerate() {
            let kept = self.examples.get(&(index, glance.outcome())).and_then(|kept| kept.sides.get(index));
            if kept.is_none_or(|kept| glance.total_ms > kept.phases.total_ms) {
                self.examples.insert((index, glance.outcome()), report.clone());
            }
        }
        let runs = &mut self.log.runs;
        runs.push(WatchedRun { at: report.created.clone(), sides });
        runs.drain(..runs.len().saturating_sub(MOST_WATCHED_RUNS));
    }

    /// With the sides of a run that shows the commonest trouble. `None` before the first run.
    pub fn report(&self) -> Option<Report> {
        let side = self.log.worse_side();
        let (commonest, _) = *self.log.outcomes(side).first()?;
        let created = self.log.runs.last()?.at.clone();
        Some(Report {
            watch: Some(self.log.clone()),
            created,
            ..self.examples.get(&(side, commonest))?.clone()
        })
    }
}
