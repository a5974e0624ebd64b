//! The command line's upload beside curl's, each in a lab of its own with the same draw.

use anyhow::Result;
use burstscope_lab::{Lab, Scenario, Variety, fetch_with_other_client};
use burstscope_verdicts::stats::{median, quantile};

pub fn run(draws: u64) -> Result<()> {
    let seed: u64 = rand::random_range(0..1_000_000);
    println!("seed {seed}");
    for scenario in Scenario::set("uploads")? {
        let mut ratios = Vec::new();
        for index in 0..draws {
            let draw = scenario.draw(Variety::Drawn(seed + index))?;
            let by_curl = fetch_with_other_client(&Lab::of_draw(&draw)?)?;
            let (lab, megabytes) = (Lab::of_draw(&draw)?, (draw.faulty.client.upload / 1e6).to_string());
            let report = lab.report(
                lab.burstscope_as_nobody(),
                &["upload", lab.address(), "--size", &megabytes, "--replace"],
            )?;
            ratios.push(report.sides[0].phases.total_ms.0 / by_curl);
        }
        let [least, most] = [0.0, 1.0].map(|share| quantile(ratios.clone(), share));
        println!(
            "{:24} {:.3} times curl's time (median), {least:.3} to {most:.3}",
            scenario.name,
            median(ratios)
        );
    }
    Ok(())
}
