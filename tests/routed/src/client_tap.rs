//! Watches what leaves and reaches the client: counts its probes, and withholds the replies that a router or
//! the site is meant not to give.

use crate::link::Gate;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::net::IpAddr;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const RATIONED: f64 = 0.3;
const TRACEROUTE_PORTS: Range<u16> = 33434..33690;
const TCP: u8 = 6;
const UDP: u8 = 17;
const SYN: u8 = 0x02;

#[derive(Clone)]
pub struct ClientTap {
    /// All the addresses of the router that rations its replies.
    pub rationing: Vec<IpAddr>,
    pub rations_resets: bool,
    pub mute: Option<IpAddr>,
    pub seed: u64,
    /// When each probe left, and its size.
    pub probes: Arc<Mutex<Vec<(Instant, usize)>>>,
}

struct Packet<'a> {
    from: IpAddr,
    protocol: u8,
    payload: &'a [u8],
}

impl Packet<'_> {
    fn of(bytes: &[u8]) -> Option<Packet<'_>> {
        Some(if bytes.first()? >> 4 == 6 {
            let from = (*bytes.get(8..)?.first_chunk::<16>()?).into();
            Packet { from, protocol: bytes[6], payload: bytes.get(40..)? }
        } else {
            let from = (*bytes.get(12..)?.first_chunk::<4>()?).into();
            Packet { from, protocol: bytes[9], payload: bytes.get(20..)? }
        })
    }

    fn is_icmp(&self) -> bool {
        matches!(self.protocol, 1 | 58)
    }

    /// `offset` is 0 for the source's port, and 2 for the destination's.
    fn has_probe_port(&self, offset: usize) -> bool {
        let port = self
            .payload
            .get(offset..)
            .and_then(|rest| rest.first_chunk())
            .map(|port| u16::from_be_bytes(*port));
        matches!(self.protocol, TCP | UDP) && port.is_some_and(|port| TRACEROUTE_PORTS.contains(&port))
    }

    /// Every SYN counts, the download's own too.
    fn is_probe(&self) -> bool {
        let is_ping = self.is_icmp() && matches!(self.payload.first(), Some(8 | 128));
        is_ping || self.has_probe_port(2) || self.protocol == TCP && self.payload.get(13) == Some(&SYN)
    }
}

impl ClientTap {
    pub fn gates(&self) -> [Option<Gate>; 2] {
        let probes = self.probes.clone();
        let outward = move |bytes: &[u8]| {
            if Packet::of(bytes).is_some_and(|packet| packet.is_probe()) {
                probes.lock().expect("no holder panics").push((Instant::now(), bytes.len()));
            }
            true
        };
        let (rules, mut random) = (self.clone(), StdRng::seed_from_u64(self.seed));
        let inward = move |bytes: &[u8]| {
            let Some(packet) = Packet::of(bytes).filter(|it| it.is_icmp() || it.has_probe_port(0)) else {
                return true;
            };
            let is_rationed =
                rules.rationing.contains(&packet.from) && (packet.is_icmp() || rules.rations_resets);
            rules.mute != Some(packet.from) && !(is_rationed && random.random_bool(RATIONED))
        };
        [Some(Box::new(outward)), Some(Box::new(inward))]
    }

    /// The most probes in any one second, and the largest, since this was last asked.
    pub fn take_peaks(&self) -> (usize, usize) {
        let probes = std::mem::take(&mut *self.probes.lock().expect("no holder panics"));
        let within_a_second = |first: usize| {
            probes[first..]
                .iter()
                .take_while(|(at, _)| *at - probes[first].0 < Duration::from_secs(1))
                .count()
        };
        let largest = probes.iter().map(|(_, size)| *size).max();
        ((0..probes.len()).map(within_a_second).max().unwrap_or(0), largest.unwrap_or(0))
    }
}
