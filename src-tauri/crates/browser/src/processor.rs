//! When the page computed, from the browser's running totals. Long tasks miss many short ones, and workers.

use crate::protocol::Metrics;
use burstscope_model::{Millis, Stretch};

/// The share of a stretch in which the main thread must have had work, or the whole process a processor.
const MAIN_THREAD_BUSY: f64 = 0.5;
const PROCESS_BUSY: f64 = 0.8;
/// With less work than this, one interruption would decide the share.
const ENOUGH_WORK: Millis = Millis(300.0);

#[derive(Clone, Copy)]
struct Totals {
    at: Millis,
    in_tasks: Millis,
    thread_ran: Millis,
    process_ran: Millis,
}

#[derive(Default)]
pub(crate) struct Processor {
    last: Option<Totals>,
    /// On the browser's steady clock.
    pub busy: Vec<Stretch>,
    in_tasks: Millis,
    thread_ran: Millis,
}

impl Processor {
    pub fn note(&mut self, metrics: &Metrics) {
        let Some(now) = Totals::of(metrics) else { return };
        let Some(last) = self.last.replace(now) else { return };
        let (elapsed, in_tasks) = (now.at - last.at, now.in_tasks - last.in_tasks);
        let thread_ran = now.thread_ran - last.thread_ran;
        // A new document begins its totals anew.
        if in_tasks < Millis::ZERO || thread_ran < Millis::ZERO {
            return;
        }
        let has_work = in_tasks > elapsed * MAIN_THREAD_BUSY;
        if has_work {
            self.in_tasks += in_tasks;
            self.thread_ran += thread_ran;
        }
        if has_work || now.process_ran - last.process_ran > elapsed * PROCESS_BUSY {
            match self.busy.last_mut().filter(|earlier| earlier.end_ms == last.at) {
                Some(earlier) => earlier.end_ms = now.at,
                None => self.busy.push(Stretch { start_ms: last.at, end_ms: now.at }),
            }
        }
    }

    pub fn share(&self) -> Option<f64> {
        (self.in_tasks >= ENOUGH_WORK)
            .then(|| burstscope_model::rounded((self.thread_ran / self.in_tasks).min(1.0)))
    }
}

impl Totals {
    fn of(metrics: &Metrics) -> Option<Totals> {
        let get = |name: &str| Some(Millis(metrics.metrics.iter().find(|it| it.name == name)?.value * 1e3));
        Some(Totals {
            at: get("Timestamp")?,
            in_tasks: get("TaskDuration")?,
            thread_ran: get("ThreadTime")?,
            process_ran: get("ProcessTime")?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Metric;

    fn after(samples: &[[f64; 4]]) -> Processor {
        let mut processor = Processor::default();
        for sample in samples {
            let names = ["Timestamp", "TaskDuration", "ThreadTime", "ProcessTime"];
            let metrics =
                names.iter().zip(sample).map(|(name, &value)| Metric { name: (*name).into(), value });
            processor.note(&Metrics { metrics: metrics.collect() });
        }
        processor
    }

    #[test]
    fn a_thread_that_waits_for_a_processor_has_a_small_share() {
        let starved = after(&[[0.0; 4], [1.0, 1.0, 0.25, 0.25], [2.0, 2.0, 0.5, 0.5], [3.0, 2.0, 0.5, 0.5]]);
        assert_eq!(starved.share(), Some(0.25));
        assert_eq!(starved.busy, [Stretch { start_ms: Millis(0.0), end_ms: Millis(2000.0) }]);
    }

    #[test]
    fn a_worker_is_busy_too_and_a_new_document_is_not() {
        let worker = after(&[[0.0, 5.0, 5.0, 5.0], [1.0, 0.0, 0.0, 9.0], [2.0, 0.0, 0.0, 10.0]]);
        assert_eq!((worker.share(), worker.busy.len(), worker.busy[0].start_ms), (None, 1, Millis(1000.0)));
    }
}
