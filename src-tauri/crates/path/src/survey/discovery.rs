//! Finds the hops, as traceroute does, while those already found are being measured.

use super::station::Station;
use burstscope_model::{MOST_HOPS, Millis, ProbeKind};

/// A router that drops three replies in ten is missed once in a thousand. Linux sends six before it rations.
const TRIES: u8 = 6;
/// So many silent hops in a row are taken for a firewall.
const LOOK_AHEAD: u8 = 4;
/// After these, the server is taken to answer only its own port.
const TRIES_BEFORE_HANDSHAKES: u8 = 2;
const SHORTEST_PAUSE: Millis = Millis(200.0);
/// After those tries, in case they all fell into a stall.
const LONG_PAUSE: Millis = Millis(1_500.0);

/// How long an answer is waited for before a hop is tried again.
pub fn pause(rtt: Millis) -> Millis {
    SHORTEST_PAUSE.max(rtt * 1.5)
}

#[derive(Default)]
pub struct Discovery {
    /// For each hop limit: how often it was tried, and when last.
    tried: [(u8, Millis); MOST_HOPS as usize],
}

impl Discovery {
    pub fn next(&mut self, stations: &[Station], now: Millis, rtt: Millis) -> Option<(u8, ProbeKind)> {
        let routers = stations.iter().filter(|station| !station.is_end && !station.is_gateway);
        let farthest = routers.filter_map(|station| station.distance).max().unwrap_or(0);
        let end = stations[0].distance;
        let last =
            end.map_or(farthest.saturating_add(LOOK_AHEAD), |end| end.saturating_sub(1)).min(MOST_HOPS);
        let pause = pause(rtt);
        let tried = |limit: &u8| self.tried[usize::from(limit - 1)];
        let limit = (1..=last)
            .filter(|limit| !stations.iter().any(|station| station.is_router_at(*limit)))
            .filter(|limit| match tried(limit) {
                (0, _) => true,
                (count, at) => now - at >= if count < TRIES { pause } else { LONG_PAUSE },
            })
            .min_by_key(|limit| tried(limit).0)?;
        let count = tried(&limit).0;
        self.tried[usize::from(limit - 1)] = (count.saturating_add(1), now);
        // In turn, since a silent hop may yet be a router, which a handshake cannot name.
        let by_handshake = limit > farthest && count >= TRIES_BEFORE_HANDSHAKES && count % 2 == 0;
        Some((limit, if by_handshake { ProbeKind::Handshake } else { ProbeKind::Expiry }))
    }
}
