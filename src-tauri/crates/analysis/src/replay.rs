//! The forward model: a sender in slow start, run round by round under a set of limits. Explanations are judged
//! by how well it reproduces a transfer under them, and a cost is the same run without one of them.

use crate::tcp::{CUBIC_BETA, MIN_CWND_SEGMENTS, USUAL_INITIAL_CWND};
use burstscope_model::{Bytes, Millis, Rate};
use std::ops::Range;

/// Slow start doubles (RFC 5681), less a little: the receive window is opening at the same time.
const GROWTH: f64 = 1.9;
/// From the second round on, senders spread a window over about half of the round trip.
const SPREAD: f64 = 0.5;
/// No sender's window is smaller. It also bounds the rounds that a damaged report can ask for.
const LEAST_WINDOW: Bytes = Bytes(100);
/// This bounds the work for one run, however long the transfer or damaged the capture.
const MOST_STEPS: f64 = 20_000.0;
/// RFC 9438: CUBIC's constant, and its growth a round where it imitates Reno.
const CUBIC_C: f64 = 0.4;
const CUBIC_AS_RENO: f64 = 0.53;
/// RFC 9438 bounds CUBIC's target at this many times the window.
const CUBIC_FASTEST_GROWTH: f64 = 1.5;

/// What a transfer meets when nothing is wrong.
#[derive(Debug, Clone, Copy)]
pub struct Path {
    pub rtt: Millis,
    pub initial_cwnd: Bytes,
    /// `None` for a line without limit.
    pub line: Option<Rate>,
    /// A window that the receiver cannot exceed.
    pub window_limit: Option<Bytes>,
}

/// Offsets count the bytes delivered, over all responses.
#[derive(Debug, Clone)]
pub enum Limit {
    /// No more than this in flight.
    Window(Bytes),
    Rate(Rates),
    Bucket {
        rate: Rate,
        depth: Bytes,
    },
    /// In order of offset.
    Pauses(Vec<Pause>),
    /// The round trip from each offset on.
    Delay(Vec<(Bytes, Millis)>),
    Backoff(Backoff),
}

#[derive(Debug, Clone, Default)]
pub struct Rates {
    /// In order, and apart.
    pub pieces: Vec<(Range<Bytes>, Rate)>,
    pub elsewhere: Option<Rate>,
}

#[derive(Debug, Clone, Copy)]
pub struct Pause {
    pub offset: Bytes,
    pub length: Millis,
    /// The congestion window with which the sender goes on.
    pub resume: Bytes,
}

/// Congestion avoidance, after slow start has ended or a packet was lost.
#[derive(Debug, Clone)]
pub struct Backoff {
    pub mss: Bytes,
    /// Where slow start ended without a loss, as HyStart ends it on a rise in delay (RFC 9406).
    pub ssthresh: Option<Bytes>,
    /// One for each episode of loss, in order: its offset, and the window that was seen after it, if that is to be
    /// taken in place of CUBIC's own cut.
    pub losses: Vec<(Bytes, Option<Bytes>)>,
}

/// The responses to carry, and the offsets at which the model's time is read off.
#[derive(Debug, Clone, Default)]
pub struct Workload {
    pub responses: Vec<Response>,
    /// Ascending. The end of each response is one.
    pub marks: Vec<Bytes>,
}

#[derive(Debug, Clone, Copy)]
pub struct Response {
    pub end: Bytes,
    /// What a connection that is already warm starts with.
    pub warm_window: Bytes,
    /// The pause before it, which is not counted, but in which a token bucket fills.
    pub idle_before: Millis,
}

impl Rates {
    pub fn constant(rate: Rate) -> Rates {
        Rates { pieces: Vec::new(), elsewhere: Some(rate) }
    }

    fn time(&self, bytes: &Range<Bytes>) -> Millis {
        let first = self.pieces.partition_point(|(piece, _)| piece.end <= bytes.start);
        let (mut time, mut uncovered) = (Millis::ZERO, bytes.end - bytes.start);
        for (piece, rate) in self.pieces[first..].iter().take_while(|(piece, _)| piece.start < bytes.end) {
            let shared = piece.end.min(bytes.end) - piece.start.max(bytes.start);
            time += shared / *rate;
            uncovered -= shared;
        }
        time + self.elsewhere.map_or(Millis::ZERO, |rate| uncovered / rate)
    }
}

