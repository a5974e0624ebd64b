//! Cuts a stream into rounds: the data that each round trip carried.

use crate::trace::{Segment, Stream};
use burstscope_model::{Burst, Bytes, Millis, Time};

/// Network cards and schedulers batch packets for up to this long, which hides the rounds of any shorter path.
pub const SHORTEST_ROUND: Millis = Millis(1.0);
/// The shortest gap that jitter does not explain, as a share of a round trip.
const SILENCE: f64 = 0.2;
/// How soon after the last the next burst may come, as a share of a round trip that jitter made look longer.
pub const SOONEST_BURST: f64 = 0.75;
/// The most that a burst's tail may add to it. More is the next window's data.
const TAIL: f64 = 0.125;
/// As a share of the RTT. Segments closer than this are nearer to each other than to the next flight.
pub const SAME_FLIGHT: f64 = 0.5;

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
    pub rwnd: Option<Bytes>,
    pub rwnd_used: f64,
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
            offered_bytes: self.rwnd,
            limit: None,
            rounds: 1,
        }
    }

    fn followed_by(self, tail: Round) -> Round {
        Round {
            start: self.start,
            bytes: self.bytes + tail.bytes,
            packets: self.packets + tail.packets,
            highest: self.highest.max(tail.highest),
            flight: self.flight.max(tail.flight),
            rwnd: self.rwnd.max(tail.rwnd),
            rwnd_used: self.rwnd_used.max(tail.rwnd_used),
            pause: self.pause.max(tail.pause),
            ..tail
        }
    }
}

/// Fed segment by segment, at a constant cost each.
#[derive(Debug, Default)]
pub struct RoundCutter {
    current: Option<Round>,
    /// A round that the clock ended. A pacing sender may spread one burst over a little more than a round trip,
    /// so `current` may yet turn out to be its tail.
    undecided: Option<Round>,
    /// When the round before these began.
    last_start: Option<Time>,
    /// How many acknowledgements can have reached the sender.
    acks_at_sender: usize,
}

impl RoundCutter {
    /// Returns a round once it is known to be over.
    pub fn push(&mut self, segment: &Segment, stream: &Stream, rtt: Millis) -> Option<Round> {
        let ended = self.cut_before(segment, stream, rtt.max(SHORTEST_ROUND));
        self.last_start = ended.map(|round| round.start).or(self.last_start);
        let round =
            self.current.get_or_insert(Round { start: segment.at, last: segment.at, ..Round::default() });
        round.pause = round.pause.max(segment.at - round.last);
        (round.last, round.end) = (segment.at, segment.at);
        round.bytes += segment.bytes();
        round.highest = round.highest.max(segment.end());
        round.packets += u32::from(segment.packets);

        // The window that limited this segment is the one advertised a round trip earlier.
        let known_by = segment.at - stream.to_sender;
        self.acks_at_sender +=
            stream.acks[self.acks_at_sender..].iter().take_while(|ack| ack.at <= known_by).count();
        if let Some(ack) = stream.acks[..self.acks_at_sender].last() {
            let flight = segment.end() - ack.acked;
            round.flight = round.flight.max(flight);
            if stream.shows_windows {
                round.rwnd_used = round.rwnd_used.max(flight / ack.rwnd().max(Bytes(1)));
                round.rwnd = round.rwnd.max(Some(ack.rwnd()));
            }
        } else {
            round.flight = round.bytes;
        }
        ended
    }

    /// Distinct bursts are cut at the silence between them, which jitter may bring early. A flow without
    /// silences is cut by the acknowledgement clock.
    fn cut_before(&mut self, segment: &Segment, stream: &Stream, rtt: Millis) -> Option<Round> {
        let current = self.current.as_ref()?;
        let start = self.undecided.as_ref().unwrap_or(current).start;
        let (silence, elapsed) = (segment.at - current.last, segment.at - start);
        let ended = |round: Round| Round { end: segment.at, pause: round.pause.max(silence), ..round };
        // A burst that came late leaves less time until the next. Otherwise, one that follows after only half a
        // round trip is the other part of the same window.
        let came_late = self.last_start.is_none_or(|start| segment.at - start >= rtt * (1.0 + SOONEST_BURST));
        if silence >= rtt * SILENCE && elapsed >= rtt * SOONEST_BURST
            || silence >= rtt * SAME_FLIGHT && came_late
        {
            return self.take().map(ended);
        }
        if self.undecided.is_none() && is_clocked_by(current, segment, stream, rtt) {
            self.undecided = self.current.take().map(ended);
        }
        let tail = segment.bytes() + self.current.map_or(Bytes::ZERO, |tail| tail.bytes);
        self.undecided.take_if(|round| segment.at - round.end >= rtt * SILENCE || tail > round.bytes * TAIL)
    }

