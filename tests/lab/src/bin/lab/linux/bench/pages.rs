//! What the browser's log costs a page, and how soon the window answers for one.

use super::tell;
use anyhow::{Context, Result};
use burstscope_lab::{PageLab, Scenario, Setup, Variety, Window};
use burstscope_verdicts::stats::median;
use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

/// The usual browser, less the flag for its log.
const WITHOUT_LOG: &str = r#"#!/bin/bash
exec "$(command -v google-chrome || command -v chromium)" "${@/#--log-net-log=*/--no-first-run}"
"#;

fn typical(scenario: &str) -> Result<Setup> {
    Ok(Scenario::named(scenario)?.draw(Variety::Typical)?.faulty)
}

pub fn cost_of_the_log() -> Result<()> {
    const RUNS: usize = 15;
    let mut heavy = typical("portal/nothing_wrong")?;
    heavy.page.iter_mut().for_each(|page| (page.pictures, page.picture_bytes) = (60, 50_000));
    for (name, setup) in [("the portal", typical("portal/nothing_wrong")?), ("with 3 MB of pictures", heavy)]
    {
        let lab = PageLab::start(&setup)?;
        let without_log = lab.lab.path("without-log");
        std::fs::write(&without_log, WITHOUT_LOG)?;
        std::fs::set_permissions(&without_log, PermissionsExt::from_mode(0o755))?;
        let first_load = |browser: &str| -> Result<f64> {
            let earlier = lab.clocks().len();
            lab.page(&[&lab.address()]).env("BURSTSCOPE_BROWSER", browser).output()?;
            Ok(lab.clocks().get(earlier).context("the page did not load")?.0)
        };
        let pair = |_| Ok([first_load("")?, first_load(&without_log.to_string_lossy())?]);
        let pairs: Vec<[f64; 2]> = (0..RUNS).map(pair).collect::<Result<_>>()?;
        let [with, without] = [0, 1].map(|way| median(pairs.iter().map(|pair| pair[way])));
        let ratio = with / without;
        tell(
            Some(ratio <= 1.03),
            &format!("{name}: {with:.0} ms, {ratio:.3} of its time without (goal: 1.03)"),
        );
    }
    Ok(())
}

pub fn time_to_answers() -> Result<()> {
    const RUNS: usize = 5;
    let mut slow_data = typical("portal/nothing_wrong")?;
    slow_data.page.iter_mut().for_each(|page| page.think_ms = [("api/orders".into(), 2300)].into());
    let mut slow_file = typical("portal/nothing_wrong")?;
    slow_file.page.iter_mut().for_each(|page| page.script_seconds = 2);
    for (name, setup) in [("slow data", slow_data), ("a slow script", slow_file)] {
        let lab = PageLab::start(&setup)?;
        let window = Window::open(&lab.lab, &[], &[("TMPDIR", &lab.lab.path("tmp").to_string_lossy())]);
        window.type_in("#address-0", &lab.address());
        window.click("#start");
        // The first test waits for the user to allow the browser.
        window.click("#use-browser");
        window.wait_for("#more:enabled");
        let run = |_| {
            let began = Instant::now();
            window.click("#start");
            ["#early #headline", "#more:enabled"].map(|shown| {
                window.wait_for(shown);
                began.elapsed().as_secs_f64()
            })
        };
        let runs: Vec<[f64; 2]> = (0..RUNS).map(run).collect();
        let [first, last] = [0, 1].map(|answer| median(runs.iter().map(|run| run[answer])));
        let page = lab.clocks().first().context("the page did not load")?.0 / 1e3;
        tell(
            Some(first <= 6.0 && last <= 20.0),
            &format!(
                "{name}, a page of {page:.1} s: first answer {first:.1} s, final {last:.1} s (goal: 6, 20)"
            ),
        );
    }
    Ok(())
}
