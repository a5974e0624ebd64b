//! One download over a simulated path: a Reno sender with selective acknowledgements, a link, and a receiver.

use crate::capture::{Capture, MSS, REQUEST, RESPONSE, SITE, Wire};
use burstscope_model::{Packet, Party, Seq, Side};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::collections::{BTreeMap, BTreeSet};

const REQUEST_BYTES: i64 = 100;

/// Times are milliseconds, and rates bytes in each.
#[derive(Debug, Clone)]
pub struct Setup {
    pub seed: u64,
    pub segments: i64,
    pub rtt: f64,
    pub line: f64,
    pub queue: f64,
    pub timestamps: bool,
    /// How much faster the server's clock runs than ours.
    pub skew: f64,
    pub loss: f64,
    /// One segment that is lost besides.
    pub stray_loss: Option<i64>,
    /// The rate and the depth.
    pub bucket: Option<(f64, f64)>,
    /// From which segment on, and for how long, nothing gets through.
    pub outage: Option<(i64, f64)>,
    /// The depth of a neighbour's queue, which swings by half.
    pub neighbour: f64,
    /// Whether acknowledgements that report a hole reach the sender.
    pub passes_sacks: bool,
    pub send_cap: i64,
    pub rwnd: i64,
    pub think: f64,
    pub pace: f64,
    /// After how many segments the server pauses each time, and for how long.
    pub pauses: Option<(i64, f64)>,
}

impl Setup {
    pub fn healthy(seed: u64) -> Setup {
        let mut random = StdRng::seed_from_u64(seed);
        Setup {
            seed,
            segments: random.random_range(1400..2400),
            rtt: random.random_range(20.0..120.0),
            line: random.random_range(60_000.0..120_000.0),
            queue: 200.0,
            timestamps: true,
            skew: 0.0,
            loss: 0.0,
            stray_loss: None,
            bucket: None,
            outage: None,
            neighbour: 0.0,
            passes_sacks: true,
            send_cap: i64::MAX,
            rwnd: 6_000_000,
            think: 0.0,
            pace: f64::INFINITY,
            pauses: None,
        }
    }

    /// The rate that carries this many segments in a round trip.
    pub fn rate_of(&self, segments: f64) -> f64 {
        segments * MSS as f64 / self.rtt
    }

    pub fn side(&self) -> Side {
        self.capture().side()
    }

    pub fn capture(&self) -> Capture {
        let mut capture = Capture::default();
        let wire = Wire { rwnd: self.rwnd, ..Wire::to(SITE, 50_000) };
        let first_rtt = self.rtt + self.others_queue(0.0);
        let asked = capture.open(wire, 0.0, first_rtt).say(0.0, REQUEST_BYTES, REQUEST).now;
        let mut run = Run::new(self, wire, capture);
        run.schedule(asked + self.rtt / 2.0 + self.think, Event::Wake);
        while let Some((_, (now, event))) = run.events.pop_first().filter(|_| run.expected < self.segments) {
            run.handle(now, event);
        }
        run.capture
    }

    fn others_queue(&self, now: f64) -> f64 {
        self.neighbour * (0.5 + 0.5 * (now / (self.neighbour * 8.0 + 1.0)).fract())
    }
}

enum Event {
    Wake,
    Arrival { segment: i64, transmission: u64, stamps: (u32, u32) },
    Ack { expected: i64, transmission: u64, stamp: u32 },
    Timeout { transmission: u64 },
}

struct Run<'a> {
    setup: &'a Setup,
    wire: Wire,
    capture: Capture,
    events: BTreeMap<(u64, u64), (f64, Event)>,
    scheduled: u64,
    // The sender.
    cwnd: f64,
    ssthresh: f64,
    next: i64,
    acked: i64,
    in_flight: BTreeMap<u64, i64>,
    lost: BTreeSet<i64>,
    transmissions: u64,
    recovering_until: u64,
    backoff: f64,
    may_send_at: f64,
    echo: u32,
    // The path.
    /// One for each segment, so that a higher rate of loss loses the same ones and more.
    draws: Vec<f64>,
    busy_until: f64,
    tokens: (f64, f64),
    dark_until: Option<f64>,
    // The receiver.
    expected: i64,
    ahead: BTreeSet<i64>,
}

