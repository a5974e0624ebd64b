//! The real window, end to end. What the page does by itself is tested over a fake backend.

use crate::{capped_lab, lab_with};
use burstscope_lab::{HEALTHY, Lab, Process, SITE, Site, Window, eventually};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener};

/// As WebDriver spells the keys.
const BACKSPACE: &str = "\u{e003}";
const ENTER: &str = "\u{e007}";

#[test]
fn the_window_draws_both_downloads_live_and_tells_the_cap() {
    need_lab!();
    let lab = capped_lab();
    let window = Window::open(&lab, &[], &[]);
    window.screenshot("welcome");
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
    window.click("#add-second");
    window.type_in("#address-1", &format!("{HEALTHY}{ENTER}"));
    window.wait_for(".side-0[data-verdict=send_window]");
    assert!(!window.has(".side-1[data-verdict=send_window]"));
    assert!(window.text("#owner").contains("The people who run"));
    let drawn = window.script("return [[...drawn.bursts], drawn.speed.size, drawn.pictures.size]");
    let bursts: Vec<u64> = serde_json::from_value(drawn[0].clone()).unwrap();
    assert!(
        bursts.len() >= 3 && bursts[..3].is_sorted() && drawn[1].as_u64() >= Some(2) && drawn[2] == 3,
        "{drawn}"
    );
    window.screenshot("result");

    window.click("[data-plot=bursts] button");
    window.save_as(&lab.path("chart.png"));
    assert!(fs::read(lab.path("chart.png")).unwrap().starts_with(b"\x89PNG"));

    window.take_step("#confirm-0");
    window.wait_for("#experimenting");
    eventually("the experiments to end", || !window.has("#experimenting"));
    window.click("#tab-experiments");
    // Whether that confirms the cap depends on the doubts that a busy machine has left.
    window.wait_for_text("#experiments", "Several connections at once");
    let told = window.text("#experiments");
    assert_eq!(told.matches("more connections get more in total").count(), 2, "predicted and shown: {told}");
}

#[test]
fn samples_and_captures_open_in_the_presets_language() {
    need_lab!();
    let lab = lab_with(|_| ());
    let preset = lab.path("preset.txt");
    fs::write(&preset, "language = zh-CN").unwrap();
    let recording = |name: &str| format!("{}/../recordings/{name}.pcap.gz", env!("CARGO_MANIFEST_DIR"));
    let window = Window::open(
        &lab,
        &[&recording("redirect_chain.redirects"), &recording("token_bucket.policer")],
        &[("BURSTSCOPE_PRESET", preset.to_str().unwrap()), ("GTK_THEME", "Adwaita:dark")],
    );
    window.wait_for(".side-0[data-verdict=redirects]");
    assert!(window.has(".side-1[data-verdict=policer]"));
    assert_eq!(window.script("return document.documentElement.lang"), "zh-CN");
    for sample in ["page", "path", "download"] {
        window.on_frame(&["windowfocus", "--sync", "key", "--window", "0", "ctrl+n"]);
        window.click(&format!("#example-{sample}"));
        window.wait_for("#is-example");
        window.screenshot(&format!("sample-{sample}-chinese-dark"));
    }
    let reach =
        "return fetch('http://site.test/file', { mode: 'no-cors' }).then(() => 'reached', () => 'blocked')";
    assert_eq!(window.script(reach), "blocked");
}

#[test]
fn a_watch_is_kept_and_is_it_just_me_blames_the_site() {
    need_lab!();
    let mut lab = lab_with(|setup| setup.site.size = 1e5);
    lab.change_site(&Site { nginx: false, think_ms: 2500.0, ..lab.setup.site.clone() }).unwrap();
    let window = Window::open(&lab, &[], &[]);
    window.click("#welcome-watch");
    window.type_in("#watch-0", SITE);
    window.type_in("#every", &format!("{BACKSPACE}{BACKSPACE}1"));
    window.click("#start-watch");
    eventually("two runs", || {
        window.script("return document.querySelector('#watching')?.dataset.samples >= 2") == true
    });
    window.click("#cancel");
    window.wait_for("[data-plot=watch] circle");
    window.screenshot("watch");
    let history = Window::history(&lab);
    let kept = history.list(burstscope_wording::Language::English, &mut Default::default());
    let watches = kept.iter().filter_map(|entry| history.open(&entry.id).unwrap().watch);
    assert_eq!((watches.filter(|log| log.runs.len() >= 2).count(), kept.len() > 1), (1, true));

    window.click("#tools");
    window.click("#just-me");
    window.type_in("#sites", SITE);
    window.click("#check");
    eventually("the watch to give way", || window.has("#answer") && !window.has("[data-plot=watch]"));
    window.screenshot("just-me");
    window.click("#tab-path");
    window.wait_for("[data-place=site][data-state=at_fault]");
}

