//! The hosts in a row, their addresses and routes, and the VPN beside them.
//!
//! ```text
//! client ─radio─ home ─line─ provider ─(backbone)─transit─ edge ─uplink─(site's router)─ site
//!                  └ neighbour    └──── far ──── VPN ───────┘
//! ```

use crate::client_tap::ClientTap;
use crate::link::{self, Gate};
use crate::setup::{Setup, Shape, VpnCarries};
use anyhow::Result;
use burstscope_lab::{Host, open_tun};
use std::fs::File;
use std::net::{IpAddr, Ipv6Addr, UdpSocket};
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Subnets are numbered: those of the row from 0, and then these.
const NEIGHBOURS: u8 = 20;
const TO_VPN: u8 = 21;
const FROM_VPN: u8 = 22;
const TUNNEL: u8 = 23;
const HOME: usize = 1;
const PROVIDER: usize = 2;
const VPN_PORT: u16 = 1194;
const TUNNEL_MTU: u32 = 1400;

pub struct Topology {
    /// The client first, the site last.
    pub row: Vec<Host>,
    pub neighbour: Host,
    vpn: Option<Host>,
    pub tap: ClientTap,
    pub client: IpAddr,
    pub site: IpAddr,
    ipv6: bool,
    seed: u64,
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

fn host(forwards: bool) -> Result<Host> {
    let host = Host::new()?;
    let forwards = u8::from(forwards);
    host.script(&format!(
        "ip link set lo up; cd /proc/sys/net
         echo 1 >ipv4/tcp_no_metrics_save; echo 0 >ipv6/conf/default/accept_dad
         echo 0 >ipv4/conf/all/rp_filter; echo 0 >ipv4/conf/default/rp_filter
         echo {forwards} >ipv4/ip_forward; echo {forwards} >ipv6/conf/all/forwarding"
    ))?;
    Ok(host)
}

impl Topology {
    pub fn build(setup: &Setup) -> Result<Topology> {
        let mut shapes = vec![Some(&setup.radio), Some(&setup.line)];
        shapes.extend(setup.backbone_router.then_some(None));
        shapes.push(Some(&setup.transit));
        let edge = shapes.len();
        shapes.push(Some(&setup.uplink));
        shapes.extend(setup.site_router.then_some(None));
        let (last, ipv6) = (shapes.len(), setup.ipv6);
        let site = address(ipv6, last as u8 - 1, 2);
        // Each answers from its address on the client's side.
        let routers: Vec<Vec<IpAddr>> = match setup.vpn {
            Some(_) => [0, TUNNEL, FROM_VPN].map(|subnet| vec![address(ipv6, subnet, 2)]).into(),
            None => (0..last as u8 - 1).map(|subnet| vec![address(ipv6, subnet, 2)]).collect(),
        };
        let tap = ClientTap {
            rationing: setup
                .rationing_router
                .map(|it| routers[it as usize % routers.len()].clone())
                .unwrap_or_default(),
            rations_resets: setup.rations_resets,
            mute: setup.site.ignores_probes.then_some(site),
            seed: setup.seed.into(),
            probes: Arc::default(),
        };
        let lab = Topology {
            row: (0..=last).map(|index| host(index != 0 && index != last)).collect::<Result<_>>()?,
            neighbour: host(false)?,
            vpn: setup.vpn.as_ref().map(|_| host(true)).transpose()?,
            tap,
            client: address(ipv6, 0, 1),
            site,
            ipv6,
            seed: setup.seed.into(),
            stop: Arc::default(),
        };
        for (subnet, shape) in shapes.into_iter().enumerate() {
            let gates = if subnet == 0 { lab.tap.gates() } else { [None, None] };
            lab.connect([&lab.row[subnet], &lab.row[subnet + 1]], subnet as u8, shape, gates)?;
        }
        lab.connect([&lab.neighbour, &lab.row[HOME]], NEIGHBOURS, None, [None, None])?;
        lab.neighbour.script(&lab.route(None, NEIGHBOURS, 2))?;
        for (index, host) in (0..).zip(&lab.row) {
            let mut script = if usize::from(index) == last {
                lab.route(None, index - 1, 1)
            } else {
                lab.route(None, index, 2)
            };
            if let (0, true, Some(congestion)) = (index, setup.is_upload, &setup.site.congestion) {
                script = format!("{} congctl {congestion}\n", script.trim_end());
            }
            if usize::from(index) > HOME {
                script.extend(
                    (0..index - 1).chain([NEIGHBOURS]).map(|behind| lab.route(Some(behind), index - 1, 1)),
                );
            }
            if usize::from(index) > edge {
                script += &lab.route(Some(TUNNEL), index - 1, 1);
            }
            host.script(&script)?;
        }
        if let Some((vpn, far)) = lab.vpn.as_ref().zip(setup.vpn.as_ref()) {
            lab.start_vpn(vpn, far, edge)?;
            lab.row[0].script(&lab.routes_into_tunnel(setup.vpn_carries))?;
        }
        let groups = if setup.ping_sockets { "0 2147483647" } else { "1 0" };
        lab.row[0].script(&format!("echo {groups} >/proc/sys/net/ipv4/ping_group_range"))?;
        Ok(lab)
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
        shape: Option<&Shape>,
        gates: [Option<Gate>; 2],
    ) -> Result<()> {
        let device = format!("link{subnet}");
        if let Some(shape) = shape {
            let [near, far] = hosts.map(|host| host.inside(|| Ok(open_tun(&device)?)));
            link::join([near?, far?], shape, gates, self.seed * 32 + u64::from(subnet), &self.stop);
        } else {
            hosts[0].script(&format!(
                "ip link add {device} type veth peer name {device} netns {}",
                hosts[1].id()
            ))?;
        }
        hosts.into_iter().zip(1..).try_for_each(|(host, end)| self.configure(host, &device, subnet, end))
    }

    /// A tunnel over UDP, which crosses the radio and the line like any other traffic.
    fn start_vpn(&self, vpn: &Host, far: &Shape, edge: usize) -> Result<()> {
        let client = &self.row[0];
        self.connect([&self.row[PROVIDER], vpn], TO_VPN, Some(far), [None, None])?;
        self.connect([vpn, &self.row[edge]], FROM_VPN, None, [None, None])?;
        let outer = [address(self.ipv6, 0, 1), address(self.ipv6, TO_VPN, 2)];
        client.script(&self.route(Some(TO_VPN), 0, 2))?;
        vpn.script(&(self.route(None, FROM_VPN, 2) + &self.route(Some(0), TO_VPN, 1)))?;
        self.row[edge].script(&self.route(Some(TUNNEL), FROM_VPN, 1))?;
        for (host, end) in [(client, 0), (vpn, 1)] {
            let ends = host.inside(|| {
                let socket = UdpSocket::bind((outer[end], VPN_PORT))?;
                socket.connect((outer[1 - end], VPN_PORT))?;
                socket.set_nonblocking(true)?;
                socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20)?;
                Ok([open_tun("tun0")?, File::from(OwnedFd::from(socket))])
            })?;
            let gates = if end == 0 { self.tap.gates() } else { [None, None] };
            link::join(ends, &Shape::default(), gates, 0, &self.stop);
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

impl Drop for Topology {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
