//! Captures from the lab, whose names give their true causes, as they are and as people would have mangled them.

use crate::assert_sound;
use burstscope_analysis::Survey;
use burstscope_capture::{decode, read_file};
use burstscope_engine::report_of;
use burstscope_model::*;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::path::Path;

type Seen = Vec<Observation<'static>>;

struct Recording {
    name: String,
    causes: Vec<String>,
    seen: Seen,
}

fn recordings() -> Vec<Recording> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../recordings");
    let read = |path: std::path::PathBuf| {
        let file = path.file_name().unwrap().to_str().unwrap();
        let (name, causes) = file.strip_suffix(".pcap.gz")?.split_once('.')?;
        let mut seen = Vec::new();
        let keep = |frame: &burstscope_capture::Frame| {
            seen.extend(decode(&burstscope_capture::Frame { data: frame.data.to_vec().leak(), ..*frame }));
            Ok(())
        };
        read_file(&path, |_| Ok(()), keep).unwrap();
        Some(Recording { name: name.into(), causes: causes.split('+').map(Into::into).collect(), seen })
    };
    let all: Vec<Recording> =
        std::fs::read_dir(folder).unwrap().filter_map(|entry| read(entry.unwrap().path())).collect();
    assert!(all.len() > 25);
    all
}

fn named(name: &str) -> Seen {
    recordings().into_iter().find(|recording| recording.name == name).unwrap().seen
}

fn packets(seen: &Seen) -> impl Iterator<Item = &Packet<'static>> {
    seen.iter().filter_map(
        |observation| if let Observation::Tcp(packet) = observation { Some(packet) } else { None },
    )
}

fn is_data(packet: &Packet) -> bool {
    packet.from.port() == 443 && packet.length > Bytes(1000)
}

/// Replaces each TCP packet by any number.
fn mangled(seen: &Seen, mut change: impl FnMut(Packet<'static>) -> Vec<Packet<'static>>) -> Seen {
    let each = |observation: &Observation<'static>| match observation {
        Observation::Tcp(packet) => change(*packet).into_iter().map(Observation::Tcp).collect(),
        other => vec![other.clone()],
    };
    seen.iter().flat_map(each).collect()
}

fn side_of(seen: &Seen) -> Side {
    let mut survey = Survey::default();
    seen.iter().for_each(|observation| survey.push(observation).unwrap());
    let mut selection = survey.pick(None, None).unwrap();
    packets(seen).for_each(|packet| _ = selection.push(packet));
    selection.judge(&Source { kind: SourceKind::File, name: "capture".into(), connection: None }).side
}

fn assert_right(recording: &Recording, side: &Side) {
    let Recording { name, causes, .. } = recording;
    assert!(causes.contains(&side.verdict.cause.code().into()), "{name}: {:?}", side.findings);
    for cause in causes.iter().filter(|_| causes.len() > 1) {
        assert!(side.findings.iter().any(|found| found.cause.code() == cause), "{name} lacks {cause}");
    }
}

#[test]
fn every_recording_gets_its_true_cause() {
    for recording in recordings() {
        let side = side_of(&recording.seen);
        assert_right(&recording, &side);
        assert_sound(&recording.name, &side);
        assert_eq!(side.has_caveat(CaveatKind::TakenAtServer), recording.name.ends_with("at-server"));
        assert_eq!(side.has_caveat(CaveatKind::Upload), recording.name == "upload");
        assert_eq!(
            side.has_caveat(CaveatKind::SeveralRequests),
            recording.name == "two-requests",
            "{}",
            recording.name
        );
    }
}

#[test]
fn bursts_add_up_to_the_bytes_delivered() {
    for Recording { name, seen, .. } in recordings() {
        let side = side_of(&seen);
        let sender = if name == "upload" { side.client } else { side.server };
        let sent = || {
            packets(&seen).filter(|packet| {
                Some(packet.from) == sender && [side.client, side.server].contains(&Some(packet.to))
            })
        };
        let first = sent().next().unwrap().seq.plus(1);
        let delivered = sent()
            .filter(|packet| packet.length > Bytes::ZERO)
            .map(|packet| packet.seq.since(first) + packet.length.0)
            .max()
            .unwrap();
        // All but the handshake, the tickets and a late goodbye.
        let left_out = delivered - side.bursts.iter().map(|burst| burst.bytes.0).sum::<i64>();
        assert!((300..3200).contains(&left_out), "{name}: {left_out}");
    }
}

