//! Tests a few named sites in turn, to judge this computer's own connection.

use crate::{Cancel, Locating, Settings, report_of, test_and_locate};
use burstscope_model::*;

/// Enough to fill a line and find a fault, and short enough to sit through several.
const MEGABYTES: f64 = 20.0;
const SECONDS: f64 = 10.0;

/// Progress comes as that of side 0, after a `Repeating` that counts the sites. `None` of no sites.
pub async fn check_connection(
    sites: &[String],
    settings: &Settings,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Option<Report> {
    let asked = &settings.options;
    let options = TestOptions {
        large_file: true,
        capture: asked.capture.min(CaptureMode::IfPossible),
        family: asked.family,
        max_megabytes: asked.max_megabytes.or(Some(MEGABYTES)),
        max_seconds: asked.max_seconds.or(Some(SECONDS)),
        ..TestOptions::default()
    };
    let sites = &sites[..sites.len().min(MOST_CHECKED_SITES)];
    let mut sides = Vec::new();
    for (run, site) in (1..).zip(sites) {
        // Typed headers are for the first address alone.
        let headers = if run == 1 { settings.headers.clone() } else { Vec::new() };
        let settings = Settings { options: options.clone(), headers, ..settings.clone() };
        progress(Progress::Repeating { run, of: sites.len() as u32 });
        let report =
            test_and_locate(std::slice::from_ref(site), &settings, Locating::Sparingly, cancel, progress)
                .await;
        // A site that was cut short by the user is no evidence against anyone.
        if cancel.is_cancelled() {
            if sides.is_empty() {
                return Some(report);
            }
            break;
        }
        sides.extend(report.sides);
    }
    let (checkup, shown) = burstscope_analysis::check_up(&sides)?;
    Some(Report {
        checkup: Some(checkup),
        options: Some(options),
        ..report_of(vec![sides.swap_remove(shown)])
    })
}
