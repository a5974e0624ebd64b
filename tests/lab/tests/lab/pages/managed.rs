//! A browser under a company's policies, given to it in its own files, and a site that wants a certificate.

use super::harmless::{PAGE, serve};
use super::{PATIENT, lab_with, load_of, visit};
use burstscope_lab::{PORTAL, Page, PageLab, Process, Role, Screen, Setup, eventually};
use burstscope_model::*;
use serde_json::{Value, json};
use std::net::Ipv4Addr;
use std::process::{Command, Stdio};

const FIND_BROWSER: &str = "browser=$(command -v chromium || command -v google-chrome)";

fn in_lab(lab: &PageLab, script: &str) {
    lab.lab.client.script(&format!("cd {}; {FIND_BROWSER}\n{script}", lab.lab.path("").display())).unwrap();
}

/// For every brand. The mounts keep them to the client's own namespace.
fn set_policies(lab: &PageLab, policies: &Value) {
    std::fs::write(lab.lab.path("policies.json"), policies.to_string()).unwrap();
    in_lab(
        lab,
        "for folder in /etc/chromium /etc/opt; do
           [ -d $folder ] || continue
           mount -t tmpfs none $folder
           [ $folder = /etc/chromium ] || folder=$folder/chrome
           mkdir -p $folder/policies/managed; cp policies.json $folder/policies/managed
         done",
    );
}

/// A program by Edge's name, so that we read Edge's policies for it, whatever it obeys.
fn pose_as_edge(lab: &PageLab, script: &str) -> String {
    in_lab(
        lab,
        &format!("mkdir -p bin; printf '#!/bin/sh\\n%s\\n' \"{script}\" >bin/microsoft-edge; chmod +x bin/*"),
    );
    lab.lab.path("bin/microsoft-edge").display().to_string()
}

fn side_of(command: &mut Command) -> Side {
    let output = command.args(PATIENT).arg("--json").output().unwrap();
    let report = serde_json::from_slice::<Report>(&output.stdout);
    report.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr))).sides.remove(0)
}

#[test]
fn a_forced_sign_in_is_named_whether_or_not_we_can_read_the_policy() {
    need_lab!();
    let lab = lab_with(|_| ());
    set_policies(&lab, &json!({"BrowserSignin": 2}));
    let unread = pose_as_edge(&lab, r#"exec $browser \"\$@\""#);
    for arguments in [&[PORTAL][..], &[PORTAL, "--browser", &unread]] {
        let failure = visit(&lab, arguments).error.unwrap();
        assert!(
            failure.code == FailureKind::BrowserForbidden && failure.detail.contains("BrowserSignin"),
            "{failure:?}"
        );
    }
    let said = lab.command(lab.lab.program("burstscope")).arg("doctor").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&said).contains("browser_forbidden: BrowserSignin"));
}

#[test]
fn the_next_browser_is_tried_for_a_page_and_by_the_doctor() {
    need_lab!();
    let lab = lab_with(|_| ());
    pose_as_edge(&lab, "echo >>$PWD/tries; exit 1");
    // Edge is looked for before Chromium, and after Chrome.
    in_lab(&lab, "ln -s $browser bin/chromium; ln -s microsoft-edge bin/google-chrome");
    let path = format!("{}:{}", lab.lab.path("bin").display(), std::env::var("PATH").unwrap());
    let side = side_of(lab.page(&[PORTAL]).env("PATH", &path));
    assert!(load_of(&side).recorded_by.as_ref().unwrap().starts_with("Chromium"));
    assert_eq!(std::fs::read(lab.lab.path("tries")).unwrap().len(), 2);
    let said =
        lab.command(lab.lab.program("burstscope")).arg("doctor").env("PATH", path).output().unwrap().stdout;
    let said = String::from_utf8_lossy(&said);
    assert!(said.contains("looks_ordinary=true net_log=true"), "{said}");
}

