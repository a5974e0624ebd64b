//! The way to the VPN's far end is much of the way to a public site.
//!
//! Easily mistaken for a site that really lies beyond that far end. Only a test without the VPN tells them
//! apart, and we send nothing to the site outside the tunnel, so this is only likely until History has such a test.

use super::onset::{self, Shown};
use super::reading::Way;
use crate::candidates::Candidates;
use burstscope_model::*;

/// More than across a continent, so that the far end is in another part of the world.
const FAR: Millis = Millis(70.0);
const LEAST_SHARE: f64 = 0.4;
/// What the user's own line would still take.
const DIRECT: Millis = Millis(20.0);
/// These cost the same at any distance.
const NOT_BY_DISTANCE: [Cause; 12] = [
    Cause::LinkCapacity,
    Cause::Policer,
    Cause::SenderPacing,
    Cause::ServerWait,
    Cause::ReceiverStall,
    Cause::ThisComputer,
    Cause::Outage,
    Cause::BlockedHost,
    Cause::HeavyPage,
    Cause::NotCompressed,
    Cause::ScriptTime,
    Cause::PageTimer,
];

pub fn locate(side: &Side) -> Shown {
    let was_quick_without = side.usual.as_ref().is_some_and(|usual| usual.changes == [Change::VpnOn]);
    Shown::at(Place::Vpn, PathSign::Distance, Confidence::High).sure_if(was_quick_without)
}

pub fn offer(candidates: &mut Candidates, way: &Way) {
    let Some((tunnel, rtt)) = tunnel_and_whole_way(way) else { return };
    let (side, detour) = (candidates.side, tunnel - DIRECT);
    let cost = (side.phases.total_ms - candidates.cost_of(&NOT_BY_DISTANCE)).positive() * (detour / rtt);
    let figures =
        Figures::of(Figure::Duration, tunnel).and(Figure::Rtt, rtt).and(Figure::Expected, rtt - detour);
    candidates.offer_of_path(&[Cause::FarHost], Cause::VpnDetour, cost, locate(side).confidence, figures);
}

/// Their round trips, if the tunnel's is a detour.
fn tunnel_and_whole_way(way: &Way) -> Option<(Millis, Millis)> {
    // A private site has no other way.
    way.hops
        .last()
        .filter(|end| way.is_tunnelled() && end.address.is_some_and(|address| !is_private(address)))?;
    let least = onset::persisting(way, |hop| Some(hop.least?.0));
    let far_end = way.spans.iter().rposition(|span| span.places == [Place::Vpn])?;
    let gateway = least[0].filter(|_| way.hops[0].is_gateway).unwrap_or_default();
    let (tunnel, rtt) = (Millis(least[far_end]? - gateway), Millis((*least.last()?)?));
    (tunnel >= FAR.max(rtt * LEAST_SHARE)).then_some((tunnel, rtt))
}
