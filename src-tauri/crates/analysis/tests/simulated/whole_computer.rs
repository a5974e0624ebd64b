//! Captures of a whole computer, and connections that come to nothing.

use crate::capture::{Capture, MSS, REQUEST, RESPONSE, SITE, Wire};
use burstscope_model::*;

const CHAT: &str = "198.51.100.7:80";
const SECURE_SITE: &str = "203.0.113.2:443";
const POLL: &[u8] = b"GET /poll HTTP/1.1\r\nHost: push.chat.test\r\n";
const POST: &[u8] = b"POST /form HTTP/1.1\r\nHost: www.site.test\r\n";
const HELLO: &[u8] = &[22, 3, 1, 2, 0, 1, 0, 1, 252];

fn syns(capture: &mut Capture, server: &str, times: &[f64]) {
    times.iter().for_each(|ms| capture.add(Wire::to(server, 41_000).syn(Party::Client, *ms)));
}

fn reset(wire: Wire, ms: f64) -> Packet<'static> {
    Packet { flags: Flags::RST, ..wire.packet(Party::Server, ms, (0, 0), 0) }
}

/// An upload that the site is slow to accept, beside a long poll and a printer that is off.
fn busy_computer() -> Capture {
    let mut capture = Capture::default();
    capture.open(Wire::to(CHAT, 40_000), 0.0, 20.0).say(0.0, 100, POLL).hear(25_000.0, 300, RESPONSE);
    syns(&mut capture, "10.0.0.9:9100", &[2_100.0, 3_100.0, 5_100.0, 9_100.0, 17_100.0]);
    let mut talk = capture.open(Wire::to(SITE, 50_000), 2_000.0, 20.0);
    talk.say(0.0, 200, POST).upload(0.1, 700).hear(2_000.0, 200, RESPONSE);
    capture
}

fn judged(side: &Side) -> (Option<String>, Cause, Confidence) {
    (side.server.map(|server| server.to_string()), side.verdict.cause, side.verdict.confidence)
}

fn failure(capture: Capture) -> Option<(FailureKind, String)> {
    capture.side().error.map(|error| (error.code, error.detail))
}

#[test]
fn background_traffic_is_only_listed_and_leaves_nothing_sure() {
    let side = busy_computer().side();
    assert_eq!(judged(&side), (Some(SITE.into()), Cause::ServerWait, Confidence::Medium));
    assert_eq!(side.other_slow.len(), 2);
    assert!(side.has_caveat(CaveatKind::SeveralSites));
}

#[test]
fn a_named_site_is_judged_alone() {
    let of = |site| busy_computer().side_of(Some(site)).map(|side| judged(&side)).map_err(|error| error.code);
    for site in ["site.test", "www.site.test", "203.0.113.2"] {
        assert_eq!(of(site), Ok((Some(SITE.into()), Cause::ServerWait, Confidence::High)));
    }
    assert_eq!(of("chat.test").unwrap().0.as_deref(), Some(CHAT));
    assert_eq!(of("ite.test"), Err(FailureKind::NoSuchSite));
}

#[test]
fn neither_a_repeated_poll_nor_a_stray_syn_wins_over_a_small_page() {
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire::to(SITE, 40_000), 0.0, 20.0);
    (0..2).for_each(|_| _ = talk.say(1.0, 100, REQUEST).hear(25_000.0, 300, RESPONSE));
    syns(&mut capture, "10.0.0.9:9100", &[2_050.0, 3_050.0, 5_050.0]);
    capture.open(Wire::to(SITE, 50_000), 2_000.0, 20.0).say(0.0, 100, REQUEST).download(20.5, 20.0, 50_000);
    assert_eq!(capture.side().verdict.cause, Cause::RoundTrips);
}

#[test]
fn a_form_that_thinks_before_it_redirects_is_the_servers_wait() {
    const FOUND: &[u8] = b"HTTP/1.1 302 Found\r\n";
    let cause = |request, thinks: f64, reconnects| {
        let mut capture = Capture::default();
        let mut talk = capture.open(Wire::to(SITE, 50_000), 0.0, 20.0);
        let now = talk.say(0.0, 300, request).hear(thinks, 200, FOUND).now;
        if reconnects {
            talk = capture.open(Wire::to(SITE, 50_001), now + 1.0, 20.0);
        }
        talk.say(1.0, 100, REQUEST).download(20.5, 20.0, 30_000);
        capture.side().verdict.cause
    };
    for (thinks, reconnects) in [(700.0, false), (700.0, true), (3_000.0, false), (3_000.0, true)] {
        assert_eq!(cause(POST, thinks, reconnects), Cause::ServerWait, "{thinks} {reconnects}");
        assert_eq!(cause(REQUEST, thinks, reconnects), Cause::Redirects, "{thinks} {reconnects}");
    }
}

