//! What a load shows of the line: how much it carried when, and how fast it is at least. Rates are bytes a millisecond.

use super::fetch::{Fetch, Phase};
use super::page::Page;

/// Ten segments (RFC 6928).
pub const FIRST_WINDOW: f64 = 14_600.0;
/// A browser's stamps are too coarse to time anything shorter.
const SHORTEST_TIMED: f64 = 20.0;
/// Long enough to even out bursts and the browser's late stamps.
const WINDOW: f64 = 500.0;
/// The line counts as full from this share of the most that it was seen to carry.
const FULL: f64 = 0.5;

pub struct LineUse {
    /// At each of these times: the bytes so far, and the rate from then on.
    curve: Vec<(f64, f64, f64)>,
    /// The most that one response proves.
    pub proven: f64,
    /// The most that it carried, of all responses together.
    pub peak: f64,
}

/// The time that slow start needs after the first byte, on a new connection.
pub fn slow_start(bytes: f64, rtt: f64) -> f64 {
    ((bytes / FIRST_WINDOW + 1.0).log2().ceil() - 1.0).max(0.0) * rtt
}

impl LineUse {
    pub fn of(page: &Page) -> LineUse {
        let (mut changes, mut proven) = (Vec::new(), 0.0_f64);
        let has_bytes = |&request: &usize| {
            page.fetches[request].is_from_network() && page.fetches[request].wire_bytes() > 0.0
        };
        for request in page.requests().filter(has_bytes) {
            let fetch = &page.fetches[request];
            // When its bytes came is not recorded, so they are spread evenly from the first to the last.
            let (from, length) = (fetch.after(Phase::Wait), fetch.timing[Phase::Receive].max(SHORTEST_TIMED));
            changes
                .extend([(from, fetch.wire_bytes() / length), (from + length, -fetch.wire_bytes() / length)]);
            // No byte came before a round trip had passed, however late the browser stamped the first.
            let rtt = page.hosts.at(request).rtt().unwrap_or_default();
            let at_most = fetch.timing.between(Phase::Tls, Phase::Rest) - rtt;
            // One packet comes at once over any line.
            proven = proven.max((fetch.wire_bytes() - FIRST_WINDOW / 10.0) / at_most.max(SHORTEST_TIMED));
        }
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut curve = Vec::with_capacity(changes.len());
        let (mut then, mut bytes, mut rate) = (0.0, 0.0, 0.0_f64);
        for (at, change) in changes {
            (bytes, rate, then) = (bytes + rate * (at - then), (rate + change).max(0.0), at);
            curve.push((at, bytes, rate));
        }
        let mut line = LineUse { curve, proven, peak: 0.0 };
        line.peak = line.curve.iter().map(|&(at, ..)| line.rate(at, at + WINDOW)).fold(0.0, f64::max);
        line
    }

    fn until(&self, time: f64) -> f64 {
        let passed = self.curve.partition_point(|(at, ..)| *at <= time);
        passed.checked_sub(1).map_or(0.0, |last| {
            let (at, bytes, rate) = self.curve[last];
            bytes + rate * (time - at)
        })
    }

    /// Of all responses together.
    pub fn rate(&self, from: f64, to: f64) -> f64 {
        let widening = (WINDOW - (to - from)).max(0.0) / 2.0;
        (self.until(to + widening) - self.until(from - widening)) / (to - from + 2.0 * widening)
    }

    /// The least that the line carried while a response came. Its last third tells if it lagged behind the others.
    pub fn rate_during(&self, fetch: &Fetch) -> f64 {
        let (from, to) = (fetch.after(Phase::Wait), fetch.after(Phase::Receive));
        self.rate(from, to).min(self.rate(to - (to - from) / 3.0, to))
    }

    pub fn was_full(&self, from: f64, to: f64) -> bool {
        self.rate(from, to) >= self.peak * FULL
    }
}