    /// All that has not been returned yet.
    pub fn current(&self) -> Option<Round> {
        [self.undecided, self.current].into_iter().flatten().reduce(Round::followed_by)
    }

    fn take(&mut self) -> Option<Round> {
        let round = self.current();
        (self.current, self.undecided) = (None, None);
        round
    }

    pub fn end_response(&mut self, at: Time) -> Option<Round> {
        let round = self.take()?;
        Some(Round {
            end: at.max(round.last),
            pause: round.pause.max(at - round.last),
            is_last: true,
            ..round
        })
    }
}

/// Whether the segment was sent after an acknowledgement of this round can have reached the sender. Timestamps show
/// that directly, queues included. Otherwise it is the one nearest to a round trip later: waiting for the first one
/// past it would make every round too long.
fn is_clocked_by(round: &Round, segment: &Segment, stream: &Stream, rtt: Millis) -> bool {
    let (gap, elapsed) = (segment.at - round.last, segment.at - round.start);
    // A timestamp is as coarse as its tick, usually a millisecond. NaN, for none, is never greater.
    let echoes_an_older_round = Millis(segment.echo_age.into()) > elapsed + Millis(1.0);
    // Some stacks take no timestamp from a bare acknowledgement, and go on echoing an old one. At the sender an echo
    // has no age of its own, and anywhere a round holds no more than the receive window.
    let is_stale = stream.seen_at_sender || round.rwnd.is_some_and(|rwnd| round.bytes > rwnd);
    elapsed + gap * 0.5 >= rtt && (is_stale || !echoes_an_older_round)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Arrival;

    /// How many segments each round holds, if one arrives at each of these times.
    fn sizes(rtt: f64, times: impl IntoIterator<Item = f64>) -> Vec<u32> {
        let (mut cutter, stream) = (RoundCutter::default(), Stream::default());
        let segment = |ms| Segment::new(Time(0) + Millis(ms), Bytes::ZERO, Bytes(1448), Arrival::InOrder);
        let mut rounds: Vec<Round> =
            times.into_iter().filter_map(|ms| cutter.push(&segment(ms), &stream, Millis(rtt))).collect();
        rounds.extend(cutter.current());
        rounds.iter().map(|round| round.packets).collect()
    }

    #[test]
    fn a_burst_that_is_paced_over_more_than_a_round_trip_keeps_its_tail() {
        let paced = (0..3).flat_map(|burst| (0..29).map(move |ms| f64::from(burst * 40 + ms)));
        assert_eq!(sizes(26.0, paced), [29; 3]);
    }

    #[test]
    fn a_sparse_flow_is_cut_at_its_round_trip_even_if_that_was_timed_a_little_long() {
        assert_eq!(sizes(60.5, (0..30).map(|step| f64::from(step) * 6.0)), [10; 3]);
    }

    #[test]
    fn at_the_sender_an_echo_that_never_moves_does_not_join_rounds() {
        let (mut cutter, stream) =
            (RoundCutter::default(), Stream { seen_at_sender: true, ..Stream::default() });
        let segment = |ms: u8| Segment {
            echo_age: 500.0 + f32::from(ms),
            ..Segment::new(Time(0) + Millis(ms.into()), Bytes::ZERO, Bytes(1448), Arrival::InOrder)
        };
        assert_eq!((0..100).filter_map(|ms| cutter.push(&segment(ms), &stream, Millis(30.0))).count(), 3);
    }

    #[test]
    fn a_window_that_comes_in_two_halves_is_one_round_but_a_late_burst_is_its_own() {
        assert_eq!(sizes(26.0, [0.0, 27.0, 40.5, 54.0, 67.5, 81.0]), [1, 2, 2, 1]);
        assert_eq!(sizes(26.0, [0.0, 27.0, 66.0, 81.0, 108.0]), [1; 5]);
    }
}
