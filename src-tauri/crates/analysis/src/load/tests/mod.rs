//! Seeded loads of a simulated portal, whose troubles and true times are known.

mod browser;
mod follow_ups;
mod inferred;
mod portal;
mod properties;
mod screen;
mod size_and_distance;
mod sketch;
mod special;
mod troubles;

use super::judge_load;
use burstscope_model::*;

const SEEDS: std::ops::Range<u64> = 0..25;

fn judge(load: &Load) -> Side {
    judge_load(Source { kind: SourceKind::File, name: "test".into(), connection: None }, load.clone())
}

/// As Firefox and Safari record it.
fn without_initiators(mut load: Load) -> Load {
    for request in &mut load.requests {
        request.initiator = request.initiator.filter(|initiator| initiator.kind == InitiatorKind::Redirect);
        (request.priority, request.connection) = (None, None);
    }
    load
}

#[track_caller]
fn assert_near(found: Millis, truth: f64, share: f64, case: &str) {
    assert!((found.0 - truth).abs() <= truth * share + 30.0, "{case}: {found:?}, not about {truth}");
}
