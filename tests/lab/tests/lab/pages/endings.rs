use super::{PATIENT, assert_nothing_is_left, browser_processes, lab_with, wait_for_request};
use burstscope_lab::{PORTAL, PageLab, signal};
use burstscope_model::{FailureKind, Report, Side};
use std::process::{Child, Stdio};

/// A run whose page waits for its orders for longer than any test.
fn under_way() -> (PageLab, Child) {
    let lab = lab_with(|portal| portal.think_ms = [("api/orders".into(), 200_000)].into());
    let run = lab
        .page(&[PORTAL, "--json"])
        .args(PATIENT)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_for_request(&lab, "/orders");
    assert!(browser_processes(&lab).len() > 2);
    (lab, run)
}

fn failed_side(run: Child) -> Side {
    let output = run.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    serde_json::from_slice::<Report>(&output.stdout).unwrap().sides.remove(0)
}

#[test]
fn ctrl_c_keeps_what_was_loaded_and_leaves_nothing() {
    need_lab!();
    let (lab, run) = under_way();
    signal(run.id(), libc::SIGINT);
    let side = failed_side(run);
    assert_eq!(side.error.unwrap().code, FailureKind::Cancelled);
    assert_eq!(side.load.unwrap().requests[0].url, PORTAL);
    assert_nothing_is_left(&lab);
}

#[test]
fn a_kill_leaves_no_browser_and_no_profile() {
    need_lab!();
    for kill in [libc::SIGTERM, libc::SIGKILL] {
        let (lab, mut run) = under_way();
        signal(run.id(), kill);
        run.wait().unwrap();
        assert_nothing_is_left(&lab);
    }
}

#[test]
fn a_crash_of_the_browser_or_of_its_page_is_named_and_leaves_nothing() {
    need_lab!();
    let is_browser = |line: &str| line.contains("--remote-debugging-pipe") && !line.contains("--type=");
    let is_page = |line: &str| line.contains("--type=renderer");
    for crashes in [is_browser, is_page] {
        let (lab, run) = under_way();
        for (process, _) in browser_processes(&lab).iter().filter(|(_, line)| crashes(line)) {
            signal(*process, libc::SIGKILL);
        }
        assert_eq!(failed_side(run).error.unwrap().code, FailureKind::BrowserFailed);
        assert_nothing_is_left(&lab);
    }
}