#[test]
fn a_refused_syn_that_is_repeated_was_answered() {
    let mut capture = Capture::default();
    syns(&mut capture, SITE, &[0.0, 520.0, 1_040.0]);
    [20.0, 540.0, 1_060.0].into_iter().for_each(|ms| capture.add(reset(Wire::to(SITE, 41_000), ms)));
    let side = capture.side();
    assert_eq!((side.error.unwrap().code, side.findings), (FailureKind::Refused, vec![]));
}

#[test]
fn a_look_up_that_is_never_answered_is_a_finding() {
    for site in [None, Some("site.test")] {
        let mut capture = Capture::default();
        [0.0, 1_000.0, 3_000.0, 7_000.0]
            .into_iter()
            .for_each(|ms| capture.ask(ms, "10.0.0.1", "site.test", None));
        capture.open(Wire::to(CHAT, 40_000), 0.0, 20.0).say(0.0, 100, POLL).hear(20.5, 300, RESPONSE);
        let side = capture.side_of(site).unwrap();
        assert_eq!(
            (side.verdict.cause, side.phases.total_ms, side.error),
            (Cause::SlowDns, Millis(7_000.0), None)
        );
    }
}

#[test]
fn a_handshake_that_is_broken_off_says_how() {
    let (wire, after_hello) = (Wire::to(SECURE_SITE, 50_000), |answer: fn(&mut crate::capture::Talk)| {
        let mut capture = Capture::default();
        answer(capture.open(Wire::to(SECURE_SITE, 50_000), 0.0, 20.0).say(0.1, 517, HELLO));
        capture
    });
    let refused = after_hello(|talk| _ = talk.hear(20.5, 7, &[21, 3, 3, 0, 2, 2, 70]));
    assert_eq!(failure(refused), Some((FailureKind::TlsAlert, "protocol_version".into())));
    let distrusted = after_hello(|talk| {
        _ = talk.hear(20.5, 2500, &[22, 3, 3, 0, 122, 2]).say(1.0, 24, &[23, 3, 3, 0, 19])
    });
    assert_eq!(failure(distrusted), Some((FailureKind::TlsAlert, "encrypted".into())));
    let mut cut = after_hello(|_| ());
    cut.add(reset(wire, 41.0));
    assert_eq!(failure(cut), Some((FailureKind::ClosedEarly, SECURE_SITE.into())));
}

#[test]
fn a_handshake_whose_large_packets_vanish_is_a_black_hole() {
    let wire = Wire::to(SECURE_SITE, 50_000);
    let verdict = |packets: &[(Party, f64, (i64, i64), i64)]| {
        let mut capture = Capture::default();
        capture.open(wire, 0.0, 20.0);
        for (index, &(sender, ms, numbers, length)) in packets.iter().enumerate() {
            capture.add(Packet {
                payload: if index == 0 { HELLO } else { &[] },
                ..wire.packet(sender, ms, numbers, length)
            });
        }
        let side = capture.side();
        (side.verdict.cause, side.error)
    };
    use Party::{Client, Server};
    let hello = [(Client, 21.0, (0, 0), 517), (Server, 41.0, (0, 517), 0)];
    let left = (Client, 9_000.0, (517, 0), 0);
    let black_hole = (Cause::MtuBlackHole, None);
    assert_eq!(verdict(&[&hello[..], &[(Server, 42.0, (2 * MSS, 517), 300), left]].concat()), black_hole);
    assert_eq!(verdict(&[&hello[..], &[left, (Server, 9_020.0, (2 * MSS, 517), 0)]].concat()), black_hole);
    let large_hello = [21.0, 250.0, 700.0, 1_600.0, 3_400.0].map(|ms| (Client, ms, (0, 0), MSS));
    assert_eq!(verdict(&large_hello), black_hole);
    // Where nothing shows that a large packet was sent, the time is told and not its cause.
    assert_eq!(verdict(&[&hello[..], &[left]].concat()), (Cause::Unexplained, None));
}
