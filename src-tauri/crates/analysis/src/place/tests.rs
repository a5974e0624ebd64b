//! Probes over simulated links, on virtual time.

use super::*;
use crate::{check_up, conclude_failed, cross_check, weigh_repeats};
use rand::{Rng, SeedableRng, rngs::StdRng};

/// The download runs first, and the line is idle from then until the end.
const LOADED_UNTIL: f64 = 4_000.0;
const END: f64 = 11_000.0;
const HOME: [&str; 5] = ["192.168.1.1", "198.51.100.1", "198.51.100.9", "198.51.100.17", "203.0.113.80"];
const PLACES: [(usize, Place); 4] =
    [(0, Place::LocalNetwork), (1, Place::Line), (2, Place::Internet), (4, Place::Site)];
const SEEDS: std::ops::Range<u64> = 0..25;

/// The link into a hop, and the hop's own manners. Times are in milliseconds.
#[derive(Clone, Copy, Default)]
struct Link {
    rtt: f64,
    jitter: f64,
    queue: f64,
    /// The top of a neighbour's sawtooth, which never falls below seven tenths of it.
    standing: f64,
    loss: f64,
    /// Of every second.
    stall: f64,
    stall_drops: bool,
    own_drops: f64,
    own_delay: f64,
}

fn links(change: impl FnOnce(&mut [Link])) -> Vec<Link> {
    let mut links: Vec<Link> = [2.0, 10.0, 12.0, 8.0, 2.0].map(|rtt| Link { rtt, ..Link::default() }).into();
    links[0].jitter = 2.0;
    change(&mut links);
    links
}

fn round_trip(links: &[Link], at: f64, random: &mut StdRng) -> Option<Millis> {
    let (own, is_loaded) = (links[links.len() - 1], f64::from(at < LOADED_UNTIL));
    let mut rtt = own.own_delay * is_loaded;
    for link in links {
        let held = (link.stall - at % 1e3).max(0.0);
        if random.random_bool(link.loss) || link.stall_drops && held > 0.0 {
            return None;
        }
        let sawtooth = 0.7 + 0.3 * (at / 3e3).fract();
        rtt += link.rtt + link.jitter * random.random::<f64>() + held;
        rtt += (link.standing + link.queue * is_loaded) * sawtooth;
    }
    (!random.random_bool(own.own_drops)).then_some(Millis(rtt))
}

fn stretch(start: f64, end: f64) -> Stretch {
    Stretch { start_ms: Millis(start), end_ms: Millis(end) }
}

/// A download of 4 s, of which the connection alone puts 3 s down to `cause`.
fn probed(cause: Cause, links: &[Link], seed: u64) -> Side {
    let mut random = StdRng::seed_from_u64(seed);
    let hop = |index: usize| PathHop {
        distance: Some(index as u8 + 1),
        address: HOME[index].parse().ok(),
        is_end: index + 1 == links.len(),
        probe: ProbeKind::Echo,
        samples: (index..(END / 11.0) as usize)
            .step_by(links.len())
            .map(|turn| turn as f64 * 11.0)
            .map(|at| (Millis(at), round_trip(&links[..=index], at, &mut random)))
            .collect(),
        place: None,
        figures: HopFigures::default(),
    };
    let source = Source { kind: SourceKind::Url, name: "https://site.test/".into(), connection: None };
    let mut side = Side::empty(source, Evidence::Socket);
    let (loaded, idle) = (vec![stretch(0.0, LOADED_UNTIL)], vec![stretch(LOADED_UNTIL + 150.0, END)]);
    side.path = Some(Path { hops: (0..links.len()).map(hop).collect(), loaded, idle, ..Path::default() });
    side.server = "203.0.113.80:443".parse().ok();
    side.rtt_ms = Some(Millis(links.iter().map(|link| link.rtt + link.standing * 0.7).sum()));
    side.phases.total_ms = Millis(LOADED_UNTIL);
    let flowing = (0..400).map(|step| links.iter().all(|link| f64::from(step % 100 * 10) >= link.stall));
    let bytes = flowing.map(|flows| Bytes(5_000 * i64::from(flows))).collect();
    side.series.throughput = Throughput { start_ms: Millis::ZERO, step_ms: Millis(10.0), bytes };
    side.transfer = Some(TransferFacts {
        bytes: Bytes(2_000_000),
        sender: Party::Server,
        speed_rate: Some(Rate(500_000.0)),
        line_rate: None,
        first_window_bytes: None,
        largest_burst_bytes: Bytes(30_000),
        largest_offered_bytes: None,
        ceiling_rate: None,
        typical_rtt_ms: side.rtt_ms,
        setup_round_trips: 3,
        rounds: 100,
        lost_packets: None,
    });
    let is_the_senders = matches!(cause, Cause::SendWindow | Cause::SenderPacing | Cause::ServerWait);
    let (party, owner) =
        if is_the_senders { (Party::Server, Owner::Site) } else { (Party::Path, Owner::Provider) };
    let loss = links.iter().map(|link| link.loss * 100.0).sum::<f64>();
    side.findings.extend((cause != Cause::RoundTrips).then(|| Finding {
        cause,
        cost_ms: Millis(3_000.0),
        confidence: Confidence::High,
        party,
        owner,
        figures: Figures::of(Figure::Line, 500_000.0).and(Figure::Loss, loss),
        stretch: stretch(0.0, LOADED_UNTIL),
        candidates: Vec::new(),
        owner_confidence: Some(Confidence::Medium),
        host: None,
    }));
    side.verdict = Verdict { cause, confidence: Confidence::High, ..Verdict::NONE };
    side
}

