//! Addresses, routes and kernel settings of the two hosts, and the single link between them.

use crate::setup::{Families, Stack};
use crate::{Host, Setup, Site, link, platform, vpn};
use anyhow::Result;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub const DEVICE: &str = "lab0";
pub const CLIENT: u8 = 1;
/// The server host's addresses: the site under test, its healthy twin, and one for proxies.
pub const SERVERS: [u8; 3] = [2, 3, 4];
/// An address that no host has.
pub const NOBODY_HOME: u8 = 9;

pub fn v4(host: u8) -> Ipv4Addr {
    Ipv4Addr::new(10, 77, 0, host)
}

pub fn v6(host: u8) -> Ipv6Addr {
    Ipv6Addr::new(0xfd77, 0, 0, 0, 0, 0, 0, host.into())
}

pub fn public_v4(host: u8) -> Ipv4Addr {
    Ipv4Addr::new(203, 0, 113, host)
}

/// Each node's address in both families.
fn nodes(host: u8, stack: &Stack, public: bool) -> Vec<IpAddr> {
    let both = |host: u8| -> [IpAddr; 2] {
        let public_v6 = Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, host.into());
        if public { [public_v4(host).into(), public_v6.into()] } else { [v4(host).into(), v6(host).into()] }
    };
    (0..stack.nodes).flat_map(|node| both(host + node * 10)).collect()
}

/// What the name of one of the server's addresses leads to.
pub fn named_addresses(host: u8, stack: &Stack) -> Vec<IpAddr> {
    let is_named =
        |ip: &IpAddr| stack.families == Families::Both || ip.is_ipv6() == (stack.families == Families::V6);
    nodes(host, stack, stack.public).into_iter().filter(is_named).collect()
}

/// All that a site listens on: its private addresses, and then any public ones.
pub fn addresses(host: u8, stack: &Stack) -> Vec<IpAddr> {
    [nodes(host, stack, false), if stack.public { nodes(host, stack, true) } else { Vec::new() }].concat()
}

pub fn join(client: &Host, server: &Host, setup: &Setup, stop: &Arc<AtomicBool>) -> Result<()> {
    let Setup { network, stack, .. } = setup;
    if network.rtt_ms == 0.0 {
        client.script(&format!("ip link add {DEVICE} type veth peer name {DEVICE} netns {}", server.id()))?;
        if !stack.offload {
            server.script(&format!("ip link set {DEVICE} gso_max_segs 1"))?;
        }
        if network.mbit > 0.0 {
            server.script(&format!(
                "tc qdisc add dev {DEVICE} root tbf rate {}mbit burst 256k latency {}ms",
                network.mbit, network.queue_ms
            ))?;
        }
    } else {
        let open = |host: &Host| host.inside(|| Ok(platform::open_tun(DEVICE)?));
        let ends = [open(client)?, open(server)?];
        if stack.vpn {
            vpn::start([client, server], ends, setup, stop)?;
        } else {
            link::start(ends, network, [None, None], stop);
        }
    }
    let queue = if stack.vpn { vpn::QUEUE_LENGTH } else { 10_000 };
    let own =
        [vec![v4(CLIENT).into(), v6(CLIENT).into()], SERVERS.map(|host| addresses(host, stack)).concat()];
    for (host, addresses) in [client, server].into_iter().zip(own) {
        let add = |ip: &IpAddr| match ip {
            IpAddr::V4(ip) => format!("ip address add {ip}/24 dev {DEVICE}\n"),
            IpAddr::V6(ip) => format!("ip address add {ip}/64 dev {DEVICE} nodad\n"),
        };
        let added: String = addresses.iter().map(add).collect();
        host.script(&format!("ip link set {DEVICE} txqueuelen {queue} up\n{added}"))?;
    }
    if stack.public {
        client.script(&format!(
            "ip route add 203.0.113.0/24 dev {DEVICE}; ip route add 2001:db8::/64 dev {DEVICE}"
        ))?;
    }
    if setup.page.is_some() && stack.families != Families::V4 {
        // Without such a route, Chromium does not ask for IPv6 addresses. It ends at the server.
        client.script(&format!("ip -6 route add default dev {DEVICE}"))?;
    }
    Ok(())
}

/// Sets the TCP of both ends.
pub fn tune(client: &Host, server: &Host, setup: &Setup) -> Result<()> {
    let Setup { network, stack, .. } = setup;
    let switch = |name: &str, on: bool| format!("echo {} >{name}\n", u8::from(on));
    let buffer = |name: &str, most: f64| match most as u32 {
        0 => String::new(),
        most => format!("echo 4096 {} {most} >{name}\n", most.min(131_072)),
    };
    let probes = network.drop_above > 0.0 && stack.mtu_probing;
    let of_client = [
        switch("tcp_mtu_probing", network.upstream && probes),
        switch("tcp_timestamps", stack.timestamps),
        switch("tcp_window_scaling", stack.client_scaling),
        buffer("tcp_rmem", stack.client_buffer),
    ];
    let of_server = [
        switch("tcp_mtu_probing", probes),
        switch("tcp_window_scaling", stack.server_scaling),
        buffer("tcp_wmem", stack.server_buffer),
    ];
    // Without saved metrics, no connection learns from an earlier one.
    let common = "ip link set lo up; cd /proc/sys/net/ipv4; echo 1 >tcp_no_metrics_save\n";
    client.script(&(common.to_owned() + &of_client.concat()))?;
    server.script(&(common.to_owned() + &of_server.concat()))
}

/// The end of a route's command, which sets the congestion control and the first window of what is sent by it.
pub fn sending_as(site: &Site) -> String {
    format!("congctl {} initcwnd {}", site.congestion, site.first_window as u32)
}

/// Each site's addresses have a routing table of their own, which sets how it sends.
pub fn route_site(server: &Host, table: u8, addresses: &[IpAddr], site: &Site) -> Result<()> {
    let route = |from: IpAddr| {
        let (family, to) =
            if from.is_ipv4() { ("-4", IpAddr::from(v4(CLIENT))) } else { ("-6", v6(CLIENT).into()) };
        format!(
            "ip {family} rule add from {from} table {table} 2>/dev/null || true\n\
             ip {family} route replace {to} dev {DEVICE} table {table} {}\n",
            sending_as(site)
        )
    };
    server.script(&addresses.iter().copied().map(route).collect::<String>())
}

/// In an upload, the congestion control that matters is the client's.
pub fn send_with(client: &Host, to: &[IpAddr], congestion: &str) -> Result<()> {
    let route = |ip: &IpAddr| format!("ip route replace {ip} dev {DEVICE} congctl {congestion}\n");
    client.script(&to.iter().map(route).collect::<String>())
}
