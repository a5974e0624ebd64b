use crate::{capped_lab, lab_with};
use burstscope_lab::{HEALTHY, SITE, Site, Window, eventually};

const ENTER: &str = "\u{e007}";

#[test]
fn the_window_draws_both_downloads_live_and_tells_the_cap() {
    need_lab!();
    let lab = capped_lab();
    let window = Window::open(&lab, &[], &[]);
    window.screenshot("welcome", 860);
    // Sampled inside the page, so that a slow driver cannot miss the download.
    window.script(
        "window.drawn = { speed: new Set(), bursts: new Set(), pictures: new Set() };
         setInterval(() => {
           for (const name of ['speed', 'bursts']) {
             const chart = document.querySelector(`#live .side-0 [data-plot=${name}]`);
             if (!+chart?.dataset.points) continue;
             drawn[name].add(+chart.dataset.points);
             const { width, height } = chart.querySelector('path')?.getBoundingClientRect() ?? {};
             if (name == 'bursts' && drawn.pictures.size < 3 && height > 0) drawn.pictures.add(width);
           }
         }, 100);",
    );
    window.type_in("#address-0", "site.test/file");
    window.type_in("#address-1", &format!("{HEALTHY}{ENTER}"));
    let answer = window.text("#answer");
    assert!(
        answer.contains("site.test took")
            && answer.contains("sends at most")
            && answer.contains("The people who run the site"),
        "{answer}"
    );
    window.wait_for(".side-0[data-verdict=send_window]");
    assert!(!window.has(".side-1[data-verdict=send_window]"));
    let drawn = window.script("return [[...drawn.bursts], drawn.speed.size, drawn.pictures.size]");
    let bursts: Vec<u64> = serde_json::from_value(drawn[0].clone()).unwrap();
    assert!(
        bursts.len() >= 3 && bursts[..3].is_sorted() && drawn[1].as_u64() >= Some(2) && drawn[2] == 3,
        "{drawn}"
    );
    assert_eq!(window.script("return document.activeElement.id"), "headline");
    window.screenshot("result", 1130);

    assert!(window.text("[data-verdict]").contains("typical one of 3 runs"));
    window.click("#confirm-0");
    assert!(window.text("#experiments").contains("An experiment agrees"));
    window.screenshot("confirmed", 1900);

    window.click("[data-plot=bursts] button");
    window.save_as(&lab.path("chart.png"));
    assert!(std::fs::read(lab.path("chart.png")).unwrap().starts_with(b"\x89PNG"));

    window.click("article button");
    window.click("#evidence summary");
    window.wait_for("[data-plot=ladder] canvas");
    assert!(window.text("#evidence").contains("Captured packets"));
    let rows = || window.script("return document.querySelector('tbody').innerText");
    let before = rows();
    window.click("[aria-label='Zoom in']");
    assert_ne!(rows(), before);
}

#[test]
fn cancel_stops_a_test_and_keeps_what_was_measured() {
    need_lab!();
    let lab = lab_with(|setup| (setup.site.limit_rate, setup.site.size) = (2e5, 1e8));
    let window = Window::open(&lab, &[], &[("GTK_THEME", "Adwaita:dark")]);
    window.type_in("#address-0", SITE);
    window.type_in("#address-1", HEALTHY);
    window.click("#start");
    window.wait_for("#live progress");
    eventually("some bursts", || {
        window.script("return +document.querySelector('[data-plot=bursts]')?.dataset.points > 40") == true
    });
    window.screenshot("live-dark", 860);
    window.click("#cancel");
    assert!(window.text("#answer").contains("cancelled"));
    window.wait_for("[data-plot=bursts]");
    assert_eq!(std::fs::read_to_string(lab.path("healthy.test/requests")).unwrap(), "");
}

#[test]
fn the_example_and_captures_open_in_the_systems_language() {
    need_lab!();
    let lab = lab_with(|_| ());
    let recording = |name: &str| format!("{}/../recordings/{name}.pcap.gz", env!("CARGO_MANIFEST_DIR"));
    let window = Window::open(&lab, &[], &[("LANGUAGE", "zh_CN"), ("GTK_THEME", "Adwaita:dark")]);
    window.click("#example");
    assert!(window.text("#answer").contains("每次最多发送 64 KB"));
    window.screenshot("example-chinese-dark", 1500);
    assert_eq!(window.script("return fetch('http://site.test/file', { mode: 'no-cors' }).then(() => 'reached', () => 'blocked')"), "blocked");
    drop(window);

    let window = Window::open(
        &lab,
        &[&recording("redirect_chain.redirects"), &recording("token_bucket.policer")],
        &[],
    );
    window.wait_for(".side-0[data-verdict=redirects]");
    assert!(window.has(".side-1[data-verdict=policer]"));
    window.click("#evidence summary");
    window.screenshot("captures", 2600);
    window.script("const list = document.querySelector('#connection-0'); list.value = 1; list.dispatchEvent(new Event('change', { bubbles: true }))");
    window.wait_for(".side-0[data-verdict=round_trips]");
}