fn judged(mut side: Side) -> Side {
    find_place(&mut side);
    side
}

fn answer(side: &Side) -> (Cause, Option<Place>) {
    (side.verdict.cause, side.verdict.place)
}

fn path(side: &mut Side) -> &mut Path {
    side.path.as_mut().unwrap()
}

fn in_state(side: &Side, state: PartState) -> Vec<Place> {
    side.path.as_ref().unwrap().places(state).collect()
}

fn on(kind: InterfaceKind, vpn: bool) -> Option<LocalLink> {
    Some(LocalLink { kind, rate: None, wifi: None, vpn, other_down_rate: None, other_up_rate: None })
}

/// The first link becomes the gateway's, and the second the tunnel.
fn tunnelled(mut side: Side) -> Side {
    let path = path(&mut side);
    (path.gateway, path.link) = (Some(path.hops.remove(0)), on(InterfaceKind::Wireless, true));
    path.hops.iter_mut().zip(1..).for_each(|(hop, distance)| hop.distance = Some(distance));
    path.hops[0].address = "10.8.0.1".parse().ok();
    side
}

#[test]
fn a_queue_under_load_marks_the_narrowest_link_and_so_its_owner() {
    let owners = [Owner::You, Owner::Provider, Owner::Provider, Owner::Site];
    for (seed, ((index, place), owner)) in SEEDS.zip(PLACES.into_iter().zip(owners).cycle()) {
        let links = links(|links| (links[index].queue, links[seed as usize % 3].own_drops) = (60.0, 0.3));
        let verdict = judged(probed(Cause::LinkCapacity, &links, seed)).verdict;
        assert_eq!((verdict.place, verdict.owner), (Some(place), Some(owner)), "seed {seed}");
        assert_eq!(verdict.owner_confidence, Some(Confidence::High));
    }
}

#[test]
fn what_a_router_does_to_its_own_probes_is_nobodys_fault() {
    for seed in SEEDS {
        let links = links(|links| (links[1].own_drops, links[2].own_delay) = (0.3, 80.0));
        for cause in [Cause::RoundTrips, Cause::PacketLoss, Cause::LinkCapacity] {
            let mut side = judged(probed(cause, &links, seed));
            assert_eq!(answer(&side), (cause, None), "seed {seed}");
            assert!(path(&mut side).hops[1].figures.drops_replies);
            assert_ne!(side.verdict.owner_confidence, Some(Confidence::High));
        }
    }
}

#[test]
fn loss_is_mostly_placed_and_never_misplaced_with_high_confidence() {
    let (mut right, mut all) = (0, 0);
    for (seed, (index, place)) in (0..200).zip(PLACES[..3].iter().cycle()) {
        let mut links = links(|links| links[*index].loss = 0.015 + 0.005 * (seed % 5) as f64);
        links[seed as usize / 6 % 4].own_drops = if seed % 2 == 0 { 0.3 } else { 0.0 };
        let verdict = judged(probed(Cause::PacketLoss, &links, seed)).verdict;
        let is_wrong = verdict.place.is_some_and(|named| named != *place);
        assert!(!(is_wrong && verdict.confidence == Confidence::High), "seed {seed}");
        (right, all) = (right + u32::from(verdict.place == Some(*place)), all + 1);
    }
    assert!(right * 10 >= all * 7, "{right} of {all}");
}

