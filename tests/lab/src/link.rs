//! One direction of the path, in user space: the kernel here has no netem.

use crate::{Network, platform};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const FULL_PACKET: f64 = 1500.0;
const STALL_EVERY_MS: f64 = 500.0;
const LOOK_FOR_STOP_EVERY_MS: f64 = 20.0;

/// Times are milliseconds since the link came up.
pub struct Link {
    network: Network,
    toward_client: bool,
    random: StdRng,
    /// Drawn for full packets alone, so that a seed loses the same ones however the small ones fall between.
    losses: StdRng,
    /// When the narrowest link will have sent all that is queued.
    busy_until: f64,
    next_cross: f64,
    last_arrival: f64,
    tokens: (f64, f64),
    syns_dropped: f64,
}

impl Link {
    pub fn new(network: &Network, toward_client: bool) -> Link {
        Link {
            network: network.clone(),
            toward_client,
            random: StdRng::seed_from_u64(u64::from(network.seed) * 2 + u64::from(toward_client)),
            losses: StdRng::seed_from_u64(network.seed.into()),
            busy_until: 0.0,
            next_cross: 0.0,
            last_arrival: 0.0,
            tokens: (network.police_kb * 1e3, 0.0),
            syns_dropped: 0.0,
        }
    }

    pub fn carry(mut self, mut from: &File, mut to: &File, stop: &AtomicBool) {
        platform::keep_time();
        let started = Instant::now();
        let now = || started.elapsed().as_secs_f64() * 1e3;
        let mut on_the_way: BTreeMap<(u64, u64), Vec<u8>> = BTreeMap::new();
        let (mut buffer, mut count) = ([0; 2048], 0);
        while !stop.load(Ordering::Relaxed) {
            while let Ok(length) = from.read(&mut buffer) {
                count += 1;
                if let Some(arrival) = self.arrival(&buffer[..length], now()) {
                    on_the_way.insert(((arrival * 1e3) as u64, count), buffer[..length].to_vec());
                }
            }
            // A few at a time, since each write may set off packets that must be read promptly.
            for _ in 0..8 {
                match on_the_way.first_entry().filter(|next| next.key().0 as f64 / 1e3 <= now()) {
                    Some(due) => _ = to.write(&due.remove()),
                    None => break,
                }
            }
            let next =
                on_the_way.keys().next().map_or(f64::MAX, |(arrival, _)| *arrival as f64 / 1e3 - now());
            platform::wait_readable(
                from,
                Duration::from_secs_f64(next.clamp(0.0, LOOK_FOR_STOP_EVERY_MS) / 1e3),
            );
        }
    }

    /// `None` if it is lost.
    fn arrival(&mut self, packet: &[u8], now: f64) -> Option<f64> {
        let size = packet.len() as f64;
        if self.is_dropped(packet, now) {
            return None;
        }
        self.queue_cross_traffic(now);
        let sent = self.enqueue(size, now)?;
        let network = &self.network;
        let mut arrival = sent + network.rtt_ms * (0.5 + network.jitter * self.random.random::<f64>());
        if self.toward_client && network.stall_ms > 0.0 {
            arrival += (network.stall_ms - arrival % STALL_EVERY_MS).max(0.0);
        }
        if self.toward_client && network.batch_ms > 0.0 {
            arrival = (arrival / network.batch_ms).ceil() * network.batch_ms;
        }
        self.last_arrival = self.last_arrival.max(arrival);
        let is_overtaken = self.toward_client && self.random.random::<f64>() < network.reorder;
        Some(self.last_arrival + if is_overtaken { network.rtt_ms * 0.1 } else { 0.0 })
    }

    fn is_dropped(&mut self, packet: &[u8], now: f64) -> bool {
        let (network, size) = (&self.network, packet.len() as f64);
        let is_v6 = packet[0] >> 4 == 6;
        let (protocol, flags) = if is_v6 { (6, 53) } else { (9, 33) };
        let is_tcp = packet.get(protocol) == Some(&6);
        if is_v6 && network.drop_v6 {
            return true;
        }
        if !self.toward_client {
            let drops_syn = is_tcp
                && packet.get(flags).is_some_and(|flags| flags & 0x12 == 0x02)
                && self.syns_dropped < network.drop_syns;
            self.syns_dropped += f64::from(drops_syn);
            return drops_syn;
        }
        // Only full packets are lost at random, so that a draw tests the transfer rather than a handshake.
        if network.drop_above > 0.0 && size > network.drop_above
            || size > 1400.0 && self.losses.random::<f64>() < network.loss
        {
            return true;
        }
        if network.police_mbit == 0.0 {
            return false;
        }
        let (tokens, filled_at) = self.tokens;
        let tokens = (tokens + (now - filled_at) * network.police_mbit * 125.0).min(network.police_kb * 1e3);
        self.tokens = (if tokens < size { tokens } else { tokens - size }, now);
        tokens < size
    }

    fn enqueue(&mut self, size: f64, now: f64) -> Option<f64> {
        (self.busy_until - now <= self.network.queue_ms).then(|| {
            self.busy_until = self.busy_until.max(now) + size / (self.network.mbit * 125.0);
            self.busy_until
        })
    }

    /// Other people's packets arrive at random, and take their turn in the same queue.
    fn queue_cross_traffic(&mut self, now: f64) {
        let mean_gap = FULL_PACKET / (self.network.mbit * 125.0 * self.network.cross);
        while self.toward_client && self.network.cross > 0.0 && self.next_cross < now {
            self.next_cross = self.next_cross.max(now - self.network.queue_ms);
            self.enqueue(FULL_PACKET, self.next_cross);
            self.next_cross -= mean_gap * (1.0 - self.random.random::<f64>()).ln();
        }
    }
}