#[test]
fn a_watch_charts_each_run_and_keeps_the_slow_one() {
    need_lab!();
    let mut lab = lab_with(|setup| setup.site.size = 1e5);
    lab.change_site(&Site { nginx: false, think_ms: 1500.0, ..lab.setup.site.clone() }).unwrap();
    let window = Window::open(&lab, &[], &[]);
    window.type_in("#address-0", SITE);
    window.click("#options summary");
    window.script("const every = document.querySelector('#every'); every.value = 1; every.dispatchEvent(new Event('input', { bubbles: true }))");
    window.click("#watch");
    eventually("three runs", || {
        window.script("return document.querySelector('#watching')?.dataset.samples >= 3") == true
    });
    window.click("#cancel");
    window.wait_for("#overview [data-plot=watch] circle");
    window.screenshot("watch", 1000);
    assert!(window.text("#answer").contains("slow to answer"));
    let history = Window::history(&lab);
    let kept = history.list(burstscope_report::Language::English);
    let watches = kept.iter().filter_map(|entry| history.open(&entry.id).unwrap().watch);
    assert_eq!((watches.filter(|log| log.runs.len() >= 3).count(), kept.len() > 1), (1, true));
}

#[test]
fn is_it_just_me_asks_for_sites_and_then_shows_the_path() {
    need_lab!();
    let mut lab = lab_with(|setup| setup.site.size = 1e5);
    lab.change_site(&Site { nginx: false, think_ms: 2500.0, ..lab.setup.site.clone() }).unwrap();
    let window = Window::open(&lab, &[], &[]);
    window.click("#just-me");
    window.type_in("#sites", SITE);
    window.screenshot("name-sites", 760);
    window.click("#check");
    window.wait_for("#path [data-place=site][data-state=at_fault]");
    assert!(window.text("#headline").contains("not you"));
    window.click("#path summary");
    window.wait_for("#path [data-plot=delay]");
    window.screenshot("just-me", 1000);
}

#[test]
fn the_helpdesks_whole_round() {
    need_lab!();
    let mut lab = capped_lab();
    std::fs::write(lab.path("site.test/www/index.html"), "<h1>Intranet</h1><img src=/file>").unwrap();
    let (request, report) = (lab.path("ask.burstscope-request"), lab.path("sent.html"));

    let helpdesk = Window::open(&lab, &[], &[]);
    helpdesk.click("#ask");
    helpdesk.type_in("#ask-0", "site.test/?user=ann");
    helpdesk.type_in("#ask-ticket", "INC42");
    helpdesk.wait_for_text("#link", "INC42");
    helpdesk.click("#save");
    helpdesk.save_as(&request);
    drop(helpdesk);

    let user = Window::open(&lab, &[request.to_str().unwrap()], &[]);
    assert!(user.text("#asked").contains("site.test") && user.text("#asked").contains("INC42"));
    user.screenshot("asked", 860);
    assert_eq!(std::fs::read_to_string(lab.path("site.test/requests")).unwrap(), "");
    user.click("#accept");
    user.click("#without-browser");
    let answer = user.text("#answer");
    assert!(answer.contains("sends at most") && answer.contains("https://site.test/file"), "{answer}");
    user.click("#note");
    user.type_in("#note-text", "slow since Monday");
    user.click("#keep-note");
    user.wait_for_text("#annotation", "Monday");
    user.click("#export");
    user.wait_for_text("#preview", "192.0.2.1");
    user.screenshot("export", 860);
    user.click("#save");
    user.save_as(&report);
    let html = std::fs::read_to_string(&report).unwrap();
    assert!(html.contains("INC42") && !html.contains("user=ann") && !html.contains("10.77.0.1"));
    drop(user);

    let reader = Window::open(
        &lab,
        &[report.to_str().unwrap()],
        &[("XDG_DATA_HOME", lab.path("other").to_str().unwrap())],
    );
    assert!(reader.text("#answer").contains("sends at most"));
    drop(reader);

    lab.change_site(&Site { send_buffer: 0.0, ..lab.setup.site.clone() }).unwrap();
    let user = Window::open(&lab, &[], &[]);
    user.click("#history");
    user.type_in("#search", "monday");
    user.click(".open");
    user.click("#again");
    user.click("#before-0");
    user.wait_for_text("#headline", "The fix saved");
    assert!(user.text("#answer").contains("times as fast"));
    user.screenshot("fixed", 1130);
    user.click("#history");
    let kept = || user.script("return document.querySelectorAll('.delete').length");
    eventually("three reports", || kept() == 3);
    user.screenshot("history", 860);
    user.click(".delete");
    user.click(".delete");
    eventually("two reports", || kept() == 2);
}
