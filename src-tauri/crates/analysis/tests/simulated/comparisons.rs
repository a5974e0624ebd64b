//! Two sides, and several runs of one.

use crate::network::Setup;
use burstscope_analysis::{compare, cross_check, typical};
use burstscope_model::*;

fn narrow() -> Side {
    Setup { line: 1250.0, rtt: 30.0, ..Setup::healthy(1) }.side()
}

#[test]
fn two_downloads_that_both_ran_out_of_time_are_compared_by_speed() {
    let cut_off = |segments, send_cap| {
        let mut side = Setup { segments, send_cap, rtt: 50.0, ..Setup::healthy(1) }.side();
        side.caveats.push(CaveatKind::TimeLimit.plain());
        side
    };
    let (slow, fast) = (cut_off(1000, 12), cut_off(4000, 49));
    assert!((slow.phases.total_ms / fast.phases.total_ms - 1.0).abs() < 0.02);
    let comparison = compare([&fast, &slow]).unwrap();
    assert_eq!((comparison.slower, comparison.alike), (1, false));
    assert_eq!(comparison.for_bytes, slow.transfer.map(|transfer| transfer.bytes));
    assert_eq!(comparison.parts[0].reason, Reason::Cause(Cause::SendWindow));
}

#[test]
fn failures_are_the_finding_where_they_are_half_of_the_runs() {
    let of = |failures: usize| {
        let run = |index| {
            let mut side = Setup::healthy(1).side();
            if (1..=failures).contains(&index) {
                burstscope_analysis::conclude_failed(&mut side, FailureKind::BodyReset.about(""));
            }
            side
        };
        let side = typical((0..6).map(run).collect()).unwrap();
        (side.error.map(|error| error.code), side.verdict.confidence)
    };
    assert_eq!(of(4), (Some(FailureKind::BodyReset), Confidence::Low));
    assert_eq!(of(1), (None, Confidence::Medium));
    assert_eq!(of(0), (None, Confidence::High));
}

#[test]
fn a_fast_public_site_clears_the_users_line_but_an_intranet_site_does_not() {
    let owner_beside = |server: &str| {
        let other = Side { server: server.parse().ok(), ..Setup { rtt: 20.0, ..Setup::healthy(2) }.side() };
        let mut sides = [narrow(), other];
        cross_check(&mut sides);
        sides[0].verdict.owner
    };
    assert_eq!(owner_beside("198.51.100.1:80"), Some(Owner::Site));
    assert_eq!(owner_beside("10.1.2.3:80"), Some(Owner::Provider));
}

#[test]
fn the_side_that_only_filled_the_line_has_no_owner_beside_a_faulty_one() {
    let mut sides = [Setup { send_cap: 12, line: 1250.0, rtt: 30.0, ..Setup::healthy(1) }.side(), narrow()];
    cross_check(&mut sides);
    let verdicts = sides.map(|side| (side.verdict.cause, side.verdict.owner));
    assert_eq!(verdicts, [(Cause::SendWindow, Some(Owner::Site)), (Cause::LinkCapacity, None)]);
}
