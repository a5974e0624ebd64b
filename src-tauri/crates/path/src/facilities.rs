//! Tries the system's probes and routing table by themselves, outside a survey.

use crate::platform::Prober;
use crate::probe::{Probe, TRACEROUTE_PORT};
use burstscope_model::{Millis, ProbeKind};
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(5);

/// Sends one probe with a hop limit of 1: a ping where those are allowed. Returns its kind and its round trip.
pub fn probe(to: IpAddr) -> io::Result<(ProbeKind, Millis)> {
    let (deliver, replies) = mpsc::channel();
    let prober = Prober::open(to.is_ipv6(), Arc::new(move |reply| _ = deliver.send(reply)));
    let kind = if prober.means().echo { ProbeKind::Echo } else { ProbeKind::Expiry };
    prober.send(Probe {
        id: 1,
        kind,
        to: (to, TRACEROUTE_PORT).into(),
        hop_limit: 1,
        timeout: TIMEOUT.into(),
    })?;
    Ok((kind, replies.recv_timeout(TIMEOUT).map_err(|_| io::ErrorKind::TimedOut)?.rtt))
}

/// This computer's address and its router's, on the interface that leads out. Nothing is sent.
pub fn way_out() -> Option<(IpAddr, IpAddr)> {
    let mut devices = netdev::get_interfaces();
    devices.sort_by_key(|device| !device.default);
    devices.iter().filter(|device| device.is_up()).find_map(|device| {
        let gateway = device.gateway.as_ref()?;
        let v4 = gateway.ipv4.iter().map(|ip| IpAddr::from(*ip));
        let router = v4.chain(gateway.ipv6.iter().map(|ip| IpAddr::from(*ip))).next()?;
        Some((*device.ip_addrs().first()?, router))
    })
}
