//! Compares totals with and without locating, where nothing is left to chance.

use anyhow::Result;
use burstscope_model::Millis;
use burstscope_routed_lab::{Lab, Outcome, Rights, Setup, Situation};

const STEADY: [&str; 6] =
    ["healthy_near", "healthy_far", "capped_site", "slow_wifi", "narrow_line", "narrow_vpn"];

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn compare(name: &str, ping_sockets: bool, pairs: usize) -> Result<String> {
    let mut setup = Setup { ping_sockets, ..Situation::named(name)?.typical()? };
    setup.radio.jitter_ms = 0.0;
    let lab = Lab::start(&setup)?;
    let pair = |_| Ok([lab.test(Rights::Nobody, &[])?, lab.test(Rights::Nobody, &["--locate"])?]);
    let pairs: Vec<[Outcome; 2]> = (0..pairs).map(pair).collect::<Result<_>>()?;
    let of = |figure: fn(&Outcome) -> Millis| {
        [0, 1].map(|it| median(pairs.iter().map(|pair| figure(&pair[it]).0).collect()))
    };
    let ([plain, located], [short, long]) = (of(|it| it.side().phases.total_ms), of(|it| it.lasted));
    let probes = if ping_sockets { "pings" } else { "resets" };
    let (change, added) = ((located / plain - 1.0) * 100.0, (long - short) / 1e3);
    Ok(format!(
        "{name:14} {probes:6} {plain:6.0} ms {located:6.0} ms {change:+5.1}%, and the command took {added:.1} s more"
    ))
}

pub fn run(pairs: usize) -> Result<()> {
    for pings in [true, false] {
        let lines = std::thread::scope(|scope| {
            STEADY.map(|name| scope.spawn(move || compare(name, pings, pairs))).map(|thread| thread.join())
        });
        for line in lines {
            println!("{}", line.expect("no comparison panics")?);
        }
    }
    Ok(())
}
