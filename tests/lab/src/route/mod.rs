//! A path of Linux routers in a row, their addresses and routes, and the VPN beside them.
//!
//! ```text
//! client ─radio─ home ─line─ provider ─(backbone)─transit─ edge ─uplink─(site's router)─ site
//!                  └ neighbour    └──── far ──── VPN ───────┘
//! ```

mod client_tap;
pub mod filter;
mod settings;

pub use settings::{Route, VpnCarries};

use crate::link::{self, Gate};
use crate::platform::open_tun;
use crate::{Families, Host, Link, Setup, network};
use anyhow::Result;
use client_tap::ClientTap;
use std::fs::File;
use std::net::{IpAddr, Ipv6Addr, UdpSocket};
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Subnets are numbered: those of the row from 0, and then these.
const NEIGHBOURS: u8 = 20;
const TO_VPN: u8 = 21;
const FROM_VPN: u8 = 22;
const TUNNEL: u8 = 23;
const HOME: usize = 1;
const PROVIDER: usize = 2;
const VPN_PORT: u16 = 1194;
const TUNNEL_MTU: u32 = 1400;

pub struct Routers {
    row: Vec<Host>,
    pub neighbour: Host,
    vpn: Option<Host>,
    pub tap: ClientTap,
    pub client: IpAddr,
    pub site: IpAddr,
    ipv6: bool,
    seed: u32,
    stop: Arc<AtomicBool>,
}

/// `end` is 1 on the client's side of a subnet, and 2 on the other.
fn address(ipv6: bool, subnet: u8, end: u8) -> IpAddr {
    match subnet {
        TUNNEL if ipv6 => Ipv6Addr::new(0xfd08, 0, 0, 0, 0, 0, 0, end.into()).into(),
        _ if ipv6 => Ipv6Addr::new(0x2001, 0xdb8, subnet.into(), 0, 0, 0, 0, end.into()).into(),
        0 | NEIGHBOURS => [192, 168, subnet, end].into(),
        TUNNEL => [10, 8, 0, end].into(),
        _ => [198, 51, 100, subnet * 4 + end].into(),
    }
}

fn prepare(host: &Host, forwards: bool) -> Result<()> {
    let forwards = u8::from(forwards);
    host.script(&format!(
        "ip link set lo up; cd /proc/sys/net; echo 0 >ipv6/conf/default/accept_dad
         echo 0 >ipv4/conf/all/rp_filter; echo 0 >ipv4/conf/default/rp_filter
         echo {forwards} >ipv4/ip_forward; echo {forwards} >ipv6/conf/all/forwarding"
    ))
}

fn host(forwards: bool) -> Result<Host> {
    let host = Host::new()?;
    prepare(&host, forwards).map(|()| host)
}

impl Routers {
    pub(crate) fn start(
        client: &Host,
        server: &Host,
        setup: &Setup,
        route: &Route,
        stop: &Arc<AtomicBool>,
    ) -> Result<Routers> {
        let mut links = vec![Some(&route.radio), Some(&route.line)];
        links.extend(route.backbone_router.then_some(None));
        links.push(Some(&route.transit));
        let edge = links.len();
        links.push(Some(&route.uplink));
        links.extend(route.site_router.then_some(None));
        let (last, ipv6) = (links.len() as u8, setup.stack.families == Families::V6);
        let site = address(ipv6, last - 1, 2);
        // Each router answers from its address on the client's side.
        let subnets = if route.vpn.is_some() { vec![0, TUNNEL, FROM_VPN] } else { (0..last - 1).collect() };
        let rationing = route.rationing_router.checked_sub(1).map(|index| subnets[index % subnets.len()]);
        let tap = ClientTap {
            rationing: rationing.map(|subnet| address(ipv6, subnet, 2)),
            rations_resets: route.rations_resets,
            mute: route.site_ignores_probes.then_some(site),
            seed: setup.network.seed.into(),
            probes: Arc::default(),
        };
        let routers = Routers {
            row: (1..last).map(|_| host(true)).collect::<Result<_>>()?,
            neighbour: host(false)?,
            vpn: route.vpn.as_ref().map(|_| host(true)).transpose()?,
            tap,
            client: address(ipv6, 0, 1),
            site,
            ipv6,
            seed: setup.network.seed,
            stop: stop.clone(),
        };
        [client, server].into_iter().try_for_each(|end| prepare(end, false))?;
        let row: Vec<&Host> = [client].into_iter().chain(&routers.row).chain([server]).collect();
        for (subnet, link) in links.into_iter().enumerate() {
            let gates = if subnet == 0 { routers.tap.gates() } else { [None, None] };
            routers.connect([row[subnet], row[subnet + 1]], subnet as u8, link, gates)?;
        }
        routers.connect([&routers.neighbour, row[HOME]], NEIGHBOURS, None, [None, None])?;
        routers.neighbour.script(&routers.route(None, NEIGHBOURS, 2))?;
        let sender = if setup.client.upload > 0.0 { 0 } else { last };
        for (index, host) in (0..).zip(&row) {
            let mut script =
                if index == last { routers.route(None, index - 1, 1) } else { routers.route(None, index, 2) };
            if index == sender {
                script = format!("{} {}\n", script.trim_end(), network::sending_as(&setup.site));
            }
            if usize::from(index) > HOME && index < last {
                let behind =
                    (0..index - 1).chain([NEIGHBOURS]).chain((usize::from(index) > edge).then_some(TUNNEL));
                script.extend(behind.map(|subnet| routers.route(Some(subnet), index - 1, 1)));
            }
            host.script(&script)?;
        }
        if let Some((vpn, far)) = routers.vpn.as_ref().zip(route.vpn.as_ref()) {
            routers.start_vpn(&row, vpn, far, edge)?;
            client.script(&routers.routes_into_tunnel(route.vpn_carries))?;
        }
        let groups = if route.ping_sockets { "0 2147483647" } else { "1 0" };
        client.script(&format!("echo {groups} >/proc/sys/net/ipv4/ping_group_range"))?;
        Ok(routers)
    }

