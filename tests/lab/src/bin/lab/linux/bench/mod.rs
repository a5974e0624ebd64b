//! The benchmarks. Each runs its peers in turn with Burstscope, and prints what it measured beside its goal.

mod endurance;
mod fetching;
mod files;
mod pages;
mod phases;
mod window;

use anyhow::Result;
use burstscope_lab::{Lab, Setup};
use clap::ValueEnum;

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Benchmark {
    Total,
    Phases,
    Speed,
    Peers,
    Growth,
    Charts,
    Verdict,
    Log,
    Answers,
    Endurance,
}

pub fn run(only: &[Benchmark]) -> Result<()> {
    for benchmark in if only.is_empty() { Benchmark::value_variants() } else { only } {
        println!("== {benchmark:?}");
        match benchmark {
            Benchmark::Total => fetching::total_time()?,
            Benchmark::Phases => phases::against_tcpdump()?,
            Benchmark::Speed => fetching::large_download()?,
            Benchmark::Peers => files::against_peers()?,
            Benchmark::Growth => files::growth()?,
            Benchmark::Charts => window::live_charts()?,
            Benchmark::Verdict => window::time_to_verdict()?,
            Benchmark::Log => pages::cost_of_the_log()?,
            Benchmark::Answers => pages::time_to_answers()?,
            Benchmark::Endurance => endurance::a_thousand_tests()?,
        }
    }
    Ok(())
}

/// `holds` is `None` where there is no goal.
fn tell(holds: Option<bool>, text: &str) {
    println!("{:6} {text}", holds.map_or("", |holds| if holds { "ok" } else { "MISSED" }));
}

/// A veth pair, shaped by the kernel unless `mbit` is 0.
fn wired(mbit: f64, offload: bool, size: f64) -> Setup {
    let mut setup = Setup::default();
    (setup.network.rtt_ms, setup.network.mbit, setup.network.queue_ms) = (0.0, mbit, 20.0);
    (setup.stack.offload, setup.site.size) = (offload, size);
    setup
}

fn lab_of(setup: &Setup) -> Result<Lab> {
    let lab = Lab::start(setup, &setup.site)?;
    // Otherwise nginx fills the page cache during the first download, on the processors that it shares with us.
    std::io::copy(&mut std::fs::File::open(lab.path("site.test/www/file"))?, &mut std::io::sink())?;
    Ok(lab)
}