#[test]
fn a_shift_of_clocks_or_sequence_numbers_changes_nothing() {
    let mut random = StdRng::seed_from_u64(7);
    for Recording { name, seen, .. } in recordings() {
        let original = side_of(&seen);
        for round in 0..4 {
            let later = random.random_range(-1_000_000_000_000_000..1_000_000_000_000_000);
            let mut shifts: [i64; 4] = std::array::from_fn(|_| random.random::<u32>().into());
            if round == 0 {
                // The server's numbers and its clock both wrap in mid-transfer.
                let middle = packets(&seen)
                    .filter(|packet| packet.from.port() == 443)
                    .nth(30)
                    .or(packets(&seen).last())
                    .unwrap();
                (shifts[0], shifts[2]) = (
                    -i64::from(middle.seq.0),
                    middle.options.timestamps.map_or(0, |(own, _)| -i64::from(own.0)),
                );
            }
            let mut shifted = mangled(&seen, |mut packet| {
                let (own, peer) = if packet.from.port() == 443 { (0, 1) } else { (1, 0) };
                (packet.at.0, packet.seq, packet.ack) =
                    (packet.at.0 + later, packet.seq.plus(shifts[own]), packet.ack.plus(shifts[peer]));
                packet.options.sack_end = packet.options.sack_end.map(|end| end.plus(shifts[peer]));
                packet.options.timestamps = packet
                    .options
                    .timestamps
                    .map(|(stamp, echo)| (stamp.plus(shifts[own + 2]), echo.plus(shifts[peer + 2])));
                vec![packet]
            });
            for observation in &mut shifted {
                if let Observation::Dns(message) = observation {
                    message.at.0 += later;
                }
            }
            let side = side_of(&shifted);
            assert_eq!((&side.verdict, &side.bursts), (&original.verdict, &original.bursts), "{name}");
        }
    }
}

#[test]
fn a_capture_whose_clock_was_set_back_is_not_trusted() {
    let seen = named("send_buffer");
    assert!(!side_of(&seen).has_caveat(CaveatKind::TimeRunsBack));
    for step in [Millis(300.0), Millis(3_600_000.0)] {
        let mut count = 0;
        let side = side_of(&mangled(&seen, |packet| {
            count += 1;
            vec![Packet { at: if count > seen.len() / 2 { packet.at - step } else { packet.at }, ..packet }]
        }));
        assert!(side.has_caveat(CaveatKind::TimeRunsBack));
        assert_eq!(side.verdict.confidence, Confidence::Low);
    }
}

#[test]
fn packets_captured_twice_are_not_retransmissions() {
    for recording in recordings() {
        let side = side_of(&mangled(&recording.seen, |packet| vec![packet; 3]));
        assert_eq!(side.findings, side_of(&recording.seen).findings, "{}", recording.name);
        assert!(side.has_caveat(CaveatKind::CaptureDuplicates));
    }
}

#[test]
fn packets_that_the_capture_missed_are_not_loss() {
    let mut random = StdRng::seed_from_u64(3);
    for recording in recordings()
        .iter()
        .filter(|recording| recording.name.starts_with("send_buffer") || recording.name == "nothing_wrong")
    {
        let mut count = 0;
        let side = side_of(&mangled(&recording.seen, |packet| {
            count += 1;
            if count > 30 && is_data(&packet) && random.random_bool(0.04) { vec![] } else { vec![packet] }
        }));
        assert_right(recording, &side);
        assert!(side.has_caveat(CaveatKind::CaptureMissed));
        assert_eq!(side.transfer.unwrap().lost_packets, Some(0));
    }
}

#[test]
fn headers_alone_are_enough() {
    for recording in recordings() {
        assert_right(
            &recording,
            &side_of(&mangled(&recording.seen, |packet| vec![Packet { payload: &[], ..packet }])),
        );
    }
}

