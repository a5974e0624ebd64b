use crate::*;
use burstscope_model::*;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng, rngs::StdRng};

fn endpoint(address: [u8; 4]) -> Option<Endpoint> {
    Some(Endpoint { mark: mark_of(address.into()), address: Some(address.into()) })
}

/// Somebody with a quick test, whose every factor is left to chance.
fn anybody(number: u32, random: &mut StdRng) -> Member {
    let (uses_vpn, uses_proxy, uses_ipv6) =
        (random.random_bool(0.4), random.random_bool(0.3), random.random_bool(0.3));
    let total_ms = Millis(random.random_range(400.0..900.0));
    Member {
        report: number,
        file: None,
        name: None,
        location: ["Leeds", "Shanghai", "Home"].choose(random).map(|it| it.to_string()),
        computer: Some(number.to_string()),
        started: format!("2026-03-06T{:02}:10:00Z", random.random_range(8..18)),
        site: "site.test".into(),
        address: "https://site.test/".into(),
        kind: "page".into(),
        glance: Glance {
            total_ms,
            cause: Cause::RoundTrips,
            place: None,
            error: None,
            rtt_ms: None,
            status: None,
        },
        owner: None,
        lost_ms: Millis::ZERO,
        causes: Vec::new(),
        uses_vpn: Some(uses_vpn),
        uses_proxy: Some(uses_proxy),
        uses_ipv6: (!uses_proxy).then_some(uses_ipv6),
        link: [InterfaceKind::Wired, InterfaceKind::Wireless].choose(random).copied(),
        server: (!uses_proxy).then_some([203, 0, 113, random.random_range(1..4)].into()),
        vpn: endpoint([10, random.random_range(8..10), 0, 0]).filter(|_| uses_vpn),
        proxy: endpoint([10, 1, 1, random.random_range(1..3)]).filter(|_| uses_proxy),
        resolver: endpoint([10, 0, 0, random.random_range(1..4)]),
        network: endpoint([198, 51, number as u8, 0]),
        pace: Pace::Uncounted,
    }
}

fn slowed(member: Member, cause: Cause, place: Option<Place>) -> Member {
    let glance = Glance { total_ms: member.glance.total_ms + Millis(3000.0), cause, place, ..member.glance };
    let owner = (place == Some(Place::Site)).then_some(Owner::Site);
    Member { glance, owner, lost_ms: Millis(3000.0), causes: vec![cause], ..member }
}

/// The first `slow` of `all` are slow, and `change` is told whether each is.
fn judged(slow: u32, all: u32, trouble: (Cause, Option<Place>), change: impl Fn(&mut Member, bool)) -> Group {
    let random = &mut StdRng::seed_from_u64(1);
    let member = |number| {
        let mut member = anybody(number, random);
        change(&mut member, number < slow);
        if number < slow { slowed(member, trouble.0, trouble.1) } else { member }
    };
    judge((0..all).map(member).collect(), 0)
}

fn named(group: &Group) -> (GroupAnswer, Option<Factor>) {
    (group.answer, group.split.as_ref().map(|split| split.factor.clone()))
}

const NARROW: (Cause, Option<Place>) = (Cause::LinkCapacity, None);
const THINKS: (Cause, Option<Place>) = (Cause::ServerWait, Some(Place::Site));

fn on_vpn(member: &mut Member, is_slow: bool) {
    (member.uses_vpn, member.vpn) = (Some(is_slow), endpoint([10, 8, 0, 0]).filter(|_| is_slow));
}

#[test]
fn with_nothing_in_common_under_one_mix_in_twenty_names_something() {
    // With one cause for all, only the statistic stands between a coincidence and a name.
    let mixed =
        [Cause::PacketLoss, Cause::BusyLine, Cause::SlowDns, Cause::ThisComputer, Cause::LinkCapacity];
    for causes in [&mixed[..], &mixed[..1]] {
        let is_named = |seed: &u64| {
            let random = &mut StdRng::seed_from_u64(*seed);
            let (size, share) = (*[5, 7, 12, 12, 30].choose(random).unwrap(), random.random_range(0.2..0.7));
            let member = |number| match (anybody(number, random), random.random_bool(share)) {
                (member, true) => slowed(member, *causes.choose(random).unwrap(), Some(Place::Line)),
                (member, false) => member,
            };
            matches!(
                judge((0..size).map(member).collect(), 0).answer,
                GroupAnswer::Shared | GroupAnswer::Site
            )
        };
        let count = (0..200).filter(is_named).count();
        println!("{count} of 200, with {} causes", causes.len());
        assert!(count < 10);
    }
}

