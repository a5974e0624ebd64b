//! What must hold whatever the faults.

use crate::network::Setup;
use crate::verdicts::FAULTS;
use burstscope_model::*;
use rand::{Rng, SeedableRng, rngs::StdRng};

fn mixed(seed: u64) -> Setup {
    let mut random = StdRng::seed_from_u64(seed);
    let healthy = Setup { timestamps: random.random(), ..Setup::healthy(seed) };
    FAULTS.iter().filter(|_| random.random_bool(0.2)).fold(healthy, |setup, (_, fault)| fault(setup))
}

#[test]
fn costs_never_exceed_the_total() {
    for seed in 0..150 {
        let side = mixed(seed).side();
        let together: Millis = side.findings.iter().map(|found| found.cost_ms).sum();
        assert!(
            together <= side.phases.total_ms + Millis(0.001),
            "{seed}: {:?} of {:?}",
            side.findings,
            side.phases.total_ms
        );
        assert!(side.verdict.owner_confidence <= Some(side.verdict.confidence), "{seed}");
    }
}

#[test]
fn shifting_the_clock_changes_nothing() {
    for seed in 0..60 {
        let setup = Setup { segments: if seed % 10 == 0 { 7000 } else { 600 }, ..mixed(seed) };
        let mut shifted = setup.capture();
        for (_, seen) in &mut shifted.0 {
            if let Observation::Tcp(packet) = seen {
                packet.at.0 += 987_654_321 * (seed as i64 + 1);
            }
        }
        assert_eq!(shifted.side().findings, setup.side().findings, "{seed}");
    }
}

#[test]
fn more_loss_never_lowers_its_cost() {
    for seed in 0..25 {
        let cost = |loss| {
            let side = Setup { loss, ..Setup::healthy(seed) }.side();
            side.finding(Cause::PacketLoss).map_or(Millis::ZERO, |found| found.cost_ms)
        };
        let costs = [0.0, 0.002, 0.01, 0.03].map(cost);
        assert!(costs.is_sorted(), "{seed}: {costs:?}");
    }
}

#[test]
fn the_time_if_fixed_is_that_of_the_same_path_without_the_fault() {
    // A neighbour's queue that never drains hides the true round trip.
    for (cause, fault) in FAULTS.iter().filter(|(cause, _)| cause.is_fault() && *cause != Cause::BusyLine) {
        for seed in 0..10 {
            let faulty = fault(Setup::healthy(seed));
            let twin = Setup { segments: faulty.segments, ..Setup::healthy(seed) }.side().phases.total_ms;
            let predicted = faulty.side().verdict.total_if_fixed_ms.unwrap();
            assert!(
                (0.75..1.4).contains(&(predicted / twin)),
                "{cause:?} {seed}: {predicted:?}, not {twin:?}"
            );
        }
    }
}
