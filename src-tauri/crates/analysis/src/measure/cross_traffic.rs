//! A queue that our own data is too thin to have built.

use super::Measured;
use crate::stats::{UPPER_QUARTILE, quantile};
use burstscope_model::Millis;

/// A loss-based neighbour swings its queue by three tenths or more (RFC 9438); jitter moves a round trip less.
const DRIFT: f64 = 0.25;
const LEAST_QUEUE: Millis = Millis(30.0);
/// The share of the rounds that must leave the line idle. Only their RTTs are free of our own queue.
const MOSTLY_THIN: f64 = 0.4;
/// A queue that does not drift shows only by its height, so it must be higher.
const STANDING_QUEUE: Millis = Millis(2.0 * LEAST_QUEUE.0);
/// Idle for less than this share of the time, our flow fills the line, and the queue is its own.
const NEVER_IDLE: f64 = 0.15;

/// The round trip with the others' queue, if there is one.
pub fn loaded_rtt(measured: &Measured) -> Option<Millis> {
    let (rtt, delay) = (measured.transfer.rtt, &measured.delay);
    let loaded = quantile(delay.unloaded_rtts.iter().copied(), UPPER_QUARTILE)?;
    let drifts = delay.drift().is_some_and(|(low, high)| high - low > LEAST_QUEUE.max(low * DRIFT));
    let stands = delay.is_exact && loaded - rtt.typical > rtt.typical.max(STANDING_QUEUE);
    let is_thin = delay.unloaded_rtts.len() as f64 > measured.transfer.rounds.len() as f64 * MOSTLY_THIN;
    let is_our_own = measured.steady.shape.is_some_and(|flow| flow.idle_under_load < NEVER_IDLE);
    ((drifts || stands) && is_thin && !is_our_own).then_some(loaded)
}