#[test]
fn a_router_that_hides_the_loss_leaves_its_two_sides_as_suspects() {
    let links = links(|links| (links[1].loss, links[0].own_drops) = (0.05, 0.3));
    let side = judged(probed(Cause::PacketLoss, &links, 1));
    assert_eq!(in_state(&side, PartState::Suspect), [Place::LocalNetwork, Place::Line]);
    assert_eq!(in_state(&side, PartState::Clear), [Place::ThisComputer, Place::Internet, Place::Site]);
    assert_eq!((side.verdict.place, side.verdict.owner_confidence), (None, Some(Confidence::Medium)));
}

#[test]
fn a_silent_router_leaves_the_place_open() {
    let mut side = probed(Cause::LinkCapacity, &links(|links| links[1].queue = 60.0), 1);
    path(&mut side).hops.remove(1);
    let side = judged(side);
    assert_eq!(
        (side.verdict.place, in_state(&side, PartState::Suspect)),
        (None, vec![Place::Line, Place::Internet])
    );
    assert_eq!(side.verdict.owner, Some(Owner::Provider));
}

#[test]
fn delay_that_stands_while_we_are_idle_is_a_busy_line_whatever_it_passed_for() {
    let mimics = [Cause::RoundTrips, Cause::SenderPacing, Cause::LinkCapacity, Cause::PacketLoss];
    for (seed, cause) in SEEDS.zip(mimics.into_iter().cycle()) {
        let side = judged(probed(cause, &links(|links| links[1].standing = 80.0 + 20.0 * seed as f64), seed));
        assert_eq!(answer(&side), (Cause::BusyLine, Some(Place::Line)), "seed {seed}");
        assert_eq!((side.verdict.owner, side.findings.len()), (Some(Owner::You), 1));
        assert_eq!(side.verdict.total_if_fixed_ms, None);
    }
}

#[test]
fn flat_rounds_on_a_busy_line_are_a_cap_only_if_our_load_adds_no_queue() {
    let cause = |queue: f64| {
        let links = links(|links| (links[1].standing, links[1].queue) = (60.0, queue));
        judged(probed(Cause::SendWindow, &links, 1)).verdict.cause
    };
    assert_eq!([cause(0.0), cause(50.0)], [Cause::SendWindow, Cause::BusyLine]);
}

#[test]
fn the_site_is_never_surely_blamed_over_a_busy_line() {
    let verdict = |standing: f64| {
        judged(probed(Cause::SendWindow, &links(|links| links[1].standing = standing), 1)).verdict
    };
    assert_eq!(verdict(60.0).confidence, Confidence::Medium);
    assert_eq!(verdict(240.0).cause, Cause::BusyLine);
}

#[test]
fn a_starved_process_does_not_take_its_own_lateness_for_a_queue() {
    let mut side =
        probed(Cause::PacketLoss, &links(|links| (links[1].loss, links[4].own_delay) = (0.04, 20.0)), 1);
    side.caveats.push(CaveatKind::Interrupted.plain());
    assert_eq!(judged(side).verdict.cause, Cause::PacketLoss);
}

#[test]
fn distance_jitter_and_a_satellite_are_not_a_busy_line() {
    for seed in SEEDS {
        for (index, rtt, jitter) in [(2, 250.0, 30.0), (1, 35.0, 25.0), (1, 600.0, 40.0), (0, 3.0, 15.0)] {
            let links = links(|links| (links[index].rtt, links[index].jitter) = (rtt, jitter));
            let side = judged(probed(Cause::RoundTrips, &links, seed));
            assert_eq!(answer(&side), (Cause::RoundTrips, None), "seed {seed}, {rtt} ms");
        }
    }
}

#[test]
fn a_radio_that_stalls_is_not_the_site_that_pauses() {
    for seed in SEEDS {
        let stall = 200.0 + 10.0 * seed as f64;
        let links = links(|links| (links[0].stall, links[0].stall_drops) = (stall, seed % 2 == 0));
        let side = judged(probed(Cause::SenderPacing, &links, seed));
        assert_eq!(answer(&side), (Cause::Outage, Some(Place::LocalNetwork)), "seed {seed}");
    }
}

