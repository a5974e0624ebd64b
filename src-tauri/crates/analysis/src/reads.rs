//! A response of which only the times and sizes of its pieces are known: from a browser's log, or from QUIC's packets.

use crate::side::{Run, diagnose};
use crate::socket::SocketFlow;
use burstscope_model::*;
use std::net::SocketAddr;

/// Its size does not matter, since it fits in one packet.
const REQUEST: Bytes = Bytes(500);

pub struct TimedReads<'a> {
    pub client: Option<SocketAddr>,
    pub server: Option<SocketAddr>,
    pub rtt: Millis,
    /// When the request was sent.
    pub sent: Time,
    /// In order.
    pub reads: &'a [(Time, Bytes)],
    /// When data was found missing, and when it came, in order.
    pub gaps: Vec<(Time, Time)>,
}

impl SocketFlow {
    pub fn push_reads(&mut self, reads: &[(Time, Bytes)]) {
        reads.iter().for_each(|&(at, length)| self.push(&SocketEvent::Read { at, length, head: Vec::new() }));
    }
}

impl TimedReads<'_> {
    /// What the side's times count from.
    pub fn origin(&self) -> Time {
        self.sent - self.rtt
    }

    /// As one download, on a connection that was made just for it. `hop` has what else is known of the request.
    pub fn diagnose(&self, source: Source, hop: Hop) -> Side {
        let (origin, mut reads, mut flow) = (self.origin(), self.reads, SocketFlow::default());
        let ended = reads.last().map_or(self.sent, |(at, _)| *at);
        flow.push(&SocketEvent::Connected { started: origin, at: self.sent });
        flow.push(&SocketEvent::Wrote { at: self.sent, length: REQUEST, head: b"GET /".into() });
        for &(at, filled) in &self.gaps {
            let before;
            (before, reads) = reads.split_at(reads.partition_point(|(read, _)| *read < at));
            flow.push_reads(before);
            flow.push_gap(at, filled);
        }
        flow.push_reads(reads);
        let attempt = |address| Attempt {
            address,
            local: self.client,
            start_ms: Millis::ZERO,
            duration_ms: self.rtt,
            outcome: Outcome::Connected,
        };
        let attempts = self.server.map(attempt).into_iter().collect();
        let run = Run {
            origin,
            hops: vec![Hop { end_ms: ended - origin, attempts, ..hop }],
            trace: flow.finish(),
            socket: None,
            ended: Some(ended),
            stopped_waiting: false,
            own_delay: Millis::ZERO,
        };
        // These would be about a connection's start, which this may not be, and about a socket of our own.
        Side { remarks: Vec::new(), caveats: Vec::new(), ..diagnose(source, run) }
    }
}