#[test]
fn an_upload_replaces_only_after_a_yes_and_its_secret_is_never_written() {
    need_lab!();
    let lab = lab_with(|_| ());
    let listener = lab.client.inside(|| Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?)).unwrap();
    let pasted = format!("curl http://{}/drop -b id=hush", listener.local_addr().unwrap());
    let (tell, heard) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        // Nothing is there for the first upload's two looks, and then its file is.
        for (socket, status) in listener.incoming().flatten().zip([404, 404, 201, 200, 204]) {
            let mut socket = BufReader::new(socket);
            let head: Vec<String> =
                (&mut socket).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
            let size = if head[0].starts_with("PUT") { 1_000_000 } else { 0 };
            let body = std::io::copy(&mut (&mut socket).take(size), &mut std::io::sink()).unwrap();
            write!(socket.get_mut(), "HTTP/1.1 {status} So\r\nContent-Length: 0\r\n\r\n").unwrap();
            if size > 0 {
                tell.send((head[0].clone(), head.iter().any(|line| line.ends_with("id=hush")), body))
                    .unwrap();
                if status == 204 {
                    return;
                }
            }
        }
    });
    let window = Window::open(&lab, &[], &[]);
    window.click("#welcome-upload");
    window.type_in("#upload-address", &pasted);
    window.type_in("#upload-size", BACKSPACE);
    window.click("#upload-confirm");
    window.click("#start-upload");
    window.wait_for("#answer");
    window.screenshot("upload");
    window.take_step("#again");
    window.click("#upload-confirm");
    window.click("#start-upload");
    window.wait_for("#replace-yes");
    window.screenshot("upload-replace");
    window.click("#replace-yes");
    eventually("two reports", || window.script("return document.querySelectorAll('.open').length") == 2);
    assert_eq!(heard.iter().collect::<Vec<_>>(), vec![("PUT /drop HTTP/1.1".into(), true, 1_000_000); 2]);
    let mut search = std::process::Command::new("grep");
    assert_eq!(search.args(["-r", "hush"]).arg(lab.path("home")).status().unwrap().code(), Some(1));
}

/// Makes a script the user's mail program and file manager. It notes what it is given in the returned file.
fn desktop_programs(lab: &Lab) -> std::path::PathBuf {
    let (opened, script) = (lab.path("opened"), lab.path("note.sh"));
    fs::write(&script, format!("printf '%s\\n' \"$1\" >> {}", opened.display())).unwrap();
    for (file, content) in [
        (
            "home/data/applications/note.desktop",
            &*format!("[Desktop Entry]\nType=Application\nName=Note\nExec=sh {} %u\n", script.display()),
        ),
        (
            "home/config/mimeapps.list",
            "[Default Applications]\nx-scheme-handler/mailto=note.desktop\ninode/directory=note.desktop\n",
        ),
    ] {
        fs::create_dir_all(lab.path(file).parent().unwrap()).unwrap();
        fs::write(lab.path(file), content).unwrap();
    }
    opened
}