#[test]
fn a_download_goes_by_the_browsers_proxy_and_a_choice_that_the_policy_overrules_is_told() {
    need_lab!();
    let lab = lab_with(|_| ());
    let (proxy, _) = serve(&lab, |_| PAGE);
    set_policies(&lab, &json!({"ProxySettings": {"ProxyMode": "fixed_servers", "ProxyServer": proxy}}));
    let only_by_proxy = "http://unlisted.test/";
    let download = side_of(lab.command(lab.lab.program("burstscope")).args(["fetch", only_by_proxy]));
    let used = download.hops[0].proxy.as_ref().map(|used| (&used.address, used.source));
    assert_eq!((&download.error, used), (&None, Some((&proxy, ProxySource::Browser))));
    let page = visit(&lab, &[only_by_proxy, "--direct"]);
    assert_eq!(load_of(&page).requests[0].status, Some(200));
    assert!(page.has_caveat(CaveatKind::ProxyByPolicy));
}

#[test]
fn where_only_the_browser_has_a_way_it_gets_to_try() {
    need_lab!();
    let lab = lab_with(|_| ());
    let (proxy, _) = serve(&lab, |_| PAGE);
    // Linux cannot run this script for a download.
    let script = format!(
        "data:,function FindProxyForURL(url, host) {{ return host == 'unlisted.test' ? 'PROXY {proxy}' : 'DIRECT' }}"
    );
    set_policies(&lab, &json!({"ProxySettings": {"ProxyMode": "pac_script", "ProxyPacUrl": script}}));
    let first_run = |address: &str| {
        let mut watch = lab.command(lab.lab.program("burstscope"));
        side_of(watch.args(["watch", address, "--page", "--count", "1", "--keep"]).arg(lab.lab.path("kept")))
    };
    assert_eq!(load_of(&first_run("http://unlisted.test/")).requests[0].status, Some(200));
    let nowhere = first_run("http://nowhere.test/");
    assert!(nowhere.has_caveat(CaveatKind::ProxyScriptFailed));
    assert_eq!(nowhere.error.unwrap().code, FailureKind::NoSuchName);
}

#[test]
fn the_wait_for_a_dead_proxy_at_the_head_of_the_list_is_the_proxys() {
    need_lab!();
    let lab = lab_with(|page| page.blocked = Some(Role::Widget));
    let ((proxy, _), dead) = (serve(&lab, |_| PAGE), Role::Widget.host());
    let script = format!(
        "data:,function FindProxyForURL(url, host) {{ return host == 'unlisted.test' ? 'PROXY {dead}:443; PROXY {proxy}' : 'DIRECT' }}"
    );
    set_policies(&lab, &json!({"ProxySettings": {"ProxyMode": "pac_script", "ProxyPacUrl": script}}));
    let side = visit(&lab, &["http://unlisted.test/"]);
    let document = &load_of(&side).requests[0];
    assert!(document.proxy.and_then(|waits| waits.failover_ms) > Some(Millis(5000.0)), "{document:?}");
    assert_eq!((side.verdict.cause, side.verdict.owner), (Cause::SlowProxy, Some(Owner::ItStaff)));
}

#[test]
fn a_page_that_a_policy_blocks_is_not_said_to_be_slow_or_down() {
    need_lab!();
    let lab = lab_with(|_| ());
    set_policies(
        &lab,
        &json!({"URLBlocklist": ["*"], "URLAllowlist": ["plain.portal.test"], "HttpsOnlyMode": "force_enabled"}),
    );
    for (address, host) in [(PORTAL, "www.portal.test"), ("http://plain.portal.test/", "plain.portal.test")] {
        let side = visit(&lab, &[address, "--resolve", "plain.portal.test:80:127.0.0.1"]);
        assert_eq!(side.error, Some(FailureKind::PageForbidden.about(host)));
    }
}

#[test]
fn a_public_page_may_call_a_local_address_unless_a_policy_forbids_it() {
    need_lab!();
    let extra =
        "<script>fetch(new URL(location).searchParams.get('helper'), { mode: 'no-cors' })</script>".into();
    let mut setup = Setup { page: Some(Page { extra, ..Page::default() }), ..Setup::default() };
    setup.stack.public = true;
    let lab = PageLab::start(&setup).unwrap();
    for (blocked, is_called) in [(json!([]), true), (json!(["*"]), false)] {
        let (helper, calls) = serve(&lab, |_| PAGE);
        set_policies(&lab, &json!({"LocalNetworkAccessBlockedForUrls": blocked}));
        load_of(&visit(&lab, &[&format!("{PORTAL}?helper=http://{helper}/")]));
        assert_eq!(!calls.lock().unwrap().is_empty(), is_called);
    }
}

