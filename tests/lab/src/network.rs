//! Addresses, routes and kernel settings of the two hosts, and the link between them.

use crate::link::Link;
use crate::{Host, Network, Site, platform};
use anyhow::Result;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub const DEVICE: &str = "lab0";
pub const CLIENT: u8 = 1;
/// The server host's addresses: the site under test, its healthy twin, and one for proxies.
pub const SERVERS: [u8; 3] = [2, 3, 4];

pub fn v4(host: u8) -> Ipv4Addr {
    Ipv4Addr::new(10, 77, 0, host)
}

pub fn v6(host: u8) -> Ipv6Addr {
    Ipv6Addr::new(0xfd77, 0, 0, 0, 0, 0, 0, host.into())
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
        let open = |host: &Host| host.inside(|| Ok(Arc::new(platform::open_tun(DEVICE)?)));
        let (near, far) = (open(client)?, open(server)?);
        for (from, to, toward_client) in [(near.clone(), far.clone(), false), (far, near, true)] {
            let (link, stop) = (Link::new(network, toward_client), stop.clone());
            std::thread::spawn(move || link.carry(&from, &to, &stop));
        }
    }
    let buffer = |name: &str, most: f64| {
        (most > 0.0)
            .then(|| (name.to_owned(), format!("4096 {} {}", most.min(131_072.0) as u32, most as u32)))
    };
    let switch = |name: &str, on: bool| Some((name.to_owned(), u8::from(on).to_string()));
    configure(
        client,
        &[CLIENT],
        [
            switch("tcp_timestamps", network.timestamps),
            switch("tcp_window_scaling", network.client_scaling),
            buffer("tcp_rmem", network.client_buffer),
        ],
    )?;
    configure(
        server,
        &SERVERS,
        [
            switch("tcp_mtu_probing", network.drop_above > 0.0),
            switch("tcp_window_scaling", network.server_scaling),
            buffer("tcp_wmem", network.server_buffer),
        ],
    )
}

fn configure(host: &Host, addresses: &[u8], settings: [Option<(String, String)>; 3]) -> Result<()> {
    // Without saved metrics, no connection learns from an earlier one.
    let mut script = format!(
        "echo 1 >/proc/sys/net/ipv4/tcp_no_metrics_save; ip link set lo up; ip link set {DEVICE} txqueuelen 10000 up\n"
    );
    script.extend(
        settings
            .into_iter()
            .flatten()
            .map(|(name, value)| format!("echo {value} >/proc/sys/net/ipv4/{name}\n")),
    );
    script.extend(addresses.iter().map(|&host| {
        format!(
            "ip address add {}/24 dev {DEVICE}; ip address add {}/64 dev {DEVICE} nodad\n",
            v4(host),
            v6(host)
        )
    }));
    host.script(&script)
}

/// Each site's address has a routing table of its own, which sets its congestion control and first window.
pub fn route_site(server: &Host, address: u8, site: &Site) -> Result<()> {
    let first_window = if site.first_window > 0.0 {
        format!("initcwnd {}", site.first_window as u32)
    } else {
        String::new()
    };
    let routes = [
        ("-4", v4(address).to_string(), v4(CLIENT).to_string()),
        ("-6", v6(address).to_string(), v6(CLIENT).to_string()),
    ];
    let script = routes.map(|(family, from, to)| {
        format!(
            "ip {family} rule add from {from} table {address} 2>/dev/null || true\n\
             ip {family} route replace {to} dev {DEVICE} table {address} congctl {} {first_window}\n",
            site.congestion
        )
    });
    server.script(&script.concat())
}