#[test]
fn the_helpdesks_whole_round() {
    need_lab!();
    let mut lab = capped_lab();
    let (opened, bus) = (desktop_programs(&lab), format!("unix:path={}", lab.path("bus").display()));
    let mut daemon = lab.client.command("dbus-daemon");
    // The usual configuration would start the desktop's services too.
    let rules = r#"<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>"#;
    let configuration =
        format!(r#"<busconfig><listen>{bus}</listen><policy context="default">{rules}</policy></busconfig>"#);
    fs::write(lab.path("bus.conf"), configuration).unwrap();
    daemon.arg("--nofork").arg("--config-file").arg(lab.path("bus.conf"));
    let _bus = Process::spawn(&mut daemon).unwrap();
    eventually("the bus", || lab.path("bus").exists());
    let user = Window::open(&lab, &[], &[("DBUS_SESSION_BUS_ADDRESS", &bus)]);

    let mut ask = lab.burstscope();
    ask.args([
        "request",
        "site.test/file?user=hush",
        "--runs",
        "1",
        "--ticket",
        "INC42",
        "--helpdesk",
        "it@corp.test",
    ]);
    assert!(ask.arg("--to").arg(lab.path("ask.burstscope-request")).output().unwrap().status.success());
    // A double click, which starts a second copy in the file's folder.
    let mut second = lab.client.command("env");
    second.arg("-C").arg(lab.path("")).arg(lab.program("burstscope-desktop")).arg("ask.burstscope-request");
    second
        .env("NO_AT_BRIDGE", "1")
        .env("DISPLAY", &user.screen.display)
        .env("DBUS_SESSION_BUS_ADDRESS", &bus);
    let mut second = Process::spawn(second.env("XDG_DATA_HOME", lab.path("home/data"))).unwrap();
    user.wait_for_text("#asked", "it@corp.test");
    eventually("the second copy to end", || second.0.try_wait().unwrap().is_some_and(|end| end.success()));
    user.screenshot("asked");
    assert_eq!(fs::read_to_string(lab.path("site.test/requests")).unwrap(), "");

    user.click("#accept");
    user.click("#edit-note");
    user.type_in("#note-text", "slow since Monday");
    user.type_in("#note-name", "Wei Zhang");
    user.click("#keep-note");
    user.wait_for_text("#annotation", "Wei Zhang");
    user.take_step("#send-back");
    let sent = user.text("#sent-path");
    user.screenshot("send-back");
    let html = fs::read_to_string(&sent).unwrap();
    assert!(sent.contains("/burstscope-site.test-20") && sent.ends_with("-INC42.html"), "{sent}");
    assert!(html.contains("Wei Zhang") && !html.contains("hush") && !html.contains("10.77.0.1"));
    let was_opened = |start: &str| fs::read_to_string(&opened).is_ok_and(|all| all.contains(start));
    eventually("the mail", || was_opened("mailto:it@corp.test?subject=%5BINC42%5D%20"));
    user.click("#show-sent");
    eventually("the folder", || was_opened(&format!("{}\n", lab.path("home").display())));
    user.click("#close");
    user.click("#help");
    user.click("#save-log");
    user.save_as(&lab.path("log.txt"));
    let log = fs::read_to_string(lab.path("log.txt")).unwrap();
    assert!(log.contains("send_window") && !log.contains("hush"), "{log}");
    user.on_frame(&["windowsize", "--sync", "%1", "1000", "640"]);
    eventually("the new size", || user.script("return innerWidth") == 1000);
    let size = user.script("return [innerWidth, innerHeight]");
    user.quit();

    lab.change_site(&Site { send_buffer: 0.0, ..lab.setup.site.clone() }).unwrap();
    let user = Window::open(&lab, &[], &[]);
    eventually("the remembered size", || user.script("return [innerWidth, innerHeight]") == size);
    user.type_in("#search", "monday");
    user.click(".open");
    user.take_step("#again");
    user.wait_for_text("#headline", "No fault found");
    user.take_step("#before-0");
    user.wait_for_text("#headline", "The fix saved");
    user.screenshot("fixed");
}

#[test]
fn without_a_display_it_says_so() {
    let mut app = std::process::Command::new(burstscope_lab::programs().unwrap().join("burstscope-desktop"));
    let output = app.env_clear().env("GDK_BACKEND", "x11").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no display"), "{output:?}");
}

#[test]
fn a_folder_of_reports_says_who_else_has_it_and_a_row_opens_its_report() {
    need_lab!();
    let lab = lab_with(|_| ());
    let (preset, page) = (lab.path("preset.txt"), lab.path("who-else.html"));
    let folder = format!("{}/../reports/groups/vpn", env!("CARGO_MANIFEST_DIR"));
    for (language, shared) in [("en", "slow through the VPN"), ("zh-CN", "经过 VPN")] {
        fs::write(&preset, format!("language = {language}")).unwrap();
        let window = Window::open(&lab, &[&folder], &[("BURSTSCOPE_PRESET", preset.to_str().unwrap())]);
        window.wait_for_text("#group-headline", shared);
        window.screenshot(&format!("who-else-{language}"));
        window.click("#group tbody tr button");
        window.wait_for(".side-0[data-verdict=link_capacity]");
        window.click("#back");
        if language == "en" {
            window.click("#export-group");
            window.save_as(&page);
            assert!(fs::read_to_string(&page).unwrap().contains(shared));
        }
    }
}