#[test]
fn offloaded_segments_of_64_kb_give_the_same_verdict() {
    for recording in recordings().iter().filter(|recording| recording.name != "big_packets_vanish") {
        let mut joined: Seen = Vec::new();
        let mut open = None;
        for observation in &recording.seen {
            let bundle = open.and_then(|index: usize| {
                if let Observation::Tcp(bundle) = &mut joined[index] { Some(bundle) } else { None }
            });
            match (observation, bundle) {
                (Observation::Tcp(next), Some(bundle))
                    if is_data(next)
                        && next.seq == bundle.seq.plus(bundle.length.0)
                        && next.at - bundle.at < Millis(1.0)
                        && bundle.length < Bytes(64_000) =>
                {
                    bundle.length += next.length;
                }
                _ => {
                    if matches!(observation, Observation::Tcp(packet) if is_data(packet)) {
                        open = Some(joined.len());
                    }
                    joined.push(observation.clone());
                }
            }
        }
        assert_right(recording, &side_of(&joined));
    }
}

#[test]
fn a_partial_capture_is_never_confidently_wrong() {
    for recording in recordings() {
        let has_transfer_fault = side_of(&recording.seen)
            .bursts
            .iter()
            .any(|burst| burst.limit.is_some_and(|cause| cause.code() == recording.causes[0]));
        let only_from = |port: bool| {
            mangled(
                &recording.seen,
                |packet| if (packet.from.port() == 443) == port { vec![packet] } else { vec![] },
            )
        };
        let mut partial =
            vec![(only_from(true), CaveatKind::OneDirection), (only_from(false), CaveatKind::OneDirection)];
        let (third, half) = (recording.seen.len() / 3, recording.seen.len() / 2);
        if has_transfer_fault && recording.name == "socket_pacing" {
            partial.push((
                [&recording.seen[..third], &recording.seen[half..]].concat(),
                CaveatKind::CaptureMissed,
            ));
        }
        if has_transfer_fault && recording.name != "big_packets_vanish" || recording.name == "think_time" {
            partial.push((recording.seen[recording.seen.len() / 5..].to_vec(), CaveatKind::MidStream));
        }
        for (seen, caveat) in partial {
            let side = side_of(&seen);
            assert_sound(&recording.name, &side);
            assert!(side.has_caveat(caveat) || side.transfer.is_none(), "{}", recording.name);
            if side.verdict.confidence == Confidence::High {
                assert_right(&recording, &side);
            }
        }
    }
}

#[test]
fn damaged_packets_leave_the_figures_sound() {
    let mut random = StdRng::seed_from_u64(11);
    for Recording { name, seen, .. } in recordings() {
        for _ in 0..12 {
            let rate = random.random_range(0.001..0.2);
            let side = side_of(&mangled(&seen, |mut packet| {
                match if random.random_bool(rate) { random.random_range(0..8) } else { 8 } {
                    0 => return vec![],
                    1 => packet.seq = packet.seq.plus(random.random_range(-100_000..100_000)),
                    2 => packet.ack = Seq(random.random()),
                    3 => packet.at.0 += random.random_range(-1_000_000_000..1_000_000_000),
                    4 => packet.flags = Flags(random.random()),
                    5 => packet.window = 0,
                    6 => packet.options.timestamps = Some((Seq(random.random()), Seq(random.random()))),
                    7 => packet.length += Bytes(random.random_range(0..65_000)),
                    _ => {}
                }
                vec![packet]
            }));
            assert_sound(&name, &side);
        }
    }
}

#[test]
fn the_parts_of_any_comparison_add_up() {
    let sides: Vec<Side> = recordings().iter().map(|recording| side_of(&recording.seen)).collect();
    for (a, b) in sides.iter().zip(sides.iter().cycle().skip(7)) {
        let comparison = report_of(vec![a.clone(), b.clone()]).comparison.unwrap();
        let sum: Millis = comparison.parts.iter().map(|part| part.ms).sum();
        assert!((sum - (a.phases.total_ms - b.phases.total_ms).abs()).abs() < Millis(0.01));
    }
}

#[test]
fn a_small_page_says_that_it_cannot_test_the_path_and_differs_by_its_size() {
    let (small, large) = (side_of(&named("small_page")), side_of(&named("large_healthy")));
    assert!(small.has_caveat(CaveatKind::TooSmall));
    let report = report_of(vec![small, large]);
    assert!(
        report
            .comparison
            .unwrap()
            .parts
            .iter()
            .any(|part| part.reason == Reason::Circumstance(Circumstance::Size) && part.ms > Millis(50.0))
    );
}

