use super::{browser_processes, lab_with, wait_for_request};
use burstscope_lab::{PageLab, Role, Window, eventually};
use burstscope_model::{CaveatKind, Report};
use std::path::Path;
use std::time::Instant;

const ENTER: &str = "\u{e007}";

fn open<'a>(lab: &'a PageLab, files: &[&str], browser: &str) -> Window<'a> {
    let temporary = lab.lab.path("tmp");
    Window::open(&lab.lab, files, &[("TMPDIR", temporary.to_str().unwrap()), ("BURSTSCOPE_BROWSER", browser)])
}

/// Runs xdotool on the browser's window, if its page has this title.
fn in_browser(lab: &PageLab, window: &Window, title: &str, words: &[&str]) -> bool {
    let mut xdotool = lab.command("xdotool");
    xdotool.args(["search", "--onlyvisible", "--name", title]).args(words);
    xdotool.env("DISPLAY", &window.screen.display).output().unwrap().status.success()
}

/// Presses Enter on the page with this title until it has asked for `path` this often in all.
fn press_enter(lab: &PageLab, window: &Window, title: &str, path: &str, times: usize) {
    // Below our own window, so that neither hides the other.
    eventually(title, || in_browser(lab, window, title, &["windowmove", "0", "780"]));
    let mut pressed: Option<Instant> = None;
    eventually(path, || {
        // A key is lost if the page has not taken the focus yet.
        if pressed.is_none_or(|pressed| pressed.elapsed().as_secs() >= 3) {
            if in_browser(lab, window, title, &["windowfocus", "--sync", "sleep", "0.3"]) {
                lab.command("xdotool")
                    .args(["key", "Return"])
                    .env("DISPLAY", &window.screen.display)
                    .status()
                    .unwrap();
            }
            pressed = Some(Instant::now());
        }
        lab.requests().iter().filter(|asked| asked.path == path).count() >= times
    });
}

fn newest_report(lab: &PageLab) -> Report {
    let history = Window::history(&lab.lab);
    history.open(&history.list(burstscope_wording::Language::English, &mut Default::default())[0].id).unwrap()
}

#[test]
fn a_sign_in_then_the_slow_page_behind_it_then_an_action() {
    need_lab!();
    let lab = lab_with(|portal| {
        portal.needs_sign_in = true;
        portal.pictures = 10;
        portal.think_ms = [("api/orders".into(), 3000), ("api/search".into(), 2000)].into();
    });
    let window = open(&lab, &[], "");
    window.type_in("#address-0", &format!("www.portal.test{ENTER}"));
    window.wait_for("#browser-notice");
    assert!(browser_processes(&lab).is_empty());
    window.click("#use-browser");

    window.wait_for("#browsing[data-stage=signing_in]");
    eventually("the form", || in_browser(&lab, &window, "^Sign in", &["windowmove", "0", "780"]));
    press_enter(&lab, &window, "^Sign in", "/welcome", 1);
    eventually("a waterfall that grows", || {
        window.script("return !!document.querySelector('#browsing')?.innerText.includes('app.js')") == true
    });
    window.screenshot("page-live");
    window.wait_for(".side-0[data-verdict]");
    window.wait_for("#answer .pictures img");
    window.screenshot("page-result");
    let entries = std::fs::read_dir(Window::history(&lab.lab).folder()).unwrap();
    let kept: String = entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    assert!(kept.contains("app.js") && !kept.contains("\"pictures\":"), "they stay out of History");
    let report = newest_report(&lab);
    let (side, load) = (&report.sides[0], report.sides[0].load.as_ref().unwrap());
    assert!(
        side.has_caveat(CaveatKind::SignedIn) && !serde_json::to_string(&report).unwrap().contains("hush")
    );
    // Cold, though the sign-in had just loaded it all.
    let script = load.requests.iter().find(|request| request.url.ends_with("/app.js")).unwrap();
    assert!(script.wire_bytes.unwrap().0 > 1000 && load.requests[0].phases.tls_ms.is_some());
    // The verdict is left to the scoring: a starved browser may truly take longer than the server does.
    let orders = load.requests.iter().find(|request| request.url.ends_with("/orders")).unwrap();
    assert!(orders.status == Some(200) && orders.duration().0 >= 3000.0, "{orders:?}");
    for asked in lab.requests().iter().filter(|asked| asked.role == Role::Api) {
        assert!(asked.header("cookie").contains("hush"), "even a request fetched alone has the session");
    }

    let pages = || lab.requests().iter().filter(|asked| asked.path == "/profile").count();
    let before = pages();
    window.take_step("#record");
    window.wait_for("#browsing[data-stage=preparing]");
    eventually("the portal", || pages() > before);
    window.script("document.querySelector('#go-on').click()");
    window.wait_for("#browsing[data-stage=recording]");
    press_enter(&lab, &window, "^Portal", "/search", 1);
    wait_for_request(&lab, "/searched");
    window.script("document.querySelector('#go-on').click()");
    window.wait_for(".side-0[data-verdict]");
    let side = newest_report(&lab).sides.remove(0);
    let sign_ins = lab.requests().iter().filter(|asked| asked.path == "/welcome").count();
    assert!(side.has_caveat(CaveatKind::SignedIn) && sign_ins == 1, "one sign-in serves both tests");
    let action = side.load.unwrap();
    assert_eq!(action.action.as_ref().and_then(|it| it.control.as_deref()), Some("Search"));
    assert!(
        action.is_action && action.requests.iter().any(|request| request.url.ends_with("/search")),
        "{action:?}"
    );
    assert!(browser_processes(&lab).is_empty());
}

#[test]
fn without_a_browser_a_page_is_downloaded_and_a_har_opens_at_its_slow_page() {
    need_lab!();
    let lab = lab_with(|_| ());
    let window = open(&lab, &[], "no-such-browser");
    window.type_in("#address-0", &format!("www.portal.test{ENTER}"));
    assert!(window.text("[role=alert]").contains("net-export"));
    window.wait_for("[data-verdict]");
    drop(window);

    let har = lab.lab.path("two-pages.har");
    write_har(&har, [300, 5000]);
    let window = open(&lab, &[har.to_str().unwrap()], "");
    window.wait_for(".side-0[data-verdict=server_wait]");
    window.screenshot("page-har");
}

/// Two pages of one request each, whose server thinks this long.
fn write_har(path: &Path, waits: [u32; 2]) {
    let started = |page: usize| format!("2026-01-01T10:0{page}:00.000Z");
    let page = |page: usize| serde_json::json!({"id": page.to_string(), "startedDateTime": started(page), "pageTimings": {}});
    let entry = |page: usize| {
        serde_json::json!({
            "pageref": page.to_string(), "startedDateTime": started(page), "time": 300 + waits[page],
            "request": {"method": "GET", "url": format!("https://www.portal.test/page{page}")},
            "response": {"status": 200, "content": {"size": 5000, "mimeType": "text/html"}},
            "timings": {"connect": 299, "ssl": 150, "send": 0, "wait": waits[page], "receive": 1},
        })
    };
    let log =
        serde_json::json!({"version": "1.2", "pages": [page(0), page(1)], "entries": [entry(0), entry(1)]});
    std::fs::write(path, serde_json::json!({"log": log}).to_string()).unwrap();
}