impl Path {
    /// With today's first window, and no limit.
    pub fn healthy(rtt: Millis) -> Path {
        Path { rtt, initial_cwnd: USUAL_INITIAL_CWND, line: None, window_limit: None }
    }

    /// From the first byte's arrival to the last's, with nothing wrong.
    pub fn replay(&self, bytes: Bytes) -> Millis {
        let responses = vec![Response { end: bytes, warm_window: Bytes::ZERO, idle_before: Millis::ZERO }];
        self.run(&Workload { responses, marks: vec![bytes] }, &[]).into_iter().sum()
    }

    /// The time from each of the workload's marks to the next.
    pub fn run(&self, workload: &Workload, limits: &[&Limit]) -> Vec<Millis> {
        let mut pauses: Vec<Pause> = Vec::new();
        let (mut backoff, mut tokens) = (None, Bytes::ZERO);
        for limit in limits {
            match limit {
                Limit::Pauses(more) => pauses.extend(more),
                Limit::Backoff(found) => backoff = Some(found),
                Limit::Bucket { depth, .. } => tokens = *depth,
                _ => {}
            }
        }
        // Two causes may both account for one silence, which still passes once.
        pauses.sort_by_key(|pause| pause.offset);
        pauses.dedup_by_key(|pause| pause.offset);
        let times = vec![Millis::ZERO; workload.marks.len()];
        let mut run =
            Run { path: self, limits, marks: &workload.marks, times, mark: 0, sent: Bytes::ZERO, tokens };
        let mut sender = Sender::new(backoff);
        let mut pauses = pauses.into_iter().peekable();
        for response in &workload.responses {
            run.refill(response.idle_before);
            sender.cwnd = self.initial_cwnd.max(response.warm_window);
            while let Some(pause) = pauses.next_if(|pause| pause.offset <= response.end) {
                run.send_until(pause.offset, &mut sender);
                run.wait(pause.length);
                sender.cwnd = pause.resume;
            }
            run.send_until(response.end, &mut sender);
        }
        run.times
    }
}

struct Run<'a> {
    path: &'a Path,
    limits: &'a [&'a Limit],
    marks: &'a [Bytes],
    times: Vec<Millis>,
    /// The mark that the time now passing is counted toward.
    mark: usize,
    sent: Bytes,
    tokens: Bytes,
}