#[test]
fn four_against_three_name_the_vpn_and_fewer_only_suspect_it() {
    assert_eq!(named(&judged(4, 7, NARROW, on_vpn)), (GroupAnswer::Shared, Some(Factor::Vpn)));
    assert_eq!(named(&judged(3, 5, NARROW, on_vpn)), (GroupAnswer::TooFew, Some(Factor::Vpn)));
    assert_eq!(named(&judged(1, 2, NARROW, on_vpn)), (GroupAnswer::TooFew, None));
    assert_eq!(named(&judged(1, 9, NARROW, on_vpn)), (GroupAnswer::OnlyOne, None));
    assert_eq!(named(&judged(0, 9, NARROW, on_vpn)), (GroupAnswer::NoneSlow, None));
}

#[test]
fn each_factor_is_named_among_twelve_redacted_or_not() {
    type Change = fn(&mut Member, bool);
    let changes: [(&str, Change); 9] = [
        ("Vpn", on_vpn),
        ("Proxy", |it, is| (it.uses_proxy, it.proxy) = (Some(is), it.proxy.filter(|_| is))),
        ("OneProxy", |it, is| (it.uses_proxy, it.proxy) = (Some(true), endpoint([10, 1, 1, is.into()]))),
        ("Ipv6", |it, is| it.uses_ipv6 = Some(is)),
        ("Address", |it, is| it.server = Some([203, 0, 113, is.into()].into())),
        ("Wifi", |it, is| it.link = Some(if is { InterfaceKind::Wireless } else { InterfaceKind::Wired })),
        ("Location", |it, is| it.location = Some(if is { "Pune".into() } else { it.report.to_string() })),
        ("Resolver", |it, is| it.resolver = endpoint([10, 0, 0, is.into()])),
        ("Hours", |it, is| it.started = format!("2026-03-06T{:02}:00:00Z", if is { 23 } else { 9 })),
    ];
    for (name, change) in changes {
        let group = judged(5, 12, NARROW, change);
        for group in [group.clone().redacted(), group] {
            let (answer, factor) = named(&group);
            assert!(
                answer == GroupAnswer::Shared && format!("{factor:?}").starts_with(&format!("Some({name}")),
                "{name}: {answer:?} {factor:?}"
            );
        }
    }
}

#[test]
fn of_two_factors_that_go_together_their_own_verdicts_choose() {
    let at_home = |member: &mut Member, is_slow| {
        on_vpn(member, is_slow);
        member.link = Some(if is_slow { InterfaceKind::Wireless } else { InterfaceKind::Wired });
    };
    let split = judged(5, 12, (Cause::PacketLoss, Some(Place::LocalNetwork)), at_home).split.unwrap();
    assert_eq!((split.factor, split.alongside), (Factor::Wifi, vec![Factor::Vpn]));
}

#[test]
fn one_persons_repeats_are_not_many_people() {
    let repeats = |member: &mut Member, is_slow| {
        on_vpn(member, is_slow);
        if is_slow {
            *member = Member {
                report: member.report,
                glance: member.glance.clone(),
                ..anybody(0, &mut StdRng::seed_from_u64(2))
            };
            on_vpn(member, true);
        }
    };
    assert_eq!(judged(6, 12, NARROW, repeats).answer, GroupAnswer::OnlyOne);
}

#[test]
fn all_slow_in_one_way_is_the_site_unless_they_share_the_way_or_each_has_it_at_home() {
    assert_eq!(named(&judged(12, 12, THINKS, |_, _| ())), (GroupAnswer::Site, None));
    assert_eq!(named(&judged(12, 12, NARROW, |_, _| ())), (GroupAnswer::Site, None));
    assert_eq!(named(&judged(12, 12, THINKS, on_vpn)), (GroupAnswer::AllAlike, Some(Factor::Vpn)));
    let at_home = (Cause::PacketLoss, Some(Place::LocalNetwork));
    assert_eq!(named(&judged(12, 12, at_home, |_, _| ())), (GroupAnswer::SameCause, None));
}

#[test]
fn another_site_a_sign_in_form_and_a_second_copy_are_not_counted() {
    let mut members = judged(2, 6, NARROW, |_, _| ()).members;
    (members[0].site, members[1].glance.cause) = ("other.test".into(), Cause::NotTested);
    members.push(Member { report: 9, ..members[2].clone() });
    let group = judge(members, 0);
    let uncounted = group.members.iter().filter(|it| it.pace == Pace::Uncounted).count();
    assert_eq!((group.answer, group.members.len(), uncounted), (GroupAnswer::NoneSlow, 6, 2));
}
