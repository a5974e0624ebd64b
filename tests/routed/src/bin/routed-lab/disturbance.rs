//! Compares totals with and without locating, where nothing is left to chance.

use anyhow::Result;
use burstscope_model::Millis;
use burstscope_routed_lab::{Lab, Outcome, Rights, Setup, Situation};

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
    let mut setup = Setup { ping_sockets, ..Situation::named(name)?.typical()? };
    setup.radio.jitter_ms = 0.0;
    let lab = Lab::start(&setup)?;
    let pair = |_| Ok([lab.test(Rights::Nobody, &[])?, lab.test(Rights::Nobody, &["--locate"])?]);
    let pairs: Vec<[Outcome; 2]> = (0..pairs).map(pair).collect::<Result<_>>()?;
    let of = |figure: fn(&Outcome, &Outcome) -> Millis| {
        mean(&pairs.iter().map(|[plain, located]| figure(plain, located).0).collect::<Vec<_>>())
    };
    let (total, _) = of(|plain, _| plain.side().phases.total_ms);
    let (change, error) = of(|plain, located| located.side().phases.total_ms - plain.side().phases.total_ms);
    let [change, error] = [change, error].map(|ms| ms / total * 100.0);
    let added = of(|plain, located| located.lasted - plain.lasted).0 / 1e3;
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
