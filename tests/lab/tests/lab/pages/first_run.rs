//! A newcomer's first tests. `BURSTSCOPE_DESKTOP` names another program for them, such as the installed one.

use super::lab_with;
use burstscope_lab::Window;
use std::path::PathBuf;

const FILE: &str = "static.portal.test/report.zip";
const PAGE: &str = "www.portal.test";

#[test]
fn the_window_that_the_readme_starts_tests_a_file_a_page_and_a_pair_and_exports_each() {
    need_lab!();
    let lab = lab_with(|portal| portal.think_ms = [("api/orders".into(), 2000)].into());
    let named = std::env::var_os("BURSTSCOPE_DESKTOP").map(PathBuf::from);
    let program = named.unwrap_or(lab.lab.program("burstscope-desktop"));
    let temporary = lab.lab.path("tmp");
    let window = Window::of_program(&lab.lab, &program, &[], &[("TMPDIR", temporary.to_str().unwrap())]);
    for (name, first, second, evidence) in [
        ("file", FILE, None, "\"transfer\":{"),
        ("page", PAGE, None, "\"evidence\":\"browser\""),
        ("pair", FILE, Some("static.portal.test/app.js"), "\"comparison\":{"),
    ] {
        window.on_frame(&["windowfocus", "--sync", "key", "--window", "0", "ctrl+n"]);
        window.wait_for("#example-page");
        window.type_in("#address-0", first);
        if let Some(second) = second {
            window.click("#add-second");
            window.type_in("#address-1", second);
        }
        window.click("#start");
        if first == PAGE {
            window.click("#use-browser");
        }
        window.wait_for(".side-0[data-verdict]");
        window.screenshot(&format!("first-run-{name}"));
        let export = lab.lab.path(&format!("{name}.html"));
        window.on_frame(&["windowfocus", "--sync", "key", "--window", "0", "ctrl+s"]);
        window.click("#save");
        window.save_as(&export);
        assert!(std::fs::read_to_string(export).unwrap().contains(evidence), "{name}");
    }
}
