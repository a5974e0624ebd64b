//! Each fault, over seeded paths, gets its own cause and owner.

use crate::capture::MSS;
use crate::network::Setup;
use burstscope_model::*;

const SEEDS: u64 = 25;

pub type Fault = fn(Setup) -> Setup;

pub const FAULTS: [(Cause, Fault); 11] = [
    (Cause::SendWindow, |setup| Setup { send_cap: 44, ..setup }),
    (Cause::ReceiveWindow, |setup| Setup { rwnd: 80_000, ..setup }),
    (Cause::SenderPacing, |setup| Setup { pace: setup.rate_of(40.0), ..setup }),
    (Cause::SenderPacing, |setup| Setup { pauses: Some((100, setup.rtt * 8.0)), ..setup }),
    (Cause::ServerWait, |setup| Setup { think: setup.rtt * 30.0, ..setup }),
    (Cause::ServerWait, |setup| Setup { segments: 16, pauses: Some((8, 2000.0)), ..setup }),
    (Cause::LinkCapacity, |setup| Setup { line: setup.rate_of(40.0), ..setup }),
    (Cause::PacketLoss, |setup| Setup { loss: 0.01, ..setup }),
    (Cause::Policer, |setup| Setup { bucket: Some((setup.rate_of(20.0), 50.0 * MSS as f64)), ..setup }),
    (Cause::Outage, |setup| Setup { outage: Some((600, 3000.0)), ..setup }),
    (Cause::BusyLine, |setup| Setup { neighbour: 180.0, rtt: setup.rtt / 4.0, ..setup }),
];

fn misses(cause: Cause, fault: Fault) -> Vec<(u64, Cause)> {
    let verdicts = (0..SEEDS).map(|seed| (seed, fault(Setup::healthy(seed)).side().verdict.cause));
    verdicts.filter(|(_, verdict)| *verdict != cause).collect()
}

#[test]
fn each_fault_gets_its_cause() {
    let all: Vec<_> = FAULTS.iter().map(|(cause, fault)| (*cause, misses(*cause, *fault))).collect();
    assert!(all.iter().all(|(_, misses)| misses.is_empty()), "{all:?}");
}

#[test]
fn a_healthy_download_has_no_owner() {
    for seed in 0..SEEDS {
        let side = Setup::healthy(seed).side();
        assert_eq!((side.verdict.cause, side.verdict.owner), (Cause::RoundTrips, None), "{seed}");
        assert!(side.findings.iter().all(|found| found.owner == Owner::Nobody));
    }
}

#[test]
fn without_timestamps_no_verdict_is_sure_and_wrong() {
    for (cause, fault) in FAULTS {
        for seed in 0..SEEDS {
            let verdict = Setup { timestamps: false, ..fault(Setup::healthy(seed)) }.side().verdict;
            assert!(
                verdict.cause == cause || verdict.confidence < Confidence::High,
                "{cause:?} {seed}: {verdict:?}"
            );
        }
    }
}

#[test]
fn a_cap_stays_found_when_there_is_loss_too() {
    assert_eq!(misses(Cause::SendWindow, |setup| Setup { send_cap: 24, loss: 0.001, ..setup }), []);
}

#[test]
fn two_faults_in_one_transfer_are_both_found() {
    for seed in 0..SEEDS {
        let healthy = Setup::healthy(seed);
        let side = Setup { rwnd: 60_000, pauses: Some((500, healthy.rtt * 20.0)), ..healthy }.side();
        let mut causes: Vec<Cause> = side.findings.iter().map(|found| found.cause).collect();
        causes.sort();
        assert_eq!(causes, [Cause::ReceiveWindow, Cause::SenderPacing], "{seed}");
    }
}

#[test]
fn a_fixable_fault_outranks_a_full_line() {
    let healthy = Setup { rtt: 30.0, segments: 2000, ..Setup::healthy(1) };
    let side = Setup { line: 1250.0, think: 1000.0, ..healthy }.side();
    assert_eq!((side.findings[0].cause, side.verdict.cause), (Cause::LinkCapacity, Cause::ServerWait));
}

#[test]
fn the_cause_alone_makes_an_owner_sure_only_at_one_of_the_ends() {
    let sureness = |fault: Fault| {
        let verdict = fault(Setup::healthy(3)).side().verdict;
        (verdict.confidence, verdict.owner, verdict.owner_confidence)
    };
    let (high, medium) = (Confidence::High, Confidence::Medium);
    assert_eq!(sureness(|setup| Setup { send_cap: 44, ..setup }), (high, Some(Owner::Site), Some(high)));
    assert_eq!(
        sureness(|setup| Setup { line: setup.rate_of(40.0), ..setup }),
        (high, Some(Owner::Provider), Some(medium))
    );
}

#[test]
fn a_stray_loss_before_the_bucket_is_empty_does_not_hide_a_policer() {
    for seed in 0..3 {
        let healthy = Setup { segments: 12_000, rtt: 100.0, ..Setup::healthy(seed) };
        let bucket = Some((healthy.rate_of(25.0), 700.0 * MSS as f64));
        let side = Setup { bucket, stray_loss: Some(200), ..healthy }.side();
        assert_eq!(side.verdict.cause, Cause::Policer, "{seed}");
    }
}
