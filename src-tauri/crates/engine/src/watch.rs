//! Repeats a test at an interval.

use crate::{Cancel, Settings, test};
use burstscope_analysis::Baseline;
use burstscope_model::Report;
use std::ops::ControlFlow;
use std::time::Duration;
use tokio::time::{MissedTickBehavior, interval};

const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);

/// Calls `each` with every report, and whether it is worth keeping whole, until it breaks or is cancelled.
pub async fn watch(
    addresses: &[String],
    settings: &Settings,
    every: Duration,
    cancel: &Cancel,
    mut each: impl FnMut(Report, bool) -> ControlFlow<()>,
) {
    let mut settings = settings.clone();
    // One plain run each time: nothing that multiplies the load, and nothing that prompts.
    let options = &mut settings.options;
    (options.runs, options.confirm, options.experiments, options.large_file) =
        (None, false, Vec::new(), false);
    options.capture = options.capture.min(burstscope_model::CaptureMode::IfPossible);

    let mut baselines: Vec<Baseline> = addresses.iter().map(|_| Baseline::default()).collect();
    let mut timer = interval(every.max(SHORTEST_INTERVAL));
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while cancel.run_until_cancelled(timer.tick()).await.is_some() {
        let report = test(addresses, &settings, cancel, &|_| ()).await;
        let worth_keeping = report
            .sides
            .iter()
            .zip(&mut baselines)
            .fold(false, |keep, (side, baseline)| baseline.is_worth_keeping(side) | keep);
        if cancel.is_cancelled() || each(report, worth_keeping).is_break() {
            return;
        }
    }
}
