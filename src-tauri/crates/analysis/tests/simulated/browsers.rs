//! Captures as people take them: of a whole browser, behind a proxy or a filter, with a resolver's troubles.

use crate::capture::{Capture, REQUEST, RESPONSE, SITE, Wire};
use burstscope_model::*;

const US: &str = "10.0.0.1";
const SECURE_SITE: &str = "203.0.113.2:443";

fn page_at(capture: &mut Capture, ms: f64) {
    capture.open(Wire::to(SITE, 50_000), ms, 20.0).say(0.0, 100, REQUEST).download(20.5, 20.0, 50_000);
}

fn with_company() -> Capture {
    let mut capture = Capture::default();
    capture
        .open(Wire::to("203.0.113.9:80", 40_000), 0.0, 20.0)
        .say(0.0, 100, REQUEST)
        .hear(20.5, 900, RESPONSE);
    capture
}

fn dns_cost(capture: Capture) -> (Cause, f64) {
    let side = capture.side();
    (side.verdict.cause, side.phases.dns_ms.unwrap().0.round())
}

#[test]
fn a_dead_host_that_a_page_asks_for_is_chosen_and_other_slow_connections_are_listed() {
    let mut capture = Capture::default();
    page_at(&mut capture, 0.0);
    for port in [41_000, 41_001] {
        [50.0, 1050.0, 3050.0, 7050.0]
            .iter()
            .for_each(|ms| capture.add(Wire::to("203.0.113.66:443", port).syn(Party::Client, *ms)));
    }
    capture
        .open(Wire::to("203.0.113.7:80", 42_000), 60.0, 20.0)
        .say(0.0, 100, REQUEST)
        .hear(2020.0, 900, RESPONSE);
    let side = capture.side();
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::DeadAddress, Confidence::Medium));
    assert_eq!((side.server, side.phases.total_ms), ("203.0.113.66:443".parse().ok(), Millis(7000.0)));
    let others: Vec<_> = side
        .other_slow
        .iter()
        .map(|other| (other.server.port(), other.cause, other.cost_ms.0.round()))
        .collect();
    assert_eq!(others, [(80, Cause::ServerWait, 2000.0)]);
}

#[test]
fn connections_that_are_opened_ahead_kept_alive_and_pinged_cost_nothing() {
    let mut capture = with_company();
    let mut talk = capture.open(Wire::to(SECURE_SITE, 50_000), 0.0, 20.0);
    talk.secure(21.0).say(4000.0, 400, &[]).download(21.0, 20.0, 100_000).hear(10_000.0, 39, &[]).say(
        0.1,
        39,
        &[],
    );
    talk.say(9000.0, 400, &[])
        .hear(21.0, 9000, &[])
        .hear(20_000.0, 120, &[])
        .close(Party::Server, 30_000.0)
        .close(Party::Client, 0.1);
    let side = capture.side();
    assert_eq!((side.verdict.cause, side.findings), (Cause::RoundTrips, vec![]));
}

#[test]
fn one_late_stream_among_many_is_the_server_thinking() {
    let mut capture = with_company();
    let mut talk = capture.open(Wire::to(SECURE_SITE, 50_000), 0.0, 20.0);
    talk.secure(21.0);
    (0..30).for_each(|_| _ = talk.say(0.05, 90, &[]));
    talk.download(21.0, 20.0, 300_000).download(3000.0, 20.0, 40_000);
    let side = capture.side();
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::ServerWait, Confidence::Medium));
}

#[test]
fn a_slow_tunnel_is_the_proxys_and_not_the_clients() {
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire::to("10.0.0.8:3128", 50_000), 0.0, 0.4);
    talk.say(0.1, 90, b"CONNECT site.test:443").hear(0.6, 300, b"HTTP/1.1 407 Proxy");
    talk.say(0.1, 140, b"CONNECT site.test:443").hear(3000.0, 39, RESPONSE);
    talk.secure(31.0).say(0.1, 300, &[]).download(31.0, 30.0, 400_000);
    let side = capture.side();
    let causes: Vec<Cause> = side.findings.iter().map(|found| found.cause).collect();
    assert_eq!((causes, side.verdict.owner), (vec![Cause::SlowProxy], Some(Owner::ItStaff)));
    assert!(side.has_caveat(CaveatKind::ViaProxy));
}