#[test]
fn under_one_cap_a_larger_file_differs_by_its_size() {
    let whole = named("send_buffer");
    let report = report_of(vec![side_of(&whole[..whole.len() / 2].to_vec()), side_of(&whole)]);
    assert_eq!(report.comparison.unwrap().parts[0].reason, Reason::Circumstance(Circumstance::Size));
}

#[test]
fn a_hello_that_is_slow_to_leave_is_not_the_servers_delay() {
    for (name, confidence) in
        [("nothing_wrong", Confidence::High), ("send_buffer-at-server", Confidence::Medium)]
    {
        // The hello goes in two segments, and everything from the second on comes 300 ms later.
        let (first_part, mut held) = (Bytes(400), Millis::ZERO);
        let seen = mangled(&named(name), |packet| {
            if held > Millis::ZERO || packet.to.port() != 443 || packet.length == Bytes::ZERO {
                return vec![Packet { at: packet.at + held, ..packet }];
            }
            held = Millis(300.0);
            let (at, seq) = (packet.at + held, Seq(packet.seq.0.wrapping_add(first_part.0 as u32)));
            let rest = Packet { at, seq, length: packet.length - first_part, payload: &[], ..packet };
            vec![Packet { length: first_part, ..packet }, rest]
        });
        let side = side_of(&seen);
        assert_eq!(
            side.finding(Cause::SlowTls).map(|found| (found.party, found.owner, found.confidence)),
            Some((Party::Client, Owner::ItStaff, confidence)),
            "{name}: {:?}",
            side.findings
        );
    }
}

#[test]
fn a_request_may_share_a_segment_with_the_end_of_the_handshake() {
    // As with a resumed TLS 1.2 session, whose first record after the hello is not application data.
    let mut writes = 0;
    let seen = mangled(&named("small_page"), |mut packet| {
        if packet.to.port() == 443 && packet.length > Bytes::ZERO {
            writes += 1;
            match writes {
                1 => {}
                2 => packet.payload = &[20, 3, 3, 0, 1, 1, 22, 3, 3, 0, 40, 0],
                _ => packet.length = Bytes::ZERO,
            }
        }
        vec![Packet { ack: if packet.from.port() == 443 { Seq(0) } else { packet.ack }, ..packet }]
    });
    assert!(side_of(&seen).transfer.unwrap().bytes > Bytes(30_000));
}

#[test]
fn idle_time_between_requests_is_nobodys_cost() {
    let side = side_of(&named("two-requests"));
    let idle = side.phases.idle_ms.unwrap();
    assert!(
        idle > Millis(500.0)
            && side.findings.iter().map(|found| found.cost_ms).sum::<Millis>() < side.phases.total_ms - idle
    );
}

fn cause_in(name: &str) -> Cause {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../captures").join(name);
    let file = burstscope_engine::CaptureFile { path, connection: None, site: None };
    burstscope_engine::analyze_file(&file, &burstscope_engine::Cancel::new(), |_| ()).verdict.cause
}

/// An idle virtual processor woke late for the shaper, which then caught up: gaps of a millisecond or two.
#[test]
fn a_full_line_next_door_is_told_despite_a_late_shaper() {
    assert_eq!(cause_in("late-shaper.pcap.gz"), Cause::LinkCapacity);
}

#[test]
fn an_uplink_full_of_acknowledgements_is_told_though_bbr_keeps_its_queue_short() {
    assert_eq!(cause_in("thin-uplink-bbr.pcap.gz"), Cause::LinkCapacity);
}

/// BBR overruns the queue at one rate again and again, as it would a bucket.
#[test]
fn a_line_that_lets_no_burst_through_is_no_policer() {
    assert_eq!(cause_in("shallow-queue-bbr.pcap.gz"), Cause::LinkCapacity);
}

#[test]
fn many_small_stalls_on_one_connection_add_up_to_their_cause() {
    assert_eq!(cause_in("sixty-responses-with-nagle.pcap.gz"), Cause::SenderPacing);
    assert_eq!(cause_in("small-posts-awaiting-continue.pcap.gz"), Cause::ServerWait);
}
