//! Burstscope's programs against real kernel TCP. Each test starts its own lab, and removes it.
//!
//! A busy computer makes the path and the client late by some milliseconds. So a test that names a verdict
//! uses a fault of seconds, or a long path; finer verdicts are tested on recordings.
#![cfg(target_os = "linux")]

/// Ends a test early, and loudly, where there can be no lab.
macro_rules! need_lab {
    () => {
        if !burstscope_lab::is_available() {
            return;
        }
    };
}

mod causes;
mod experiments;
mod exports;
mod limits;
mod pages;
mod progress;
mod proxies;
mod rights;
mod routed;
mod stress;
mod window;
mod window_stress;

use burstscope_lab::{Lab, SITE, Setup};
use burstscope_model::{Report, Side};

/// nginx fits three or four of its 16 KB records into a send buffer set to 32 KB, which Linux doubles.
const CAPPED_WINDOW: std::ops::Range<f64> = 48_000.0..70_000.0;

/// A lab whose site differs from the healthy default by `change`.
fn lab_with(change: impl FnOnce(&mut Setup)) -> Lab {
    let mut setup = Setup::default();
    change(&mut setup);
    Lab::start(&setup, &Setup::default().site).unwrap()
}

/// A round trip beside which the wait for a processor is small.
const FAR_MS: f64 = 120.0;

fn far_lab(change: impl FnOnce(&mut Setup)) -> Lab {
    lab_with(|setup| {
        (setup.network.rtt_ms, setup.network.mbit) = (FAR_MS, 100.0);
        change(setup)
    })
}

/// Its site takes over thirty round trips at 64 KB each, and the healthy one a third as long.
fn capped_lab() -> Lab {
    far_lab(|setup| setup.site.send_buffer = 32768.0)
}

fn report_of(lab: &Lab) -> Report {
    lab.report(lab.burstscope(), &["fetch", SITE]).unwrap()
}

fn fetch(lab: &Lab) -> Side {
    report_of(lab).sides.remove(0)
}