    /// Another address for the server. Every router sends what it does not know toward the site.
    pub(crate) fn spare_address(&self, number: u8) -> IpAddr {
        if self.ipv6 { address(true, u8::MAX, number) } else { network::public_v4(number).into() }
    }

    fn prefix(&self, subnet: u8, end: u8) -> String {
        format!("{}/{}", address(self.ipv6, subnet, end), if self.ipv6 { 64 } else { 30 })
    }

    /// A line of script that routes a subnet, or everything, through one end of another.
    fn route(&self, to: Option<u8>, subnet: u8, end: u8) -> String {
        let to = to.map_or("default".into(), |to| self.prefix(to, 0));
        format!("ip route replace {to} via {}\n", address(self.ipv6, subnet, end))
    }

    fn configure(&self, host: &Host, device: &str, subnet: u8, end: u8) -> Result<()> {
        let address = self.prefix(subnet, end);
        host.script(&format!(
            "ip link set {device} txqueuelen 10000 up; ip address add {address} dev {device}"
        ))
    }

    fn connect(
        &self,
        hosts: [&Host; 2],
        subnet: u8,
        link: Option<&Link>,
        gates: [Option<Gate>; 2],
    ) -> Result<()> {
        let device = format!("link{subnet}");
        if let Some(link) = link {
            let [near, far] = hosts.map(|host| host.inside(|| Ok(open_tun(&device)?)));
            let seed = self.seed.wrapping_mul(32) + u32::from(subnet);
            link::start([near?, far?], &Link { seed, ..link.clone() }, gates, &self.stop);
        } else {
            hosts[0].script(&format!(
                "ip link add {device} type veth peer name {device} netns {}",
                hosts[1].id()
            ))?;
        }
        hosts.into_iter().zip(1..).try_for_each(|(host, end)| self.configure(host, &device, subnet, end))
    }

    /// A tunnel over UDP, which crosses the radio and the line like any other traffic.
    fn start_vpn(&self, row: &[&Host], vpn: &Host, far: &Link, edge: usize) -> Result<()> {
        let client = row[0];
        self.connect([row[PROVIDER], vpn], TO_VPN, Some(far), [None, None])?;
        self.connect([vpn, row[edge]], FROM_VPN, None, [None, None])?;
        let outer = [address(self.ipv6, 0, 1), address(self.ipv6, TO_VPN, 2)];
        client.script(&self.route(Some(TO_VPN), 0, 2))?;
        vpn.script(&(self.route(None, FROM_VPN, 2) + &self.route(Some(0), TO_VPN, 1)))?;
        row[edge].script(&self.route(Some(TUNNEL), FROM_VPN, 1))?;
        for (host, end) in [(client, 0), (vpn, 1)] {
            let ends = host.inside(|| {
                let socket = UdpSocket::bind((outer[end], VPN_PORT))?;
                socket.connect((outer[1 - end], VPN_PORT))?;
                socket.set_nonblocking(true)?;
                socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20)?;
                Ok([open_tun("tun0")?, File::from(OwnedFd::from(socket))])
            })?;
            let gates = if end == 0 { self.tap.gates() } else { [None, None] };
            link::start(ends, &Link { rtt_ms: 0.0, mbit: 0.0, ..Link::default() }, gates, &self.stop);
            host.script(&format!("ip link set tun0 mtu {TUNNEL_MTU}"))?;
            self.configure(host, "tun0", TUNNEL, end as u8 + 1)?;
        }
        Ok(())
    }

    fn routes_into_tunnel(&self, carried: VpnCarries) -> String {
        let (ip, halves) =
            if self.ipv6 { ("ip -6", ["::/1", "8000::/1"]) } else { ("ip", ["0.0.0.0/1", "128.0.0.0/1"]) };
        match carried {
            // As VPN clients do, it overrides the default route with two halves and leaves that in place.
            VpnCarries::Everything => halves.map(|half| format!("{ip} route add {half} dev tun0\n")).concat(),
            VpnCarries::Site => format!("{ip} route add {} dev tun0", self.site),
            VpnCarries::WebPort => {
                format!("{ip} route add default dev tun0 table 80; {ip} rule add dport 80 table 80")
            }
        }
    }
}
