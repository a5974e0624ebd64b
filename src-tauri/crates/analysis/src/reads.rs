//! A response of which only the times and sizes of its pieces are known: from a browser's log, or from QUIC's packets.

use crate::side::{Run, diagnose, diagnose_among};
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
        let mut side = diagnose(source.clone(), self.run(hop.clone()));
        // Without acknowledgements no queue shows, and any steady stream carries as much in each round trip. Only
        // the idle line between its bursts tells a window.
        if side.finding(Cause::SendWindow).is_some() && side.remark(RemarkKind::NoDistinctBursts).is_some() {
            let others: Vec<Cause> =
                Cause::ALL.iter().copied().filter(|it| *it != Cause::SendWindow).collect();
            side = diagnose_among(&others, source, self.run(hop));
        }
        // These would be about a connection's start, which this may not be, and about a socket of our own.
        Side { remarks: Vec::new(), caveats: Vec::new(), ..side }
    }

    fn run(&self, hop: Hop) -> Run {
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
        Run {
            origin,
            hops: vec![Hop { end_ms: ended - origin, attempts, ..hop }],
            trace: flow.finish(),
            socket: None,
            ended: Some(ended),
            stopped_waiting: false,
            own_delay: Millis::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Slow start, and then 400 KB in each round trip of 32 ms, spread over `busy` of them.
    fn verdict(busy: usize) -> Cause {
        let rounds = [40_000, 80_000, 160_000, 320_000].into_iter().chain([400_000; 16]).enumerate();
        let reads: Vec<(Time, Bytes)> = rounds
            .flat_map(|(round, bytes)| {
                let pieces = (bytes * busy / 400_000).max(1);
                let read =
                    move |ms| (Time(0) + Millis((32 * (round + 2) + ms) as f64), Bytes::of(bytes / pieces));
                (0..pieces).map(read)
            })
            .collect();
        let (rtt, sent) = (Millis(32.0), Time(0) + Millis(32.0));
        let timed = TimedReads { client: None, server: None, rtt, sent, reads: &reads, gaps: Vec::new() };
        let source = Source { kind: SourceKind::File, name: String::new(), connection: None };
        timed.diagnose(source, Hop::default()).verdict.cause
    }

    #[test]
    fn only_an_idle_line_between_bursts_shows_a_window() {
        assert_eq!(verdict(8), Cause::SendWindow);
        assert_ne!(verdict(32), Cause::SendWindow);
    }
}
