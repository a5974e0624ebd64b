//! Trouble on the path delays every step that crosses it. A browser sees only the steps, so it takes each for its
//! server's slowness; one connection does so only where its own evidence leaves that doubt.

use super::reading::Way;
use crate::candidates::Candidates;
use burstscope_model::{Cause::*, *};

/// A SYN or a look-up is repeated after a second (RFC 6298), and data after a round trip and 200 ms.
const FIRST_TIMEOUT: Millis = Millis(1_000.0);
const LEAST_TIMEOUT: Millis = Millis(200.0);
/// The timeout doubles, so two losses in a row cost three of it. More is rare even on a bad link.
const TIMEOUTS: f64 = 3.0;

/// The candidates that `trouble` on the path accounts for. `held` is how long it may hold one packet, beyond the usual
/// round trip.
pub fn of(trouble: Cause, held: Millis, candidates: &Candidates, way: &Way) -> Vec<Cause> {
    let load = candidates.side.load.as_ref();
    let alone = load.and_then(|load| load.alone.as_ref()).map(|alone| &alone.side);
    let round_trip = way.idle_rtt().unwrap_or_default() + held;
    let is_within = |found: &Finding, timeout: Millis| {
        let delay = found.figures.get(Figure::Duration).map_or(found.cost_ms, Millis);
        delay <= round_trip + (timeout + round_trip) * TIMEOUTS
    };
    let is_symptom = |found: &&Finding| {
        let may_be = load.is_some() || found.candidates.contains(&trouble);
        // The request's own connection has shown that nothing was lost or queued meanwhile.
        let is_proven = alone
            .is_some_and(|it| it.verdict.cause == found.cause && it.verdict.confidence == Confidence::High);
        // Or it met the path's trouble, and no such delay. A timeout that keeps doubling has no bound.
        let is_disproven =
            alone.is_some_and(|it| it.finding(trouble).is_some() && it.finding(found.cause).is_none());
        match found.cause {
            SlowTransfer | SlowUpload | ConnectionLimit | LinkCapacity | Unexplained => load.is_some(),
            HeavyPage | NotCompressed => trouble != LinkCapacity,
            FarHost => trouble == BusyLine,
            ConnectRetry => (may_be || trouble == PacketLoss) && is_within(found, FIRST_TIMEOUT),
            SlowDns => may_be && !is_proven && is_within(found, FIRST_TIMEOUT),
            SlowTls | ServerWait => is_disproven || may_be && !is_proven && is_within(found, LEAST_TIMEOUT),
            _ => false,
        }
    };
    candidates.all().iter().filter(is_symptom).map(|found| found.cause).collect()
}

/// A page's files may all be slowed, and none by enough to be a candidate.
pub fn cost(mimics: &[Cause], candidates: &Candidates, way: &Way) -> Millis {
    let beyond_slow_start = way.delivery.zip(way.idle_rtt()).map(|(delivery, rtt)| delivery.excess(rtt));
    candidates.cost_of(mimics).max(beyond_slow_start.unwrap_or_default())
}
