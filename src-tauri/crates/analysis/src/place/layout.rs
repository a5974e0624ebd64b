//! Which part of the way each link belongs to. A link is named by the distance of the hop that it leads to.

use super::reading::Reading;
use burstscope_model::{Millis, PathEnd, Place, is_private};
use std::net::IpAddr;

/// Two routers in one home or office are nearer to each other than this; hardly any line is so short.
const LEAVES_THE_BUILDING: Millis = Millis(4.0);
/// Hops this close are in one data centre.
const SAME_BUILDING: Millis = Millis(1.0);
/// A site's own uplink stays within its region. A longer last link hides routers, as MPLS does.
const LONGEST_UPLINK: Millis = Millis(20.0);
/// An uplink is short beside the long haul before it.
const UPLINK_SHARE: f64 = 0.5;

/// The links between one answering hop and the one before.
#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    /// Each once, the nearest first. Silent hops make it more than one.
    pub places: Vec<Place>,
    /// False where addresses and delays leave room for another reading.
    pub is_certain: bool,
}

/// RFC 6598's range, which providers use behind their own NAT.
fn is_providers(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(ip) if ip.octets()[0] == 100 && ip.octets()[1] & 0xc0 == 64)
        || !is_private(address)
}

/// What a hop adds to the one before, with empty queues.
fn step(hops: &[Reading], index: usize) -> Millis {
    let least_from = |from: usize| hops[from..].iter().filter_map(|hop| hop.least).reduce(Millis::min);
    let before = index.checked_sub(1).and_then(least_from).unwrap_or_default();
    least_from(index).map_or(Millis::ZERO, |least| least - before)
}

/// The last link that is still the user's line, or the VPN's.
fn last_own_link(hops: &[Reading], is_tunnelled: bool) -> u8 {
    let is_inside = |(index, hop): &(usize, &Reading)| match hop.address {
        _ if hop.is_end => false,
        _ if hop.distance == Some(1) => true,
        Some(address) if is_tunnelled => is_private(address),
        Some(address) => !is_providers(address) && step(hops, *index) < LEAVES_THE_BUILDING,
        None => false,
    };
    let inside = hops.iter().enumerate().take_while(is_inside).filter_map(|(_, hop)| hop.distance);
    inside.max().unwrap_or(1).saturating_add(u8::from(!is_tunnelled))
}

pub fn spans(hops: &[Reading], is_tunnelled: bool, end: PathEnd) -> Vec<Span> {
    let own = last_own_link(hops, is_tunnelled);
    let destination = if end == PathEnd::Proxy { Place::Proxy } else { Place::Site };
    let is_intranet = hops.iter().all(|hop| hop.address.is_some_and(is_private));
    let of_link = |link: u8| match link {
        _ if is_tunnelled && (link <= own || is_intranet) => Place::Vpn,
        1 => Place::LocalNetwork,
        _ if link <= own || is_intranet => Place::Line,
        _ => Place::Internet,
    };
    let mut before = 0;
    let mut spans = Vec::new();
    for (index, hop) in hops.iter().enumerate() {
        if hop.is_gateway {
            spans.push(Span { places: vec![Place::LocalNetwork], is_certain: true });
            continue;
        }
        // A server that hides its distance may have any part before it.
        let distance = hop.distance.unwrap_or(own.max(before).saturating_add(2));
        let mut places: Vec<Place> =
            (before.saturating_add(1).min(distance)..=distance).map(of_link).collect();
        let mut is_certain = true;
        let is_at_the_site =
            hops.get(index + 1).is_some_and(|next| next.is_end) && step(hops, index + 1) < SAME_BUILDING;
        if hop.is_end && distance > own {
            places.pop();
            places.push(destination);
            is_certain = step(hops, index) < LONGEST_UPLINK;
        } else if hop.is_end && distance > 1 {
            places.push(destination);
        } else if is_at_the_site && places.len() > 1 && places.ends_with(&[Place::Internet]) {
            // Behind a silent router, the last of these links may be the site's uplink.
            places.push(destination);
        } else if is_at_the_site && places == [Place::Internet] {
            // The site's own router, or its provider's. The link into it is the uplink if the long haul is over.
            let is_internet = |(_, span): &(usize, &Span)| span.places == [Place::Internet];
            let haul: Millis =
                spans.iter().enumerate().filter(is_internet).map(|(index, _)| step(hops, index)).sum();
            if step(hops, index) < (haul * UPLINK_SHARE).min(LONGEST_UPLINK) {
                places = vec![destination];
            }
            is_certain = false;
        }
        places.dedup();
        // The tunnel runs over the user's line, which no probe inside it can see.
        is_certain &= !places.contains(&Place::Vpn);
        spans.push(Span { places, is_certain });
        before = distance;
    }
    spans
}
