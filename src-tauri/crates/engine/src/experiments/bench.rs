//! Runs trials, and keeps the budget.

use crate::measure::{Instrument, diagnosed, source};
use crate::monitor::Monitor;
use burstscope_fetch::{Clock, Ending, Fetched, Target};
use burstscope_model::*;
use futures_util::future::join_all;
use std::time::{Duration, Instant};

/// Enough for a steady speed to show, whatever the size of the file.
const TRIAL_TIME: Millis = Millis(3_000.0);
const LONGEST_TRIAL: Millis = Millis(15_000.0);
/// For all the connections of one trial.
const TRIAL_BYTES: Bytes = Bytes(60_000_000);

pub struct Bench<'a> {
    pub instrument: &'a Instrument,
    /// With the limits of one trial.
    pub target: Target,
    bytes_left: Bytes,
    trial_bytes: Bytes,
    began: Instant,
    /// Once set, nothing more is fetched.
    pub stopped: Option<Showing>,
}

pub fn is_busy(hops: &[Hop]) -> bool {
    hops.iter().filter_map(|hop| hop.response.as_ref()).any(|response| matches!(response.status, 429 | 503))
}

impl<'a> Bench<'a> {
    pub fn new(instrument: &'a Instrument, mut target: Target, side: &Side) -> Bench<'a> {
        // Time for the set-up that the side met, however slow, and then for some seconds of data.
        let setup = side.phases.total_ms - side.phases.transfer_ms.unwrap_or_default();
        let data = TRIAL_TIME.max(side.rtt_ms.unwrap_or_default() * 30.0);
        target.variation.time_limit =
            Some(Duration::from_secs_f64((setup * 1.5 + data).positive().min(LONGEST_TRIAL).0 / 1e3));
        let stopped = is_busy(&side.hops).then_some(Showing::ServerBusy);
        Bench {
            instrument,
            target,
            bytes_left: BUDGET_BYTES,
            trial_bytes: TRIAL_BYTES,
            began: Instant::now(),
            stopped,
        }
    }

    pub fn within(self, bytes_left: Bytes, trial_bytes: Bytes) -> Bench<'a> {
        Bench { bytes_left, trial_bytes, ..self }
    }

    /// Fetches over `connections` at once. `None` if that is no longer allowed.
    pub async fn fetch(&mut self, target: &Target, connections: u32) -> Option<Vec<(Fetched, Side)>> {
        let time = Millis::from(self.began.elapsed() + target.variation.time_limit.unwrap_or_default());
        if time > BUDGET_TIME || self.bytes_left < self.trial_bytes {
            self.stopped.get_or_insert(Showing::OverBudget);
        }
        if self.stopped.is_some() {
            return None;
        }
        let mut target = target.clone();
        let requests = connections * if target.variation.asks_twice { 2 } else { 1 };
        target.variation.size_limit = Some(self.trial_bytes * (1.0 / f64::from(requests)));
        // One refusal ends the other connections too.
        let cancel = self.instrument.cancel.child_token();
        let one = |_| {
            let (fetcher, target, cancel) = (self.instrument.fetcher.clone(), target.clone(), cancel.clone());
            tokio::spawn(async move {
                let clock = Clock::start();
                let (monitor, watcher) = Monitor::new(clock.now(), None);
                let fetched = fetcher.fetch(&target, clock, watcher, &cancel).await;
                if is_busy(&fetched.hops) {
                    cancel.cancel();
                }
                (fetched, monitor)
            })
        };
        let results: Vec<_> = join_all((0..connections).map(one))
            .await
            .into_iter()
            .flatten()
            .map(|(fetched, monitor)| judged(fetched, monitor))
            .collect();
        self.bytes_left -= results.iter().map(|(fetched, _)| fetched.body_bytes).sum::<Bytes>()
            * f64::from(requests / connections);
        if results.iter().any(|(fetched, _)| is_busy(&fetched.hops)) {
            self.stopped = Some(Showing::ServerBusy);
        }
        Some(results)
    }

    pub async fn trial(
        &mut self,
        kind: TrialKind,
        label: impl ToString,
        target: &Target,
        connections: u32,
    ) -> Option<Trial> {
        Some(summary(Trial::empty(kind, label), &self.fetch(target, connections).await?))
    }
}

fn judged(fetched: Fetched, monitor: Monitor) -> (Fetched, Side) {
    let side = diagnosed(source(String::new()), &fetched, None, monitor.finish());
    (fetched, side)
}

pub fn summary(trial: Trial, results: &[(Fetched, Side)]) -> Trial {
    let all = || results.iter().map(|(fetched, _)| fetched);
    let (Some(origin), Some(ended)) = (all().map(|one| one.origin).min(), all().map(|one| one.ended).max())
    else {
        return trial;
    };
    let first_byte = all().filter_map(|one| one.first_byte).min();
    let bytes: Bytes = all().map(|one| one.body_bytes).sum();
    let failure =
        |one: &Fetched| if let Ending::Failed(failure) = &one.ending { Some(failure.code) } else { None };
    let is_error_page = |one: &Fetched| {
        one.hops.last().and_then(|hop| hop.response.as_ref()).is_some_and(|response| response.status >= 400)
    };
    let side = &results[0].1;
    Trial {
        // Among many on a narrow line, a few may not get going in time.
        error: all()
            .all(|one| failure(one).is_some() || is_error_page(one))
            .then(|| failure(&results[0].0).unwrap_or(FailureKind::BadResponse)),
        total_ms: ended - origin,
        setup_ms: first_byte.map(|at| at - origin),
        bytes,
        speed_rate: first_byte.filter(|at| ended - *at >= Millis(1.0)).map(|at| bytes / (ended - at)),
        peak_rate: peak(side).filter(|_| results.len() == 1),
        connections: results.len() as u32,
        lost_packets: results
            .iter()
            .filter_map(|(_, side)| side.transfer.as_ref()?.lost_packets)
            .reduce(|sum, lost| sum + lost),
        verdict: side.transfer.is_some().then_some(side.verdict.cause),
        ..trial
    }
}

/// Over a round trip, and over long enough that batches and late reads even out.
fn peak(side: &Side) -> Option<Rate> {
    let series = &side.series.throughput;
    let steps = (side.rtt_ms?.max(Millis(80.0)) / series.step_ms).ceil().max(1.0);
    let most =
        series.bytes.windows(steps as usize).map(|window| window.iter().copied().sum::<Bytes>()).max()?;
    Some(most / (series.step_ms * steps))
}
