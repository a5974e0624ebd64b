//! Watches what leaves and reaches the client: counts its probes, and withholds the replies that a router or
//! the site is meant not to give.

use crate::link::{Gate, Packet};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::net::IpAddr;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const RATIONED: f64 = 0.3;
const TRACEROUTE_PORTS: Range<u16> = 33434..33690;

#[derive(Clone)]
pub struct ClientTap {
    /// The router that rations its replies.
    pub rationing: Option<IpAddr>,
    pub rations_resets: bool,
    pub mute: Option<IpAddr>,
    pub seed: u64,
    /// When each probe left, and its size.
    pub probes: Arc<Mutex<Vec<(Instant, usize)>>>,
}

impl ClientTap {
    pub fn gates(&self) -> [Option<Gate>; 2] {
        let probes = self.probes.clone();
        let outward = move |packet: Packet| {
            // Every SYN counts, the download's own too.
            if packet.is_ping()
                || packet.is_syn()
                || packet.ports().is_some_and(|[_, to]| TRACEROUTE_PORTS.contains(&to))
            {
                probes.lock().expect("no holder panics").push((Instant::now(), packet.0.len()));
            }
            true
        };
        let (rules, mut random) = (self.clone(), StdRng::seed_from_u64(self.seed));
        let inward = move |packet: Packet| {
            let is_reply =
                packet.is_icmp() || packet.ports().is_some_and(|[from, _]| TRACEROUTE_PORTS.contains(&from));
            let Some(from) = packet.source().filter(|_| is_reply) else { return true };
            let is_rationed = rules.rationing == Some(from) && (packet.is_icmp() || rules.rations_resets);
            rules.mute != Some(from) && !(is_rationed && random.random_bool(RATIONED))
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
