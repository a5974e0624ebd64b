//! One connection, written flight by flight, for the tests of each cause's signs.

use super::{Observed, Profile};
use crate::dialogue::Dialogue;
use crate::measure::Measured;
use crate::payload::Content;
use crate::tcp::USUAL_MSS;
use crate::trace::{Ack, Arrival, Loss, Rtt, Scaling, Segment, Stream, Trace};
use crate::transfer::Transfer;
use crate::{phases, relay};
use burstscope_model::*;

pub const RTT: Millis = Millis(40.0);
/// Between two segments on a gigabit line.
const BACK_TO_BACK: Millis = Millis(0.012);

pub type Found = (Cause, Party, Confidence);

/// As captured at the client.
pub struct Download {
    pub trace: Trace,
    pub hops: Vec<Hop>,
    pub own_delay: Millis,
    /// What the receiver advertises from now on, and the queue that the next segments have waited in.
    pub rwnd: u32,
    pub queue: Millis,
    now: Time,
    received: Bytes,
}

pub fn attempt(address: &str, start_ms: f64, duration_ms: f64, outcome: Outcome) -> Attempt {
    let (start_ms, duration_ms) = (Millis(start_ms), Millis(duration_ms));
    Attempt { address: address.parse().unwrap(), local: None, start_ms, duration_ms, outcome }
}

impl Download {
    pub fn connected() -> Download {
        let (now, rwnd) = (Time(0) + RTT, 6_000_000);
        let stream = Stream { shows_losses: true, shows_windows: true, ..Stream::default() };
        let first_ack = Ack { at: now, acked: Bytes::ZERO, sacked: 0, window: rwnd };
        let trace = Trace {
            evidence: Evidence::Packets,
            is_timed_by_reads: false,
            rwnd_autotunes: false,
            last_at: now,
            opened: Some(Time(0)),
            established: Some(now),
            syn_retries: None,
            rtt: Some(Rtt { least: RTT, typical: RTT }),
            mss: Some(USUAL_MSS),
            scaling: Scaling::Agreed,
            client: Stream { seen_at_sender: true, ..stream.clone() },
            server: Stream { to_sender: RTT, acks: vec![first_ack], ..stream },
            duplicates: 0,
            one_direction: false,
            step_back: Millis::ZERO,
            has_company: false,
            states_length: true,
            was_given_up: false,
        };
        let attempts = vec![attempt("203.0.113.1:80", 0.0, RTT.0, Outcome::Connected)];
        let hops = vec![Hop { attempts, ..Hop::default() }];
        let (own_delay, queue) = (Millis::ZERO, Millis::ZERO);
        Download { trace, hops, own_delay, rwnd, queue, now, received: Bytes::ZERO }
    }

    pub fn requested() -> Download {
        Download::connected().write(100, Content::HttpRequest)
    }

    /// A small file, with nothing wrong.
    pub fn healthy() -> Download {
        Download::requested().flights([10, 20, 40])
    }

    /// The client writes, and a round trip passes.
    pub fn write(mut self, length: i64, content: Content) -> Download {
        let client = &mut self.trace.client;
        let start = client.segments.last().map_or(Bytes::ZERO, Segment::end);
        let segment = Segment::new(self.now, start, start + Bytes(length), Arrival::InOrder);
        client.segments.push(Segment { content, ..segment });
        client.acks.push(Ack { at: self.now + RTT, acked: segment.end(), sacked: 0, window: self.rwnd });
        self.wait(RTT.0)
    }

    pub fn wait(self, ms: f64) -> Download {
        Download { now: self.now + Millis(ms), ..self }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Download)) -> Download {
        change(&mut self);
        self
    }

    /// One segment arrives, and is acknowledged at once.
    pub fn segment(mut self, length: Bytes) -> Download {
        let server = &mut self.trace.server;
        let fills_a_hole = server.losses.last().is_some_and(|loss| loss.offset == self.received);
        let arrival = if fills_a_hole { Arrival::Retransmitted } else { Arrival::InOrder };
        server.segments.push(Segment::new(self.now, self.received, self.received + length, arrival));
        server.delays.push((self.now, self.queue));
        server.unechoed.push((self.now, RTT + self.queue));
        self.received += length;
        self.trace.last_at = self.now;
        self.ack()
    }

    pub fn ack(mut self) -> Download {
        self.trace.server.acks.push(Ack { at: self.now, acked: self.received, sacked: 0, window: self.rwnd });
        self
    }

    pub fn evenly(self, segments: usize, gap: Millis) -> Download {
        (0..segments).fold(self, |download, _| download.segment(USUAL_MSS).wait(gap.0))
    }

    /// One in each round trip, of so many segments back to back.
    pub fn flights(self, sizes: impl IntoIterator<Item = usize>) -> Download {
        sizes.into_iter().fold(self, |download, size| {
            let next = download.now + RTT + download.queue;
            Download { now: next, ..download.evenly(size, BACK_TO_BACK) }
        })
    }

    /// The next segment is the retransmission of so many that were lost a round trip ago.
    pub fn lose(mut self, segments: f64) -> Download {
        let (offset, bytes) = (self.received, USUAL_MSS * segments);
        let loss = Loss { at: self.now - RTT, offset, bytes, retransmitted: Some(self.now) };
        self.trace.server.losses.push(loss);
        self
    }

    /// What one cause makes of it, before the causes compete.
    pub fn signs(&self, profile: &Profile) -> Vec<Found> {
        let mut signs = self.judge(|observed| {
            let proposals =
                observed.measured.into_iter().flat_map(|measured| (profile.propose)(observed, measured));
            let proposed = proposals.map(|it| it.sign.costing(Millis::ZERO, Millis::ZERO, Millis::ZERO));
            let found = (profile.find)(observed).into_iter().filter(|found| found.cost_ms > Millis::ZERO);
            found.chain(proposed).map(|it| (it.cause, it.party, it.confidence)).collect::<Vec<_>>()
        });
        signs.dedup();
        signs
    }

    pub fn judge<T>(&self, judge: impl FnOnce(&Observed) -> T) -> T {
        let (trace, origin) = (&self.trace, Time(0));
        let dialogue = Dialogue::of(trace, None, None, false);
        let by_the_hops = phases::of_hops(&self.hops, Millis::ZERO);
        let phases = phases::on_the_wire(by_the_hops, origin, trace, &dialogue, trace.last_at);
        let transfer = Transfer::of(trace, &dialogue, None);
        let measured = transfer.as_ref().map(|transfer| Measured::of(transfer, None));
        judge(&Observed {
            origin,
            hops: &self.hops,
            phases: &phases,
            connection: Some((trace, &dialogue)),
            measured: measured.as_ref(),
            host_delay: None,
            relay: relay::find(self.hops.last().unwrap(), &phases, trace, &dialogue),
            ending: None,
            own_delay: self.own_delay,
            is_live: false,
        })
    }
}
