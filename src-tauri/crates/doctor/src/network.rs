//! What locating a fault needs: probes, the way out, and the radio.

use crate::{Tried, Trouble, listed};
use burstscope_fetch::Computer;
use burstscope_model::InterfaceKind;
use burstscope_path::{Aim, Link, facilities};
use std::net::{IpAddr, UdpSocket};

/// Loopback has no router, so this shows that a probe with a hop limit is sent and its answer heard, and not that a
/// router's "time exceeded" is.
pub fn probes(loopback: IpAddr) -> Tried {
    UdpSocket::bind((loopback, 0)).map_err(|error| Trouble::Absent(error.to_string()))?;
    let (kind, rtt) = facilities::probe(loopback)?;
    Ok(format!("{} {}", kind.code(), listed([("rtt_ms", Some(rtt.0))])))
}

fn link() -> Result<Link, Trouble> {
    let (local, gateway) = facilities::way_out().ok_or(Trouble::Absent(String::new()))?;
    Link::of(Aim { local, server: (gateway, 0).into() }, &Computer::read().interfaces)
        .ok_or(Trouble::Failed("no interface".into()))
}

pub fn route() -> Tried {
    let link = link()?;
    link.traffic().ok_or(Trouble::Failed("no traffic counters".into()))?;
    let facts = link.facts(None);
    Ok(format!("{} vpn={}", facts.kind.code(), facts.vpn))
}

pub fn wifi() -> Tried {
    let facts = link()?.facts(None);
    if facts.kind != InterfaceKind::Wireless {
        return Err(Trouble::Absent(facts.kind.code().into()));
    }
    let wifi = facts.wifi.ok_or(Trouble::Failed("no signal or rate".into()))?;
    Ok(listed([
        ("signal_dbm", wifi.signal_dbm.map(f64::from)),
        ("mbit", wifi.rate.map(|rate| rate.0 * 8e-6)),
    ]))
}
