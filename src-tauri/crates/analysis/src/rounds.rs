//! Cuts a stream into rounds: the data that each round trip carried.

use crate::trace::{Segment, Stream};
use burstscope_model::{Burst, Bytes, Millis, Time};

/// Network cards and schedulers batch packets for up to this long, which hides the rounds of any shorter path.
pub const SHORTEST_ROUND: Millis = Millis(1.0);

#[derive(Debug, Clone, Copy, Default)]
pub struct Round {
    pub start: Time,
    /// The last arrival.
    pub last: Time,
    /// The next round's start, or the end of the response.
    pub end: Time,
    pub bytes: Bytes,
    pub packets: u32,
    /// How far into the stream it reached.
    pub highest: Bytes,
    /// The most that the sender had sent beyond the acknowledgements that can have reached it.
    pub flight: Bytes,
    /// The largest receive window that the sender knew of, and how close it came to filling one.
    pub offered: Option<Bytes>,
    pub usage: f64,
    /// The longest silence, that before the next round included.
    pub pause: Millis,
    /// Whether this round ran out of data to send.
    pub is_last: bool,
}

impl Round {
    pub fn duration(&self) -> Millis {
        self.end - self.start
    }

    pub fn burst(&self, origin: Time) -> Burst {
        Burst {
            start_ms: self.start - origin,
            end_ms: self.last - origin,
            bytes: self.bytes,
            packets: self.packets,
            offered_bytes: self.offered,
            limit: None,
            rounds: 1,
        }
    }
}

/// Fed segment by segment, at a constant cost each.
#[derive(Debug, Default)]
pub struct RoundCutter {
    current: Option<Round>,
    /// How many acknowledgements can have reached the sender.
    heard: usize,
}

impl RoundCutter {
    /// Returns the round that this segment ended, if it began another.
    pub fn push(&mut self, segment: &Segment, stream: &Stream, rtt: Millis) -> Option<Round> {
        let ended = self.current.take_if(|round| begins_another(round, segment, rtt.max(SHORTEST_ROUND)));
        let round =
            self.current.get_or_insert(Round { start: segment.at, last: segment.at, ..Round::default() });
        round.pause = round.pause.max(segment.at - round.last);
        (round.last, round.end) = (segment.at, segment.at);
        round.bytes += segment.bytes();
        round.highest = round.highest.max(segment.end());
        round.packets += u32::from(segment.packets);

        // The window that limited this segment is the one advertised a round trip earlier.
        let known_by = segment.at - stream.to_sender;
        self.heard += stream.acks[self.heard..].iter().take_while(|ack| ack.at <= known_by).count();
        if let Some(ack) = stream.acks[..self.heard].last() {
            let flight = segment.end() - ack.acked;
            round.flight = round.flight.max(flight);
            if stream.shows_windows {
                round.usage = round.usage.max(flight / ack.offered().max(Bytes(1)));
                round.offered = round.offered.max(Some(ack.offered()));
            }
        } else {
            round.flight = round.bytes;
        }
        ended.map(|round| Round { end: segment.at, pause: round.pause.max(segment.at - round.last), ..round })
    }

    pub fn current(&self) -> Option<Round> {
        self.current
    }

    pub fn end_response(&mut self, at: Time) -> Option<Round> {
        let round = self.current.take()?;
        Some(Round {
            end: at.max(round.last),
            pause: round.pause.max(at - round.last),
            is_last: true,
            ..round
        })
    }
}

/// Distinct bursts are cut at the silence between them, which jitter may bring early. A flow without
/// silences is cut by the acknowledgement clock: at the first segment sent after its sender can have heard
/// of this round. Timestamps show that directly, queues included; otherwise it is one round trip.
fn begins_another(round: &Round, segment: &Segment, rtt: Millis) -> bool {
    let (silence, elapsed) = (segment.at - round.last, segment.at - round.start);
    let after_silence = silence >= rtt * 0.5 || silence >= rtt * 0.2 && elapsed >= rtt * 0.75;
    // A timestamp is as coarse as its tick, usually a millisecond. NaN, for none, is never greater.
    let echoes_an_older_round = Millis(segment.echo_age.into()) > elapsed + Millis(1.0);
    after_silence || elapsed >= rtt && !echoes_an_older_round
}
