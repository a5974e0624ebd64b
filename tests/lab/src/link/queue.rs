//! The narrowest link of one direction, and the queue before it.

use crate::Network;
use rand::{Rng, SeedableRng, rngs::StdRng};

const FULL_PACKET: f64 = 1500.0;
const BYTES_A_MS_IN_A_MBIT: f64 = 125.0;
/// How long a radio keeps one rate, at least and at most.
const FADE_STEP_MS: std::ops::Range<f64> = 100.0..500.0;
/// What a shaper's allowance is spent at.
const PORT_MBIT: f64 = 100.0;
/// RFC 8289's defaults.
const CODEL_TARGET_MS: f64 = 5.0;
const CODEL_INTERVAL_MS: f64 = 100.0;

pub struct Queue {
    network: Network,
    random: StdRng,
    /// When the link will have sent all that is queued. A shaper's allowance lets it lie in the past.
    busy_until: f64,
    last_sent: f64,
    next_cross: f64,
    slowed_by: f64,
    next_fade: f64,
    /// While the queue stands above CoDel's target: when to drop next, and how many were dropped.
    standing: Option<(f64, f64)>,
}

impl Queue {
    pub fn new(network: &Network, toward_client: bool) -> Queue {
        let mut network = network.clone();
        if !toward_client {
            (network.cross, network.fade) = (0.0, 1.0);
        }
        if !toward_client && network.up_mbit > 0.0 {
            (network.mbit, network.queue_ms) = (network.up_mbit, network.up_queue_ms);
        }
        Queue {
            random: StdRng::seed_from_u64(u64::from(network.seed) << 32),
            network,
            busy_until: f64::MIN,
            last_sent: 0.0,
            next_cross: 0.0,
            slowed_by: 1.0,
            next_fade: 0.0,
            standing: None,
        }
    }

    /// When the packet will have left; `None` if the queue drops it.
    pub fn send(&mut self, size: f64, now: f64) -> Option<f64> {
        self.queue_cross_traffic(now);
        if self.network.codel && self.codel_drops(now) {
            return None;
        }
        self.enqueue(size, now)
    }

    fn enqueue(&mut self, size: f64, now: f64) -> Option<f64> {
        if self.busy_until - now > self.network.queue_ms {
            return None;
        }
        let rate = self.rate_at(self.busy_until.max(now));
        self.busy_until = self.busy_until.max(now - self.network.allowance_kb * 1e3 / rate) + size / rate;
        let port = rate.max(PORT_MBIT * BYTES_A_MS_IN_A_MBIT);
        self.last_sent = self.busy_until.max(self.last_sent.max(now) + size / port);
        Some(self.last_sent)
    }

    fn rate_at(&mut self, at: f64) -> f64 {
        if self.network.fade > 1.0 && at >= self.next_fade {
            self.slowed_by = self.network.fade.powf(self.random.random());
            self.next_fade = at + self.random.random_range(FADE_STEP_MS);
        }
        self.network.mbit * BYTES_A_MS_IN_A_MBIT / self.slowed_by
    }

    fn codel_drops(&mut self, now: f64) -> bool {
        if self.busy_until - now < CODEL_TARGET_MS {
            self.standing = None;
            return false;
        }
        let (due, count) = *self.standing.get_or_insert((now + CODEL_INTERVAL_MS, 0.0));
        if now >= due {
            self.standing = Some((now + CODEL_INTERVAL_MS / (count + 1.0).sqrt(), count + 1.0));
        }
        now >= due
    }

    /// Other people's packets arrive at random, and take their turn in the same queue.
    fn queue_cross_traffic(&mut self, now: f64) {
        let mean_gap = FULL_PACKET / (self.network.mbit * BYTES_A_MS_IN_A_MBIT * self.network.cross);
        while self.network.cross > 0.0 && self.next_cross < now {
            self.next_cross = self.next_cross.max(now - self.network.queue_ms);
            self.enqueue(FULL_PACKET, self.next_cross);
            self.next_cross -= mean_gap * (1.0 - self.random.random::<f64>()).ln();
        }
    }
}
