//! Burstscope's programs against real kernel TCP. Each test starts its own lab, and removes it.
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
mod progress;
mod proxies;
mod remarks;
mod rights;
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

fn report_of(lab: &Lab) -> Report {
    lab.report(lab.burstscope(), &["fetch", SITE]).unwrap()
}

fn fetch(lab: &Lab) -> Side {
    report_of(lab).sides.remove(0)
}