#[test]
fn a_sender_is_blamed_only_while_no_link_is_full() {
    let calm = judged(probed(Cause::SenderPacing, &links(|_| ()), 1));
    assert_eq!(answer(&calm), (Cause::SenderPacing, Some(Place::Site)));
    assert_eq!(calm.verdict.owner_confidence, Some(Confidence::High));
    let full = judged(probed(Cause::SenderPacing, &links(|links| links[1].queue = 50.0), 1));
    assert_eq!(answer(&full), (Cause::LinkCapacity, Some(Place::Line)));
}

#[test]
fn a_vpn_is_blamed_for_its_own_detour_and_not_for_the_sites_distance() {
    let far =
        |index: usize| tunnelled(probed(Cause::RoundTrips, &links(|links| links[index].rtt = 250.0), 1));
    let detour = judged(far(1));
    assert_eq!(answer(&detour), (Cause::VpnDetour, Some(Place::Vpn)));
    assert_eq!((detour.verdict.owner, detour.verdict.confidence), (Some(Owner::ItStaff), Confidence::Medium));
    let (total_ms, changes) = (Millis(400.0), vec![Change::VpnOn]);
    let usual = Usual { total_ms, tests: 2, slow_since: None, utc_offset_minutes: 0, changes };
    assert_eq!(judged(Side { usual: Some(usual), ..detour }).verdict.confidence, Confidence::High);
    assert_eq!(answer(&judged(far(2))), (Cause::RoundTrips, None));

    let mut intranet = far(1);
    path(&mut intranet).hops.iter_mut().for_each(|hop| hop.address = "10.1.1.1".parse().ok());
    assert_eq!(answer(&judged(intranet)), (Cause::RoundTrips, None));
}

#[test]
fn the_radio_under_a_vpn_is_told_from_the_vpn() {
    let narrow =
        |index: usize| judged(tunnelled(probed(Cause::LinkCapacity, &links(|it| it[index].queue = 60.0), 1)));
    assert_eq!(narrow(0).verdict.place, Some(Place::LocalNetwork));
    let vpn = narrow(1);
    assert_eq!((vpn.verdict.place, vpn.verdict.confidence), (Some(Place::Vpn), Confidence::Medium));
    assert_eq!(in_state(&vpn, PartState::Unknown), [Place::Line]);
}

#[test]
fn a_router_that_was_reached_outside_the_tunnel_never_makes_the_site_surely_at_fault() {
    let mut side = tunnelled(probed(Cause::LinkCapacity, &links(|it| it[1].queue = 130.0), 1));
    let outside = probed(Cause::LinkCapacity, &links(|_| ()), 1).path.unwrap().hops.remove(3);
    path(&mut side).hops[2].samples = outside.samples;
    assert_eq!(judged(side).verdict.confidence, Confidence::Medium);
}

#[test]
fn probes_that_reach_the_site_far_sooner_than_the_download_say_nothing_of_its_way() {
    let mut side = probed(Cause::LinkCapacity, &links(|it| it[0].queue = 20.0), 1);
    side.rtt_ms = Some(Millis(280.0));
    let mut side = judged(side);
    assert_eq!((side.verdict.place, path(&mut side).hops.len()), (None, 0));
}

#[test]
fn a_second_router_at_home_and_the_providers_own_nat_both_bound_the_line() {
    for (second, rtts, narrow) in
        [("192.168.0.1", [0.5, 10.0], 2), ("100.64.0.1", [2.0, 10.0], 1), ("10.0.0.1", [9.0, 9.0], 1)]
    {
        let place = |narrow: usize| {
            let links = links(|it| (it[1].rtt, it[2].rtt, it[narrow].queue) = (rtts[0], rtts[1], 60.0));
            let mut side = probed(Cause::LinkCapacity, &links, 1);
            path(&mut side).hops[1].address = second.parse().ok();
            judged(side).verdict.place
        };
        assert_eq!(
            [place(narrow), place(narrow + 1)],
            [Some(Place::Line), Some(Place::Internet)],
            "{second}"
        );
    }
}

