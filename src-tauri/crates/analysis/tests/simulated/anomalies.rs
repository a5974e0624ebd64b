//! What a healthy connection never shows, and the devices that damage TCP.

use crate::capture::{Capture, MSS, REQUEST, RESPONSE, SITE, Wire};
use crate::network::Setup;
use crate::verdicts::FAULTS;
use burstscope_model::RemarkKind::*;
use burstscope_model::*;

fn anomalies(side: &Side) -> Vec<RemarkKind> {
    side.remarks.iter().map(|remark| remark.kind).filter(|kind| kind.is_anomaly()).collect()
}

fn is_the_servers(packet: &Packet) -> bool {
    packet.from.port() == 80
}

fn upload(head_start: f64) -> Capture {
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire::to(SITE, 50_000), 0.0, 20.0);
    talk.say(0.0, 200, b"POST / HTTP/1.1").upload(head_start, 700).hear(20.5, 200, RESPONSE);
    capture
}

/// Pieces of this size come, each after a retransmission time-out, into a window whose bare field is 501.
fn trickle(size: i64) -> Side {
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire { rwnd: 501 << 7, ..Wire::to(SITE, 50_000) }, 0.0, 20.0);
    talk.say(0.0, 100, REQUEST).hear(240.0, size, RESPONSE);
    (0..30).for_each(|_| _ = talk.hear(240.0, size, &[]));
    capture.side()
}

#[test]
fn a_healthy_transfer_shows_none_and_each_fault_explains_its_own() {
    assert_eq!(anomalies(&upload(0.1).side()), []);
    for seed in 0..10 {
        assert_eq!(anomalies(&Setup::healthy(seed).side()), []);
        for (cause, fault) in FAULTS {
            let found = anomalies(&fault(Setup::healthy(seed)).side());
            assert!(found.iter().all(|kind| kind.is_explained_by(cause)), "{cause:?} {seed}: {found:?}");
        }
    }
}

#[test]
fn each_odd_header_is_told() {
    let told = |change: fn(&mut Packet)| anomalies(&Setup::healthy(1).capture().rewritten(change).side());
    assert_eq!(told(|packet| packet.ip.is_fragment = packet.length == Bytes(MSS)), [Fragments]);
    assert_eq!(told(|packet| packet.ip.met_congestion = packet.seq.0 % 100 == 49), [CongestionMarks]);
    assert_eq!(
        told(|packet| packet.ip.hop_limit = if packet.seq.0 > 99_999 { 60 } else { 50 }),
        [HopLimitChanged]
    );
    assert_eq!(told(|packet| packet.options.mss = packet.options.mss.and(Some(362))), [SmallSegments]);
    assert_eq!(
        told(|packet| packet.window = packet.window.min(if packet.ack.0 > 1 { 200 } else { u16::MAX })),
        [WindowOverrun]
    );
    // A load balancer may answer the handshake.
    assert_eq!(told(|packet| packet.ip.hop_limit = if packet.flags.has(Flags::SYN) { 250 } else { 50 }), []);
}

#[test]
fn the_lack_of_sack_is_told_only_where_packets_were_lost() {
    let told = |loss| {
        let capture = Setup { loss, ..Setup::healthy(1) }.capture();
        anomalies(&capture.rewritten(|packet| packet.options.sack_permitted = false).side())
    };
    assert_eq!([told(0.0), told(0.01)], [vec![], vec![NoSack]]);
}

#[test]
fn a_sender_that_keeps_to_the_bare_window_field_is_behind_a_box_that_zeroed_the_scale() {
    let side = trickle(501);
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::Middlebox, Confidence::High));
    assert_eq!(anomalies(&side), [WindowScaleRewritten]);
    // The wait before its first byte is the same timer's, and so goes when the box is mended.
    assert_eq!(side.finding(Cause::ServerWait), None);
}

#[test]
fn a_pace_that_may_be_tcps_own_timer_is_never_surely_the_programs() {
    let side = trickle(400);
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::SenderPacing, Confidence::Medium));
    assert_eq!(anomalies(&side), [Scraps]);
}

#[test]
fn a_window_that_collapses_after_the_handshake_is_not_the_receivers() {
    let mut capture = Capture::default();
    let mut talk = capture.open(Wire { rwnd: 510 << 7, ..Wire::to(SITE, 50_000) }, 0.0, 20.0);
    (0..100).for_each(|_| _ = talk.say(240.0, 510, &[]));
    let zero_the_scale = |packet: &mut Packet| {
        packet.options.window_shift =
            packet.options.window_shift.map(|shift| if is_the_servers(packet) { 0 } else { shift })
    };
    let side = capture.rewritten(zero_the_scale).side();
    assert_eq!((side.verdict.cause, anomalies(&side)), (Cause::Middlebox, vec![WindowScaleRewritten]));
}

#[test]
fn losses_that_are_reported_and_still_left_to_the_timer_are_a_boxs() {
    for seed in 0..10 {
        let side = Setup { loss: 0.01, passes_sacks: false, rtt: 15.0, ..Setup::healthy(seed) }.side();
        assert_eq!(side.verdict.cause, Cause::Middlebox, "{seed}");
        assert!(anomalies(&side).contains(&LossReportsIgnored), "{seed}");
    }
}

#[test]
fn selective_acknowledgements_of_unsent_data_are_told_at_the_sender() {
    let shift = |packet: &mut Packet| {
        packet.options.sack_end =
            (is_the_servers(packet) && packet.ack.0 > 900_000).then(|| packet.ack.plus(5_000_000))
    };
    assert_eq!(anomalies(&upload(0.1).rewritten(shift).side()), [StraySacks]);
}

#[test]
fn a_flow_whose_every_packet_is_marked_without_a_queue_is_no_send_cap() {
    let capture = Setup { send_cap: 2, segments: 200, ..Setup::healthy(1) }.capture();
    let side = capture.rewritten(|packet| packet.ip.met_congestion = true).side();
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::Middlebox, Confidence::Medium));
}

#[test]
fn a_pause_between_the_head_and_the_body_of_an_upload_is_a_wait_for_the_server() {
    let side = upload(1_000.0).side();
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::ServerWait, Confidence::Medium));
    assert!(side.remark(AwaitedContinue).is_some());
}

#[test]
fn scraps_in_every_round_trip_are_no_full_line_and_are_a_boxs_if_they_cut_tls_records() {
    let cause = |head: &'static [u8]| {
        let mut capture = Capture::default();
        let mut talk = capture.open(Wire::to("203.0.113.2:443", 50_000), 0.0, 20.0);
        talk.secure(21.0).say(0.1, 300, &[]);
        (0..400).for_each(|_| _ = talk.hear(20.0, 63, head));
        capture.side().verdict.cause
    };
    assert_eq!(cause(b"of a longer record"), Cause::Middlebox);
    assert!(![Cause::Middlebox, Cause::LinkCapacity].contains(&cause(&[23, 3, 3, 0, 58])));
}
