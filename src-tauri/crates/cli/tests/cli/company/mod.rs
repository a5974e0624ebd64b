//! Getting in on a company's network, against Debian's own servers.
#![cfg(target_os = "linux")]

mod certificates;
mod lab;
mod logins;
mod uploads;

use burstscope_model::*;

/// The file itself was measured: not a challenge before it, and not both.
#[track_caller]
fn assert_measures_the_file(side: &Side) {
    assert_eq!((&side.error, side.response().map(|response| response.status)), (&None, Some(200)));
    let bytes = side.transfer.as_ref().unwrap().bytes.0 as usize;
    assert!((lab::FILE_SIZE..lab::FILE_SIZE + lab::FILE_SIZE / 100).contains(&bytes), "{bytes}");
}

fn failure(side: &Side) -> Option<FailureKind> {
    side.error.as_ref().map(|error| error.code)
}
