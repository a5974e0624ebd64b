//! Socket events of runs that are easily misread.

use burstscope_analysis::weigh;
use burstscope_model::*;
use burstscope_verdicts::{Probe, System};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../sockets");

fn recording(name: &str) -> Probe {
    Probe::read(&std::path::Path::new(FOLDER).join(name)).unwrap()
}

/// Kept draws in which a socket's view is easily misread. Their names give their true causes.
#[test]
fn hard_recordings_get_their_true_cause_with_each_systems_figures() {
    for file in std::fs::read_dir(FOLDER).unwrap().flatten().filter(|file| file.path().is_file()) {
        let name = file.file_name().into_string().unwrap();
        let probe = recording(&name);
        let cause = name.split('.').nth(1).unwrap();
        for system in [System::Linux, System::Macos, System::Windows] {
            let verdict = probe.side(system, None).verdict;
            // Windows does not count what arrives behind a hole, so a cause that shows in losses can only be doubted.
            if system == System::Windows && ["packet_loss", "policer"].contains(&cause) {
                assert_ne!(verdict.confidence, Confidence::High, "{name}, {system:?}: {:?}", verdict.cause);
            } else {
                assert_eq!(verdict.cause.code(), cause, "{name}, {system:?}");
            }
        }
    }
}

#[test]
fn doubted_loss_turns_out_a_policer_if_connections_share_a_speed_that_a_pause_outruns() {
    let trial = |kind, speed, peak| Trial {
        kind,
        label: String::new(),
        error: None,
        total_ms: Millis(1600.0),
        setup_ms: None,
        bytes: Bytes(2_000_000),
        speed_rate: Some(Rate(speed)),
        peak_rate: Some(Rate(peak)),
        connections: 1,
        lost_packets: Some(40),
        verdict: None,
    };
    let mut side = recording("cubic-in-pairs.packet_loss.json.gz").side(System::Linux, None);
    assert_eq!(side.findings[0].candidates, [Cause::LinkCapacity, Cause::Policer]);

    let shared = [1.3e6, 1.2e6].map(|speed| trial(TrialKind::Connections, speed, speed));
    weigh(&mut side, ExperimentKind::Parallel, shared.into(), None);
    assert_eq!(side.verdict.cause, Cause::LinkCapacity);

    let paused = [TrialKind::AtOnce, TrialKind::AfterPause].map(|kind| trial(kind, 1.3e6, 3.2e6));
    weigh(&mut side, ExperimentKind::Pause, paused.into(), None);
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::Policer, Confidence::Medium));
    assert!(side.experiments.iter().all(|experiment| experiment.effect == Some(Effect::Changed)));
}

/// Within a building, a full link leaves gaps of many round trips, as a sender's pauses or its window would.
#[test]
fn a_full_link_near_by_is_never_surely_the_sender() {
    assert_eq!(recording("near/shaper.json.gz").side(System::Linux, None).verdict.cause, Cause::LinkCapacity);
    for name in ["shaper", "shaper-with-offload", "batches"] {
        for system in [System::Linux, System::Macos, System::Windows] {
            let verdict = recording(&format!("near/{name}.json.gz")).side(system, None).verdict;
            let is_unsure = verdict.confidence < Confidence::High;
            assert!(verdict.cause == Cause::LinkCapacity || is_unsure, "{name}, {system:?}: {verdict:?}");
        }
    }
}
