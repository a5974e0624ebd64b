//! The packets that one direction of the path loses, other than to a full queue.

use super::packet::Packet;
use crate::Link;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::sync::{Arc, OnceLock};

const FULL_SIZED: f64 = 1400.0;

pub struct Drops {
    link: Link,
    toward_client: bool,
    /// Drawn only for packets that can be lost, so that a seed loses the same ones however the small ones fall between.
    losses: StdRng,
    ack_losses: StdRng,
    is_in_run: bool,
    tokens: f64,
    filled_at: f64,
    syns_dropped: f64,
    carried: f64,
    /// When the outage began. Both directions share it.
    outage: Arc<OnceLock<f64>>,
    first_request: Option<f64>,
}

impl Drops {
    pub fn new(link: &Link, toward_client: bool, outage: Arc<OnceLock<f64>>) -> Drops {
        Drops {
            link: link.clone(),
            toward_client,
            losses: StdRng::seed_from_u64(link.seed.into()),
            ack_losses: StdRng::seed_from_u64(!u64::from(link.seed)),
            is_in_run: false,
            tokens: link.police_kb * 1e3,
            filled_at: 0.0,
            syns_dropped: 0.0,
            carried: 0.0,
            outage,
            first_request: None,
        }
    }

    pub fn takes(&mut self, packet: Packet, now: f64) -> bool {
        if packet.is_v6() && self.link.drop_v6 || self.is_out(packet, now) {
            return true;
        }
        if !self.toward_client && (self.takes_syn(packet) || self.takes_request(packet, now)) {
            return true;
        }
        if self.toward_client == self.link.upstream {
            return packet.is_bare_ack() && self.ack_losses.random::<f64>() < self.link.ack_loss;
        }
        self.link.drop_above > 0.0 && packet.size() > self.link.drop_above
            || (self.link.loses_any_size || packet.size() > FULL_SIZED) && self.loses()
            || self.polices(packet.size(), now)
    }

    fn is_out(&mut self, packet: Packet, now: f64) -> bool {
        self.carried += packet.size();
        if self.link.outage_ms > 0.0 && self.carried > self.link.outage_after {
            self.outage.get_or_init(|| now);
        }
        self.outage.get().is_some_and(|began| now < began + self.link.outage_ms)
    }

    fn takes_syn(&mut self, packet: Packet) -> bool {
        let takes = packet.is_syn() && self.syns_dropped < self.link.drop_syns;
        self.syns_dropped += f64::from(takes);
        takes
    }

    fn takes_request(&mut self, packet: Packet, now: f64) -> bool {
        self.first_request = self.first_request.or(packet.has_request().then_some(now));
        packet.has_data() && self.first_request.is_some_and(|at| now < at + self.link.drop_request_ms)
    }

    /// Gilbert's model: runs of a geometric length, begun often enough to lose the given share.
    fn loses(&mut self) -> bool {
        let Link { loss, loss_run, .. } = self.link;
        let chance = if self.is_in_run && loss_run > 1.0 { 1.0 - 1.0 / loss_run } else { loss / loss_run };
        self.is_in_run = self.losses.random::<f64>() < chance;
        self.is_in_run
    }

    fn polices(&mut self, size: f64, now: f64) -> bool {
        let Link { police_mbit, police_kb, .. } = self.link;
        if police_mbit == 0.0 {
            return false;
        }
        let tokens = (self.tokens + (now - self.filled_at) * police_mbit * 125.0).min(police_kb * 1e3);
        (self.tokens, self.filled_at) = (if tokens < size { tokens } else { tokens - size }, now);
        tokens < size
    }
}