impl<'a> Run<'a> {
    fn new(setup: &'a Setup, wire: Wire, capture: Capture) -> Run<'a> {
        Run {
            setup,
            wire,
            capture,
            events: BTreeMap::new(),
            scheduled: 0,
            cwnd: 10.0,
            ssthresh: f64::INFINITY,
            next: 0,
            acked: 0,
            in_flight: BTreeMap::new(),
            lost: BTreeSet::new(),
            transmissions: 0,
            recovering_until: 0,
            backoff: 1.0,
            may_send_at: 0.0,
            echo: 0,
            draws: StdRng::seed_from_u64(setup.seed).random_iter().take(setup.segments as usize).collect(),
            busy_until: 0.0,
            tokens: (setup.bucket.map_or(0.0, |(_, depth)| depth), 0.0),
            dark_until: None,
            expected: 0,
            ahead: BTreeSet::new(),
        }
    }

    fn schedule(&mut self, when: f64, event: Event) {
        self.scheduled += 1;
        self.events.insert(((when * 1e6) as u64, self.scheduled), (when, event));
    }

    fn handle(&mut self, now: f64, event: Event) {
        match event {
            Event::Wake => {}
            Event::Arrival { segment, transmission, stamps } => {
                return self.receive(now, segment, transmission, stamps);
            }
            Event::Ack { expected, transmission, stamp } => {
                (self.acked, self.echo, self.backoff) = (self.acked.max(expected), stamp, 1.0);
                // The path keeps order, so whatever was sent earlier and is still out was lost.
                let later = self.in_flight.split_off(&(transmission + 1));
                let mut earlier = std::mem::replace(&mut self.in_flight, later);
                earlier.remove(&transmission);
                if earlier.keys().any(|lost| *lost > self.recovering_until) {
                    self.ssthresh = (self.cwnd / 2.0).max(2.0);
                    (self.cwnd, self.recovering_until) = (self.ssthresh, self.transmissions);
                } else if self.cwnd < self.ssthresh {
                    self.cwnd += 1.0;
                } else if transmission > self.recovering_until {
                    self.cwnd += 1.0 / self.cwnd;
                }
                self.cwnd = self.cwnd.min(self.in_flight.len() as f64 * 2.0 + 10.0);
                self.lost.extend(earlier.into_values());
            }
            Event::Timeout { transmission } if self.in_flight.contains_key(&transmission) => {
                if self.backoff == 1.0 {
                    self.ssthresh = (self.cwnd / 2.0).max(2.0);
                }
                (self.cwnd, self.backoff, self.recovering_until) =
                    (1.0, self.backoff * 2.0, self.transmissions);
                self.lost.extend(std::mem::take(&mut self.in_flight).into_values());
            }
            Event::Timeout { .. } => return,
        }
        self.send(now);
    }

    fn send(&mut self, now: f64) {
        let setup = self.setup;
        while (self.in_flight.len() as f64) < self.cwnd.floor() && now >= self.may_send_at {
            let has_room =
                self.next < setup.segments && self.next - self.acked < setup.send_cap.min(setup.rwnd / MSS);
            let Some(segment) = self.lost.pop_first().or(has_room.then_some(self.next)) else { return };
            let is_first_try = segment == self.next;
            let pause = setup.pauses.filter(|(every, _)| is_first_try && (segment + 1) % every == 0);
            self.next = self.next.max(segment + 1);
            self.transmissions += 1;
            let transmission = self.transmissions;
            self.in_flight.insert(transmission, segment);
            let timeout =
                (200.0 + setup.rtt + setup.neighbour + (self.busy_until - now).max(0.0) * 2.0) * self.backoff;
            self.schedule(now + timeout, Event::Timeout { transmission });
            if let Some(arrival) = self.cross(now, segment, is_first_try) {
                let stamps = ((now * (1.0 + setup.skew)) as u32, self.echo);
                self.schedule(arrival, Event::Arrival { segment, transmission, stamps });
            }
            self.may_send_at = now + MSS as f64 / setup.pace + pause.map_or(0.0, |(_, length)| length);
            if self.may_send_at > now {
                self.schedule(self.may_send_at, Event::Wake);
            }
        }
    }

    /// When the segment arrives, unless it is lost.
    fn cross(&mut self, now: f64, segment: i64, is_first_try: bool) -> Option<f64> {
        let (setup, size) = (self.setup, MSS as f64);
        if let Some((_, length)) = setup.outage.filter(|(from, _)| segment >= *from) {
            self.dark_until.get_or_insert(now + length);
        }
        if self.dark_until.is_some_and(|until| now < until)
            || is_first_try && setup.stray_loss == Some(segment)
            || is_first_try && segment > 10 && self.draws[segment as usize] < setup.loss
        {
            return None;
        }
        if let Some((rate, depth)) = setup.bucket {
            let tokens = (self.tokens.0 + (now - self.tokens.1) * rate).min(depth);
            self.tokens = (if tokens < size { tokens } else { tokens - size }, now);
            (tokens >= size).then_some(())?;
        }
        (self.busy_until - now <= setup.queue).then_some(())?;
        self.busy_until = self.busy_until.max(now + setup.others_queue(now)) + size / setup.line;
        Some(self.busy_until + setup.rtt / 2.0)
    }

    fn receive(&mut self, now: f64, segment: i64, transmission: u64, stamps: (u32, u32)) {
        let stamped = |(own, echo): (u32, u32), mut packet: Packet<'static>| {
            packet.options.timestamps = self.setup.timestamps.then_some((Seq(own), Seq(echo)));
            packet
        };
        let length = if segment + 1 == self.setup.segments { MSS / 2 } else { MSS };
        let data = self.wire.packet(Party::Server, now, (segment * MSS, REQUEST_BYTES), length);
        let data = stamped(stamps, Packet { payload: if segment == 0 { RESPONSE } else { &[] }, ..data });
        self.ahead.insert(segment);
        while self.ahead.remove(&self.expected) {
            self.expected += 1;
        }
        let whole = (self.expected * MSS).min(self.setup.segments * MSS - MSS / 2);
        let mut ack = stamped(
            (now as u32, stamps.0),
            self.wire.packet(Party::Client, now + 0.001, (REQUEST_BYTES, whole), 0),
        );
        ack.options.sack_end = (segment > self.expected).then(|| Seq(1).plus(segment * MSS + length));
        self.capture.add(data);
        self.capture.add(ack);
        if ack.options.sack_end.is_some() && !self.setup.passes_sacks {
            return;
        }
        self.schedule(
            now + self.setup.rtt / 2.0,
            Event::Ack { expected: self.expected, transmission, stamp: now as u32 },
        );
    }
}
