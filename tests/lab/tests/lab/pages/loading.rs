use super::{assert_nothing_is_left, lab_with, load_of, visit};
use burstscope_lab::{PORTAL, Role};
use burstscope_model::{Cause, CaveatKind, Evidence, FailureKind, RequestOutcome, ResourceKind};

#[test]
fn a_load_holds_frames_and_workers_and_no_secret_and_the_browser_contacts_nobody_else() {
    need_lab!();
    let lab = lab_with(|portal| {
        portal.extra =
            "<iframe src=https://cdn.widgets.test/frame></iframe><script>new Worker('/worker.js')</script>
             <form><input name=email><input name=street><input name=city></form>"
                .into();
        // The page stays busy until a slow machine has started both.
        portal.think_ms = [("api/orders".into(), 2000)].into();
    });
    let side =
        visit(&lab, &["www.portal.test/?user=hush#hush", "-H", "Cookie: session=hush", "-H", "X-Key: hush"]);
    let load = load_of(&side);
    assert_eq!((side.evidence, &side.error), (Evidence::Browser, &None));
    let kind_of =
        |end: &str| load.requests.iter().find(|request| request.url.ends_with(end)).map(|found| found.kind);
    assert_eq!(
        ["/frame", "/in-frame", "/from-worker", "/orders"].map(kind_of),
        [ResourceKind::Frame, ResourceKind::Image, ResourceKind::Data, ResourceKind::Data].map(Some)
    );
    let first = load.requests[0].phases;
    assert!(first.dns_ms.is_some() && first.connect_ms.is_some() && first.tls_ms.is_some(), "{first:?}");
    assert!(load.warm.as_ref().unwrap().from_cache >= 7);
    assert!(!serde_json::to_string(&side).unwrap().contains("hush"));

    for asked in lab.requests() {
        assert_eq!(asked.header("x-key") == "hush", asked.role == Role::Portal, "{asked:?}");
        assert_eq!(asked.header("cookie") == "session=hush", asked.role == Role::Portal, "{asked:?}");
        assert!(!asked.header("user-agent").contains("Headless"), "{asked:?}");
    }
    let strangers: Vec<String> =
        lab.lab.names_looked_up().into_iter().filter(|name| Role::of_host(name).is_none()).collect();
    assert_eq!(strangers, [""; 0]);
    assert_nothing_is_left(&lab);
}

#[test]
fn a_silent_host_is_named_and_the_page_is_loaded_again_without_it() {
    need_lab!();
    let lab = lab_with(|portal| portal.blocked = Some(Role::Widget));
    // Longer than the time limit, so that the wait outweighs whatever a busy machine adds.
    lab.lab.client.script("echo 6 >/proc/sys/net/ipv4/tcp_syn_retries").unwrap();
    let side = lab.report(&[PORTAL, "--max-time", "10"]).unwrap().sides.remove(0);
    let (load, widget) = (load_of(&side), Role::Widget.host());
    assert_eq!((side.verdict.cause, side.verdict.host.as_deref()), (Cause::BlockedHost, Some(widget)));
    assert!(load.is_cut_short);
    assert_eq!(load.without_host.as_ref().unwrap().host, widget);
    assert_eq!(lab.clocks().len(), 1, "only the load without the host gets to its end");
    let alone = load.alone.as_ref().unwrap();
    assert_eq!(load.requests[alone.request as usize].outcome, RequestOutcome::Unfinished);
    assert_eq!(alone.side.error.as_ref().unwrap().code, FailureKind::ConnectTimeout);
}

#[test]
fn a_file_is_downloaded_and_a_sign_in_that_nobody_can_answer_is_pointed_out() {
    need_lab!();
    let lab = lab_with(|portal| portal.needs_sign_in = true);
    let report = lab.report(&[PORTAL, "https://static.portal.test/report.zip?key=hush"]).unwrap();
    let [form, file] = &report.sides[..] else { panic!("two sides") };
    assert!(form.has_caveat(CaveatKind::SignInPage));
    assert!(file.has_caveat(CaveatKind::NotAPage) && file.transfer.as_ref().unwrap().bytes.0 > 500_000);
    assert!(!serde_json::to_string(&report).unwrap().contains("hush"));
    assert_nothing_is_left(&lab);
}

#[test]
fn a_password_in_the_address_opens_the_page_and_its_lack_is_pointed_out() {
    need_lab!();
    let lab = lab_with(|portal| portal.needs_password = true);
    let report = lab.report(&["https://ann:hush@www.portal.test/", PORTAL]).unwrap();
    let wants_sign_in: Vec<bool> =
        report.sides.iter().map(|side| side.has_caveat(CaveatKind::SignInPage)).collect();
    assert_eq!(wants_sign_in, [false, true]);
    assert!(load_of(&report.sides[0]).requests.iter().any(|request| request.url.ends_with("/app.js")));
}
