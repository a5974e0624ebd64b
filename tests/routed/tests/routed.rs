//! The command line on a path with real routers. Each fault is far beyond what a busy machine adds.
#![cfg(target_os = "linux")]

use anyhow::Result;
use burstscope_lab::is_available;
use burstscope_model::{Cause, Owner, PathEnd, Place, ProbeKind, Side};
use burstscope_routed_lab::{Lab, Rights, Setup, Situation, VpnCarries};

fn narrow(situation: &str) -> Result<Setup> {
    let mut setup = Situation::named(situation)?.typical()?;
    let shapes = [&mut setup.line, &mut setup.transit].into_iter().chain(&mut setup.vpn);
    for shape in shapes.filter(|shape| shape.mbit > 0.0 && shape.mbit < 50.0) {
        (shape.mbit, shape.queue_ms) = (3.0, 400.0);
    }
    setup.site.bytes = 1.2e6;
    Ok(setup)
}

fn hops(side: &Side) -> Vec<(Option<Place>, ProbeKind)> {
    side.path
        .iter()
        .flat_map(|path| path.gateway.iter().chain(&path.hops))
        .map(|hop| (hop.place, hop.probe))
        .collect()
}

#[test]
fn a_narrow_line_is_placed_without_ping_sockets() -> Result<()> {
    if !is_available() {
        return Ok(());
    }
    let outcome = Lab::start(&narrow("narrow_line")?)?.test(Rights::Nobody, &["--locate"])?;
    let verdict = &outcome.side().verdict;
    assert_eq!((verdict.cause, verdict.place), (Cause::LinkCapacity, Some(Place::Line)));
    assert_eq!(verdict.owner, Some(Owner::Provider));
    let places = [Place::LocalNetwork, Place::Line, Place::Internet, Place::Site];
    assert_eq!(hops(outcome.side()), places.map(|place| (Some(place), ProbeKind::Reset)));
    assert!(outcome.most_probes_a_second <= 100 && outcome.largest_probe <= 80);
    Ok(())
}

#[test]
fn a_narrow_vpn_is_placed_by_pings_over_ipv6() -> Result<()> {
    if !is_available() {
        return Ok(());
    }
    let setup = Setup { ipv6: true, ping_sockets: true, ..narrow("narrow_vpn")? };
    let outcome = Lab::start(&setup)?.test(Rights::Nobody, &["--locate"])?;
    let verdict = &outcome.side().verdict;
    assert_eq!((verdict.cause, verdict.place), (Cause::LinkCapacity, Some(Place::Vpn)));
    assert_eq!(verdict.owner, Some(Owner::ItStaff));
    let places = [Place::LocalNetwork, Place::Vpn, Place::Internet, Place::Site];
    assert_eq!(hops(outcome.side()), places.map(|place| (Some(place), ProbeKind::Echo)));
    Ok(())
}

#[test]
fn no_probe_counts_that_leaves_outside_a_split_tunnel() -> Result<()> {
    if !is_available() {
        return Ok(());
    }
    let locate = |vpn_carries| {
        let setup = Setup { vpn_carries, ping_sockets: true, ..narrow("narrow_split_vpn")? };
        anyhow::Ok(Lab::start(&setup)?.test(Rights::Nobody, &["--locate"])?.side().clone())
    };
    let by_route = locate(VpnCarries::Site)?;
    assert_eq!((by_route.verdict.cause, by_route.verdict.place), (Cause::LinkCapacity, Some(Place::Vpn)));
    let kinds = |side: &Side| hops(side).into_iter().map(|(_, kind)| kind).collect::<Vec<_>>();
    assert_eq!(kinds(&by_route), [ProbeKind::Echo, ProbeKind::Echo, ProbeKind::Expiry, ProbeKind::Echo]);

    // Only the local router and connections to the site's own port are left.
    let by_port = locate(VpnCarries::WebPort)?;
    assert_eq!(kinds(&by_port), [ProbeKind::Echo, ProbeKind::Handshake]);
    assert!(matches!(by_port.verdict.place, None | Some(Place::Vpn)));
    Ok(())
}

/// With and without the right to capture, each in a lab of its own.
fn behind_a_filter(setup: &Setup, flags: &[&str]) -> Result<Vec<Side>> {
    let test = |rights| Ok(Lab::start(setup)?.test(rights, flags)?.side().clone());
    std::thread::scope(|scope| {
        let tests = [Rights::Nobody, Rights::Root].map(|rights| scope.spawn(move || test(rights)));
        tests.into_iter().map(|test| test.join().expect("no test panics")).collect()
    })
}

#[test]
fn the_site_is_not_blamed_for_a_filter_nor_through_one() -> Result<()> {
    if !is_available() {
        return Ok(());
    }
    for name in ["filter_scans_file", "filter_delays_request", "filter_throttles", "slow_site_behind_filter"]
    {
        for side in behind_a_filter(&Situation::named(name)?.typical()?, &[])? {
            // A busy computer reads a scanned file too slowly to show its rush, which changes only the cause.
            assert_eq!(side.verdict.owner, Some(Owner::ItStaff), "{name}");
            assert!(side.findings.iter().all(|finding| finding.owner != Owner::Site), "{name}");
        }
    }
    Ok(())
}

#[test]
fn a_narrow_line_is_placed_past_a_filter_that_answers_for_a_silent_site() -> Result<()> {
    if !is_available() {
        return Ok(());
    }
    let mut setup = narrow("narrow_line_behind_filter")?;
    setup.site.ignores_probes = true;
    for side in behind_a_filter(&setup, &["--locate"])? {
        assert_eq!((side.verdict.cause, side.verdict.place), (Cause::LinkCapacity, Some(Place::Line)));
        assert_eq!(side.path.map(|path| path.end), Some(PathEnd::Filter));
    }
    Ok(())
}
