//! Tests a few named sites in turn, to judge this computer's own connection.

use crate::run::Job;
use crate::{Locating, Settings, report_of, tester};
use burstscope_model::*;

/// Enough to fill a line and find a fault, and short enough to sit through several.
const MEGABYTES: f64 = 20.0;
const SECONDS: f64 = 10.0;

/// Progress comes as that of side 0, after a `Repeating` that counts the sites.
pub(crate) async fn check(job: Job<'_>, sites: &[String]) -> Result<Report, Failure> {
    let Job { settings, cancel, progress } = job;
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
    let headers_origin = settings.headers_origin.clone().or(sites.first().cloned());
    let locating = Locating::Sparingly;
    let settings = &Settings { options: options.clone(), headers_origin, locating, ..settings.clone() };
    let mut sides = Vec::new();
    for (run, site) in (1..).zip(sites) {
        progress(Progress::Repeating { run, of: sites.len() as u32 });
        let report = tester::test(Job { settings, ..job }, std::slice::from_ref(site), &|_| false).await;
        // A site that was cut short by the user is no evidence against anyone.
        if cancel.is_cancelled() {
            if sides.is_empty() {
                return Ok(report);
            }
            break;
        }
        let was_tried =
            |side: &Side| side.error.as_ref().is_none_or(|it| it.code != FailureKind::PasswordRefused);
        sides.extend(report.sides.into_iter().filter(was_tried));
    }
    let (checkup, shown) =
        burstscope_analysis::check_up(&sides).ok_or_else(|| FailureKind::BadAddress.about(""))?;
    Ok(Report { checkup: Some(checkup), options: Some(options), ..report_of(vec![sides.swap_remove(shown)]) })
}
