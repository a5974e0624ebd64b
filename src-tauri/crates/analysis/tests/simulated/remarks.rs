//! Remarks that must not be made.

use crate::capture::{Capture, MSS, REQUEST, RESPONSE, SITE, Wire};
use crate::network::Setup;
use burstscope_model::*;

#[test]
fn clock_skew_is_not_a_queue() {
    // A clock that ticks 1,024 times a second, or 1,000 times in 1,024 ms.
    for (skew, seed) in [(0.024, 1), (-0.024, 2)] {
        let side = Setup { skew, send_cap: 20, rtt: 100.0, ..Setup::healthy(seed) }.side();
        assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::SendWindow, Confidence::High));
        assert_eq!(side.remark(RemarkKind::Bufferbloat), None);
    }
}

#[test]
fn a_delayed_acknowledgement_is_not_bufferbloat() {
    // The client uploads in full flights, and then in single segments that each wait for the server's timer.
    let mut capture = Capture::default();
    let wire = Wire::to(SITE, 50_000);
    let (mut now, mut sent) = (capture.open(wire, 0.0, 20.0).now, 0);
    for (segments, acked_after) in [(10, 20.0), (20, 20.0)].into_iter().chain([(1, 220.0); 10]) {
        for index in 0..segments {
            capture.add(wire.packet(Party::Client, now + f64::from(index) * 0.01, (sent, 0), MSS));
            sent += MSS;
        }
        now += acked_after + 0.2;
        capture.add(wire.packet(Party::Server, now, (0, sent), 0));
        now += 0.1;
    }
    let side = capture.side();
    assert!(side.has_caveat(CaveatKind::Upload));
    assert_eq!(side.remark(RemarkKind::Bufferbloat), None);
}

#[test]
fn headers_that_come_alone_are_no_first_window() {
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire::to(SITE, 50_000), 0.0, 30.0);
    talk.say(0.0, 100, REQUEST).hear(30.0, 200, RESPONSE).download(40.0, 30.0, 200_000);
    assert_eq!(capture.side().remark(RemarkKind::FirstWindow), None);
}

#[test]
fn one_short_answer_in_tls_is_no_redirect_but_a_chain_is() {
    let redirects = |short_answers| {
        let mut capture = Capture::default();
        let mut talk = capture.open(Wire::to("203.0.113.2:443", 50_000), 0.0, 80.0);
        talk.secure(80.5);
        for _ in 0..short_answers {
            talk.say(1.0, 300, &[]).hear(80.5, 400, &[23, 3, 3, 1, 139]);
        }
        talk.say(1.0, 300, &[]).hear(80.5, 9000, &[]);
        capture.side().finding(Cause::Redirects).and_then(|found| found.figures.get(Figure::Count))
    };
    assert_eq!([redirects(1), redirects(3)], [None, Some(3.0)]);
}

#[test]
fn one_lost_ipv6_syn_is_not_enough_to_be_sure() {
    let verdict = |syns: &[f64], falls_back_at| {
        let mut capture = Capture::default();
        syns.iter().for_each(|ms| capture.add(Wire::to("[2001:db8::2]:80", 49_999).syn(Party::Client, *ms)));
        capture
            .open(Wire::to(SITE, 50_000), falls_back_at, 10.0)
            .say(0.0, 100, REQUEST)
            .hear(10.5, 5000, RESPONSE);
        let verdict = capture.side().verdict;
        (verdict.cause, verdict.confidence)
    };
    assert_eq!(verdict(&[0.0], 250.0), (Cause::Ipv6Fallback, Confidence::Medium));
    assert_eq!(verdict(&[0.0, 1000.0], 1900.0), (Cause::Ipv6Fallback, Confidence::High));
}
