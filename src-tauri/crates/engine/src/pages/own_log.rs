//! What the browser's own network log adds to a load: the waits for the proxy, the charts, and a slow file's bursts.

use super::visit::Measured;
use crate::logged::{self, Traffic};
use burstscope_analysis::judge_load;
use burstscope_browser::{Browser, now};
use burstscope_model::*;

pub fn add(browser: &mut Browser, mut measured: Measured) -> Measured {
    let Some(mut load) = measured.side.load.take() else { return measured };
    let (log, started) = (browser.net_log(), measured.snapshot.started);
    let of_request = log.annotate(&mut load, started);
    let mut side = Side { started: measured.side.started, ..judge_load(measured.side.source, load) };
    Traffic { connections: log.connections(), of_request, started }.add_to(&mut side);
    Measured { side, ..measured }
}

/// The charts of a load that is under way.
pub fn traffic(browser: &mut Browser, started: Time) -> Option<LiveSide> {
    logged::live(browser.net_log().connections().iter(), started, now())
}
