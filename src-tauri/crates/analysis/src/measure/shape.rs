//! The shape of a flow in time: whether it is unbroken, even, and ever faster than its average.

use super::delay::Delay;
use super::late_reads;
use super::line::{deliveries, first_flight};
use crate::rounds::{SAME_FLIGHT, SHORTEST_ROUND};
use crate::stats::{MOST, NEAR_GREATEST, UPPER_QUARTILE, greatest, median, quantile};
use crate::tcp::USUAL_MSS;
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Rate, Time};

/// Longer than radios pause or batch, so that a stretch holds at least one packet that was not held up.
const SHORTEST_STRETCH: Millis = Millis(60.0);

/// How late a thread or a timer commonly wakes on an idle processor.
const WAKING_UP: Millis = Millis(2.0);
/// How long a network card may hold a packet back to save an interrupt.
const COALESCING: Millis = Millis(0.5);
/// A window's bursts even out over this many round trips.
const SHORTEST_STRETCH_RTTS: f64 = 2.0;
/// A shape needs a stretch, and a part of the next to compare it with.
const FEWEST_RTTS: f64 = 2.5;
/// As a share of the RTT. Shorter gaps are jitter.
const LONG_GAP: f64 = 0.25;
/// Senders bundle a few segments, which at a low rate leaves long gaps by itself.
const BUNDLE_SEGMENTS: f64 = 4.0;
/// Shares of the time that is silent. A window that costs time leaves the line idle for more than the first; a
/// radio's pauses make less than the second; and a late reader less than the third.
const UNBROKEN: f64 = 0.3;
const GAPLESS: f64 = 0.15;
const MOSTLY_GAPS: f64 = 0.6;
/// A link and a pacing timer hold their rate to this share; a congestion controller does not.
const EVEN: f64 = 0.03;
/// As a share of a round. BBR's start-up sends at nearly three times the rate that it has found, which puts it twice
/// this far ahead. A sender with a fixed pace never gets ahead of it.
const AHEAD: f64 = 0.35;
/// BBR leaves its start-up after three rounds without growth, and then drains its queue.
const ROUNDS_AFTER_SLOW_START: usize = 5;

#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub rate: Rate,
    /// The share of the time in which nothing arrived for a quarter of a round trip or more.
    pub silent: f64,
    /// The same for half a round trip under load. A queue of the flow's own data leaves no such gaps.
    pub idle_under_load: f64,
    /// How far the rate of one stretch strays from the next, as a share of the whole's.
    pub wander: f64,
    /// The furthest that the sender ever got ahead of its rate within a round, as a share of that round.
    pub overshoot: f64,
    /// How much sooner the first flight was over than it would have been at the flow's rate.
    pub head_start: Millis,
    /// The gaps that jitter and batching leave in the flow, which is how much they can bunch packets up.
    pub bunching: Millis,
    /// How much later than its arrival a delivery may have been timed.
    pub timing_error: Millis,
}

impl Shape {
    /// `None` for too few rounds to have one.
    pub fn of(transfer: &Transfer, delay: &Delay, rounds: &[usize]) -> Option<Shape> {
        if rounds.is_empty() || transfer.time_in(rounds) < transfer.rtt.least * FEWEST_RTTS {
            return None;
        }
        let loaded = median(rounds.iter().filter_map(|&index| delay.loaded_rtt[index]))
            .unwrap_or(transfer.rtt.typical);
        let rate = transfer.rate_in(rounds);
        let long =
            (transfer.rtt.typical.max(SHORTEST_ROUND) * LONG_GAP).max(USUAL_MSS * BUNDLE_SEGMENTS / rate);
        // On a very short path, a window leaves no gaps that could be seen, but a shaper's timer that wakes late does.
        let long = if transfer.hides_round_trips() { long.max(WAKING_UP) } else { long };
        let stretch = (transfer.rtt.typical * SHORTEST_STRETCH_RTTS).max(SHORTEST_STRETCH);
        let (mut silent, mut strays, mut bunching) = (Millis::ZERO, Vec::new(), Millis::ZERO);
        let (mut made_up, mut idle) = (Millis::ZERO, Millis::ZERO);
        for run in rounds.chunk_by(|&a, &b| a + 1 == b && !transfer.rounds[a].is_last) {
            let deliveries =
                deliveries(transfer, transfer.rounds[run[0]].start, transfer.rounds[run[run.len() - 1]].end);
            let gaps = || deliveries.windows(2).map(|pair| pair[1].0 - pair[0].0);
            silent += gaps().filter(|gap| *gap > long).sum();
            idle += gaps().filter(|gap| *gap > long.max(loaded * SAME_FLIGHT)).sum();
            made_up += late_reads::made_up(transfer, &deliveries, rate, long);
            bunching = bunching.max(quantile(gaps(), NEAR_GREATEST).unwrap_or_default());
            strays.extend(
                leads(&deliveries, rate, stretch)
                    .windows(2)
                    .map(|pair| (pair[1] - pair[0]) / (rate * stretch)),
            );
        }
        // A window's burst may come in one read as a late reader's does, but then the flow is mostly gaps.
        if silent < transfer.time_in(rounds) * MOST {
            silent -= made_up;
        }
        let drift = median(strays.iter().copied()).unwrap_or(0.0);
        let wander =
            quantile(strays.iter().map(|stray| (stray - drift).abs()), UPPER_QUARTILE).unwrap_or(0.0);
        Some(Shape {
            rate,
            silent: silent / transfer.time_in(rounds),
            idle_under_load: idle / transfer.time_in(rounds),
            timing_error: if transfer.trace.is_timed_by_reads || transfer.hides_round_trips() {
                WAKING_UP
            } else {
                COALESCING
            },
            wander,
            overshoot: overshoot(transfer, rate),
            head_start: head_start(transfer, rate),
            bunching,
        })
    }

