//! What an administrator would ask about the testing computer, read without rights.

use crate::platform;
use burstscope_model::{Context, Interface, InterfaceKind, Rate};
use netdev::interface::types::InterfaceType as Type;
use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

/// Windows VPN adapters pose as Ethernet, and only their makers' names give them away.
const VPN_WORDS: [&str; 12] = [
    "vpn",
    "wireguard",
    "wintun",
    "tap-windows",
    "anyconnect",
    "pangp",
    "fortinet",
    "juniper",
    "zscaler",
    "tailscale",
    "zerotier",
    "sangfor",
];
const VPN_PREFIXES: [&str; 5] = ["tun", "utun", "tap", "wg", "ipsec"];

static OS: LazyLock<String> = LazyLock::new(|| os_info::get().to_string());

/// What takes another program to find out. It is read before a test, so that the verdict need not wait for it.
pub struct Computer {
    os: String,
    auto_tuning: Option<String>,
    /// Listed once: on Windows each listing asks every gateway for its hardware address, and waits 3 s for a silent one.
    pub interfaces: Arc<[(netdev::Interface, Interface)]>,
}

impl Computer {
    pub fn read() -> Computer {
        let interfaces = netdev::get_interfaces().into_iter().map(|it| (it.clone(), describe(&it))).collect();
        Computer { interfaces, os: OS.clone(), auto_tuning: platform::auto_tuning() }
    }

    /// The operating system and its version.
    pub fn system() -> String {
        OS.clone()
    }

    /// `local` is the address that the test was sent from.
    pub fn context(&self, local: Option<IpAddr>) -> Context {
        let used =
            local.and_then(|local| self.interfaces.iter().find(|(it, _)| it.ip_addrs().contains(&local)));
        let resolvers = used
            .into_iter()
            .chain(&*self.interfaces)
            .map(|(interface, _)| &interface.dns_servers)
            .find(|list| !list.is_empty());
        Context {
            os: self.os.clone(),
            interface: used.map(|(_, described)| described.clone()),
            dns_servers: resolvers.cloned().unwrap_or_else(platform::dns_servers),
            auto_tuning: self.auto_tuning.clone(),
            computer: None,
        }
    }
}

fn describe(interface: &netdev::Interface) -> Interface {
    // Wintun, which WireGuard and WARP use, has the second type, and whatever name its program gives it.
    let is_virtual = matches!(interface.if_type, Type::Tunnel | Type::ProprietaryVirtual);
    let vpn = is_virtual || is_vpn(&interface.name, interface.description.as_deref());
    let kind = match interface.if_type {
        _ if interface.is_loopback() => InterfaceKind::Loopback,
        _ if vpn => InterfaceKind::Tunnel,
        Type::Wireless80211 => InterfaceKind::Wireless,
        Type::Wwanpp | Type::Wwanpp2 => InterfaceKind::Mobile,
        Type::Ethernet | Type::GigabitEthernet | Type::FastEthernetT | Type::FastEthernetFx => {
            InterfaceKind::Wired
        }
        _ => InterfaceKind::Other,
    };
    // A virtual interface's speed is made up.
    let bits = interface
        .receive_speed
        .filter(|bits| (1..u64::MAX).contains(bits) && !vpn && !interface.is_loopback());
    Interface {
        name: interface.friendly_name.clone().unwrap_or_else(|| interface.name.clone()),
        kind,
        link_rate: bits.map(|bits| Rate(bits as f64 / 8.0)),
        mtu: interface.mtu,
        vpn,
    }
}

fn is_vpn(name: &str, description: Option<&str>) -> bool {
    let words = format!("{name} {}", description.unwrap_or_default()).to_lowercase();
    VPN_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || VPN_WORDS.iter().any(|word| words.contains(word))
}

/// The `nameserver` lines of a `resolv.conf`.
#[cfg_attr(all(windows, not(test)), expect(dead_code, reason = "Windows lists them per interface"))]
pub(crate) fn name_servers(resolv_conf: &str) -> Vec<IpAddr> {
    resolv_conf.lines().filter_map(|line| line.strip_prefix("nameserver")?.trim().parse().ok()).collect()
}

/// The level in `netsh interface tcp show global`. Its labels are translated and its values are not; these
/// four belong to auto-tuning alone, and `disabled` is told by its place, second in the list.
#[cfg_attr(not(any(windows, test)), expect(dead_code, reason = "only Windows has netsh"))]
pub(crate) fn netsh_auto_tuning(output: &str) -> Option<String> {
    let values: Vec<&str> = output.lines().filter_map(|line| Some(line.rsplit_once(':')?.1.trim())).collect();
    let named = values
        .iter()
        .find(|value| ["normal", "restricted", "highlyrestricted", "experimental"].contains(value));
    named
        .or(values.get(1).filter(|value| **value == "disabled"))
        .map(|level| format!("autotuninglevel={level}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vpn_adapters_are_known_by_name_or_maker() {
        assert!(is_vpn("utun3", None) && is_vpn("{1234}", Some("PANGP Virtual Ethernet Adapter")));
        assert!(!is_vpn("en0", None) && !is_vpn("{1234}", Some("Intel(R) Wi-Fi 6 AX201")));
    }

    #[test]
    fn a_wintun_adapter_of_any_name_is_a_tunnel() {
        let (name, if_type) = ("CloudflareWARP".into(), Type::ProprietaryVirtual);
        let described = describe(&netdev::Interface { name, if_type, ..netdev::Interface::dummy() });
        assert_eq!((described.kind, described.vpn), (InterfaceKind::Tunnel, true));
    }

    #[test]
    fn netsh_is_read_in_any_language() {
        let output = |level| {
            format!(
                "TCP 全局参数\r\n---\r\n接收端缩放状态 : enabled\r\n接收窗口自动调节级别 : {level}\r\nECN : disabled\r\n"
            )
        };
        assert_eq!(netsh_auto_tuning(&output("normal")).as_deref(), Some("autotuninglevel=normal"));
        assert_eq!(netsh_auto_tuning(&output("disabled")).as_deref(), Some("autotuninglevel=disabled"));
        assert_eq!(netsh_auto_tuning(""), None);
    }

    #[test]
    fn name_servers_come_from_their_lines_only() {
        assert_eq!(
            name_servers("# nameserver 192.0.2.9\nnameserver 192.0.2.1\nsearch x"),
            ["192.0.2.1".parse::<IpAddr>().unwrap()]
        );
    }
}
