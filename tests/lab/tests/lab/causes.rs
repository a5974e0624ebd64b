use crate::{capped_lab, far_lab, fetch, lab_with};
use burstscope_lab::{App, HEALTHY, Lab, SITE, Scenario, Variety};
use burstscope_model::*;

fn assert_cap_is_told(report: &Report, evidence: Evidence) {
    let [capped, healthy] = &report.sides[..] else { panic!() };
    assert_eq!(
        (capped.evidence, capped.verdict.cause),
        (evidence, Cause::SendWindow),
        "{:?}",
        capped.findings
    );
    assert!(healthy.finding(Cause::SendWindow).is_none(), "{:?}", healthy.findings);
    let window = capped.findings[0].figures.get(Figure::Window).unwrap();
    assert!(crate::CAPPED_WINDOW.contains(&window), "{window}");
    assert_eq!(report.comparison.as_ref().unwrap().parts[0].reason, Reason::Cause(Cause::SendWindow));
}

#[test]
fn a_server_capped_at_64_kb_is_told_from_an_uncapped_one() {
    need_lab!();
    let lab = capped_lab();
    let report = lab.report(lab.burstscope(), &["compare", SITE, HEALTHY]).unwrap();
    assert_cap_is_told(&report, Evidence::Packets);
    let side = &report.sides[0];
    assert_eq!(side.response().unwrap().protocol.as_deref(), Some("HTTP/2"));
    assert_eq!(side.hops[0].tls.as_ref().unwrap().version.as_deref(), Some("TLS 1.3"));
    assert_eq!(side.context.as_ref().unwrap().interface.as_ref().unwrap().mtu, Some(1500));
    assert_cap_is_told(
        &lab.report(lab.burstscope_as_nobody(), &["compare", SITE, HEALTHY]).unwrap(),
        Evidence::Socket,
    );
}

#[test]
fn an_upload_held_by_nginxs_stream_window_is_the_sites_to_fix() {
    need_lab!();
    let lab = far_lab(|setup| (setup.client.upload, setup.site.unbuffered) = (1.5e6, true));
    for command in [lab.burstscope(), lab.burstscope_as_nobody()] {
        let side = lab
            .report(command, &["upload", lab.address(), "--size", "1.5", "--replace"])
            .unwrap()
            .sides
            .remove(0);
        let verdict = &side.verdict;
        assert_eq!(
            (verdict.cause, verdict.owner),
            (Cause::Http2Window, Some(Owner::Site)),
            "{:?}",
            side.findings
        );
    }
}

#[test]
fn every_scenario_can_be_drawn() {
    let sets = ["", "uploads", "routed", "routed/filter", "routed/uploads", "portal", "apps", "contrasts"];
    let mut scenarios = Vec::from_iter(sets.into_iter().flat_map(|set| Scenario::set(set).unwrap()));
    for app in App::all().unwrap() {
        scenarios
            .extend(Scenario::set("apps").unwrap().iter().filter_map(|it| it.with_page(&app.name).unwrap()));
    }
    for scenario in scenarios {
        for variety in (0..20).flat_map(|seed| [Variety::Drawn(seed), Variety::Rough(seed)]) {
            let draw = scenario.draw(variety).unwrap();
            assert!(draw.faulty != draw.twin || !scenario.causes[0].is_fault(), "{}", scenario.name);
        }
    }
}

#[track_caller]
fn assert_told_with_and_without_rights(start: impl Fn() -> Lab, cause: Cause) {
    for (command, evidence) in
        [(Lab::burstscope as fn(&Lab) -> _, Evidence::Packets), (Lab::burstscope_as_nobody, Evidence::Socket)]
    {
        let lab = start();
        let side = lab.report(command(&lab), &["fetch", SITE]).unwrap().sides.remove(0);
        assert_eq!(
            (side.evidence, side.error, side.verdict.cause),
            (evidence, None, cause),
            "{:?}",
            side.findings
        );
    }
}

#[test]
fn a_dead_first_resolver_is_told() {
    need_lab!();
    assert_told_with_and_without_rights(|| Lab::of_scenario("dead_first_resolver").unwrap(), Cause::SlowDns);
}

