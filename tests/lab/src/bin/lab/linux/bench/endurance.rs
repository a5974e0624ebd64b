//! A thousand tests in a row in the real window, with capture on.

use super::{lab_of, tell, window, wired};
use anyhow::Result;
use burstscope_lab::{Usage, Window};
use burstscope_wording::Language;
use std::time::Duration;

const TESTS: usize = 1000;
const STAGES: usize = 5;
/// Idle threads linger for ten seconds.
const SETTLING: Duration = Duration::from_secs(11);

pub fn a_thousand_tests() -> Result<()> {
    let lab = lab_of(&wired(0.0, true, 2e5))?;
    let temporary = lab.path("temporary");
    std::fs::create_dir(&temporary)?;
    let window = window::open(&lab, &[("TMPDIR", &temporary.to_string_lossy())]);
    window::stop_locating(&window);
    window.script(
        "window.left = 0;
         setInterval(() => {
           const start = document.querySelector('#start');
           if (!start.hidden && left > 0) requestAnimationFrame(() => !start.hidden && left > 0 && (left--, start.click()));
         }, 20);",
    );
    let mut stages = Vec::new();
    for stage in 1..=STAGES {
        window.script(&format!("left = {}", TESTS / STAGES));
        while window.script("return left") != 0 {
            std::thread::sleep(Duration::from_secs(1));
        }
        std::thread::sleep(SETTLING);
        let [app, page] = window.processes().map(Usage::of);
        let (app, page, files) = (app?, page?, std::fs::read_dir(&temporary)?.count());
        let text = format!(
            "after {}: app {:.0} MB, {} threads, {} descriptors; page {:.0} MB; {files} temporary files",
            stage * TESTS / STAGES,
            app.megabytes,
            app.threads,
            app.descriptors,
            page.megabytes
        );
        tell(None, &text);
        stages.push((app, page, files));
    }
    let ((app, page, files), (last_app, last_page, last_files)) = (stages[0], stages[STAGES - 1]);
    let counts_hold =
        last_app.threads <= app.threads && last_app.descriptors <= app.descriptors && last_files <= files;
    let memory = (last_app.megabytes + last_page.megabytes) / (app.megabytes + page.megabytes);
    let kept = Window::history(&lab)
        .list(Language::English, &mut Default::default())
        .iter()
        .filter(|entry| !entry.sides.is_empty())
        .count();
    let text = format!(
        "{memory:.2} times the memory of the first stage, {kept} reports kept (goal: no more threads, descriptors or files)"
    );
    tell(Some(counts_hold && kept == TESTS), &text);
    Ok(())
}
