//! The shape of a flow in time: whether it is unbroken, even, and ever faster than its average.

use super::delay::Delay;
use super::late_reads;
use super::line::{deliveries, first_flight};
use crate::rounds::SHORTEST_ROUND;
use crate::stats::{greatest, median, quantile};
use crate::trace::USUAL_MSS;
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Rate, Time};

/// Longer than radios pause or batch, so that a stretch holds at least one packet that was not held up.
const SHORTEST_STRETCH: Millis = Millis(60.0);

/// How late a thread or a timer commonly wakes on an idle processor.
const WAKING_UP: Millis = Millis(2.0);
/// How long a network card may hold a packet back to save an interrupt.
const COALESCING: Millis = Millis(0.5);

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
    pub fn of(transfer: &Transfer, delay: &Delay, rounds: &[usize], is_late: bool) -> Option<Shape> {
        if rounds.is_empty() || transfer.time_in(rounds) < transfer.rtt.least * 2.5 {
            return None;
        }
        let loaded = median(rounds.iter().filter_map(|&index| delay.loaded_rtt[index]))
            .unwrap_or(transfer.rtt.typical);
        let rate = transfer.rate_in(rounds);
        // At a low rate even neighbouring packets are far apart, and senders bundle a few.
        let long = (transfer.rtt.typical.max(SHORTEST_ROUND) * 0.25).max(USUAL_MSS * 4.0 / rate);
        // Next door, a window leaves no gaps that could be seen, but a shaper's timer that wakes late does.
        let long = if transfer.hides_round_trips() { long.max(WAKING_UP) } else { long };
        let stretch = (transfer.rtt.typical * 2.0).max(SHORTEST_STRETCH);
        let (mut silent, mut strays, mut bunching) = (Millis::ZERO, Vec::new(), Millis::ZERO);
        let (mut made_up, mut idle) = (Millis::ZERO, Millis::ZERO);
        for run in rounds.chunk_by(|&a, &b| a + 1 == b && !transfer.rounds[a].is_last) {
            let deliveries =
                deliveries(transfer, transfer.rounds[run[0]].start, transfer.rounds[run[run.len() - 1]].end);
            let gaps = || deliveries.windows(2).map(|pair| pair[1].0 - pair[0].0);
            silent += gaps().filter(|gap| *gap > long).sum();
            idle += gaps().filter(|gap| *gap > long.max(loaded * 0.5)).sum();
            made_up += late_reads::made_up(transfer, &deliveries, rate, long);
            bunching = bunching.max(quantile(gaps(), 0.95).unwrap_or_default());
            strays.extend(
                leads(&deliveries, rate, stretch)
                    .windows(2)
                    .map(|pair| (pair[1] - pair[0]) / (rate * stretch)),
            );
        }
        // A window's burst may come in one read as a late reader's does, but then the flow is mostly gaps.
        if silent < transfer.time_in(rounds) * 0.5 {
            silent -= made_up;
        }
        let drift = median(strays.iter().copied()).unwrap_or(0.0);
        let wander = quantile(strays.iter().map(|stray| (stray - drift).abs()), 0.7).unwrap_or(0.0);
        let overshoot = if is_late { 0.0 } else { overshoot(transfer, rate) };
        let head_start = if is_late { Millis(f64::INFINITY) } else { head_start(transfer, rate) };
        Some(Shape {
            rate,
            silent: silent / transfer.time_in(rounds),
            idle_under_load: idle / transfer.time_in(rounds),
            timing_error: if transfer.trace.is_from_socket() || transfer.hides_round_trips() {
                WAKING_UP
            } else {
                COALESCING
            },
            wander,
            overshoot,
            head_start,
            bunching,
        })
    }

    /// A window that costs time leaves the line idle for much of every round.
    pub fn is_unbroken(&self) -> bool {
        self.silent < 0.3
    }

    /// No more silence than a radio's pauses make.
    pub fn is_gapless(&self) -> bool {
        self.silent < 0.15
    }

    /// Whether its gaps can only be the sender's. A reader that wakes late cuts any steady stream into what looks
    /// like bursts, but with short gaps.
    pub fn has_real_gaps(&self) -> bool {
        self.timing_error < WAKING_UP || self.silent > 0.6 || self.went_faster() && self.started_faster()
    }

    /// A link and a pacing timer hold their rate to a few percent; a congestion controller does not.
    pub fn is_even(&self) -> bool {
        self.is_gapless() && self.wander < 0.03
    }

    /// A link cannot deliver the first flight sooner than its rate allows, but bunching after it can make it
    /// seem to, and so can a reader that wakes late. On a fast line the whole flight is within that noise.
    pub fn started_faster(&self) -> bool {
        self.head_start > self.bunching + self.timing_error
    }

    /// BBR's start-up sends at nearly three times the rate that it has found, which puts it two thirds of a
    /// round ahead. A sender with a fixed pace never gets ahead of it.
    pub fn went_faster(&self) -> bool {
        self.overshoot > 0.35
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
        (round.bytes - transfer.mss * 4.0 - rate * (round.last - round.start + jitter)) / full_round
    };
    let mut aheads: Vec<f64> = transfer.rounds.iter().take(ramp + 5).skip(1).map(ahead).collect();
    aheads.sort_by(f64::total_cmp);
    aheads.pop();
    greatest(aheads).unwrap_or(0.0)
}
