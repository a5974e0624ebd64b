use super::portal::Trouble::*;
use super::portal::*;
use super::*;
use crate::compare_loads;
use crate::load::causes::MeasuredLoad;
use crate::load::replay;
use rand::prelude::*;

const ANY: &[Trouble] = &[
    Silent(WIDGET),
    Silent(API),
    Thinks(FONTS),
    Thinks(STATS),
    SlowDns(FILES),
    SlowTls(API),
    Detour,
    Retries,
    Throttled,
    HugePictures,
    LongChain,
    Preflights,
    ManyRows,
    BusyScript,
    DataAfterLoad,
    Polls,
    Streams,
];

fn mixed(seed: u64) -> Load {
    let troubles: Vec<Trouble> = ANY.choose_multiple(&mut StdRng::seed_from_u64(seed), 3).copied().collect();
    visit(seed, &troubles).load
}

fn assert_sound(side: &Side, case: &str) {
    let (load, total) = (side.load.as_ref().unwrap(), side.phases.total_ms);
    let mut at = Millis::ZERO;
    for step in &load.chain {
        assert!(step.start_ms == at && step.end_ms > at, "{case}: the chain has a gap at {at:?}");
        at = step.end_ms;
    }
    assert_eq!((at, load.marks.ready_ms), (total, Some(total)), "{case}");
    assert!(
        side.findings.iter().all(|found| found.cost_ms > Millis::ZERO && found.cost_ms <= total),
        "{case}"
    );
    assert!(
        side.verdict.total_if_fixed_ms.is_none_or(|fixed| fixed >= Millis::ZERO && fixed <= total),
        "{case}"
    );
    assert!(side.verdict.owner_confidence <= Some(side.verdict.confidence), "{case}");
}

#[test]
fn the_chain_has_no_gaps_and_no_cost_exceeds_the_total() {
    for seed in 0..200 {
        assert_sound(&judge(&mixed(seed)), &format!("seed {seed}"));
        assert_sound(&judge(&without_initiators(mixed(seed))), &format!("seed {seed}, bare"));
    }
}

#[test]
fn a_replay_with_nothing_taken_out_gives_the_load_as_it_was() {
    for seed in 0..200 {
        let load = mixed(seed);
        let case = MeasuredLoad::of(&load, Cause::ALL);
        assert!((replay::without(&case, |_| false) - case.ready).abs() < 1e-6, "seed {seed}");
    }
}

#[test]
fn the_parts_of_a_difference_add_up_and_the_largest_is_the_trouble() {
    for seed in SEEDS {
        let [slow, sound] = [&[Silent(WIDGET)][..], &[]].map(|troubles| judge(&visit(seed, troubles).load));
        let comparison = compare_loads([&sound, &slow]).unwrap();
        assert_eq!((comparison.slower, comparison.parts[0].reason), (1, Reason::Cause(Cause::BlockedHost)));
        let sum: Millis = comparison.parts.iter().map(|part| part.ms).sum();
        assert!((sum - comparison.difference_ms).abs() < Millis(1e-6));
        assert!(compare_loads([&sound, &sound]).unwrap().alike);
    }
}

#[test]
fn a_page_is_not_compared_with_a_download() {
    let page = judge(&visit(1, &[]).load);
    assert_eq!(compare_loads([&page, &Side::empty(page.source.clone(), Evidence::Packets)]), None);
}

#[test]
fn any_numbers_and_any_links_between_requests_give_a_sound_answer() {
    const ODD: [f64; 7] = [0.0, -5.0, 1.0, 2500.0, 1e300, f64::NAN, f64::INFINITY];
    for seed in 0..400 {
        let (mut load, mut random) = (mixed(seed), StdRng::seed_from_u64(seed));
        load.requests.truncate(random.random_range(0..60));
        for request in &mut load.requests {
            let odd = Millis(*ODD.choose(&mut random).unwrap());
            match random.random_range(0..24) {
                0 => request.start_ms = odd,
                1 => request.end_ms = odd,
                2 => request.phases.wait_ms = Some(odd),
                3 => request.phases.queued_ms = Some(odd),
                4 => request.kind = *ResourceKind::ALL.choose(&mut random).unwrap(),
                5 => {
                    (request.outcome, request.status) =
                        (*RequestOutcome::ALL.choose(&mut random).unwrap(), None)
                }
                6 => request.wire_bytes = Some(Bytes(random.random())),
                7 => request.address_id = 0,
                8 => {
                    let kind = *InitiatorKind::ALL.choose(&mut random).unwrap();
                    request.initiator = Some(Initiator { kind, request: Some(random.random_range(0..99)) });
                }
                9 => load.marks.content_loaded_ms = Some(odd),
                _ => {}
            }
        }
        load.is_action = seed % 5 == 0;
        assert_sound(&judge(&load), &format!("seed {seed}"));
    }
}
