//! Repeats a test at an interval.

use crate::{Cancel, Locating, Settings, test_and_locate};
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
    each: impl FnMut(Report, bool) -> ControlFlow<()>,
) {
    watch_and_locate(addresses, settings, Locating::Off, every, cancel, each).await;
}

/// As [`watch`], and also keeps the place of each run's trouble.
pub async fn watch_and_locate(
    addresses: &[String],
    settings: &Settings,
    locating: Locating,
    every: Duration,
    cancel: &Cancel,
    mut each: impl FnMut(Report, bool) -> ControlFlow<()>,
) {
    let locating = if locating == Locating::On { Locating::Sparingly } else { locating };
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
        let report = test_and_locate(addresses, &settings, locating, cancel, &|_| ()).await;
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
