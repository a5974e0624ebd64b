//! Compares totals with and without locating, where nothing is left to chance.

use anyhow::{Context, Result};
use burstscope_lab::{Lab, Scenario, Variety};
use burstscope_model::Millis;
use std::time::Instant;

const STEADY: [&str; 6] =
    ["healthy_near", "healthy_far", "capped_site", "slow_wifi", "narrow_line", "narrow_vpn"];

/// With its standard error. A short download takes one round trip more or less from run to run, so a median jumps.
fn mean(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, (variance / count).sqrt())
}

fn compare(name: &str, ping_sockets: bool, pairs: usize) -> Result<String> {
    let mut setup = Scenario::named(&format!("routed/{name}"))?.draw(Variety::Typical)?.faulty;
    let route = setup.route.as_mut().context("no route")?;
    (route.ping_sockets, route.radio.jitter) = (ping_sockets, 0.0);
    let lab = Lab::start(&setup, &setup.site)?;
    // The reported total, and the whole command's time.
    let test = |flags: &[&str]| {
        let started = Instant::now();
        let report = lab.report(lab.burstscope_as_nobody(), &[&["fetch", lab.address()], flags].concat())?;
        anyhow::Ok((report.sides[0].phases.total_ms, Millis::from(started.elapsed())))
    };
    let pairs: Vec<_> = (0..pairs).map(|_| Ok((test(&[])?, test(&["--locate"])?))).collect::<Result<_>>()?;
    let (total, _) = mean(&Vec::from_iter(pairs.iter().map(|(plain, _)| plain.0.0)));
    let (change, error) = mean(&Vec::from_iter(pairs.iter().map(|(plain, located)| (located.0 - plain.0).0)));
    let (added, _) =
        mean(&Vec::from_iter(pairs.iter().map(|(plain, located)| (located.1 - plain.1).0 / 1e3)));
    let [change, error] = [change, error].map(|ms| ms / total * 100.0);
    let probes = if ping_sockets { "pings" } else { "resets" };
    Ok(format!(
        "{name:14} {probes:6} {total:6.0} ms {change:+5.1}% ± {error:.1}, and the command took {added:.1} s more"
    ))
}

pub fn run(situations: &[String], pairs: usize) -> Result<()> {
    let names =
        if situations.is_empty() { STEADY.into() } else { Vec::from_iter(situations.iter().map(|it| &**it)) };
    std::thread::scope(|scope| {
        let start = |name| [true, false].map(|pings| scope.spawn(move || compare(name, pings, pairs)));
        for thread in Vec::from_iter(names.into_iter().flat_map(start)) {
            println!("{}", thread.join().expect("no comparison panics")?);
        }
        Ok(())
    })
}
