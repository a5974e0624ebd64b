//! The real window, treated roughly.

use crate::lab_with;
use burstscope_lab::{Lab, SITE, Synthetic, Window, eventually, signal};
use burstscope_wording::Language;
use std::time::Duration;

/// As WebDriver spells the key.
const ENTER: &str = "\u{e007}";

fn small_lab() -> Lab {
    lab_with(|setup| setup.site.size = 1e5)
}

fn with_address(lab: &Lab) -> Window<'_> {
    let window = Window::open(lab, &[], &[]);
    window.type_in("#address-0", SITE);
    window
}

/// How many reports the history holds. Each must open.
fn whole_reports(lab: &Lab) -> usize {
    let history = Window::history(lab);
    history
        .list(Language::English, &mut Default::default())
        .iter()
        .map(|entry| history.open(&entry.id).unwrap())
        .count()
}

#[test]
fn start_and_cancel_can_be_hammered() {
    need_lab!();
    // A test that missed its Cancel would go on for a minute and a half.
    let lab = lab_with(|setup| (setup.site.limit_rate, setup.site.size) = (2e5, 1e8));
    let window = with_address(&lab);
    window.script(
        "document.querySelector('#start').click();
         Promise.resolve().then(() => document.querySelector('#cancel').click());",
    );
    window.wait_for("#start");
    assert!(!window.has("#answer") && whole_reports(&lab) == 0, "cancelled before it began, yet it ran");
    window.script(
        "window.cycles = 0;
         const pause = (ms) => new Promise((done) => setTimeout(done, ms));
         (async () => {
           for (; cycles < 21; cycles++) {
             while (document.querySelector('#start').hidden) await pause(1);
             const start = document.querySelector('#start');
             start.click();
             start.click();
             // At once, while the window gets ready, or in any phase of the fetch.
             while (cycles % 3 == 2 && !document.querySelector('[data-elapsed]')) await pause(1);
             await (cycles % 3 ? pause(cycles * 12) : Promise.resolve());
             document.querySelector('#cancel').click();
             await pause(0);
           }
         })();",
    );
    for cycle in 1..=21 {
        eventually(&format!("cancel {cycle}"), || {
            window.script(&format!("return cycles >= {cycle}")) == true
        });
    }
    window.wait_for("#start");
    assert!(window.text("#answer").contains("cancelled") && !window.has(".problem"));
    let sockets = format!("/proc/{}/net/tcp", lab.client.id());
    eventually("every connection to close", || {
        !std::fs::read_to_string(&sockets).unwrap().contains(":01BB 01 ")
    });
    assert!((1..=21).contains(&whole_reports(&lab)));

    std::fs::write(lab.path("site.test/www/file"), "small").unwrap();
    window.click("#start");
    eventually("a whole test", || {
        window.has("[data-verdict]") && !window.text("#answer").contains("cancelled")
    });
}

/// WebKitGTK frees no form and none of a form's controls, nor whatever their handlers refer to.
#[test]
fn a_test_and_a_note_add_nothing_to_any_form() {
    need_lab!();
    let lab = small_lab();
    let window = with_address(&lab);
    window.script(
        "window.ever = new Set();
         const note = () => document.querySelectorAll('form, form :enabled, form :disabled').forEach((one) => ever.add(one));
         note();
         new MutationObserver(note).observe(document.body, { subtree: true, childList: true });",
    );
    let at_first = window.script("return ever.size");
    window.type_in("#address-0", ENTER);
    window.click("#edit-note");
    window.type_in("#note-ticket", &format!("INC42{ENTER}"));
    window.wait_for_text("#annotation", "INC42");
    for opener in ["#options", "#settings", "#help"] {
        window.click(opener);
        window.click("#close");
    }
    assert_eq!(window.script("return ever.size"), at_first);
}

#[test]
fn an_app_that_is_killed_while_saving_leaves_its_history_whole() {
    need_lab!();
    let lab = small_lab();
    for kills in 1..=2 {
        let window = with_address(&lab);
        window.click("#start");
        window.wait_for("#answer");
        window.script(
            "(async () => {
               for (;;) await __TAURI_INTERNALS__.invoke('annotate', { ticket: '', note: 'x'.repeat(2e6), language: 'en',
                 details: { labels: [], name: '', location: '', helpdesk: null } });
             })();",
        );
        let (app, folder) = (window.processes()[0], lab.path("home/data/burstscope/history"));
        let unfinished = || {
            std::fs::read_dir(&folder)
                .unwrap()
                .flatten()
                .filter(|file| file.path().extension().is_none())
                .count()
        };
        // Stopped first, so that it is known to be in the middle of a save when it dies.
        eventually("a save under way", || {
            let is_saving = (0..2000).any(|_| unfinished() == kills);
            signal(app, libc::SIGSTOP);
            std::thread::sleep(Duration::from_millis(20));
            let is_caught = is_saving && unfinished() == kills;
            signal(app, if is_caught { libc::SIGKILL } else { libc::SIGCONT });
            is_caught
        });
        drop(window);
        assert_eq!(whole_reports(&lab), kills);
    }
}

#[test]
fn a_large_capture_shows_progress_and_can_be_cancelled() {
    need_lab!();
    let lab = small_lab();
    let path = lab.path("large.pcap");
    let file = std::fs::File::create(&path).unwrap();
    Synthetic { connections: 1, segments: 10, lose_every: None }.write(&file).unwrap();
    // The rest is empty packets, which take no room on the disk.
    file.set_len(1_500_000_000).unwrap();
    let window = Window::open(&lab, &[path.to_str().unwrap()], &[]);
    eventually("progress", || {
        window.script("return document.querySelector('progress')?.value > 0 && !document.querySelector('#cancel').click()") == true
    });
    window.wait_for("#start");
    assert!(!window.has("[data-verdict]") && whole_reports(&lab) == 0);
}