#[test]
fn behind_a_filter_or_proxy_the_site_is_not_blamed() {
    let mut filtered = probed(Cause::ServerWait, &links(|_| ()), 1);
    filtered.rtt_ms = Some(Millis(0.1));
    let mut filtered = judged(filtered);
    assert_eq!((filtered.verdict.place, path(&mut filtered).end), (None, PathEnd::Filter));
    assert_eq!(path(&mut filtered).beyond_ms.map(|beyond| beyond.0.round()), Some(34.0));
    assert_eq!(filtered.verdict.confidence, Confidence::Medium);

    let mut proxied = probed(Cause::SendWindow, &links(|_| ()), 1);
    path(&mut proxied).end = PathEnd::Proxy;
    let verdict = judged(proxied).verdict;
    assert_eq!((verdict.place, verdict.owner), (Some(Place::Proxy), Some(Owner::ItStaff)));
}

#[test]
fn probes_clear_no_link_of_holding_up_a_requests_body() {
    let mut side = probed(Cause::ServerWait, &links(|_| ()), 1);
    assert_eq!(judged(side.clone()).verdict.place, Some(Place::Site));
    side.findings[0].candidates.push(Cause::SlowUpload);
    assert_eq!(judged(side).verdict.place, None);
}

fn filtered(mut side: Side) -> Side {
    side.rtt_ms = Some(Millis(0.05));
    side.caveats.push(CaveatKind::BoxBetween.plain());
    side
}

#[test]
fn a_filter_that_answers_probes_for_the_site_hides_no_queue() {
    for kind in [ProbeKind::Handshake, ProbeKind::Reset, ProbeKind::Echo] {
        let mut side = filtered(probed(Cause::Unexplained, &links(|links| links[1].queue = 60.0), 1));
        let end = &mut path(&mut side).hops[4];
        end.probe = kind;
        end.samples.iter_mut().for_each(|sample| sample.1 = Some(Millis(0.05)));
        let mut side = judged(side);
        assert_eq!(answer(&side), (Cause::LinkCapacity, Some(Place::Line)), "{kind:?}");
        assert_eq!(path(&mut side).end, PathEnd::Filter);
    }
}

#[test]
fn an_upload_that_a_filter_took_early_loads_the_line_until_the_answer() {
    let mut side = filtered(probed(Cause::Unexplained, &links(|links| links[1].queue = 60.0), 1));
    let transfer = side.transfer.as_mut().unwrap();
    (transfer.sender, transfer.speed_rate) = (Party::Client, Some(Rate(2e7)));
    path(&mut side).loaded = vec![stretch(0.0, 100.0)];
    let side = judged(side);
    assert_eq!(answer(&side), (Cause::LinkCapacity, Some(Place::Line)));
    assert_eq!(side.findings[0].figures.get(Figure::Line), Some(500_000.0));
}

#[test]
fn a_filter_that_lets_no_probe_out_is_not_the_site() {
    let mut side = filtered(probed(Cause::ServerWait, &[Link { rtt: 0.05, ..Link::default() }], 1));
    assert_eq!(path(&mut side).hops.len(), 1);
    let mut side = judged(side);
    assert_eq!((side.verdict.place, path(&mut side).end), (None, PathEnd::Filter));
}

#[test]
fn a_wait_behind_a_filter_is_held_against_the_distance_that_probes_show() {
    let waited = |wait: f64| {
        let mut side = filtered(probed(Cause::RoundTrips, &links(|_| ()), 1));
        (side.phases.wait_ms, side.phases.total_ms) = (Some(Millis(wait)), Millis(wait + 200.0));
        judged(side)
    };
    assert_eq!(answer(&waited(130.0)), (Cause::RoundTrips, None));
    let slow = waited(600.0);
    assert_eq!((answer(&slow), slow.verdict.owner), ((Cause::Unexplained, None), Some(Owner::ItStaff)));
    assert_eq!(in_state(&slow, PartState::Suspect), [Place::ThisComputer, Place::Site]);
}

#[test]
fn a_checkup_takes_error_pages_for_the_sites_trouble_and_sign_in_forms_for_none() {
    let got = |kind: InsteadKind| {
        let mut side = probed(Cause::RoundTrips, &links(|_| ()), 1);
        (side.instead, side.verdict.cause) = (Some(kind.with(None)), Cause::NotTested);
        check_up(&[Side { server: "192.0.2.80:443".parse().ok(), ..side.clone() }, side])
            .map(|(checkup, _)| checkup.answer)
    };
    assert_eq!(got(InsteadKind::SignInForm), Some(CheckupAnswer::AllFine));
    assert_eq!(got(InsteadKind::ServerError), Some(CheckupAnswer::NotYou));
    assert_eq!(got(InsteadKind::CaptivePortal), Some(CheckupAnswer::JustYou));
}

