use super::portal::Trouble::*;
use super::portal::*;
use super::*;

const ONE_TROUBLE: &[(&[Trouble], Cause, &str)] = &[
    (&[Silent(WIDGET)], Cause::BlockedHost, WIDGET),
    (&[Silent(FONTS)], Cause::BlockedHost, FONTS),
    (&[Thinks(WIDGET)], Cause::ServerWait, WIDGET),
    (&[Thinks(FONTS)], Cause::ServerWait, FONTS),
    (&[Thinks(WWW)], Cause::ServerWait, WWW),
    (&[Thinks(API)], Cause::ServerWait, API),
    (&[SlowFont], Cause::ServerWait, FONTS),
    (&[SlowFrame], Cause::ServerWait, WWW),
    (&[SlowDns(WWW)], Cause::SlowDns, WWW),
    (&[SlowDns(FILES)], Cause::SlowDns, FILES),
    (&[SlowDns(API)], Cause::SlowDns, API),
    (&[SlowDns(FONTS)], Cause::SlowDns, FONTS),
    (&[SlowConnect(WIDGET)], Cause::ConnectRetry, WIDGET),
    (&[SlowConnect(API)], Cause::ConnectRetry, API),
    (&[SlowTls(WIDGET)], Cause::SlowTls, WIDGET),
    (&[SlowTls(FILES)], Cause::SlowTls, FILES),
    (&[Detour], Cause::Redirects, LOGIN),
    (&[Retries], Cause::FailedRequest, API),
    (&[Throttled], Cause::SlowTransfer, FILES),
    (&[HugePictures], Cause::HeavyPage, FILES),
    (&[LongChain], Cause::RequestChain, API),
    (&[Preflights], Cause::RequestChain, API),
    (&[ManyRows], Cause::ConnectionLimit, API),
    (&[BusyScript], Cause::ScriptTime, FILES),
    (&[Thinks(STATS), DataAfterLoad], Cause::ServerWait, STATS),
];

const HARMLESS: &[Trouble] =
    &[Thinks(STATS), Silent(STATS), SlowDns(STATS), Polls, LongPolls, Streams, LazyPictures, LaterClick];

#[test]
fn each_trouble_is_named_with_its_host_its_total_and_its_time_if_fixed() {
    for (seed, &(troubles, cause, host)) in
        SEEDS.flat_map(|seed| ONE_TROUBLE.iter().map(move |row| (seed, row)))
    {
        let (troubled, twin) = (visit(seed, troubles), visit(seed, &troubles[1..]));
        let (side, case) = (judge(&troubled.load), format!("{troubles:?}, seed {seed}"));
        assert_eq!((side.verdict.cause, side.verdict.host.as_deref()), (cause, Some(host)), "{case}");
        assert_near(side.phases.total_ms, troubled.ready, 0.0, &case);
        // The rows' own 100 ms of thinking is not in their twin, and stays when the limit is lifted.
        let twin = twin.ready
            + if cause == Cause::ConnectionLimit { 100.0 + 3.0 * side.rtt_ms.unwrap().0 } else { 0.0 };
        assert_near(side.verdict.total_if_fixed_ms.unwrap(), twin, 0.25, &case);
        let is_false = |other: &&Finding| other.cause != cause && other.cost_ms > side.phases.total_ms * 0.1;
        assert_eq!(side.findings.iter().find(is_false), None, "{case}");
    }
}

#[test]
fn without_initiators_the_cause_is_the_same_and_only_what_the_parser_waited_for_is_sure() {
    for (seed, &(troubles, cause, host)) in
        SEEDS.flat_map(|seed| ONE_TROUBLE.iter().map(move |row| (seed, row)))
    {
        let side = judge(&without_initiators(visit(seed, troubles).load));
        let case = format!("{troubles:?}, seed {seed}");
        // Which script ran is not recorded, so the page itself is named.
        let host = if cause == Cause::ScriptTime { WWW } else { host };
        assert_eq!((side.verdict.cause, side.verdict.host.as_deref()), (cause, Some(host)), "{case}");
        if [API, STATS].contains(&host) {
            assert!(side.verdict.confidence < Confidence::High, "{case}");
        }
    }
}

