//! The way to the VPN's far end is much of the way to a public site.
//!
//! Easily mistaken for a site that really lies beyond that far end. Only a test without the VPN tells them
//! apart, and we send nothing to the site outside the tunnel, so this is never more than likely.

use super::amend;
use super::onset::{self, Shown};
use super::reading::Way;
use burstscope_model::*;

/// More than across a continent, so that the far end is in another part of the world.
const FAR: Millis = Millis(70.0);
const LEAST_SHARE: f64 = 0.4;
/// What the user's own line would still take.
const DIRECT: Millis = Millis(20.0);
/// These cost the same at any distance.
const NOT_BY_DISTANCE: [Cause; 10] = [
    Cause::LinkCapacity,
    Cause::Policer,
    Cause::SenderPacing,
    Cause::ServerWait,
    Cause::ReceiverStall,
    Cause::ThisComputer,
    Cause::Outage,
    Cause::BlockedHost,
    Cause::HeavyPage,
    Cause::ScriptTime,
];

pub fn amend(side: &mut Side, way: &Way) -> Option<Shown> {
    // A private site has no other way.
    way.hops
        .last()
        .filter(|end| way.is_tunnelled() && end.address.is_some_and(|address| !is_private(address)))?;
    let least = onset::persisting(way, |hop| Some(hop.least?.0));
    let far_end = way.spans.iter().rposition(|span| span.places == [Place::Vpn])?;
    let gateway = least[0].filter(|_| way.hops[0].is_gateway).unwrap_or_default();
    let (tunnel, rtt) = (Millis(least[far_end]? - gateway), Millis((*least.last()?)?));
    if tunnel < FAR.max(rtt * LEAST_SHARE) {
        return None;
    }
    let detour = tunnel - DIRECT;
    let cost = (side.phases.total_ms - amend::cost_of(side, &NOT_BY_DISTANCE)).positive() * (detour / rtt);
    let figures =
        Figures::of(Figure::Duration, tunnel).and(Figure::Rtt, rtt).and(Figure::Expected, rtt - detour);
    amend::replace(side, &[Cause::VpnDetour], Cause::VpnDetour, cost, Confidence::Medium, figures);
    Some(Shown::at(Place::Vpn, PathSign::Distance, Confidence::Medium))
}
