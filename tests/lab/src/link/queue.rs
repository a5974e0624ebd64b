//! The narrowest link of one direction, and the queue before it.

use crate::Link;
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
    link: Link,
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
    pub fn new(link: &Link, toward_client: bool) -> Queue {
        let mut link = link.clone();
        if !toward_client {
            (link.cross, link.fade) = (0.0, 1.0);
        }
        if !toward_client && link.up_mbit > 0.0 {
            (link.mbit, link.queue_ms) = (link.up_mbit, link.up_queue_ms);
        }
        if link.mbit == 0.0 {
            link.mbit = f64::INFINITY;
        }
        Queue {
            random: StdRng::seed_from_u64(u64::from(link.seed) << 32),
            link,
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
        if self.link.codel && self.codel_drops(now) {
            return None;
        }
        self.enqueue(size, now)
    }

    fn enqueue(&mut self, size: f64, now: f64) -> Option<f64> {
        let Link { queue_ms, off_ms, on_ms, off_drops, .. } = self.link;
        let off_for = |at: f64| off_ms - at % (off_ms + on_ms);
        if self.busy_until - now > queue_ms + off_ms || off_drops && off_for(now) > 0.0 {
            return None;
        }
        let turn = self.busy_until.max(now);
        if off_for(turn) > 0.0 {
            self.busy_until = turn + off_for(turn);
        }
        let rate = self.rate_at(self.busy_until.max(now));
        self.busy_until = self.busy_until.max(now - self.link.allowance_kb * 1e3 / rate) + size / rate;
        let port = rate.max(PORT_MBIT * BYTES_A_MS_IN_A_MBIT);
        self.last_sent = self.busy_until.max(self.last_sent.max(now) + size / port);
        Some(self.last_sent)
    }

    fn rate_at(&mut self, at: f64) -> f64 {
        if self.link.fade > 1.0 && at >= self.next_fade {
            self.slowed_by = self.link.fade.powf(self.random.random());
            self.next_fade = at + self.random.random_range(FADE_STEP_MS);
        }
        self.link.mbit * BYTES_A_MS_IN_A_MBIT / self.slowed_by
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
        let mean_gap = FULL_PACKET / (self.link.mbit * BYTES_A_MS_IN_A_MBIT * self.link.cross);
        while self.link.cross > 0.0 && self.next_cross < now {
            self.next_cross = self.next_cross.max(now - self.link.queue_ms);
            self.enqueue(FULL_PACKET, self.next_cross);
            self.next_cross -= mean_gap * (1.0 - self.random.random::<f64>()).ln();
        }
    }
}
