//! Decides which probe to send when. It opens no socket and reads no clock: the caller passes time in.

mod discovery;
mod share;
mod station;
#[cfg(test)]
mod tests;

use crate::probe::{Means, Probe, Reply, TRACEROUTE_PORT, USUAL_HOP_LIMIT};
use burstscope_model::*;
use discovery::Discovery;
use station::{Route, Sample, Station};
use std::net::{IpAddr, SocketAddr};

/// Packets a second. It leaves room under the promised hundred for the kernel's own resets.
pub const FULL_PACE: f64 = 90.0;
/// About 12 kbit/s, which is 1% of the slowest line that is still common.
pub const GENTLE_PACE: f64 = 30.0;
/// TCP repeats a SYN after a second, and the answer to that would pass for a slow answer to the first.
const BEFORE_SYN_REPEATS: Millis = Millis(950.0);
/// Few queues hold more.
const LONGEST_WAIT: Millis = Millis(2_900.0);
/// A handshake's SYN, ACK and reset, or a SYN that is sent three times.
const PACKETS_OF_LONG_PROBE: f64 = 3.0;
/// A router that drops three replies in ten misses this many in a row once in a hundred.
const ROUTE_CHECKS: u8 = 4;

#[derive(Debug, Clone, Copy)]
enum Purpose {
    /// A probe for a router, which should run out at the router that is known to come before it.
    CheckRoute {
        station: usize,
        expected: IpAddr,
    },
    Find {
        hop_limit: u8,
        kind: ProbeKind,
        at: Millis,
    },
    Measure {
        station: usize,
        sample: usize,
    },
}

pub struct Survey {
    server: SocketAddr,
    means: Means,
    discovery: Discovery,
    /// The server is the first.
    stations: Vec<Station>,
    /// By the probe's id.
    sent: Vec<Purpose>,
    earlier_probes: usize,
    pace: f64,
    next_at: Millis,
    latest_rtt: Millis,
    /// When this process was not running, so that replies seem late.
    absences: Vec<Stretch>,
}

impl Survey {
    /// Goes on from what `earlier` found.
    pub fn new(server: SocketAddr, means: Means, earlier: &Path) -> Survey {
        let end = earlier.hops.iter().find(|hop| hop.is_end);
        let mut stations = vec![end.and_then(Station::resumed).unwrap_or(Station::end(server.ip()))];
        stations.extend(earlier.hops.iter().filter(|hop| !hop.is_end).filter_map(Station::resumed));
        stations.extend(earlier.gateway.iter().filter_map(Station::resumed).map(Station::into_gateway));
        Survey {
            server,
            means,
            discovery: Discovery::default(),
            stations,
            sent: Vec::new(),
            earlier_probes: earlier.probes as usize,
            pace: GENTLE_PACE,
            next_at: Millis(f64::MIN),
            latest_rtt: Millis::ZERO,
            absences: Vec::new(),
        }
    }

    pub fn add_gateway(&mut self, address: IpAddr) {
        if !self.stations.iter().any(|station| station.is_gateway) {
            self.join(Station::router(address, 1).into_gateway());
        }
    }

    pub fn set_pace(&mut self, per_second: f64) {
        self.pace = per_second.clamp(1.0, FULL_PACE);
    }

    pub fn next_at(&self) -> Millis {
        self.next_at
    }

    pub fn was_absent(&mut self, stretch: Stretch) {
        self.absences.push(stretch);
    }

    /// A turn that was missed is not made up for, so that no second holds more than the pace.
    pub fn probe(&mut self, now: Millis) -> Option<Probe> {
        if now < self.next_at {
            return None;
        }
        let is_spent = self.earlier_probes + self.sent.len() >= MOST_PROBES;
        let probe = if is_spent {
            None
        } else {
            self.find(now).or_else(|| self.check_route(now)).or_else(|| self.measure(now))
        };
        let is_long = |probe: Probe| match probe.kind {
            ProbeKind::Handshake => true,
            ProbeKind::Reset => probe.timeout > BEFORE_SYN_REPEATS,
            ProbeKind::Echo | ProbeKind::Expiry => false,
        };
        let packets = if probe.is_some_and(is_long) { PACKETS_OF_LONG_PROBE } else { 1.0 };
        self.next_at = now + Millis(1e3 * packets / self.pace);
        probe
    }

    fn find(&mut self, now: Millis) -> Option<Probe> {
        let (hop_limit, kind) = self.discovery.next(&self.stations, now, self.latest_rtt)?;
        Some(self.numbered(Purpose::Find { hop_limit, kind, at: now }, kind, self.server, hop_limit))
    }

    /// Routers are found by probes for the server, and then measured by probes for themselves. Any router on the way,
    /// such as an office's with a tunnel of its own, may send those by another route.
    fn check_route(&mut self, now: Millis) -> Option<Probe> {
        let order = share::in_order(&self.stations);
        let pause = discovery::pause(self.latest_rtt);
        let is_due = |station: &Station| match station.route {
            Route::Unchecked { tries, last_at } => tries < ROUTE_CHECKS && now - last_at >= pause,
            Route::Same | Route::Other => false,
        };
        let routers = &order[..order.len() - 1];
        let pair = routers.windows(2).find(|pair| is_due(&self.stations[pair[1]]))?;
        let (expected, hop_limit) = (self.stations[pair[0]].address, self.stations[pair[0]].distance?);
        let station = &mut self.stations[pair[1]];
        if let Route::Unchecked { tries, last_at } = &mut station.route {
            (*tries, *last_at) = (*tries + 1, now);
        }
        let (purpose, to) = (Purpose::CheckRoute { station: pair[1], expected }, station.address);
        Some(self.numbered(purpose, ProbeKind::Expiry, (to, TRACEROUTE_PORT).into(), hop_limit))
    }

