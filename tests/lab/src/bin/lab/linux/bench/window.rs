//! How promptly the real window draws. Times are taken in the page, once the frame with a change is painted.

use super::{lab_of, tell, wired};
use crate::linux::stats::{median, quantile};
use anyhow::{Context, Result, anyhow};
use burstscope_lab::{Lab, SITE, Setup, Usage, Window, eventually};
use burstscope_report::Language;
use serde::Deserialize;
use std::time::Duration;

const WATCH_FRAMES: &str = "
    window.seen = { frames: [], answered: null };
    const painted = (note) => requestAnimationFrame(() => setTimeout(() => note(Date.now())));
    let [waiting, answer] = [false, null];
    new MutationObserver(() => {
      const now = document.querySelector('#answer');
      if (now && now !== answer) painted((at) => (seen.answered = at));
      answer = now;
      if (waiting) return;
      waiting = true;
      requestAnimationFrame(() => {
        waiting = false;
        const side = document.querySelector('#live canvas') && document.querySelector('#live [data-elapsed]');
        const elapsed = side && +side.dataset.elapsed;
        if (elapsed && elapsed !== seen.frames.at(-1)?.[1]) setTimeout(() => seen.frames.push([Date.now(), elapsed]));
      });
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-elapsed'] });";

/// Wall-clock times in milliseconds.
#[derive(Deserialize)]
struct Seen {
    /// When each was painted, and how far into the test it shows.
    frames: Vec<(f64, f64)>,
    answered: f64,
}

/// With the form filled in for a single run.
pub fn open<'a>(lab: &'a Lab, environment: &[(&str, &str)]) -> Window<'a> {
    let link = format!("burstscope://test?a={SITE}&runs=1&max_megabytes=2000");
    let window = Window::open(lab, &[&link], environment);
    window.wait_for("#asked");
    // Nobody clicks within a second of the window opening.
    std::thread::sleep(Duration::from_secs(1));
    window
}

/// Runs a test, and returns what the page saw, when the test began, and when its last byte came.
fn tested(lab: &Lab, window: &Window, meanwhile: impl FnOnce()) -> Result<(Seen, f64, f64)> {
    window.script("seen.frames = []; seen.answered = null; document.querySelector('#start').click()");
    meanwhile();
    eventually("the answer", || {
        std::thread::sleep(Duration::from_millis(700));
        window.script("return seen.answered").is_number()
    });
    let history = Window::history(lab);
    let newest = history.list(Language::English).into_iter().next().context("nothing was kept")?;
    let side = history.open(&newest.id).map_err(|failure| anyhow!("{failure:?}"))?.sides.remove(0);
    let began = side.started.context("no start")?.parse::<jiff::Timestamp>()?.as_millisecond() as f64;
    Ok((serde_json::from_value(window.script("return seen"))?, began, began + side.phases.total_ms.0))
}

pub fn live_charts() -> Result<()> {
    for (name, offload) in [("1 GB at 1 Gbit/s", true), ("the same without offload", false)] {
        let lab = lab_of(&wired(1000.0, offload, 1e9))?;
        let window = open(&lab, &[]);
        window.script(WATCH_FRAMES);
        let (processes, mut held) = (window.processes(), Vec::new());
        // The download takes over eight seconds.
        let sample = || {
            for _ in 0..8 {
                std::thread::sleep(Duration::from_secs(1));
                held.push(
                    processes.map(|process| Usage::of(process).map_or(f64::NAN, |usage| usage.megabytes)),
                );
            }
        };
        let (seen, began, ended) = tested(&lab, &window, sample)?;
        let rate = seen.frames.len() as f64 * 1e3 / (ended - began);
        tell(Some(rate >= 20.0), &format!("{name}: {rate:.1} updates a second (goal: 20)"));
        let lags = || seen.frames.iter().map(|(painted, elapsed)| painted - began - elapsed);
        let [usual, rare, worst] = [0.5, 0.99, 1.0].map(|share| quantile(lags(), share));
        let text = format!("{usual:.0} ms behind; 99% within {rare:.0}, at worst {worst:.0} (goal: 100)");
        tell(Some(rare < 100.0), &text);
        for (index, process) in ["app", "page"].iter().enumerate() {
            let sizes: Vec<String> = held.iter().map(|sizes| format!("{:.0}", sizes[index])).collect();
            tell(None, &format!("the {process}'s memory each second: {} MB", sizes.join(", ")));
        }
        let wait = seen.answered - ended;
        tell(Some(wait <= 200.0), &format!("the verdict {wait:.0} ms after the last byte (goal: 200)"));
    }
    Ok(())
}

pub fn time_to_verdict() -> Result<()> {
    for (name, size) in [("2 MB", 2e6), ("50 MB", 5e7)] {
        let mut setup = Setup::default();
        setup.site.size = size;
        let lab = lab_of(&setup)?;
        let window = open(&lab, &[]);
        window.script(WATCH_FRAMES);
        let wait = |_| tested(&lab, &window, || ()).map(|(seen, _, ended)| seen.answered - ended);
        let waits: Vec<f64> = (0..9).map(wait).collect::<Result<_>>()?;
        let (usual, worst) = (median(waits.clone()), quantile(waits, 1.0));
        tell(
            Some(worst <= 200.0),
            &format!("{name}: {usual:.0} ms after the last byte, at worst {worst:.0} (goal: 200)"),
        );
    }
    Ok(())
}
