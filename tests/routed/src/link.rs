//! One direction of one link, in user space. Unlike the two-host lab's, it treats small packets like any others.

use crate::setup::Shape;
use burstscope_lab::{keep_time, wait_readable};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const LOOK_FOR_STOP_EVERY_MS: f64 = 100.0;

/// Sees each packet, and says whether it may pass.
pub type Gate = Box<dyn FnMut(&[u8]) -> bool + Send>;

struct Direction {
    shape: Shape,
    toward_client: bool,
    random: StdRng,
    /// When the link will have sent all that is queued, in milliseconds since it came up.
    busy_until: f64,
}

/// `ends` and `gates` are the client's side first.
pub fn join(ends: [File; 2], shape: &Shape, gates: [Option<Gate>; 2], seed: u64, stop: &Arc<AtomicBool>) {
    let ([near, far], [outward, inward], started) = (ends.map(Arc::new), gates, Instant::now());
    for (from, to, gate, toward_client) in
        [(near.clone(), far.clone(), outward, false), (far, near, inward, true)]
    {
        let random = StdRng::seed_from_u64(seed * 2 + u64::from(toward_client));
        let direction = Direction { shape: shape.clone(), toward_client, random, busy_until: 0.0 };
        let stop = stop.clone();
        std::thread::spawn(move || direction.carry(&from, &to, gate, started, &stop));
    }
}

impl Direction {
    fn carry(
        mut self,
        mut from: &File,
        mut to: &File,
        mut gate: Option<Gate>,
        started: Instant,
        stop: &AtomicBool,
    ) {
        keep_time();
        let now = || started.elapsed().as_secs_f64() * 1e3;
        let (mut on_the_way, mut buffer) = (VecDeque::<(f64, Vec<u8>)>::new(), [0; 2048]);
        while !stop.load(Ordering::Relaxed) {
            while let Ok(length) = from.read(&mut buffer) {
                let packet = &buffer[..length];
                if gate.as_mut().is_none_or(|gate| gate(packet)) {
                    on_the_way.extend(self.arrival(length as f64, now()).map(|at| (at, packet.to_vec())));
                }
            }
            // A few at a time, since each write may set off packets that must be read promptly.
            for _ in 0..16 {
                match on_the_way.pop_front_if(|(at, _)| *at <= now()) {
                    Some((_, packet)) => _ = to.write(&packet),
                    None => break,
                }
            }
            let next = on_the_way.front().map_or(f64::MAX, |(at, _)| at - now());
            wait_readable(from, Duration::from_secs_f64(next.clamp(0.0, LOOK_FOR_STOP_EVERY_MS) / 1e3));
        }
    }

    /// `None` if it is lost.
    fn arrival(&mut self, size: f64, now: f64) -> Option<f64> {
        let shape = &self.shape;
        let stalled_for = |at: f64| (shape.stall_ms - at % (shape.stall_ms + shape.running_ms)).max(0.0);
        let is_lost = self.random.random_bool(if self.toward_client { shape.loss } else { shape.up_loss });
        let is_full = self.busy_until - now > shape.queue_ms + shape.stall_ms;
        if is_lost || is_full || shape.stall_drops && stalled_for(now) > 0.0 {
            return None;
        }
        let mbit = if self.toward_client || shape.up_mbit == 0.0 { shape.mbit } else { shape.up_mbit };
        let start = self.busy_until.max(now);
        self.busy_until = start + stalled_for(start) + if mbit > 0.0 { size / (mbit * 125.0) } else { 0.0 };
        Some(self.busy_until + (shape.rtt_ms + shape.jitter_ms * self.random.random::<f64>()) / 2.0)
    }
}