#[test]
fn a_scanner_that_holds_the_file_is_not_taken_for_the_site() {
    need_lab!();
    assert_told_with_and_without_rights(|| Lab::of_scenario("scanner_holds_file").unwrap(), Cause::Middlebox);
}

#[test]
fn an_outage_is_not_taken_for_the_site() {
    need_lab!();
    let roaming = || far_lab(|setup| (setup.network.outage_after, setup.network.outage_ms) = (1e6, 3000.0));
    assert_told_with_and_without_rights(roaming, Cause::Outage);
}

#[test]
fn text_sent_uncompressed_is_pointed_out() {
    need_lab!();
    let lab = lab_with(|_| ());
    std::fs::write(lab.path("site.test/www/a.txt"), "words ".repeat(20_000)).unwrap();
    let report = lab.report(lab.burstscope(), &["fetch", "site.test/a.txt"]).unwrap();
    assert!(report.sides[0].remark(RemarkKind::UncompressedText).is_some());
}

#[test]
fn packets_are_captured_on_ethernet_and_on_loopback() {
    need_lab!();
    let lab = lab_with(|setup| (setup.network.rtt_ms, setup.network.mbit) = (0.0, 100.0));
    let on_the_server = lab.server.command(burstscope_lab::programs().unwrap().join("burstscope"));
    for side in [fetch(&lab), lab.report(on_the_server, &["fetch", SITE]).unwrap().sides.remove(0)] {
        assert_eq!(side.evidence, Evidence::Packets, "{:?}", side.caveats);
        assert!(
            !side.has_caveat(CaveatKind::CaptureDuplicates)
                && side.transfer.unwrap().bytes > Bytes(2_000_000)
        );
    }
}

#[test]
fn a_name_that_does_not_exist_and_a_server_that_does_not_answer_keep_their_phases() {
    need_lab!();
    let lab = lab_with(|setup| setup.network.drop_syns = 99.0);
    let report = lab.report(lab.burstscope(), &["compare", "nowhere.test", SITE, "-w", "3"]).unwrap();
    let kinds: Vec<FailureKind> = report.sides.iter().map(|side| side.error.as_ref().unwrap().code).collect();
    assert_eq!(kinds, [FailureKind::NoSuchName, FailureKind::ConnectTimeout]);
    assert!(report.sides.iter().all(|side| side.phases.dns_ms > Some(Millis(20.0))));
    assert_eq!(report.sides[1].hops[0].attempts[0].outcome, Outcome::NoAnswer);
}

#[test]
fn a_public_page_cannot_steer_the_look_around_to_a_private_address() {
    need_lab!();
    let lab = lab_with(|_| ());
    // The page's site answers on a public address too, and a name under it points inside.
    std::fs::write(lab.path("hosts"), "203.0.113.2 public.test\n10.77.0.3 inside.public.test\n").unwrap();
    lab.server.script("ip address add 203.0.113.2/32 dev lab0").unwrap();
    lab.client
        .script(&format!(
            "ip route add 203.0.113.2 dev lab0; mount --bind {} /etc/hosts",
            lab.path("hosts").display()
        ))
        .unwrap();
    let listener = lab.server.inside(|| Ok(std::net::TcpListener::bind("203.0.113.2:80")?)).unwrap();
    std::thread::spawn(move || {
        use std::io::{Read, Write};
        for mut socket in listener.incoming().flatten().take(3) {
            let mut request = [0; 2000];
            let _ = socket.read(&mut request);
            let page = "200 OK\r\nContent-Type: text/html\r\n\r\n<img src=//inside.public.test/file><img src=bounce.jpg>";
            let reply = if request.starts_with(b"GET /bounce") {
                "302 Found\r\nLocation: http://10.77.0.3/file\r\n\r\n"
            } else {
                page
            };
            let _ = write!(socket, "HTTP/1.0 {reply}");
        }
    });
    let side = lab
        .report(lab.burstscope(), &["fetch", "http://public.test/", "--large-file"])
        .unwrap()
        .sides
        .remove(0);
    assert_eq!(side.page.unwrap().resources, []);
    assert_eq!(std::fs::read_to_string(lab.path("healthy.test/requests")).unwrap(), "");
}