#[test]
fn a_limit_that_repeats_do_not_meet_is_in_doubt() {
    let after = |transfer: f64| {
        let mut side = probed(Cause::SenderPacing, &links(|_| ()), 1);
        side.phases.transfer_ms = Some(Millis(3_900.0));
        let (total_ms, setup_ms) = (Millis(100.0 + transfer), Some(Millis(100.0)));
        weigh_repeats(&mut side, vec![Trial { total_ms, setup_ms, ..Trial::empty(TrialKind::Cold, "") }; 2]);
        let verdict = judged(side).verdict;
        (verdict.confidence, verdict.owner_confidence)
    };
    assert_eq!(after(3_500.0), (Confidence::High, Some(Confidence::High)));
    assert_eq!(after(900.0), (Confidence::Low, Some(Confidence::Low)));
}

fn experiment(side: &mut Side, kind: ExperimentKind, trials: &[(TrialKind, f64)]) {
    let trial = |&(kind, speed): &(TrialKind, f64)| Trial {
        speed_rate: Some(Rate(speed)),
        verdict: Some(side.verdict.cause),
        ..Trial::empty(kind, "")
    };
    let trials = trials.iter().map(trial).collect();
    crate::weigh(side, kind, trials, None);
}

const SHARED_SPEED: [(TrialKind, f64); 2] = [(TrialKind::Connections, 5e5); 2];
const SCALING_SPEED: [(TrialKind, f64); 2] = [(TrialKind::Connections, 5e5), (TrialKind::Connections, 2e6)];

fn doubted(cause: Cause, look_alike: Cause) -> Side {
    let mut side = probed(cause, &links(|_| ()), 1);
    (side.findings[0].confidence, side.findings[0].candidates) = (Confidence::Medium, vec![look_alike]);
    side
}

#[test]
fn a_cause_that_an_experiment_changes_loses_its_old_place_in_whichever_order_they_come() {
    let mut located_first = judged(doubted(Cause::SenderPacing, Cause::LinkCapacity));
    assert_eq!(answer(&located_first), (Cause::SenderPacing, Some(Place::Site)));
    experiment(&mut located_first, ExperimentKind::Parallel, &SHARED_SPEED);
    assert_eq!(answer(&located_first), (Cause::LinkCapacity, None));
    assert_eq!(in_state(&located_first, PartState::AtFault), []);

    let mut located_last = doubted(Cause::SenderPacing, Cause::LinkCapacity);
    experiment(&mut located_last, ExperimentKind::Parallel, &SHARED_SPEED);
    assert_eq!(judged(located_last), located_first);
}

#[test]
fn an_experiment_confirms_only_what_it_could_have_refuted_and_within_the_same_limits() {
    let after = |mut side: Side| {
        experiment(&mut side, ExperimentKind::Parallel, &SCALING_SPEED);
        (side.verdict.confidence, side.experiments[0].effect)
    };
    let settled = || doubted(Cause::SendWindow, Cause::LinkCapacity);
    assert_eq!(after(settled()), (Confidence::High, Some(Effect::Confirmed)));
    assert_eq!(after(doubted(Cause::SendWindow, Cause::SenderPacing)), (Confidence::Medium, None));

    let (mut slight, mut odd) = (settled(), settled());
    slight.findings[0].cost_ms = Millis(800.0);
    odd.remarks.push(RemarkKind::WindowScaleRewritten.with(Figures::default()));
    assert_eq!([slight, odd].map(after), [(Confidence::Medium, Some(Effect::Confirmed)); 2]);
}

#[test]
fn a_part_that_loses_packets_is_not_fine_and_no_fault_is_not_sure_over_it() {
    for seed in SEEDS {
        let side = judged(probed(Cause::RoundTrips, &links(|links| links[0].loss = 0.06), seed));
        assert!(!in_state(&side, PartState::Clear).contains(&Place::LocalNetwork), "seed {seed}");
        assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::RoundTrips, Confidence::Medium));
        assert_eq!(check_up(&[side]).map(|(checkup, _)| checkup.answer), Some(CheckupAnswer::JustYou));
    }
}

