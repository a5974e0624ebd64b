//! One datagram socket for all pings and expiries: a ping socket, or on Linux UDP where those are not allowed.

use crate::icmp;
use crate::probe::{Deliver, Means, Probe, Reply, TRACEROUTE_PORT};
use burstscope_model::Millis;
use socket2::{Domain, Protocol, Socket, Type};
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

/// Over UDP the port tells the probes apart, since routers need quote no more than the header.
const PORTS: usize = 256;
const LOOK_FOR_END_EVERY_MS: libc::c_int = 200;

pub struct Channel {
    pub socket: Socket,
    pub is_ping: bool,
    pub is_v6: bool,
    /// macOS gives every ping socket the replies of all.
    pub identifier: u16,
    /// By sequence number or port.
    awaited: Mutex<HashMap<u16, (usize, Instant)>>,
}

pub struct Arrival {
    pub tag: u16,
    pub from: IpAddr,
    pub expired: bool,
    /// How long it lay in the socket.
    pub age: Duration,
}

pub struct Prober(Option<Arc<Channel>>);

impl Prober {
    pub fn open(is_v6: bool, deliver: Deliver) -> Prober {
        static OPENED: AtomicU16 = AtomicU16::new(0);
        let (domain, ping) =
            if is_v6 { (Domain::IPV6, Protocol::ICMPV6) } else { (Domain::IPV4, Protocol::ICMPV4) };
        let open = |is_ping: bool| -> io::Result<Arc<Channel>> {
            let socket = Socket::new(domain, Type::DGRAM, Some(if is_ping { ping } else { Protocol::UDP }))?;
            socket.set_nonblocking(true)?;
            let identifier =
                (std::process::id() as u16) ^ OPENED.fetch_add(1, Ordering::Relaxed).reverse_bits();
            let channel = Arc::new(Channel { socket, is_ping, is_v6, identifier, awaited: Mutex::default() });
            super::prepare(&channel)?;
            let (heard, deliver) = (Arc::downgrade(&channel), deliver.clone());
            crate::surveyor::spawn_small(move || listen(&heard, &deliver))?;
            Ok(channel)
        };
        Prober(open(true).or_else(|_| open(false)).ok())
    }

    pub fn means(&self) -> Means {
        Means { echo: self.0.as_ref().is_some_and(|channel| channel.is_ping), reset: true }
    }

    pub fn send(&self, probe: Probe) -> io::Result<()> {
        let channel = self.0.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        if probe.to.is_ipv6() {
            channel.socket.set_unicast_hops_v6(probe.hop_limit.into())?;
        } else {
            channel.socket.set_ttl_v4(probe.hop_limit.into())?;
        }
        let tag = if channel.is_ping { probe.id as u16 } else { TRACEROUTE_PORT + (probe.id % PORTS) as u16 };
        let request = icmp::request(channel.identifier, tag, channel.is_v6);
        let mut to: SocketAddr = probe.to;
        to.set_port(if channel.is_ping { 0 } else { tag });
        let send = || {
            channel
                .awaited
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(tag, (probe.id, Instant::now()));
            channel.socket.send_to(if channel.is_ping { &request } else { &[] }, &to.into()).map(drop)
        };
        // Linux reports an earlier probe's ICMP error once more, by failing the next call.
        send().or_else(|_| send()).or_else(|_| send())
    }
}

fn listen(channel: &Weak<Channel>, deliver: &Deliver) {
    while let Some(channel) = channel.upgrade() {
        let mut watched = libc::pollfd { fd: channel.socket.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: the one record outlives the call.
        if unsafe { libc::poll(&mut watched, 1, LOOK_FOR_END_EVERY_MS) } <= 0 {
            continue;
        }
        let Some(Arrival { tag, from, expired, age }) = super::receive(&channel) else { continue };
        let awaited = channel.awaited.lock().unwrap_or_else(PoisonError::into_inner).remove(&tag);
        if let Some((id, sent)) = awaited {
            // The age is by the wall clock, which may have been set meanwhile.
            let rtt = Millis::from(sent.elapsed().checked_sub(age).unwrap_or(sent.elapsed()));
            deliver(Reply { id, from, expired, rtt });
        }
    }
}
