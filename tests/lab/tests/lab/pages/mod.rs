//! Burstscope's programs with a real browser. What they assert holds however slowly the machine runs.

mod endings;
mod first_run;
mod harmless;
mod loading;
mod managed;
mod unruly;
mod window;
mod without_browser;

use burstscope_lab::{Page, PageLab, Setup, eventually};
use burstscope_model::{Load, Side};

/// A busy machine must not run into the time limit.
const PATIENT: [&str; 2] = ["--max-time", "120"];

fn lab_with(change: impl FnOnce(&mut Page)) -> PageLab {
    let mut portal = Page { pictures: 3, ..Page::default() };
    change(&mut portal);
    PageLab::start(&Setup { page: Some(portal), ..Setup::default() }).unwrap()
}

fn visit(lab: &PageLab, arguments: &[&str]) -> Side {
    lab.report(&[arguments, &PATIENT].concat()).unwrap().sides.remove(0)
}

fn load_of(side: &Side) -> &Load {
    side.load.as_ref().unwrap_or_else(|| panic!("no load: {:?}", side.error))
}

fn wait_for_request(lab: &PageLab, path: &str) {
    eventually(path, || lab.requests().iter().any(|asked| asked.path == path));
}

/// Those whose command line names the lab's temporary folder: the browser's, and its guard.
fn browser_processes(lab: &PageLab) -> Vec<(u32, String)> {
    let folder = lab.lab.path("tmp").display().to_string();
    let process = |entry: std::fs::DirEntry| {
        let line = std::fs::read(entry.path().join("cmdline")).ok()?;
        Some((entry.file_name().to_str()?.parse().ok()?, String::from_utf8_lossy(&line).into_owned()))
    };
    let all = std::fs::read_dir("/proc").unwrap().flatten().filter_map(process);
    all.filter(|(_, line)| line.contains(&folder)).collect()
}

fn assert_nothing_is_left(lab: &PageLab) {
    eventually("the browser's end", || browser_processes(lab).is_empty());
    let files: Vec<_> =
        std::fs::read_dir(lab.lab.path("tmp")).unwrap().flatten().map(|file| file.path()).collect();
    assert_eq!(files, [""; 0].map(std::path::PathBuf::from));
}
