//! Addresses, routes and kernel settings of the two hosts, and the link between them.

use crate::{Host, Network, Site, link, platform, vpn};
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

/// What the name of one of the server's addresses leads to.
pub fn named_addresses(host: u8, network: &Network) -> (Ipv4Addr, Ipv6Addr) {
    let public_v6 = Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, host.into());
    if network.public { (public_v4(host), public_v6) } else { (v4(host), v6(host)) }
}

/// All that a site listens on: its private addresses, and then any public ones.
pub fn addresses(host: u8, network: &Network) -> Vec<IpAddr> {
    let (named_v4, named_v6) = named_addresses(host, network);
    let public = [named_v4.into(), named_v6.into()].into_iter().filter(|_| network.public);
    [v4(host).into(), v6(host).into()].into_iter().chain(public).collect()
}

pub fn join(client: &Host, server: &Host, network: &Network, stop: &Arc<AtomicBool>) -> Result<()> {
    if network.rtt_ms == 0.0 {
        client.script(&format!("ip link add {DEVICE} type veth peer name {DEVICE} netns {}", server.id()))?;
        if !network.offload {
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
        let (near, far) = (open(client)?, open(server)?);
        if network.vpn {
            vpn::start([client, server], [near, far], network, stop)?;
        } else {
            link::start(near, far, network, stop);
        }
    }
    let buffer = |name: &str, most: f64| {
        (most > 0.0)
            .then(|| (name.to_owned(), format!("4096 {} {}", most.min(131_072.0) as u32, most as u32)))
    };
    let switch = |name: &str, on: bool| Some((name.to_owned(), u8::from(on).to_string()));
    let probes = network.drop_above > 0.0 && network.mtu_probing;
    configure(
        client,
        &[v4(CLIENT).into(), v6(CLIENT).into()],
        network,
        [
            switch("tcp_mtu_probing", network.upstream && probes),
            switch("tcp_timestamps", network.timestamps),
            switch("tcp_window_scaling", network.client_scaling),
            buffer("tcp_rmem", network.client_buffer),
        ],
    )?;
    if network.public {
        client.script(&format!(
            "ip route add 203.0.113.0/24 dev {DEVICE}; ip route add 2001:db8::/64 dev {DEVICE}"
        ))?;
    }
    configure(
        server,
        &SERVERS.map(|host| addresses(host, network)).concat(),
        network,
        [
            switch("tcp_mtu_probing", probes),
            switch("tcp_window_scaling", network.server_scaling),
            buffer("tcp_wmem", network.server_buffer),
        ],
    )
}

fn configure(
    host: &Host,
    addresses: &[IpAddr],
    network: &Network,
    settings: impl IntoIterator<Item = Option<(String, String)>>,
) -> Result<()> {
    let queue = if network.vpn { vpn::QUEUE_LENGTH } else { 10_000 };
    // Without saved metrics, no connection learns from an earlier one.
    let mut script = format!(
        "echo 1 >/proc/sys/net/ipv4/tcp_no_metrics_save; ip link set lo up; ip link set {DEVICE} txqueuelen {queue} up\n"
    );
    script.extend(
        settings
            .into_iter()
            .flatten()
            .map(|(name, value)| format!("echo {value} >/proc/sys/net/ipv4/{name}\n")),
    );
    script.extend(addresses.iter().map(|ip| match ip {
        IpAddr::V4(ip) => format!("ip address add {ip}/24 dev {DEVICE}\n"),
        IpAddr::V6(ip) => format!("ip address add {ip}/64 dev {DEVICE} nodad\n"),
    }));
    host.script(&script)
}

/// Each site's address has a routing table of its own, which sets its congestion control and first window.
pub fn route_site(server: &Host, address: u8, site: &Site, network: &Network) -> Result<()> {
    let first_window = if site.first_window > 0.0 {
        format!("initcwnd {}", site.first_window as u32)
    } else {
        String::new()
    };
    let route = |from: IpAddr| {
        let (family, to) =
            if from.is_ipv4() { ("-4", IpAddr::from(v4(CLIENT))) } else { ("-6", v6(CLIENT).into()) };
        format!(
            "ip {family} rule add from {from} table {address} 2>/dev/null || true\n\
             ip {family} route replace {to} dev {DEVICE} table {address} congctl {} {first_window}\n",
            site.congestion
        )
    };
    server.script(&addresses(address, network).into_iter().map(route).collect::<String>())
}

/// In an upload, the congestion control that matters is the client's.
pub fn send_with(client: &Host, to: &[IpAddr], congestion: &str) -> Result<()> {
    let route = |ip: &IpAddr| format!("ip route replace {ip} dev {DEVICE} congctl {congestion}\n");
    client.script(&to.iter().map(route).collect::<String>())
}