impl Run<'_> {
    /// Ends with the arrival of the last byte, not with its acknowledgement.
    fn send_until(&mut self, end: Bytes, sender: &mut Sender) {
        let (mut spread, cap) = (0.0, self.cap());
        while self.sent < end {
            let (window, rtt, left) = (sender.cwnd.min(cap).max(LEAST_WINDOW), self.rtt(), end - self.sent);
            if left <= window {
                self.carry(left, rtt * (spread * (left / window)));
                return;
            }
            // Rounds that are all alike are run as one, and so are neighbours in a transfer of very many.
            let next_mark = self.marks[self.mark..].iter().find(|mark| **mark > self.sent).unwrap_or(&end);
            let alike = (*next_mark).min(end - Bytes(1)) - self.sent;
            let is_steady = window >= cap && sender.backoff.is_none();
            let step = if is_steady {
                alike
            } else {
                alike.min(self.marks[self.marks.len() - 1] * (1.0 / MOST_STEPS))
            };
            let rounds =
                if is_steady || sender.backoff.is_some() { (step / window).floor().max(1.0) } else { 1.0 };
            let start = self.sent;
            let took = self.carry(window * rounds, rtt * rounds);
            sender.on_acks(start..self.sent, window, took * (1.0 / rounds));
            spread = SPREAD;
        }
    }

    /// The most that may be in flight.
    fn cap(&self) -> Bytes {
        let window = |limit: &&Limit| if let Limit::Window(window) = limit { Some(*window) } else { None };
        self.limits.iter().filter_map(window).chain(self.path.window_limit).min().unwrap_or(Bytes(i64::MAX))
    }

    fn rtt(&self) -> Millis {
        let delayed = self.limits.iter().find_map(|limit| match limit {
            Limit::Delay(steps) => steps[..steps.partition_point(|(from, _)| *from <= self.sent)].last(),
            _ => None,
        });
        delayed.map_or(self.path.rtt, |(_, rtt)| *rtt)
    }

    /// Delivers bytes in the time that the window allows, or in that which the slowest rate needs.
    fn carry(&mut self, bytes: Bytes, by_window: Millis) -> Millis {
        let (end, mut took) = (self.sent + bytes, Millis::ZERO);
        while self.sent < end {
            while self.marks[self.mark] <= self.sent {
                self.mark += 1;
            }
            let piece = self.sent..self.marks[self.mark].min(end);
            let size = piece.end - piece.start;
            let needed = |limit: &&Limit| match limit {
                Limit::Rate(rates) => rates.time(&piece),
                Limit::Bucket { rate, .. } => (size - self.tokens) / *rate,
                _ => Millis::ZERO,
            };
            let on_the_line = self.path.line.map_or(Millis::ZERO, |line| size / line);
            let time =
                self.limits.iter().map(needed).fold(on_the_line.max(by_window * (size / bytes)), Millis::max);
            self.tokens -= size;
            self.sent = piece.end;
            self.wait(time);
            took += time;
        }
        took
    }

    fn wait(&mut self, time: Millis) {
        self.times[self.mark] += time;
        self.refill(time);
    }

    fn refill(&mut self, time: Millis) {
        for limit in self.limits {
            if let Limit::Bucket { rate, depth } = limit {
                self.tokens = (self.tokens + *rate * time).min(*depth);
            }
        }
    }
}

struct Sender<'a> {
    cwnd: Bytes,
    backoff: Option<&'a Backoff>,
    losses_met: usize,
    ssthresh: Bytes,
    /// CUBIC's W_max in segments, the seconds until it is regained (K), and those that have passed.
    epoch: Option<(f64, f64, f64)>,
}

impl<'a> Sender<'a> {
    fn new(backoff: Option<&'a Backoff>) -> Sender<'a> {
        let ssthresh = backoff.and_then(|backoff| backoff.ssthresh).unwrap_or(Bytes(i64::MAX));
        Sender { cwnd: Bytes::ZERO, backoff, losses_met: 0, ssthresh, epoch: None }
    }

    /// Takes the acknowledgements of a round that was sent with this window.
    fn on_acks(&mut self, round: Range<Bytes>, window: Bytes, took: Millis) {
        let Some(backoff) = self.backoff else {
            self.cwnd = window * GROWTH;
            return;
        };
        let in_slow_start = window < self.ssthresh;
        let lost =
            backoff.losses[self.losses_met..].iter().take_while(|(offset, _)| *offset < round.end).count();
        self.cwnd = if lost > 0 {
            // Slow start has grown the window for all that was acknowledged ahead of the hole.
            let ahead = (backoff.losses[self.losses_met].0 - round.start).clamp(Bytes::ZERO, window);
            let top = if in_slow_start { window + ahead } else { window };
            self.losses_met += lost;
            let top = backoff.losses[self.losses_met - 1].1.map_or(top, |seen| seen * (1.0 / CUBIC_BETA));
            self.ssthresh = (top * CUBIC_BETA).max(backoff.mss * MIN_CWND_SEGMENTS);
            let w_max = top / backoff.mss;
            self.epoch = Some((w_max, (w_max * (1.0 - CUBIC_BETA) / CUBIC_C).cbrt(), 0.0));
            self.ssthresh
        } else if in_slow_start {
            (window * GROWTH).min(self.ssthresh)
        } else {
            let (w_max, k, elapsed) = self.epoch.get_or_insert((window / backoff.mss, 0.0, 0.0));
            *elapsed += took.0 / 1e3;
            let cubic = backoff.mss * (CUBIC_C * (*elapsed - *k).powi(3) + *w_max);
            cubic.min(window * CUBIC_FASTEST_GROWTH).max(window + backoff.mss * CUBIC_AS_RENO)
        };
    }
}
