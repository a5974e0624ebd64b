//! Verdicts on what the lab recorded. Nothing here reads a clock, so each test has one outcome.

mod apps;
mod captures;
mod draws;
mod hidden_causes;
mod placed;
mod remarks;
mod sockets;
mod uploads;

use burstscope_model::{Bytes, Millis, Side};

fn assert_sound(name: &str, side: &Side) {
    let total = side.phases.total_ms;
    assert!(
        side.findings.iter().all(|found| found.cost_ms >= Millis::ZERO && found.cost_ms <= total),
        "{name}"
    );
    assert!(
        side.verdict.total_if_fixed_ms.is_none_or(|fixed| fixed >= Millis::ZERO && fixed <= total),
        "{name}"
    );
    let in_bursts: Bytes = side.bursts.iter().map(|burst| burst.bytes).sum();
    assert_eq!(in_bursts, side.transfer.as_ref().map_or(Bytes::ZERO, |transfer| transfer.bytes), "{name}");
    assert_eq!(in_bursts, side.series.throughput.bytes.iter().copied().sum(), "{name}");
}

/// The names in one folder of `tests/scenarios`, in order.
fn scenarios_in(set: &str) -> Vec<String> {
    let files = std::fs::read_dir(format!("{}/../scenarios/{set}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let files = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut scenarios: Vec<String> = files
        .filter(|file| !file.starts_with('_'))
        .filter_map(|file| file.strip_suffix(".toml").map(Into::into))
        .collect();
    scenarios.sort();
    scenarios
}