/// Tells all that a check for robots commonly reads, and last whether the extension ran.
const TELLS_WHAT_IT_SEES: &str = "<script>fetch('/seen/' + [
    navigator.webdriver, 'benchmarking' in chrome, navigator.userAgent.includes('Headless'), screen.width < outerWidth - 2,
    matchMedia('(hover: none)').matches, outerHeight - innerHeight > 120, 'forced' in document.documentElement.dataset,
].map(Number).join(''))</script>";

#[test]
fn the_hidden_browser_looks_like_the_shown_one_which_has_no_warning_and_the_forced_extension() {
    need_lab!();
    let lab = lab_with(|portal| portal.extra = TELLS_WHAT_IT_SEES.into());
    let manifest = json!({"manifest_version": 3, "name": "Sign-in", "version": "1", "background": {"service_worker": "own.js"},
        "content_scripts": [{"matches": ["<all_urls>"], "js": ["page.js"], "run_at": "document_start"}]});
    in_lab(
        &lab,
        &format!(
            r#"mkdir forced; echo '{manifest}' >forced/manifest.json
            echo 'document.documentElement.dataset.forced = 1' >forced/page.js
            echo 'setInterval(() => fetch("{PORTAL}of-extension", {{ mode: "no-cors" }}), 200)' >forced/own.js
            HOME=$PWD/home $browser --headless --no-sandbox --user-data-dir=packing --pack-extension=$PWD/forced
            openssl rsa -in forced.pem -pubout -outform DER | sha256sum | head -c 32 | tr 0-9a-f a-p >id
            echo "<gupdate xmlns='http://www.google.com/update2/response' protocol='2.0'><app appid='$(cat id)'>
              <updatecheck codebase='file://$PWD/forced.crx' version='1'/></app></gupdate>" >update.xml"#
        ),
    );
    let id = std::fs::read_to_string(lab.lab.path("id")).unwrap();
    let forced = [format!("{id};file://{}", lab.lab.path("update.xml").display())];
    let screen = Screen::start(&lab.lab).unwrap();
    for (headless_mode, expected) in [(1, "/seen/0000000"), (2, "/seen/0000001")] {
        set_policies(&lab, &json!({"ExtensionInstallForcelist": forced, "HeadlessMode": headless_mode}));
        let side = side_of(lab.page(&[PORTAL]).env("DISPLAY", &screen.display));
        let seen = lab.requests().into_iter().rfind(|asked| asked.path.starts_with("/seen/")).unwrap();
        assert_eq!(seen.path, expected);
        assert!(load_of(&side).requests.iter().all(|request| !request.url.contains("of-extension")));
    }
}

/// A site's, which only the browser trusts, and a user's.
const MAKE_CERTIFICATES: &str = "for name in site ann; do
      openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout $name.key -out $name.crt \
        -subj /CN=$name -addext subjectAltName=IP:127.0.0.1
    done
    certutil -d sql:home/.pki/nssdb -A -t C,, -n site -i site.crt";
const GIVE_ANNS_TO_THE_BROWSER: &str =
    "openssl pkcs12 -export -in ann.crt -inkey ann.key -out ann.p12 -passout pass:
    pk12util -d sql:home/.pki/nssdb -i ann.p12 -W ''";