#[test]
fn no_wifi_or_cable_lies_on_the_way_to_this_computer() {
    let mut side = probed(Cause::RoundTrips, &links(|_| ())[..1], 1);
    side.server = "127.0.0.1:443".parse().ok();
    assert_eq!(in_state(&judged(side), PartState::Clear), [Place::ThisComputer, Place::Site]);
}

#[test]
fn a_cable_at_its_own_speed_is_the_place_where_no_queue_shows() {
    let mut side = probed(Cause::LinkCapacity, &links(|_| ()), 1);
    path(&mut side).link =
        on(InterfaceKind::Wired, false).map(|it| LocalLink { rate: Some(Rate(530_000.0)), ..it });
    assert_eq!(judged(side).verdict.place, Some(Place::LocalNetwork));
}

#[test]
fn a_faster_site_clears_the_parts_that_both_share() {
    let mut other = judged(probed(Cause::RoundTrips, &links(|_| ()), 2));
    other.server = "192.0.2.80:443".parse().ok();
    other.transfer.as_mut().unwrap().speed_rate = Some(Rate(9e6));
    let mut sides = [judged(probed(Cause::LinkCapacity, &links(|_| ()), 1)), other];
    cross_check(&mut sides);
    assert_eq!(in_state(&sides[0], PartState::Suspect), [Place::Internet, Place::Site]);
}

#[test]
fn a_checkup_tells_our_end_from_one_sites_trouble() {
    let narrow = |index: usize| judged(probed(Cause::LinkCapacity, &links(|it| it[index].queue = 60.0), 1));
    let fine = || judged(probed(Cause::RoundTrips, &links(|_| ()), 1));
    let mut offline = fine();
    conclude_failed(&mut offline, FailureKind::DnsFailed.about(""));
    offline.server = None;
    let failed = |kind: FailureKind| {
        let mut side = fine();
        conclude_failed(&mut side, kind.about(""));
        side
    };
    let of = |sides: &[Side]| check_up(sides).map(|(checkup, shown)| (checkup.answer, checkup.place, shown));
    assert_eq!(of(&[fine()]), Some((CheckupAnswer::AllFine, None, 0)));
    assert_eq!(of(&[fine(), narrow(0)]), Some((CheckupAnswer::JustYou, Some(Place::LocalNetwork), 1)));
    assert_eq!(of(&[narrow(4), fine()]), Some((CheckupAnswer::NotYou, Some(Place::Site), 0)));
    assert_eq!(of(&[offline.clone(), offline.clone()]), Some((CheckupAnswer::JustYou, None, 1)));
    assert_eq!(of(&[offline]), Some((CheckupAnswer::Open, None, 0)));
    let (refused, mistyped) = (failed(FailureKind::Refused), failed(FailureKind::BadAddress));
    assert_eq!(of(&[refused.clone(), refused]), Some((CheckupAnswer::Open, None, 1)));
    assert_eq!(of(&[fine(), mistyped]), Some((CheckupAnswer::AllFine, None, 0)));
    assert_eq!(of(&[]), None);
}

#[test]
fn any_part_of_the_samples_gives_costs_within_the_total() {
    for seed in 0..300 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut some = |most: f64| if random.random_bool(0.15) { most * random.random::<f64>() } else { 0.0 };
        let links = links(|links| {
            for link in links {
                (link.queue, link.standing, link.stall) = (some(300.0), some(300.0), some(900.0));
                (link.loss, link.own_drops) = (some(0.5), some(1.0));
            }
        });
        let mut side = probed(Cause::ALL[seed as usize % Cause::ALL.len()], &links, seed);
        path(&mut side).hops.retain_mut(|hop| {
            hop.samples.truncate(random.random_range(0..250));
            hop.distance = hop.distance.filter(|_| !hop.is_end || random.random());
            random.random_bool(0.7)
        });
        let side = judged(side);
        assert!(side.findings.iter().all(|it| (Millis::ZERO..=side.phases.total_ms).contains(&it.cost_ms)));
        assert_eq!(in_state(&side, PartState::AtFault), Vec::from_iter(side.verdict.place), "seed {seed}");
    }
}
