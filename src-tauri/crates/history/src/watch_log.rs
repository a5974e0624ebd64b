//! Gathers a watch's runs into one report, which is saved, reopened and exported like any other.

use burstscope_model::*;
use burstscope_saved::local_time::utc_offset_minutes;
use std::collections::BTreeMap;
use std::time::Duration;

/// A run is slow against this many before it: enough to be steady, and few enough to follow the time of day.
const RECENT: usize = 30;

pub struct Watched {
    log: WatchLog,
    /// For each side and way of ending, the slowest run. Only the brief figures of the others are kept.
    examples: BTreeMap<(usize, Finish), Report>,
    /// How many of the last runs no file has yet.
    unsaved: usize,
    note: Option<String>,
}

impl Watched {
    pub fn new(every: Duration) -> Watched {
        let every_seconds = every.as_secs().try_into().unwrap_or(u32::MAX);
        let log = WatchLog { every_seconds, utc_offset_minutes: utc_offset_minutes(), runs: Vec::new() };
        Watched { log, examples: BTreeMap::new(), unsaved: 0, note: None }
    }

    /// Returns whether the run is worth keeping whole: it is slow, or a fault or failure begins with it.
    pub fn add(&mut self, report: &Report) -> bool {
        let sides: Vec<Glance> = report.sides.iter().map(Glance::of).collect();
        let is_news = sides.iter().enumerate().any(|(side, glance)| {
            let recent = self.log.runs.iter().rev().take(RECENT).filter_map(|run| run.sides.get(side));
            let is_slow = Glance::usual(recent.clone()).is_some_and(|usual| glance.is_slow_against(usual));
            let is_trouble = glance.cause.is_fault() || !glance.is_measured();
            is_slow && glance.is_measured()
                || is_trouble && recent.take(1).all(|last| last.outcome() != glance.outcome())
        });
        self.offer_example(report);
        self.unsaved += 1;
        self.extend([WatchedRun { at: report.created.clone(), sides }]);
        is_news
    }

    /// Takes a saved watch's runs for all but those that are not saved yet.
    pub fn go_on_from(&mut self, mut saved: Report) {
        let own = self.log.runs.split_off(self.log.runs.len().saturating_sub(self.unsaved));
        self.log.runs = saved.watch.take().map(|log| log.runs).unwrap_or_default();
        self.extend(own);
        self.note = saved.note.take();
        self.offer_example(&saved);
    }

    pub fn mark_saved(&mut self) {
        self.unsaved = 0;
    }

    fn extend(&mut self, more: impl IntoIterator<Item = WatchedRun>) {
        let runs = &mut self.log.runs;
        runs.extend(more);
        runs.drain(..runs.len().saturating_sub(MOST_WATCHED_RUNS));
    }

    fn offer_example(&mut self, report: &Report) {
        for (index, side) in report.sides.iter().enumerate() {
            let key = (index, Glance::of(side).outcome());
            let kept = self.examples.get(&key).and_then(|kept| kept.sides.get(index));
            if kept.is_none_or(|kept| side.phases.total_ms > kept.phases.total_ms) {
                self.examples.insert(key, report.clone());
            }
        }
    }

    /// With the sides of a run that shows the costliest trouble. `None` before the first run.
    pub fn report(&self) -> Option<Report> {
        let side = self.log.worse_side();
        let outcomes = self.log.outcomes(side);
        // A saved watch kept only one example.
        let example = outcomes.iter().find_map(|(outcome, _)| self.examples.get(&(side, *outcome)));
        Some(Report {
            watch: Some(self.log.clone()),
            created: self.log.runs.last()?.at.clone(),
            note: self.note.clone(),
            ..example.or(self.examples.values().next())?.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watch_shows_two_hangs_before_three_hiccups() {
        let mut report =
            burstscope_saved::parse(include_bytes!("../../../../tests/released/format-1.burstscope"))
                .unwrap();
        report.sides.truncate(1);
        let mut watched = Watched::new(Duration::from_secs(60));
        for (count, total, cause) in
            [(4, 700.0, Cause::RoundTrips), (3, 2000.0, Cause::ScriptTime), (2, 30_000.0, Cause::BlockedHost)]
        {
            (report.sides[0].phases.total_ms, report.sides[0].verdict.cause) = (Millis(total), cause);
            (0..count).for_each(|_| _ = watched.add(&report));
        }
        assert_eq!(watched.report().unwrap().sides[0].verdict.cause, Cause::BlockedHost);
    }

    #[test]
    fn a_watch_keeps_slow_runs_and_the_start_of_a_fault_or_of_errors() {
        let saved = include_bytes!("../../../../tests/released/format-1.burstscope");
        let mut report = burstscope_saved::parse(saved).unwrap();
        report.sides.truncate(1);
        let mut watched = Watched::new(Duration::from_secs(60));
        let (fine, capped, error) = (Cause::RoundTrips, Cause::SendWindow, Cause::NotTested);
        let runs = [
            (300.0, fine, false),
            (320.0, fine, false),
            (900.0, fine, true),
            (5.0, error, true),
            (5.0, error, false),
            (310.0, fine, false),
            (400.0, capped, true),
            (400.0, capped, false),
        ];
        for (total, cause, is_kept) in runs {
            (report.sides[0].phases.total_ms, report.sides[0].verdict.cause) = (Millis(total), cause);
            assert_eq!(watched.add(&report), is_kept, "{total} {cause:?}");
        }
    }
}
