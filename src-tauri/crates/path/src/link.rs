//! The cable or radio that carries a connection, and whether a VPN lies on top of it.

use crate::{Aim, platform};
use burstscope_model::{Bytes, Interface, InterfaceKind, LocalLink, Rate};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

/// Tells of the interface that has this address.
pub type Describe = Arc<dyn Fn(IpAddr) -> Option<Interface> + Send + Sync>;

/// The physical one, also where the connection goes through a tunnel.
pub struct Link {
    device: netdev::Interface,
    described: Interface,
    vpn: bool,
    is_v6: bool,
    /// The interface that the connection itself leaves by: the tunnel, if there is one.
    exit: netdev::Interface,
}

/// An interface's counters at one moment.
#[derive(Debug, Clone, Copy)]
pub struct Traffic {
    at: Instant,
    down: u64,
    up: u64,
}

fn gateways(device: &netdev::Interface) -> Vec<IpAddr> {
    let usual = device.gateway.iter().flat_map(|gateway| {
        gateway.ipv4.iter().map(|ip| IpAddr::from(*ip)).chain(gateway.ipv6.iter().map(|ip| (*ip).into()))
    });
    usual.chain(platform::other_gateway(&device.name)).filter(|ip| !ip.is_unspecified()).collect()
}

impl Link {
    pub fn of(aim: Aim, describe: &Describe) -> Option<Link> {
        let mut devices = netdev::get_interfaces();
        let used = devices.iter().position(|device| device.ip_addrs().contains(&aim.local))?;
        let (device, described) = (devices.swap_remove(used), describe(aim.local)?);
        // A VPN of any name is a point-to-point device with a real way out beneath it.
        let may_be_tunnel = described.vpn || device.is_tun() && described.kind != InterfaceKind::Mobile;
        let beneath = (devices.into_iter())
            .filter(|other| may_be_tunnel && other.is_up() && !gateways(other).is_empty())
            .filter_map(|other| Some((describe(*other.ip_addrs().first()?)?, other)))
            .filter(|(described, _)| !described.vpn)
            // Systems prefer a cable to a radio.
            .min_by_key(|(described, _)| described.kind);
        let (is_v6, exit) = (aim.server.is_ipv6(), device.clone());
        Some(match beneath {
            Some((described, device)) => Link { device, described, vpn: true, is_v6, exit },
            None => Link { vpn: described.vpn, device, described, is_v6, exit },
        })
    }

    /// The index of the interface on which a link-local address is meant.
    pub(crate) fn scope_of(&self, address: IpAddr) -> u32 {
        if self.gateway_under_vpn() == Some(address) { self.device.index } else { self.exit.index }
    }

    /// An interface may have several addresses, as under IPv6, and the system picks one by the destination.
    pub(crate) fn is_left_by(&self, source: IpAddr) -> bool {
        self.exit.ip_addrs().contains(&source)
    }

    /// The one place that is probed outside a tunnel. A probe to the site would show it the user's own address.
    pub(crate) fn gateway_under_vpn(&self) -> Option<IpAddr> {
        let is_beneath = self.vpn && !self.described.vpn;
        gateways(&self.device).into_iter().find(|gateway| is_beneath && gateway.is_ipv6() == self.is_v6)
    }

    pub fn traffic(&self) -> Option<Traffic> {
        let (down, up) = platform::counters(&self.device)?;
        Some(Traffic { at: Instant::now(), down, up })
    }

    /// `idle` is the counters at both ends of a time in which we sent only probes.
    pub fn facts(&self, idle: Option<(Traffic, Traffic)>) -> LocalLink {
        let rate = |counter: fn(Traffic) -> u64| {
            let (from, until) = idle?;
            // Some systems' counters have 32 bits, and wrap.
            let bytes = Bytes(counter(until).checked_sub(counter(from))?.try_into().ok()?);
            Some((bytes / burstscope_model::Millis::from(until.at - from.at) - OWN_PROBES).max(Rate(0.0)))
        };
        let is_wireless = self.described.kind == InterfaceKind::Wireless;
        let wifi = is_wireless.then(|| platform::wifi(&self.device)).flatten();
        LocalLink {
            kind: self.described.kind,
            rate: wifi.and_then(|wifi| wifi.rate).or(self.described.link_rate),
            wifi,
            vpn: self.vpn,
            other_down_rate: rate(|traffic| traffic.down),
            other_up_rate: rate(|traffic| traffic.up),
        }
    }
}

/// The largest probe, a SYN over IPv6 in an Ethernet frame, at the full pace.
const OWN_PROBES: Rate = Rate(94.0 * crate::FULL_PACE);
