//! The command line on a path with real routers. Each fault is far beyond what a busy machine adds.

use burstscope_lab::{Families, Lab, Route, Scenario, Setup, Variety, VpnCarries};
use burstscope_model::{Cause, Owner, PathEnd, Place, ProbeKind, Side};
use std::process::Command;

fn typical(name: &str) -> Setup {
    Scenario::named(&format!("routed/{name}")).unwrap().draw(Variety::Typical).unwrap().faulty
}

fn narrow(name: &str, change: impl FnOnce(&mut Route)) -> Setup {
    let mut setup = typical(name);
    let route = setup.route.as_mut().unwrap();
    let links = [&mut route.line, &mut route.transit].into_iter().chain(&mut route.vpn);
    for link in links.filter(|link| link.mbit > 0.0 && link.mbit < 50.0) {
        (link.mbit, link.queue_ms) = (3.0, 400.0);
    }
    change(route);
    setup.site.size = 1.2e6;
    setup
}

fn fetch(setup: &Setup, program: fn(&Lab) -> Command, flags: &[&str]) -> (Side, Lab) {
    let lab = Lab::start(setup, &setup.site).unwrap();
    let mut report = lab.report(program(&lab), &[&["fetch", lab.address()], flags].concat()).unwrap();
    (report.sides.remove(0), lab)
}

fn locate(setup: &Setup) -> (Side, Lab) {
    fetch(setup, Lab::burstscope_as_nobody, &["--locate"])
}

fn hops(side: &Side) -> Vec<(Option<Place>, ProbeKind)> {
    side.path
        .iter()
        .flat_map(|path| path.gateway.iter().chain(&path.hops))
        .map(|hop| (hop.place, hop.probe))
        .collect()
}

#[test]
fn a_narrow_line_is_placed_without_ping_sockets() {
    need_lab!();
    let (side, lab) = locate(&narrow("narrow_line", |route| route.ping_sockets = false));
    let verdict = &side.verdict;
    assert_eq!((verdict.cause, verdict.place), (Cause::LinkCapacity, Some(Place::Line)));
    assert_eq!(verdict.owner, Some(Owner::Provider));
    let places = [Place::LocalNetwork, Place::Line, Place::Internet, Place::Site];
    assert_eq!(hops(&side), places.map(|place| (Some(place), ProbeKind::Reset)));
    let (most_a_second, largest) = lab.routers.as_ref().unwrap().tap.take_peaks();
    assert!(most_a_second <= 100 && largest <= 80);
}

#[test]
fn a_narrow_vpn_is_placed_by_pings_over_ipv6() {
    need_lab!();
    let mut setup = narrow("narrow_vpn", |_| ());
    setup.stack.families = Families::V6;
    let (side, _) = locate(&setup);
    let verdict = &side.verdict;
    assert_eq!((verdict.cause, verdict.place), (Cause::LinkCapacity, Some(Place::Vpn)));
    assert_eq!(verdict.owner, Some(Owner::ItStaff));
    let places = [Place::LocalNetwork, Place::Vpn, Place::Internet, Place::Site];
    assert_eq!(hops(&side), places.map(|place| (Some(place), ProbeKind::Echo)));
}

#[test]
fn no_probe_counts_that_leaves_outside_a_split_tunnel() {
    need_lab!();
    let locate = |carried| locate(&narrow("narrow_split_vpn", |route| route.vpn_carries = carried)).0;
    let by_route = locate(VpnCarries::Site);
    assert_eq!((by_route.verdict.cause, by_route.verdict.place), (Cause::LinkCapacity, Some(Place::Vpn)));
    let kinds = |side: &Side| hops(side).into_iter().map(|(_, kind)| kind).collect::<Vec<_>>();
    assert_eq!(kinds(&by_route), [ProbeKind::Echo, ProbeKind::Echo, ProbeKind::Expiry, ProbeKind::Echo]);

    // Only the local router and connections to the site's own port are left.
    let by_port = locate(VpnCarries::WebPort);
    assert_eq!(kinds(&by_port), [ProbeKind::Echo, ProbeKind::Handshake]);
    assert!(matches!(by_port.verdict.place, None | Some(Place::Vpn)));
}

/// With and without the right to capture, each in a lab of its own.
fn behind_a_filter(setup: &Setup, flags: &[&str]) -> Vec<Side> {
    let test = |rights| fetch(setup, rights, flags).0;
    std::thread::scope(|scope| {
        let tests = [Lab::burstscope_as_nobody as fn(&Lab) -> _, Lab::burstscope]
            .map(|rights| scope.spawn(move || test(rights)));
        tests.into_iter().map(|test| test.join().expect("no test panics")).collect()
    })
}

#[test]
fn the_site_is_not_blamed_for_a_filter_nor_through_one() {
    need_lab!();
    for name in ["filter_scans_file", "filter_delays_request", "filter_throttles", "slow_site_behind_filter"]
    {
        for side in behind_a_filter(&typical(&format!("filter/{name}")), &[]) {
            // A busy computer reads a scanned file too slowly to show its rush, which changes only the cause.
            assert_eq!(side.verdict.owner, Some(Owner::ItStaff), "{name}");
            assert!(side.findings.iter().all(|finding| finding.owner != Owner::Site), "{name}");
        }
    }
}

#[test]
fn a_narrow_line_is_placed_past_a_filter_that_answers_for_a_silent_site() {
    need_lab!();
    let setup = narrow("filter/narrow_line_behind_filter", |route| {
        (route.site_ignores_probes, route.ping_sockets) = (true, false)
    });
    for side in behind_a_filter(&setup, &["--locate"]) {
        assert_eq!((side.verdict.cause, side.verdict.place), (Cause::LinkCapacity, Some(Place::Line)));
        assert_eq!(side.path.map(|path| path.end), Some(PathEnd::Filter));
    }
}
