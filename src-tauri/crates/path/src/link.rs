//! The cable or radio that carries a connection, and whether a VPN lies on top of it.

use crate::{Aim, platform};
use burstscope_model::{Bytes, Interface, InterfaceKind, LocalLink, Rate};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

/// This computer's, each with what the report says of it.
pub type Interfaces = Arc<[(netdev::Interface, Interface)]>;

/// A tunnel's own headers take at least 60 of Ethernet's 1,500 bytes.
const LARGEST_TUNNEL_MTU: u32 = 1_440;
/// Windows' own virtual adapters that only pass a real one on: a virtual switch, and a bridge or team.
const OVER_A_CABLE: [&str; 2] = ["Hyper-V", "Multiplexor"];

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

/// A VPN of any name is point-to-point, or poses as a cable: one without a socket to plug into, without neighbours, or
/// with room left for its own headers.
fn may_be_tunnel(device: &netdev::Interface, described: &Interface, lacks_connector: bool) -> bool {
    let is_narrow = described.mtu.is_some_and(|mtu| mtu <= LARGEST_TUNNEL_MTU);
    let is_alone =
        device.ipv4.first().is_some_and(|network| network.prefix_len() == network.max_prefix_len());
    let description = device.description.as_deref().unwrap_or_default();
    let is_made_up = lacks_connector && !OVER_A_CABLE.iter().any(|word| description.contains(word));
    let has_radio = matches!(described.kind, InterfaceKind::Mobile | InterfaceKind::Wireless);
    described.vpn || !has_radio && (device.is_tun() || is_narrow || is_alone || is_made_up)
}

impl Link {
    pub fn of(aim: Aim, interfaces: &Interfaces) -> Option<Link> {
        let (device, described) =
            interfaces.iter().find(|(it, _)| it.ip_addrs().contains(&aim.local))?.clone();
        let is_suspect = may_be_tunnel(&device, &described, platform::lacks_connector(&device));
        // It is a tunnel if a real way out lies beneath it.
        let beneath = (interfaces.iter())
            .filter(|(other, about)| other.index != device.index && other.is_up() && !about.vpn)
            .filter(|(other, _)| is_suspect && !gateways(other).is_empty())
            // Systems prefer a cable to a radio.
            .min_by_key(|(_, about)| about.kind)
            .cloned();
        let (is_v6, exit) = (aim.server.is_ipv6(), device.clone());
        Some(match beneath {
            Some((device, described)) => Link { device, described, vpn: true, is_v6, exit },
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

#[cfg(test)]
mod tests {
    use super::*;
    use netdev::NetworkDevice;

    fn interface(index: u32, kind: InterfaceKind, mtu: u32) -> (netdev::Interface, Interface) {
        const UP: u32 = 1;
        let gateway =
            Some(NetworkDevice { ipv4: vec![[10, index as u8, 0, 1].into()], ..NetworkDevice::new() });
        let ipv4 = vec![format!("10.{index}.0.2/24").parse().unwrap()];
        // No adapter of this computer has such an index, so the system adds nothing about it.
        let index = u32::MAX - index;
        let device = netdev::Interface { index, ipv4, gateway, flags: UP, ..netdev::Interface::dummy() };
        (device, Interface { name: String::new(), kind, link_rate: None, mtu: Some(mtu), vpn: false })
    }

    #[test]
    fn an_unknown_adapter_with_a_tunnels_mtu_is_a_vpn_if_a_way_out_lies_beneath_it() {
        let link = |mtu, count| {
            let all = [interface(1, InterfaceKind::Wired, mtu), interface(2, InterfaceKind::Wireless, 1_500)];
            let aim = Aim { local: [10, 1, 0, 2].into(), server: ([203, 0, 113, 1], 443).into() };
            Link::of(aim, &all[..count].into()).map(|link| (link.described.kind, link.vpn))
        };
        assert_eq!(link(1_400, 2), Some((InterfaceKind::Wireless, true)));
        assert_eq!([link(1_500, 2), link(1_400, 1)], [Some((InterfaceKind::Wired, false)); 2]);
    }

    #[test]
    fn a_full_sized_adapter_may_be_a_tunnel_if_it_has_no_connector_or_no_neighbours() {
        for (description, address, lacks_connector, expected) in [
            ("Intel(R) Ethernet Connection I219-LM", "10.1.0.2/24", false, false),
            ("Check Point Virtual Network Adapter", "10.1.0.2/24", true, true),
            ("Hyper-V Virtual Ethernet Adapter #2", "10.1.0.2/24", true, false),
            ("", "10.1.0.2/32", false, true),
        ] {
            let (device, described) = interface(1, InterfaceKind::Wired, 1_500);
            let (name, ipv4) = (Some(description.into()), vec![address.parse().unwrap()]);
            let device = netdev::Interface { description: name, ipv4, ..device };
            assert_eq!(may_be_tunnel(&device, &described, lacks_connector), expected, "{description}");
        }
    }
}