#[test]
fn behind_a_box_a_wait_is_never_the_sites_and_is_the_boxs_if_the_file_then_comes_at_once() {
    let verdict = |rtt_of_the_data, size| {
        let mut capture = Capture::default();
        let mut talk = capture.open(Wire::to(SECURE_SITE, 50_000), 0.0, 0.2);
        talk.secure(80.0).say(0.1, 300, &[]).download(3000.0, rtt_of_the_data, size);
        let verdict = capture.side().verdict;
        (verdict.cause, verdict.owner, verdict.owner_confidence)
    };
    assert_eq!(verdict(0.2, 1_000_000), (Cause::Middlebox, Some(Owner::ItStaff), Some(Confidence::Medium)));
    let open = (Cause::Unexplained, Some(Owner::ItStaff), Some(Confidence::Low));
    assert_eq!([verdict(40.0, 1_000_000), verdict(0.2, 5000)], [open; 2]);
}

#[test]
fn an_early_acknowledgement_from_a_box_is_no_slow_server() {
    // A satellite's accelerator answers in 20 ms, and every answer of the site takes 600.
    let mut capture = Capture::default();
    capture.open(Wire::to(SECURE_SITE, 50_000), 0.0, 20.0).secure(605.0).say(0.1, 300, &[]).hear(
        610.0,
        9000,
        &[],
    );
    let side = capture.side();
    assert_eq!(
        (side.verdict.cause, side.verdict.confidence, side.findings),
        (Cause::RoundTrips, Confidence::Medium, vec![])
    );
}

#[test]
fn a_look_up_runs_from_its_first_question() {
    let site: Option<&[&str]> = Some(&["203.0.113.2"]);
    let of = |messages: &[(f64, &str, &str, Option<&[&str]>)], connects_at| {
        let mut capture = Capture::default();
        messages.iter().for_each(|&(ms, client, name, answers)| capture.ask(ms, client, name, answers));
        page_at(&mut capture, connects_at);
        dns_cost(capture)
    };
    let name = "site.test";
    let second_resolver = [(0.0, "fd00::1", name, None), (5000.0, US, name, None), (5020.0, US, name, site)];
    assert_eq!(of(&second_resolver, 5021.0), (Cause::SlowDns, 5020.0));
    let both = [(0.0, US, name, None), (0.1, US, name, None), (20.0, US, name, site)];
    let repeated = [(5000.0, US, name, None), (5020.0, US, name, Some(&[][..]))];
    assert_eq!(of(&[&both[..], &repeated].concat(), 5021.0), (Cause::SlowDns, 5020.0));
    assert_eq!(of(&both, 5000.0), (Cause::SlowDns, 5000.0));
    let searched = [
        (0.0, US, "site.test.office.test", None),
        (400.0, US, "site.test.office.test", Some(&[][..])),
        (400.2, US, name, None),
        (420.0, US, name, site),
    ];
    assert_eq!(of(&searched, 421.0), (Cause::SlowDns, 420.0));
    let asked_twice =
        [(0.0, US, name, None), (20.0, US, name, site), (5000.0, US, name, None), (5020.0, US, name, site)];
    assert_eq!(of(&asked_twice, 5021.0), (Cause::RoundTrips, 20.0));
}

#[test]
fn a_request_that_is_never_answered_or_never_arrives_has_a_cost() {
    let mut capture = Capture::default();
    capture.open(Wire::to(SITE, 50_000), 0.0, 20.0).say(0.0, 100, REQUEST).close(Party::Client, 30_020.0);
    let side = capture.side();
    assert_eq!((side.verdict.cause, side.findings[0].cost_ms.0.round()), (Cause::ServerWait, 30_000.0));

    // A firewall has forgotten the idle connection.
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire::to(SITE, 50_000), 0.0, 20.0);
    talk.say(0.0, 100, REQUEST).hear(20.5, 5000, RESPONSE);
    for ms in [60_000.0, 60_220.0, 60_660.0, 61_540.0, 63_300.0] {
        talk.capture.add(talk.wire.packet(Party::Client, ms, (talk.sent, talk.heard), 100));
    }
    let side = capture.side();
    assert_eq!((side.verdict.cause, side.findings[0].cost_ms.0.round()), (Cause::PacketLoss, 3280.0));
    assert!(side.findings[0].candidates.contains(&Cause::Middlebox));
}

#[test]
fn a_transfer_that_is_cut_off_in_full_flow_is_an_outage() {
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire::to(SITE, 50_000), 0.0, 20.0);
    talk.say(0.0, 100, REQUEST).download(20.5, 20.0, 1448 * 70).close(Party::Client, 30_000.0);
    let verdict = capture.side().verdict;
    assert_eq!((verdict.cause, verdict.confidence), (Cause::Outage, Confidence::Medium));
}
