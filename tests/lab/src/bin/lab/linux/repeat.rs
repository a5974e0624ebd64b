//! Runs many tests in one process, as the window does, and prints what it held after the first and the last.

use anyhow::{Result, anyhow, ensure};
use burstscope_engine::{Cancel, Plan, Settings};
use burstscope_lab::{SITE, Usage};
use burstscope_model::Evidence;
use std::time::Duration;

pub fn run(count: u32) -> Result<()> {
    // Idle threads go at once, so that only those that are stuck are counted.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .thread_keep_alive(Duration::from_millis(50))
        .enable_all()
        .build()?;
    let after = |tests: u32| {
        for _ in 0..tests {
            let (plan, settings) = (Plan::Download(vec![SITE.into()]), Settings::default());
            let outcome = runtime.block_on(burstscope_engine::run(plan, &settings, &Cancel::new(), &|_| ()));
            let report = outcome.map_err(|failure| anyhow!("{failure:?}"))?.report;
            let side = &report.sides[0];
            ensure!(
                side.error.is_none() && side.evidence == Evidence::Packets,
                "{:?} {:?}",
                side.error,
                side.caveats
            );
        }
        // The kernel takes its time over closing a capture.
        std::thread::sleep(Duration::from_secs(2));
        Usage::of(std::process::id())
    };
    Ok(serde_json::to_writer(std::io::stdout(), &[after(1)?, after(count - 1)?])?)
}
