//! How often the window's default comparison mistakes noise for a difference, and misses a real one.

use anyhow::Result;
use burstscope_lab::{HEALTHY, Lab, SITE, Setup, Site};
use burstscope_model::Report;
use burstscope_verdicts::stats::median;

const JOBS: u32 = 4;
const SLOWER: f64 = 0.25;

fn compare(seed: u32, think_ms: f64) -> Result<Report> {
    let mut setup = Setup::default();
    (setup.network.jitter, setup.network.seed, setup.site.nginx, setup.site.size) = (0.1, seed, false, 5e5);
    let healthy = setup.site.clone();
    setup.site = Site { think_ms, ..healthy.clone() };
    let lab = Lab::start(&setup, &healthy)?;
    lab.report(lab.burstscope_as_nobody(), &["compare", SITE, HEALTHY, "--runs", "3"])
}

fn many(count: u32, think_ms: f64) -> Result<Vec<Report>> {
    let first_seed = rand::random_range(0..1_000_000);
    std::thread::scope(|scope| {
        let share = |job| {
            scope.spawn(move || {
                (job..count)
                    .step_by(JOBS as usize)
                    .map(|index| compare(first_seed + index, think_ms))
                    .collect::<Vec<_>>()
            })
        };
        let jobs: Vec<_> = (0..JOBS).map(share).collect();
        jobs.into_iter().flat_map(|job| job.join().unwrap_or_default()).collect()
    })
}

pub fn run(count: u32) -> Result<()> {
    let identical = many(count, 0.0)?;
    let alike = identical
        .iter()
        .filter(|report| report.comparison.as_ref().is_some_and(|comparison| comparison.alike))
        .count();
    println!("identical sites: no real difference in {alike} of {count}");

    let usual = median(identical.iter().map(|report| report.sides[1].phases.total_ms.0));
    let is_found = |report: &&Report| {
        report.comparison.as_ref().is_some_and(|comparison| !comparison.alike && comparison.slower == 0)
    };
    let found = many(count, usual * SLOWER)?.iter().filter(is_found).count();
    println!("one site {:.0} ms slower than {usual:.0} ms: found in {found} of {count}", usual * SLOWER);
    Ok(())
}