#[test]
fn what_nobody_waits_for_is_no_fault_and_does_not_count() {
    for (seed, &trouble) in SEEDS.flat_map(|seed| HARMLESS.iter().map(move |trouble| (seed, trouble))) {
        let Visit { load, ready } = visit(seed, &[trouble]);
        for (side, case) in [(judge(&load), "with"), (judge(&without_initiators(load)), "without")] {
            let case = format!("{trouble:?}, seed {seed}, {case} initiators");
            assert_eq!(side.verdict.cause, Cause::RoundTrips, "{case}");
            assert_near(side.phases.total_ms, ready, 0.0, &case);
        }
    }
}

#[test]
fn what_nobody_waits_for_does_not_hide_a_trouble() {
    for (seed, &harmless) in SEEDS.zip(HARMLESS.iter().cycle()) {
        for &(troubles, cause, host) in ONE_TROUBLE.iter().filter(|row| row.0.len() == 1) {
            let verdict = judge(&visit(seed, &[troubles[0], harmless]).load).verdict;
            let found = (verdict.cause, verdict.host.as_deref());
            assert_eq!(found, (cause, Some(host)), "{troubles:?} and {harmless:?}, seed {seed}");
        }
    }
}

#[test]
fn two_troubles_in_a_row_are_both_found_and_each_saves_its_own_time() {
    for seed in SEEDS {
        let side = judge(&visit(seed, &[Silent(WIDGET), SlowDns(API)]).load);
        let found: Vec<_> = side.findings.iter().map(|found| (found.cause, found.host.as_deref())).collect();
        assert_eq!(found, [(Cause::BlockedHost, Some(WIDGET)), (Cause::SlowDns, Some(API))], "seed {seed}");
        let twin = visit(seed, &[Polls, SlowDns(API)]).ready;
        assert_near(side.verdict.total_if_fixed_ms.unwrap(), twin, 0.1, &format!("seed {seed}"));
    }
}

#[test]
fn a_trouble_behind_a_longer_one_is_found_and_limits_what_the_fix_saves() {
    for seed in SEEDS {
        let side = judge(&visit(seed, &[Silent(WIDGET), SlowDns(FILES)]).load);
        assert_eq!(side.verdict.cause, Cause::BlockedHost, "seed {seed}");
        assert!(side.finding(Cause::SlowDns).unwrap().confidence < Confidence::High);
        let twin = visit(seed, &[Polls, SlowDns(FILES)]).ready;
        assert_near(side.verdict.total_if_fixed_ms.unwrap(), twin, 0.1, &format!("seed {seed}"));
    }
}

#[test]
fn slow_look_ups_are_the_sites_at_one_host_and_the_it_staffs_at_all() {
    let owner = |troubles: &[Trouble]| judge(&visit(1, troubles).load).verdict.owner;
    assert_eq!(owner(&[SlowDns(API)]), Some(Owner::Site));
    assert_eq!(owner(&[SlowDns(WWW), SlowDns(FILES), SlowDns(API)]), Some(Owner::ItStaff));
}

#[test]
fn a_blocked_host_is_sure_and_who_blocks_it_is_not() {
    let verdict = judge(&visit(1, &[Silent(WIDGET)]).load).verdict;
    let found = (verdict.confidence, verdict.owner, verdict.owner_confidence);
    assert_eq!(found, (Confidence::High, Some(Owner::ItStaff), Some(Confidence::Medium)));
}

#[test]
fn a_host_is_the_sites_own_by_its_registered_domain() {
    let hosts = judge(&visit(1, &[Detour]).load).load.unwrap().hosts;
    let mut own: Vec<&str> = hosts.iter().filter(|row| row.is_own).map(|row| &*row.host).collect();
    own.sort();
    assert_eq!(own, [API, FILES, WWW]);
    assert_eq!(hosts[0].host, LOGIN);
}
