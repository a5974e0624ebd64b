//! How promptly the real window draws. A live frame is timed in the page, once it is painted; the answer is
//! timed on the screen itself.

use super::{lab_of, tell, wired};
use anyhow::{Context, Result, anyhow, bail};
use burstscope_lab::{Lab, SITE, Screen, Setup, Usage, Window};
use burstscope_verdicts::stats::{median, quantile};
use burstscope_wording::Language;
use std::time::Duration;

const RUNS: usize = 9;

const WATCH_FRAMES: &str = "
    window.frames_seen = [];
    let waiting = false;
    new MutationObserver(() => {
      if (waiting) return;
      waiting = true;
      requestAnimationFrame(() => {
        waiting = false;
        const live = document.querySelector('#live path[d^=M]')?.closest('#live');
        const elapsed = live && +live.dataset.elapsed;
        if (elapsed && elapsed !== frames_seen.at(-1)?.[1]) setTimeout(() => frames_seen.push([Date.now(), elapsed]));
      });
    }).observe(document.body, { subtree: true, attributeFilter: ['data-elapsed'] });";

/// Gives the answer a mark in the window's first corner, which is painted in the same frame as the answer. A script's
/// own sheet passes the page's CSP.
const MARK_THE_ANSWER: &str = "
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`#headline::after {
      content: ''; position: fixed; z-index: 9; left: 0; top: 0; width: 9px; height: 99px; background: #f0f }`);
    document.adoptedStyleSheets = [sheet];";
const MARK_COLOUR: [u8; 3] = [255, 0, 255];
/// Below the menu bar.
const MARK_PLACE: [u64; 2] = [4, 70];

/// Wall-clock times in milliseconds.
struct Seen {
    began: f64,
    last_byte: f64,
    /// When each was painted, and how far into the test it shows.
    frames: Vec<(f64, f64)>,
    answered: f64,
}

/// With the form filled in for a single run.
pub fn open<'a>(lab: &'a Lab, environment: &[(&str, &str)]) -> Window<'a> {
    let link = format!("burstscope://test?a={SITE}&runs=1&max_megabytes=2000");
    let window = Window::open(lab, &[&link], environment);
    window.wait_for("#asked");
    window.script(MARK_THE_ANSWER);
    window.on_frame(&["windowmove", "%1", "0", "0"]);
    // Nobody clicks within a second of the window opening.
    std::thread::sleep(Duration::from_secs(1));
    window
}

/// Probing the path goes on for seconds after the last byte, and the final answer waits for it.
pub fn stop_locating(window: &Window) {
    let options = if window.has("#asked") { "#asked-options" } else { "#options" };
    for control in [options, "#locate", "#options-done"] {
        window.click(control);
    }
    // The screen lags behind the page, and the dialog's backdrop would pass for a test's start.
    std::thread::sleep(Duration::from_secs(1));
}

/// Waits for the mark to go and to come again, and returns when it did.
fn mark_appears(screen: &Screen) -> Result<f64> {
    let mut was_blank = false;
    for _ in 0..20_000 {
        match screen.colour_at(MARK_PLACE)? {
            MARK_COLOUR if was_blank => return Ok(jiff::Timestamp::now().as_millisecond() as f64),
            MARK_COLOUR => {}
            _ => was_blank = true,
        }
        std::thread::sleep(Duration::from_millis(3));
    }
    bail!("no answer came on the screen")
}

fn tested(lab: &Lab, window: &Window, meanwhile: impl FnOnce()) -> Result<Seen> {
    let answered = std::thread::scope(|scope| {
        let screen = &window.screen;
        let watching = scope.spawn(move || mark_appears(screen));
        window.script("frames_seen = []; document.querySelector('#start').click()");
        meanwhile();
        watching.join().map_err(|_| anyhow!("watching the screen failed"))?
    })?;
    // The first answer may still be checked, and the charts below it come after that.
    window.wait_for("#more:enabled");
    std::thread::sleep(Duration::from_secs(1));
    let history = Window::history(lab);
    let newest = history
        .list(Language::English, &mut Default::default())
        .into_iter()
        .next()
        .context("nothing was kept")?;
    let side = history.open(&newest.id).map_err(|failure| anyhow!("{failure:?}"))?.sides.remove(0);
    let began = side.started.context("no start")?.parse::<jiff::Timestamp>()?.as_millisecond() as f64;
    let frames = serde_json::from_value(window.script("return frames_seen"))?;
    Ok(Seen { began, last_byte: began + side.phases.total_ms.0, frames, answered })
}

pub fn live_charts() -> Result<()> {
    for (name, offload) in [("1 GB at 1 Gbit/s", true), ("the same without offload", false)] {
        let lab = lab_of(&wired(1000.0, offload, 1e9))?;
        let window = open(&lab, &[]);
        stop_locating(&window);
        window.script(WATCH_FRAMES);
        let (processes, mut held) = (window.processes(), Vec::new());
        // The download takes over eight seconds.
        let mut sample = || {
            std::thread::sleep(Duration::from_secs(7));
            held.push(processes.map(|process| Usage::of(process).map_or(f64::NAN, |usage| usage.megabytes)));
        };
        let runs: Vec<Seen> = (0..RUNS).map(|_| tested(&lab, &window, &mut sample)).collect::<Result<_>>()?;
        let rate = |seen: &Seen| seen.frames.len() as f64 * 1e3 / (seen.last_byte - seen.began);
        let rate = quantile(runs.iter().map(rate), 0.0);
        tell(Some(rate >= 20.0), &format!("{name}: {rate:.1} updates a second at least (goal: 20)"));
        let lags = || {
            runs.iter()
                .flat_map(|seen| seen.frames.iter().map(|(painted, elapsed)| painted - seen.began - elapsed))
        };
        let [usual, rare, worst] = [0.5, 0.99, 1.0].map(|share| quantile(lags(), share));
        let text = format!("{usual:.0} ms behind; 99% within {rare:.0}, at worst {worst:.0} (goal: 100)");
        tell(Some(rare < 100.0), &text);
        for (index, process) in ["app", "page"].iter().enumerate() {
            let sizes: Vec<String> = held.iter().map(|sizes| format!("{:.0}", sizes[index])).collect();
            tell(None, &format!("the {process}'s memory late in each download: {} MB", sizes.join(", ")));
        }
        tell_waits("the verdict", &runs);
    }
    Ok(())
}

pub fn time_to_verdict() -> Result<()> {
    for (name, size) in [("2 MB", 2e6), ("50 MB", 5e7)] {
        let mut setup = Setup::default();
        setup.site.size = size;
        let lab = lab_of(&setup)?;
        let window = open(&lab, &[]);
        let runs = || (0..RUNS).map(|_| tested(&lab, &window, || ())).collect::<Result<Vec<_>>>();
        let (usual, worst) = waits(&runs()?);
        let text =
            format!("{name}, locating: first answer {usual:.0} ms after the last byte, at worst {worst:.0}");
        tell(Some(worst <= 1000.0), &format!("{text} (goal: 1000)"));
        stop_locating(&window);
        tell_waits(name, &runs()?);
    }
    Ok(())
}

/// From the last byte to the answer: the median and the worst.
fn waits(runs: &[Seen]) -> (f64, f64) {
    let waits = || runs.iter().map(|seen| seen.answered - seen.last_byte);
    (median(waits()), quantile(waits(), 1.0))
}

fn tell_waits(name: &str, runs: &[Seen]) {
    let (usual, worst) = waits(runs);
    tell(
        Some(worst <= 200.0),
        &format!("{name}: {usual:.0} ms after the last byte, at worst {worst:.0} (goal: 200)"),
    );
}
