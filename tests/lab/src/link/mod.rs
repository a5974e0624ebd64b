//! The path, in user space: the kernel here has no netem. Times are milliseconds since it came up.

mod drops;
mod packet;
mod queue;

use crate::{Network, platform};
use drops::Drops;
use queue::Queue;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const LOOK_FOR_STOP_EVERY_MS: f64 = 20.0;

/// Carries packets between two tun devices until `stop` is set.
pub fn start(near: File, far: File, network: &Network, stop: &Arc<AtomicBool>) {
    let (near, far, started, outage) = (Arc::new(near), Arc::new(far), Instant::now(), Arc::default());
    for (from, to, toward_client) in [(near.clone(), far.clone(), false), (far, near, true)] {
        let direction = Direction {
            network: network.clone(),
            toward_client,
            random: StdRng::seed_from_u64(u64::from(network.seed) * 2 + u64::from(toward_client)),
            drops: Drops::new(network, toward_client, Arc::clone(&outage)),
            queue: Queue::new(network, toward_client),
            last_arrival: 0.0,
        };
        let stop = stop.clone();
        std::thread::spawn(move || direction.carry(&from, &to, started, &stop));
    }
}

struct Direction {
    network: Network,
    toward_client: bool,
    random: StdRng,
    drops: Drops,
    queue: Queue,
    last_arrival: f64,
}

impl Direction {
    fn carry(mut self, mut from: &File, mut to: &File, started: Instant, stop: &AtomicBool) {
        platform::keep_time();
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
        if self.drops.takes(packet::Packet(packet), now) {
            return None;
        }
        let sent = self.queue.send(packet.len() as f64, now)?;
        let network = &self.network;
        let mut arrival = sent + network.rtt_ms * (0.5 + network.jitter * self.random.random::<f64>());
        if self.toward_client && network.stall_ms > 0.0 {
            arrival += (network.stall_ms - arrival % network.stall_every_ms).max(0.0);
        }
        if self.toward_client && network.batch_ms > 0.0 {
            arrival = (arrival / network.batch_ms).ceil() * network.batch_ms;
        }
        self.last_arrival = self.last_arrival.max(arrival);
        let is_overtaken = self.toward_client && self.random.random::<f64>() < network.reorder;
        Some(self.last_arrival + if is_overtaken { network.rtt_ms * 0.1 } else { 0.0 })
    }
}
