use super::*;
use crate::tcp::USUAL_MSS;

fn at(ms: f64) -> Time {
    Time(0) + Millis(ms)
}

/// Each step is a time, the segments that arrived out of order by then, and the segments that were read.
fn trace_of(steps: impl IntoIterator<Item = (f64, u32, u32)>) -> Trace {
    let (mut flow, mut out_of_order, mut read) = (SocketFlow::default(), 0, Bytes::ZERO);
    flow.push(&SocketEvent::Connected { started: at(0.0), at: at(26.0) });
    for (ms, behind, segments) in steps {
        out_of_order += behind;
        let figures = SocketFigures { out_of_order_packets: Some(out_of_order), ..SocketFigures::default() };
        flow.push(&SocketEvent::Figures { at: at(ms), figures });
        let length = USUAL_MSS * f64::from(segments);
        read += length;
        if segments > 0 {
            flow.push(&SocketEvent::Read { at: at(ms), length, head: Vec::new() });
        }
    }
    let trace = flow.finish().unwrap();
    assert_eq!(trace.server.segments.iter().map(Segment::bytes).sum::<Bytes>(), read);
    trace
}

fn losses(steps: &[(f64, u32, u32)]) -> Vec<(Time, f64)> {
    trace_of(steps.to_vec()).server.losses.iter().map(|loss| (loss.at, loss.bytes / USUAL_MSS)).collect()
}

#[test]
fn a_hole_that_opens_within_a_read_is_one_loss() {
    assert_eq!(losses(&[(100.0, 4, 7), (102.0, 20, 0), (126.0, 0, 25)]), [(at(100.0), 1.0)]);
    assert_eq!(losses(&[(100.0, 1, 5), (126.0, 12, 0), (138.0, 0, 14)]), [(at(100.0), 1.0)]);
}

#[test]
fn data_that_was_only_overtaken_is_no_loss() {
    assert_eq!(losses(&[(100.0, 4, 7), (126.0, 0, 20)]), []);
    assert_eq!(losses(&[(100.0, 4, 0), (103.0, 0, 9), (126.0, 2, 5)]), []);
    // Again in the next round; and with a count that runs on into what an earlier read took.
    assert_eq!(losses(&[(100.0, 14, 20), (126.0, 10, 0), (129.0, 0, 12)]), []);
    assert_eq!(losses(&[(100.0, 48, 26), (103.0, 0, 46), (126.0, 0, 30)]), []);
}

#[test]
fn each_of_several_holes_has_its_own_time_and_new_data_is_not_lost_data() {
    let steps = [(100.0, 10, 0), (115.0, 10, 0), (126.0, 0, 11), (141.0, 0, 30)];
    assert_eq!(losses(&steps), [(at(100.0), 1.0), (at(115.0), 1.0)]);
}

#[test]
fn a_long_download_is_remembered_by_the_millisecond_and_keeps_its_losses() {
    let steady = |from: u32| (from..from + 100_000).map(|step| (30.0 + f64::from(step) / 40.0, 0, 1));
    let trace = trace_of(steady(0).chain([(2531.0, 5, 0), (2560.0, 0, 6)]).chain(steady(102_000)));
    let stream = &trace.server;
    assert!(stream.segments.len().max(stream.acks.len()) < KEPT_SINGLY + 5100);
    assert_eq!(stream.segments.iter().map(|segment| u32::from(segment.packets)).sum::<u32>(), 200_002);
    assert_eq!(stream.losses.len(), 1);
}

#[test]
fn without_figures_a_response_bounds_a_round_trip_that_a_busy_handshake_overstated() {
    let mut flow = SocketFlow::default();
    flow.push(&SocketEvent::Connected { started: at(0.0), at: at(60.0) });
    // The tickets were already on their way when the request was written.
    for (wrote, read, bytes) in [(60.0, 120.0, 900), (146.0, 147.0, 2000)] {
        flow.push(&SocketEvent::Wrote { at: at(wrote), length: Bytes(300), head: Vec::new() });
        flow.push(&SocketEvent::Read { at: at(read), length: Bytes(bytes), head: Vec::new() });
    }
    flow.push(&SocketEvent::Read { at: at(173.0), length: Bytes(14_000), head: Vec::new() });
    assert_eq!(flow.least_rtt(), Some(Millis(27.0)));
}

/// Without any figures: one round after another, each a list of reads in segments.
fn inferred_losses(rounds: &[&[u32]]) -> usize {
    let mut flow = SocketFlow::default();
    flow.push(&SocketEvent::Connected { started: at(0.0), at: at(26.0) });
    for (round, reads) in (2..).zip(rounds.repeat(3)) {
        for (index, segments) in (0..).zip(reads) {
            let (ms, length) =
                (f64::from(round) * 27.0 + f64::from(index) / 4.0, USUAL_MSS * f64::from(*segments));
            flow.push(&SocketEvent::Read { at: at(ms), length, head: Vec::new() });
        }
    }
    flow.finish().unwrap().server.losses.len()
}

#[test]
fn without_a_count_a_large_read_after_a_silence_is_a_loss_only_if_a_smaller_window_follows() {
    let (full, cut): (&[u32], &[u32]) = (&[2; 10], &[2; 7]);
    assert_eq!(inferred_losses(&[full, &[2; 3], &[20], cut, cut, cut, cut]), 3);
    assert_eq!(inferred_losses(&[full, full, &[20], full, full, full, full]), 0);
}

#[test]
fn without_a_count_each_read_before_the_large_one_is_another_hole() {
    let (full, cut): (&[u32], &[u32]) = (&[2; 10], &[2; 7]);
    assert_eq!(inferred_losses(&[full, &[2; 3], &[1, 2, 17], cut, cut, cut, cut]), 9);
}

#[test]
fn without_a_count_a_long_silence_had_holes_only_if_an_unheard_of_read_soon_follows() {
    let after_a_silence = |reads: &'static [u32]| {
        let mut rounds: Vec<&[u32]> = vec![&[2; 20]; 3];
        rounds.extend([&[][..]; 40]);
        rounds.extend([reads, &[2; 20]]);
        inferred_losses(&rounds)
    };
    // Only the first time is it unheard of.
    assert_eq!(after_a_silence(&[1, 2, 37]), 3);
    assert_eq!([after_a_silence(&[2; 20]), after_a_silence(&[40])], [0, 0]);
}

#[test]
fn a_program_that_hears_of_its_connection_half_a_round_trip_late_knows_its_reads_to_be_late() {
    let is_read_late = |heard: f64| {
        let mut flow = SocketFlow::default();
        flow.push(&SocketEvent::Connected { started: at(0.0), at: at(heard) });
        let figures = SocketFigures { smoothed_rtt: Some(Millis(19.0)), ..SocketFigures::default() };
        flow.push(&SocketEvent::Figures { at: at(heard), figures });
        flow.finish().unwrap().server.is_read_late
    };
    // The last is a SYN that was repeated.
    assert_eq!([20.0, 36.0, 1_020.0].map(is_read_late), [false, true, false]);
}