    pub fn is_unbroken(&self) -> bool {
        self.silent < UNBROKEN
    }

    pub fn is_gapless(&self) -> bool {
        self.silent < GAPLESS
    }

    /// Whether its gaps can only be the sender's. A reader that wakes late cuts any steady stream into what looks
    /// like bursts, but with short gaps.
    pub fn has_real_gaps(&self) -> bool {
        self.timing_error < WAKING_UP
            || self.silent > MOSTLY_GAPS
            || self.went_faster() && self.started_faster()
    }

    pub fn is_even(&self) -> bool {
        self.is_gapless() && self.wander < EVEN
    }

    /// A link cannot deliver the first flight sooner than its rate allows, but bunching after it can make it
    /// seem to, and so can a reader that wakes late. On a fast line the whole flight is within that noise.
    pub fn started_faster(&self) -> bool {
        self.head_start > self.bunching + self.timing_error
    }

    pub fn went_faster(&self) -> bool {
        self.overshoot > AHEAD
    }
}

/// How far ahead of `rate` each stretch got. Delay only ever holds packets back, so the furthest ahead shows
/// the sender's own pace, free of jitter.
fn leads(deliveries: &[(Time, Bytes)], rate: Rate, stretch: Millis) -> Vec<Bytes> {
    let Some(&(start, _)) = deliveries.first() else { return Vec::new() };
    let (mut leads, mut sent, mut until) = (Vec::<Bytes>::new(), Bytes::ZERO, start);
    for &(at, bytes) in deliveries {
        sent += bytes;
        let lead = sent - rate * (at - start);
        match leads.last_mut() {
            Some(furthest) if at < until => *furthest = lead.max(*furthest),
            _ => {
                leads.push(lead);
                until = at + stretch;
            }
        }
    }
    leads
}

fn head_start(transfer: &Transfer, rate: Rate) -> Millis {
    let flight = first_flight(transfer);
    let (mut ahead, mut furthest, mut last) = (Millis::ZERO, Millis::ZERO, transfer.start());
    for (at, bytes) in flight {
        let (gap, carrying) = (at - last, bytes / rate);
        ahead = match late_reads::may_explain(transfer, gap) {
            true => (ahead + carrying - gap).max(carrying.min(transfer.mss / rate)),
            false => (ahead - gap).positive() + carrying,
        };
        (furthest, last) = (furthest.max(ahead), at);
    }
    furthest - transfer.mss / rate
}

/// Over the rounds in which slow start ends. Jitter and radio pauses bunch packets too, but rarely in two
/// of these few rounds, so the second furthest counts.
fn overshoot(transfer: &Transfer, rate: Rate) -> f64 {
    let ramp = transfer.in_slow_start.iter().take_while(|in_slow_start| **in_slow_start).count();
    let full_round = rate * transfer.rtt.typical;
    let ahead = |round: &crate::rounds::Round| {
        let jitter = transfer.rtt.typical - transfer.rtt.least;
        (round.bytes - transfer.mss * BUNDLE_SEGMENTS - rate * (round.last - round.start + jitter))
            / full_round
    };
    let mut aheads: Vec<f64> =
        transfer.rounds.iter().take(ramp + ROUNDS_AFTER_SLOW_START).skip(1).map(ahead).collect();
    aheads.sort_by(f64::total_cmp);
    aheads.pop();
    greatest(aheads).unwrap_or(0.0)
}
