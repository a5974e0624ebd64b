//! What some people may have and others lack.

use crate::{Endpoint, Member};
use burstscope_model::{Cause, InterfaceKind, Place, records};
use burstscope_saved::local_time::local;
use std::net::IpAddr;

/// A morning or an afternoon.
const MOST_HOURS: u8 = 4;

records! {
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Factor {
        Vpn,
        Proxy,
        OneVpn { range: Endpoint },
        OneProxy { proxy: Endpoint },
        Ipv6,
        Address { address: IpAddr },
        Wifi,
        Location { location: String },
        Resolver { resolver: Endpoint },
        /// Neither a VPN nor a proxy.
        Direct,
        /// From the start of one hour until that of another.
        Hours { from: u8, until: u8 },
    }
}

/// People type a place's name as they like.
pub(crate) fn is_same_place(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

impl Factor {
    /// Those that any of these people have. Of two that fit alike, the earlier is the likelier cause.
    pub fn all(people: &[&Member]) -> Vec<Factor> {
        let each = |of: fn(&Member) -> Option<Factor>| people.iter().filter_map(move |member| of(member));
        let hours = (1..=MOST_HOURS)
            .flat_map(|length| (0..24).map(move |from| Factor::Hours { from, until: (from + length) % 24 }));
        let all = ([Factor::Vpn, Factor::Proxy].into_iter())
            .chain(each(|it| Some(Factor::OneVpn { range: it.vpn? })))
            .chain(each(|it| Some(Factor::OneProxy { proxy: it.proxy? })))
            .chain([Factor::Ipv6])
            .chain(each(|it| Some(Factor::Address { address: it.server? })))
            .chain([Factor::Wifi])
            .chain(each(|it| Some(Factor::Location { location: it.location.clone()? })))
            .chain(each(|it| Some(Factor::Resolver { resolver: it.resolver? })))
            .chain([Factor::Direct])
            .chain(hours);
        let mut distinct = Vec::new();
        for factor in all {
            if !distinct.iter().any(|known: &Factor| known.is(&factor)) {
                distinct.push(factor);
            }
        }
        distinct
    }

    fn is(&self, other: &Factor) -> bool {
        match (self, other) {
            (Factor::Location { location }, Factor::Location { location: other }) => {
                is_same_place(location, other)
            }
            _ => self == other,
        }
    }

    /// `None` where the report does not tell.
    pub fn applies(&self, member: &Member, utc_offset_minutes: i32) -> Option<bool> {
        Some(match self {
            Factor::Vpn => member.uses_vpn?,
            Factor::Proxy => member.uses_proxy?,
            Factor::OneVpn { range } => member.uses_vpn? && member.vpn?.is(*range),
            Factor::OneProxy { proxy } => member.uses_proxy? && member.proxy?.is(*proxy),
            Factor::Ipv6 => member.uses_ipv6?,
            Factor::Address { address } => member.server? == *address,
            Factor::Wifi => member.link? == InterfaceKind::Wireless,
            Factor::Location { location } => is_same_place(member.location.as_ref()?, location),
            Factor::Resolver { resolver } => member.resolver?.is(*resolver),
            Factor::Direct => !member.uses_vpn? && !member.uses_proxy?,
            Factor::Hours { from, until } => {
                let hour = local(&member.started, utc_offset_minutes)?.hour() as u8;
                (hour + 24 - from) % 24 < (until + 24 - from) % 24
            }
        })
    }

    /// Whether a test's own verdict points at it.
    pub(crate) fn is_blamed_by(&self, member: &Member) -> bool {
        let (cause, place) = (member.glance.cause, member.glance.place);
        match self {
            Factor::Vpn | Factor::OneVpn { .. } => place == Some(Place::Vpn) || cause == Cause::VpnDetour,
            Factor::Proxy | Factor::OneProxy { .. } => {
                place == Some(Place::Proxy) || cause == Cause::SlowProxy
            }
            Factor::Ipv6 => cause == Cause::Ipv6Fallback,
            Factor::Address { .. } => place == Some(Place::Site) || cause == Cause::ServerWait,
            Factor::Wifi => place == Some(Place::LocalNetwork),
            Factor::Location { .. } => matches!(place, Some(Place::LocalNetwork | Place::Line)),
            Factor::Resolver { .. } => cause == Cause::SlowDns,
            Factor::Direct | Factor::Hours { .. } => false,
        }
    }
}