    fn measure(&mut self, now: Millis) -> Option<Probe> {
        let weights = share::weights(&self.stations, now);
        let ready = self.stations.iter().enumerate().filter(|(index, _)| weights[*index] > 0.0);
        let (index, kind) = ready
            .filter_map(|(index, station)| Some((index, station.next_kind(self.means, now)?)))
            .min_by(|a, b| self.stations[a.0].turn.total_cmp(&self.stations[b.0].turn))?;
        let station = &mut self.stations[index];
        station.turn += 1.0 / weights[index];
        station.samples.push(Sample { kind, at: now, rtt: None });
        let (to, hop_limit) = match kind {
            ProbeKind::Echo | ProbeKind::Reset => ((station.address, TRACEROUTE_PORT).into(), None),
            ProbeKind::Expiry => (self.server, station.distance),
            ProbeKind::Handshake => (self.server, None),
        };
        let purpose = Purpose::Measure { station: index, sample: station.samples.len() - 1 };
        Some(self.numbered(purpose, kind, to, hop_limit.unwrap_or(USUAL_HOP_LIMIT)))
    }

    fn numbered(&mut self, purpose: Purpose, kind: ProbeKind, to: SocketAddr, hop_limit: u8) -> Probe {
        let is_tcp = matches!(kind, ProbeKind::Reset | ProbeKind::Handshake);
        let is_quick = self.latest_rtt * 2.0 < BEFORE_SYN_REPEATS;
        let timeout = if is_tcp && is_quick { BEFORE_SYN_REPEATS } else { LONGEST_WAIT };
        self.sent.push(purpose);
        Probe { id: self.sent.len() - 1, kind, to, hop_limit, timeout }
    }

    /// A probe that never left this computer is no loss on the path.
    pub fn was_not_sent(&mut self, probe: &Probe, now: Millis) {
        if let Some(Purpose::Measure { station, sample }) = self.sent.get(probe.id) {
            self.stations[*station].withdraw(*sample, now);
        }
    }

    /// For a probe that was held back, since this computer would not send it the way that the connection goes.
    pub fn would_leave_the_route(&mut self, probe: &Probe, now: Millis) {
        match (self.sent.get(probe.id).copied(), probe.kind) {
            (Some(Purpose::CheckRoute { station, .. }), _) => self.stations[station].route = Route::Other,
            (Some(Purpose::Measure { station, sample }), ProbeKind::Echo | ProbeKind::Reset) => {
                self.stations[station].samples.truncate(sample);
                self.stations[station].route = Route::Other;
            }
            _ => self.was_not_sent(probe, now),
        }
    }

    pub fn hear(&mut self, reply: Reply) {
        match self.sent.get(reply.id).copied() {
            Some(Purpose::CheckRoute { station, expected }) => {
                let route = &mut self.stations[station].route;
                if *route != Route::Other {
                    *route = if reply.from == expected { Route::Same } else { Route::Other };
                }
            }
            Some(Purpose::Find { hop_limit, kind, at }) => self.found(reply, hop_limit, kind, at),
            Some(Purpose::Measure { station, sample }) => {
                let sample = self.stations[station].samples.get_mut(sample);
                if let Some(sample) =
                    sample.filter(|sample| reply.expired == (sample.kind == ProbeKind::Expiry))
                {
                    sample.rtt.get_or_insert(reply.rtt);
                }
            }
            None => return,
        }
        // The far hops' round trip, forgotten over some dozens of replies.
        self.latest_rtt = reply.rtt.max(self.latest_rtt * 0.97);
    }

    fn found(&mut self, reply: Reply, hop_limit: u8, kind: ProbeKind, at: Millis) {
        let sample = Sample { kind, at, rtt: Some(reply.rtt) };
        // A filter on this computer answers a handshake whatever its hop limit, and sooner than any router can.
        let routers = self.stations[1..].iter().flat_map(|station| &station.samples);
        let soonest = routers.filter_map(|sample| sample.rtt).reduce(Millis::min);
        if kind == ProbeKind::Handshake && soonest.is_some_and(|router| reply.rtt * 2.0 < router) {
            return;
        }
        // A router that forwards the server's port answers from the server's address, and is a hop all the same.
        if !reply.expired {
            let end = &mut self.stations[0];
            end.distance = Some(end.distance.map_or(hop_limit, |known| known.min(hop_limit)));
            end.samples.push(sample);
        } else if !self.stations.iter().any(|station| station.is_router_at(hop_limit)) {
            self.join(Station { samples: vec![sample], ..Station::router(reply.from, hop_limit) });
        }
    }

    fn join(&mut self, station: Station) {
        let turn = self.stations.iter().map(|station| station.turn).fold(0.0, f64::max);
        self.stations.push(Station { turn, ..station });
    }

    pub fn finish(self, now: Millis, earlier: Path) -> Path {
        let hop = |station: &Station| station.as_hop(now, &self.absences);
        let order = share::in_order(&self.stations);
        Path {
            hops: order.iter().filter_map(|index| hop(&self.stations[*index])).collect(),
            gateway: self.stations.iter().find(|station| station.is_gateway).and_then(hop),
            probes: (self.earlier_probes + self.sent.len()) as u32,
            ..earlier
        }
    }
}
