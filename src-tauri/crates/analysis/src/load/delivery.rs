//! How a page's bytes came as a whole: over all its connections, and over each that its responses share.

use super::fetch::{Fetch, Phase};
use super::line::slow_start;
use super::page::{Coverage, Page};
use burstscope_model::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A server has these at hand, so what they wait for is their turn.
pub fn is_file(request: &LoadRequest) -> bool {
    use ResourceKind::*;
    matches!(request.kind, Script | Stylesheet | Image | Font | Media)
}

/// A TLS record can be read only once it is whole (RFC 8446), and over HTTP/2 a file's headers share one with its body.
const RECORD: f64 = 16_384.0;

/// When a response was on the line. Its first record was on its way unseen, at the speed of the rest.
pub fn arriving(fetch: &Fetch) -> (f64, f64) {
    let is_in_records = fetch.request.version == Some(HttpVersion::Http2) && is_file(fetch.request);
    let rest = Some(fetch.wire_bytes() - RECORD).filter(|rest| is_in_records && *rest >= RECORD / 2.0);
    let unseen = rest.map_or(0.0, |rest| fetch.timing[Phase::Receive] * RECORD / rest);
    (fetch.after(Phase::Wait) - unseen.min(fetch.timing[Phase::Wait]), fetch.after(Phase::Receive))
}

/// All that the page needed from the network.
#[derive(Debug, Clone, Copy)]
pub struct Delivery {
    pub bytes: Bytes,
    /// For how long any of it was on its way.
    took: Millis,
    pub connections: f64,
}

impl Delivery {
    pub fn of(load: &Load) -> Option<Delivery> {
        let is_needed = |request: &&LoadRequest| matches!(request.role, Role::Chain | Role::Needed);
        let fetches = load.of_page().iter().filter(is_needed).map(Fetch::of);
        let fetches: Vec<Fetch> =
            fetches.filter(|it| it.is_from_network() && it.wire_bytes() > 0.0).collect();
        let on_its_way = |fetch: &Fetch| {
            let rtt = load.host(&fetch.request.host).and_then(|host| host.rtt_ms);
            let could_begin =
                rtt.filter(|_| is_file(fetch.request)).map(|rtt| fetch.after(Phase::Send) + rtt.0);
            (could_begin.unwrap_or(f64::MAX).min(fetch.after(Phase::Wait)), fetch.end)
        };
        let took = Millis(Coverage::of(fetches.iter().map(on_its_way).collect()).length());
        let connections: FxHashSet<_> =
            fetches.iter().map(|it| (&it.request.host, it.request.connection)).collect();
        let bytes = Bytes(fetches.iter().map(Fetch::wire_bytes).sum::<f64>() as i64);
        (took > Millis::ZERO).then_some(Delivery { bytes, took, connections: connections.len() as f64 })
    }

    pub fn speed(self) -> Rate {
        self.bytes / self.took
    }

    /// The time beyond what slow start would need if one connection carried it all.
    pub fn excess(self, rtt: Millis) -> Millis {
        (self.took - Millis(slow_start(self.bytes.into(), rtt.0))).positive()
    }
}

/// One HTTP/2 or HTTP/3 connection, on which responses take turns.
pub struct SharedConnection {
    pub bytes: f64,
    pub receiving: Coverage,
    /// The same, and the round trip after each file: slow start pauses that long between its bursts.
    pub at_work: Coverage,
}

/// For each host that has one.
pub fn shared_connections(page: &Page) -> FxHashMap<usize, SharedConnection> {
    let mut by_host: FxHashMap<usize, Vec<&Fetch>> = FxHashMap::default();
    for (request, fetch) in page.requests().zip(&page.fetches) {
        if fetch.is_multiplexed() && fetch.is_from_network() && is_file(fetch.request) {
            by_host.entry(page.hosts.of_request[request]).or_default().push(fetch);
        }
    }
    let shared = |(host, fetches): (usize, Vec<&Fetch>)| {
        let receiving = |more: f64| {
            Coverage::of(fetches.iter().map(|it| arriving(it)).map(|(from, to)| (from, to + more)).collect())
        };
        let bytes = fetches.iter().map(|fetch| fetch.wire_bytes()).sum();
        let at_work = receiving(page.hosts.all[host].rtt().unwrap_or_default());
        (host, SharedConnection { bytes, receiving: receiving(0.0), at_work })
    };
    by_host.into_iter().map(shared).collect()
}
