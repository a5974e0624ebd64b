//! The typical draw of every scenario, as a capture file, as a live test with packets, and from the socket alone.

use crate::assert_sound;
use burstscope_model::*;
use burstscope_verdicts::{Kept, Probe, System, View};
use rand::{Rng, SeedableRng, rngs::StdRng};
use serde::Deserialize;
use std::path::Path;

/// A view from which a draw is not judged right, and what must be said there instead.
#[derive(Deserialize)]
struct KnownMiss {
    draw: String,
    view: View,
    verdict: Cause,
    confidence: Confidence,
    candidate: Option<Cause>,
    caveat: Option<CaveatKind>,
}

impl KnownMiss {
    fn is_as_said(&self, side: &Side) -> bool {
        let is_candidate = |cause| side.findings.iter().any(|found| found.candidates.contains(&cause));
        (side.verdict.cause, side.verdict.confidence) == (self.verdict, self.confidence)
            && self.confidence != Confidence::High
            && self.candidate.is_none_or(is_candidate)
            && self.caveat.is_none_or(|caveat| side.has_caveat(caveat))
    }
}

fn draws() -> Vec<Kept> {
    Kept::all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("draws")).unwrap()
}

fn probes() -> Vec<(Kept, Probe)> {
    draws().into_iter().filter_map(|draw| draw.probe().unwrap().map(|probe| (draw, probe))).collect()
}

/// Fails with every draw and view that has a complaint.
#[track_caller]
fn assert_of_each(views: &[View], complaints: impl Fn(&Kept, &Side) -> Vec<String>) {
    let mut all = Vec::new();
    for draw in draws() {
        for (view, side) in draw.sides(views).unwrap() {
            let (name, Verdict { cause, confidence, .. }) = (draw.truth.name(), &side.verdict);
            assert_sound(name, &side);
            let told = |complaint| format!("{name}, {view:?}: {cause:?} ({confidence:?}): {complaint}");
            all.extend(complaints(&draw, &side).into_iter().map(told));
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[track_caller]
fn assert_judged_right(view: View) {
    let known: Vec<KnownMiss> = serde_json::from_str(include_str!("../../draws/misses.json")).unwrap();
    assert_of_each(&[view], |draw, side| {
        let misses = draw.truth.misses(side);
        match known.iter().find(|known| known.view == view && known.draw == draw.truth.name()) {
            None => misses,
            Some(_) if misses.is_empty() => vec!["right now, so take it out of misses.json".into()],
            Some(known) if known.is_as_said(side) => Vec::new(),
            Some(_) => vec!["not as misses.json says".into()],
        }
    });
}

#[test]
fn every_scenario_has_its_recording() {
    assert_eq!(draws().iter().map(|draw| draw.truth.name()).collect::<Vec<_>>(), crate::scenarios_in(""));
}

#[test]
fn every_capture_is_judged_right() {
    assert_judged_right(View::Capture);
}

#[test]
fn every_live_test_with_packets_is_judged_right() {
    assert_judged_right(View::Live);
}

#[test]
fn every_live_test_without_rights_is_judged_right() {
    assert_judged_right(View::Socket);
}

#[test]
fn with_fewer_of_the_kernels_figures_no_verdict_is_sure_and_wrong() {
    assert_of_each(&[View::Macos, View::Windows, View::Bare], |draw, side| {
        draw.truth.is_surely_wrong(side).then(|| "sure and wrong".into()).into_iter().collect()
    });
}

#[test]
fn a_shift_of_the_sockets_clock_changes_nothing() {
    let mut random = StdRng::seed_from_u64(5);
    for (draw, probe) in probes() {
        let (original, mut shifted) = (probe.side(System::Linux, None), probe.clone());
        let later = random.random_range(-1_000_000_000_000_000..1_000_000_000_000_000);
        let mut times = vec![&mut shifted.origin, &mut shifted.ended];
        for event in &mut shifted.events {
            match event {
                SocketEvent::Connected { started, at } => times.extend([started, at]),
                SocketEvent::Wrote { at, .. }
                | SocketEvent::Read { at, .. }
                | SocketEvent::Figures { at, .. } => times.push(at),
            }
        }
        times.into_iter().for_each(|time| time.0 += later);
        let side = shifted.side(System::Linux, None);
        assert_eq!(
            (&side.verdict, &side.findings, &side.bursts),
            (&original.verdict, &original.findings, &original.bursts),
            "{}",
            draw.truth.name()
        );
    }
}

fn time_of(event: &SocketEvent) -> Time {
    let (SocketEvent::Connected { at, .. }
    | SocketEvent::Wrote { at, .. }
    | SocketEvent::Read { at, .. }
    | SocketEvent::Figures { at, .. }) = event;
    *at
}

#[test]
fn wherever_a_test_is_cut_short_no_cost_exceeds_the_total() {
    let mut random = StdRng::seed_from_u64(9);
    for (draw, probe) in probes() {
        for _ in 0..8 {
            let mut cut = probe.clone();
            cut.events.truncate(random.random_range(1..=probe.events.len()));
            cut.ended =
                cut.events.iter().map(time_of).max().unwrap() + Millis(random.random_range(0.0..3000.0));
            (cut.reached_time_limit, cut.failure) = (true, None);
            cut.hops.last_mut().unwrap().end_ms = cut.ended - cut.origin;
            assert_sound(draw.truth.name(), &cut.side(System::Linux, None));
        }
    }
}