#[test]
fn a_request_for_a_certificate_shows_the_browser_or_says_that_nobody_was_there() {
    need_lab!();
    let lab = lab_with(|_| ());
    in_lab(&lab, MAKE_CERTIFICATES);
    in_lab(&lab, GIVE_ANNS_TO_THE_BROWSER);
    let mut server = lab.lab.client.command("openssl");
    server.args(["s_server", "-www", "-quiet", "-accept", "127.0.0.1:8443", "-Verify", "1"]);
    server.args(
        [("-cert", "site.crt"), ("-key", "site.key"), ("-CAfile", "ann.crt")]
            .iter()
            .flat_map(|(flag, file)| [flag.into(), lab.lab.path(file)]),
    );
    let _server = lab.lab.client.serve(server.stderr(Stdio::null()), (Ipv4Addr::LOCALHOST, 8443)).unwrap();
    let site = "https://127.0.0.1:8443/";
    assert_eq!(visit(&lab, &[site]).error, Some(FailureKind::CertificateChoice.about("127.0.0.1")));

    // In a terminal, where Enter in the browser takes the certificate that it offers.
    let (screen, report) = (Screen::start(&lab.lab).unwrap(), lab.lab.path("report.json"));
    let line =
        format!("{} page {site} --json >{}", lab.lab.program("burstscope").display(), report.display());
    let mut terminal = lab.command("script");
    terminal.args(["-qec", &line, "/dev/null"]).env("DISPLAY", &screen.display);
    let mut terminal = Process::spawn(terminal.stdin(Stdio::piped()).stdout(Stdio::null())).unwrap();
    eventually("the test's end", || {
        // The chooser ignores a key that follows another closely.
        let mut press = lab.command("xdotool");
        press
            .args(["mousemove", "680", "200", "key", "Return", "sleep", "1"])
            .env("DISPLAY", &screen.display);
        press.status().unwrap();
        terminal.0.try_wait().unwrap().is_some()
    });
    let side = serde_json::from_slice::<Report>(&std::fs::read(report).unwrap()).unwrap().sides.remove(0);
    assert_eq!((&side.error, load_of(&side).requests[0].status), (&None, Some(200)));
}

#[test]
fn a_certificate_or_a_root_that_only_one_of_browser_and_download_has_gets_that_one_in() {
    need_lab!();
    let lab = lab_with(|_| ());
    in_lab(&lab, MAKE_CERTIFICATES);
    let config = "user root; daemon off; pid nginx.pid; events {} http { access_log off; default_type text/html;
        ssl_certificate site.crt; ssl_certificate_key site.key; ssl_client_certificate ann.crt;
        server { listen 127.0.0.1:8443 ssl; ssl_verify_client on; location / { try_files /page.html =404; root .; } }
        server { listen 127.0.0.1:8444 ssl; location / { try_files /page.html =404; root .; } } }";
    std::fs::write(lab.lab.path("asking.conf"), config).unwrap();
    std::fs::write(lab.lab.path("page.html"), "<p>Staff only").unwrap();
    let mut nginx = lab.lab.client.command("nginx");
    nginx.args(["-e", "stderr", "-c", "asking.conf", "-p"]).arg(lab.lab.path(""));
    let _server = lab.lab.client.serve(&mut nginx, (Ipv4Addr::LOCALHOST, 8443)).unwrap();
    // As the window does, a watch downloads first.
    let first_run = |port: u16, flags: &[&str]| {
        let mut watch = lab.command(lab.lab.program("burstscope"));
        watch.args(["watch", &format!("https://127.0.0.1:{port}/"), "--page", "--count", "1", "--keep"]);
        side_of(watch.arg(lab.lab.path("kept")).args(flags))
    };
    assert_eq!(load_of(&first_run(8444, &[])).requests[0].status, Some(200));

    let [root, certificate, key] =
        ["site.crt", "ann.crt", "ann.key"].map(|it| lab.lab.path(it).display().to_string());
    assert_eq!(first_run(8443, &["--ca-file", &root]).instead.unwrap().kind, InsteadKind::NoCertificate);
    let by_file = first_run(8443, &["--ca-file", &root, "--cert", &certificate, "--key", &key]);
    assert!(by_file.instead.is_none() && by_file.has_caveat(CaveatKind::CertificateNotInBrowser));

    in_lab(&lab, GIVE_ANNS_TO_THE_BROWSER);
    set_policies(&lab, &json!({"AutoSelectCertificateForUrls": [r#"{"pattern": "*", "filter": {}}"#]}));
    assert_eq!(load_of(&first_run(8443, &["--ca-file", &root])).requests[0].status, Some(200));
}
