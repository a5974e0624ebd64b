//! One link, in user space: the kernel here has no netem. Times are milliseconds since it came up.

mod drops;
mod packet;
mod queue;
mod settings;

pub use packet::Packet;
pub use settings::Link;

use crate::platform;
use drops::Drops;
use queue::Queue;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const LOOK_FOR_STOP_EVERY_MS: f64 = 100.0;

/// Sees each packet, and says whether it may pass.
pub type Gate = Box<dyn FnMut(Packet) -> bool + Send>;

/// Carries packets between two tun devices until `stop` is set. `ends` and `gates` are the client's side first.
pub fn start(ends: [File; 2], link: &Link, gates: [Option<Gate>; 2], stop: &Arc<AtomicBool>) {
    let ([near, far], [outward, inward]) = (ends.map(Arc::new), gates);
    let (started, outage) = (Instant::now(), Arc::default());
    for (from, to, gate, toward_client) in
        [(near.clone(), far.clone(), outward, false), (far, near, inward, true)]
    {
        let direction = Direction {
            link: link.clone(),
            toward_client,
            gate,
            random: StdRng::seed_from_u64(u64::from(link.seed) * 2 + u64::from(toward_client)),
            drops: Drops::new(link, toward_client, Arc::clone(&outage)),
            ways: [link.mbit, link.lane_mbit]
                .map(|mbit| (Queue::new(&Link { mbit, ..link.clone() }, toward_client), 0.0)),
        };
        let stop = stop.clone();
        std::thread::spawn(move || direction.carry(&from, &to, started, &stop));
    }
}

struct Direction {
    link: Link,
    toward_client: bool,
    gate: Option<Gate>,
    random: StdRng,
    drops: Drops,
    /// The usual way and the lane, each with its last arrival.
    ways: [(Queue, f64); 2],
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
                if let Some(arrival) = self.arrival(Packet(&buffer[..length]), now()) {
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
    fn arrival(&mut self, packet: Packet, now: f64) -> Option<f64> {
        if self.gate.as_mut().is_some_and(|passes| !passes(packet)) || self.drops.takes(packet, now) {
            return None;
        }
        let link = &self.link;
        let is_in_lane = self.toward_client && link.lane.is_some_and(|lane| packet.takes(lane));
        let (queue, last_arrival) = &mut self.ways[usize::from(is_in_lane)];
        let sent = queue.send(packet.size(), now)?;
        let mut arrival = sent + link.rtt_ms * (0.5 + link.jitter * self.random.random::<f64>());
        if self.toward_client && link.stall_ms > 0.0 {
            arrival += (link.stall_ms - arrival % link.stall_every_ms).max(0.0);
        }
        if self.toward_client && link.batch_ms > 0.0 {
            arrival = (arrival / link.batch_ms).ceil() * link.batch_ms;
        }
        *last_arrival = last_arrival.max(arrival);
        let is_overtaken = self.toward_client && self.random.random::<f64>() < link.reorder;
        Some(*last_arrival + if is_overtaken { link.rtt_ms * 0.1 } else { 0.0 })
    }
}
