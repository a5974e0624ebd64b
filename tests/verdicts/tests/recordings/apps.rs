//! Loads of real apps, judged again from their requests and their screens.

use burstscope_verdicts::{Kept, PAGE_TOLERANCE, judge_again};
use std::path::Path;

#[test]
fn each_load_gets_its_cause_and_host_and_the_time_of_its_content() {
    let loads = Kept::all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("apps")).unwrap();
    assert!(!loads.is_empty());
    let mut complaints = Vec::new();
    for load in loads {
        let (truth, side) = (&load.truth, judge_again(load.evidence().unwrap()));
        let error = truth.page_error(&side).filter(|error| error.abs() > PAGE_TOLERANCE);
        let misses =
            truth.misses(&side).into_iter().chain(error.map(|error| format!("total off by {error:.2}")));
        complaints.extend(misses.map(|miss| format!("{}, {:?}: {miss}", truth.name(), side.verdict.cause)));
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}
