//! Measures a transfer once, for all causes. Packets and a socket differ here: a figure that the evidence cannot
//! give is absent, and one that it gives roughly says so. No cause asks which it was.

pub mod black_hole;
pub mod bottleneck;
pub mod bucket;
pub mod cadence;
pub mod credit;
pub mod cross_traffic;
pub mod delay;
pub mod flight;
mod late_reads;
pub mod line;
pub mod losses;
pub mod mangling;
pub mod nagle;
pub mod rwnd;
pub mod shape;
pub mod silences;
pub mod steady;
pub mod timeouts;
mod uplink;

use crate::replay::{Backoff, Limit, Pause, Rates};
use crate::stats::MOST;
use crate::tcp::MIN_CWND_SEGMENTS;
use crate::trace::Loss;
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Party, Time};
use delay::Delay;
use line::LineRate;
use losses::Losses;
use shape::Shape;
use silences::{Quiet, Silence};
use steady::Steady;

/// A loss is retransmitted in the next round, and the one after shows the window that is left.
const ROUNDS_TO_RECOVER: usize = 2;

pub struct Measured<'a> {
    pub transfer: &'a Transfer<'a>,
    /// The round trip to whoever sends the data, which may lie beyond the peer of our connection.
    pub rtt: Millis,
    /// The bytes delivered before each round, and last in all.
    pub offsets: Vec<Bytes>,
    pub line: LineRate,
    pub delay: Delay,
    pub losses: Losses<'a>,
    pub silences: Vec<Silence>,
    pub steady: Steady,
}

impl<'a> Measured<'a> {
    pub fn of(transfer: &'a Transfer<'a>, far_rtt: Option<Millis>) -> Measured<'a> {
        let rtt = far_rtt.unwrap_or(transfer.rtt.typical);
        let mut offsets = vec![Bytes::ZERO];
        for round in &transfer.rounds {
            offsets.push(offsets[offsets.len() - 1] + round.bytes);
        }
        let delay = Delay::of(transfer);
        let silences = silences::find(transfer, &delay, rtt);
        let steady = Steady::of(transfer, &delay, &silences);
        let (line, losses) = (line::estimate(transfer), Losses::of(transfer));
        // A sender must queue at a link to find its speed. An even flow that never did only shows the sender's pace.
        // A pacing uploader spreads a small window over most of the round trip, which no link would let pass unqueued.
        let nears_the_line = |flow: Shape| transfer.sender == Party::Client && flow.rate > line.rate * MOST;
        let is_the_senders = delay.is_exact
            && losses.episodes.is_empty()
            && !transfer.hides_round_trips()
            && steady.shape.is_some_and(|flow| flow.is_even() || nears_the_line(flow))
            && delay.never_above(steady.notable);
        let line = if is_the_senders { line.as_a_floor() } else { line };
        Measured { transfer, rtt, offsets, line, delay, losses, silences, steady }
    }

    /// From the start of the first of these rounds to the end of the last.
    pub fn stretch(&self, rounds: &[usize]) -> (Time, Time) {
        let picked = || self.transfer.pick(rounds);
        let start = picked().map(|round| round.start).min().unwrap_or(self.transfer.start());
        (start, picked().map(|round| round.end).max().unwrap_or(self.transfer.end()))
    }

    /// For a cause that was seen at work in these very rounds: they went as fast as it let them.
    pub fn rates_in(&self, rounds: &[usize]) -> Rates {
        let piece = |&index: &usize| {
            let round = &self.transfer.rounds[index];
            (self.offsets[index]..self.offsets[index + 1], round.bytes / round.duration())
        };
        Rates { pieces: rounds.iter().map(piece).collect(), elsewhere: None }
    }

    /// The window that carries what these rounds did on average, which is less than their ceiling if that alternates.
    pub fn window_limit(&self, rounds: &[usize], ceiling: Bytes) -> Limit {
        let whole: Vec<usize> =
            rounds.iter().copied().filter(|&index| !self.transfer.rounds[index].is_last).collect();
        let mean = self.transfer.rate_in(&whole) * self.rtt;
        Limit::Window(mean.max(ceiling * flight::SWING))
    }

    /// The silences that end these rounds.
    pub fn pauses_after(&self, rounds: &[usize]) -> Limit {
        let pause = |&index: &usize| {
            let (round, next) = (&self.transfer.rounds[index], self.transfer.rounds.get(index + 1));
            let resume =
                next.map_or(Bytes::ZERO, |next| next.bytes).max(self.transfer.mss * MIN_CWND_SEGMENTS);
            Pause { offset: self.offsets[index + 1], length: round.end - round.last, resume }
        };
        Limit::Pauses(rounds.iter().map(pause).collect())
    }

    pub fn rounds_before(&self, is_wanted: impl Fn(Quiet) -> bool) -> Vec<usize> {
        self.silences.iter().filter(|silence| is_wanted(silence.kind)).map(|silence| silence.round).collect()
    }

    /// How CUBIC would have answered the losses that were seen. Other stacks cut their window otherwise, so the
    /// second takes its cuts as they were seen.
    pub fn backoffs(&self) -> [Limit; 2] {
        let transfer = self.transfer;
        let ramp = transfer.in_slow_start.iter().take_while(|in_slow_start| **in_slow_start).count();
        let offset = |at: Time| {
            let index = transfer.round_at(at);
            let before = transfer.stream.segments_in(transfer.rounds[index].start, at);
            let ahead: Bytes = before.iter().map(|segment| segment.bytes()).sum();
            (self.offsets[index] + ahead).min(self.offsets[index + 1] - Bytes(1))
        };
        let losses: Vec<Bytes> = self.losses.episodes.iter().map(|episode| offset(episode[0].at)).collect();
        let ended_unharmed =
            |_: &&crate::rounds::Round| losses.first().is_none_or(|at| *at >= self.offsets[ramp + 1]);
        let ssthresh = transfer.rounds.get(ramp).filter(ended_unharmed).map(|round| round.bytes);
        let seen_after = |episode: &&[Loss]| {
            let round = transfer
                .rounds
                .get(transfer.round_at(episode[0].at) + ROUNDS_TO_RECOVER)
                .filter(|round| !round.is_last)?;
            Some(round.bytes)
        };
        [false, true].map(|as_seen| {
            let cuts = self.losses.episodes.iter().map(|episode| seen_after(episode).filter(|_| as_seen));
            Limit::Backoff(Backoff {
                mss: transfer.mss,
                ssthresh,
                losses: losses.iter().copied().zip(cuts).collect(),
            })
        })
    }
}
