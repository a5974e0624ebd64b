//! The bulk of the data: its rounds, and what each of them met on the way.

use crate::dialogue::{Dialogue, Ending};
use crate::rounds::{Round, RoundCutter, SAME_FLIGHT, SHORTEST_ROUND};
use crate::stats::greatest;
use crate::tcp::{RTT_WITH_JITTER, USUAL_MSS};
use crate::trace::{Arrival, Loss, Rtt, Segment, Stream, Trace, within};
use burstscope_model::{Bytes, Millis, Party, Rate, Time};
use std::ops::{Range, RangeInclusive};

/// Slow start grows by half or more a round with delayed acknowledgements; some servers manage only a
/// fifth. Congestion avoidance, at a segment a round, is far below this once the window matters.
const SLOW_START_GROWTH: f64 = 1.15;

/// HTTP/2's preface, settings and window update, then headers that may take two segments.
const WRITES_OF_ONE_REQUEST: usize = 6;
/// Slow start sets a record at least this often: one round may fall short of the last.
const RECORD_GAP_ROUNDS: usize = 2;
/// In RTTs. Data that ends this soon after the record round never showed a limit.
const ENDS_IN_SLOW_START: f64 = 3.0;
/// From the least that IPv4 must carry to Ethernet's most without options.
const USUAL_MSS_RANGE: RangeInclusive<Bytes> = Bytes(536)..=Bytes(1460);

/// One response, or one request in an upload. Times are at our point of view.
#[derive(Debug, Clone)]
pub struct Span {
    pub start: Time,
    pub end: Time,
    pub bytes: Bytes,
    pub segments: Range<usize>,
    pub rounds: Range<usize>,
}

#[derive(Debug)]
pub struct Transfer<'a> {
    pub trace: &'a Trace,
    pub stream: &'a Stream,
    pub sender: Party,
    pub is_tls: bool,
    /// Whether the data answers several requests, which in HTTP/2 cannot be told apart.
    pub has_many_requests: bool,
    /// Zero where the capture cannot tell it.
    pub rtt: Rtt,
    pub mss: Bytes,
    pub spans: Vec<Span>,
    pub rounds: Vec<Round>,
    /// For each round: whether the window was still growing by slow start.
    pub in_slow_start: Vec<bool>,
    pub losses: &'a [Loss],
    /// Stretches in which the receiver offered less than a segment.
    pub zero_windows: Vec<(Time, Time)>,
    pub ending: Option<Ending>,
}

impl<'a> Transfer<'a> {
    /// `None` if no data was sent.
    pub fn of(trace: &'a Trace, dialogue: &Dialogue, ending: Option<Ending>) -> Option<Transfer<'a>> {
        let stream = trace.stream(dialogue.sender);
        let ranges = dialogue.exchanges.iter().map(|exchange| match dialogue.sender {
            Party::Client => exchange.request.clone(),
            _ => exchange.response.clone(),
        });
        let ranges: Vec<Range<usize>> = ranges.filter(|range| !range.is_empty()).collect();
        let (start, last) =
            (stream.segments[ranges.first()?.start].at, stream.segments[ranges.last()?.end - 1].at);
        let mss = segment_size(trace, stream);
        let zero_windows = zero_windows(stream, mss, start, trace.last_at);
        let still_closed =
            zero_windows.last().filter(|(from, until)| *from >= last && *until == trace.last_at);
        // A wait for a later request's answer is no part of the transfer.
        let is_answered = dialogue.exchanges.last().is_some_and(|last| !last.response.is_empty());
        let ending = ending.filter(|_| is_answered || dialogue.sender == Party::Client);
        let end = ending.map(Ending::at).or(still_closed.map(|(_, until)| *until)).unwrap_or(last).max(last);

        let rtt = trace.rtt.unwrap_or(Rtt { least: Millis::ZERO, typical: Millis::ZERO });
        let (mut spans, mut rounds, mut cutter) = (Vec::new(), Vec::new(), RoundCutter::default());
        for (index, range) in ranges.iter().enumerate() {
            let segments = &stream.segments[range.clone()];
            let (start, first_round) = (segments[0].at, rounds.len());
            let end = if index + 1 == ranges.len() { end } else { segments[segments.len() - 1].at };
            let period = trace.rtt.map_or(Millis(f64::INFINITY), |rtt| rtt.least);
            rounds.extend(segments.iter().filter_map(|segment| cutter.push(segment, stream, period)));
            rounds.extend(cutter.end_response(end));
            let bytes = segments.iter().map(Segment::bytes).sum();
            spans.push(Span {
                start,
                end,
                bytes,
                segments: range.clone(),
                rounds: first_round..rounds.len(),
            });
        }
        Some(Transfer {
            trace,
            stream,
            sender: dialogue.sender,
            is_tls: dialogue.is_tls,
            has_many_requests: ranges.len() > 1
                || dialogue.sender == Party::Server
                    && dialogue
                        .exchanges
                        .iter()
                        .any(|exchange| exchange.request.len() > WRITES_OF_ONE_REQUEST),
            rtt,
            mss,
            in_slow_start: spans
                .iter()
                .flat_map(|span| slow_start(&rounds[span.rounds.clone()], rtt))
                .collect(),
            ending,
            losses: stream.losses_in(start, end),
            zero_windows: zero_windows.into_iter().filter(|(from, _)| *from < end).collect(),
            spans,
            rounds,
        })
    }

    pub fn start(&self) -> Time {
        self.spans[0].start
    }

    pub fn end(&self) -> Time {
        self.spans[self.spans.len() - 1].end
    }

    pub fn bytes(&self) -> Bytes {
        self.spans.iter().map(|span| span.bytes).sum()
    }

    /// Without the pauses between responses.
    pub fn duration(&self) -> Millis {
        self.spans.iter().map(|span| span.end - span.start).sum()
    }

    pub fn segments(&self) -> impl Iterator<Item = &'a Segment> {
        let segments = &self.stream.segments;
        self.spans.iter().flat_map(move |span| &segments[span.segments.clone()])
    }

    pub fn segments_of(&self, round: &Round) -> &'a [Segment] {
        self.stream.segments_in(round.start, round.last)
    }

    pub fn pick(&self, indexes: &[usize]) -> impl Iterator<Item = &Round> + Clone {
        indexes.iter().map(|&index| &self.rounds[index])
    }

    pub fn time_in(&self, indexes: &[usize]) -> Millis {
        self.pick(indexes).map(Round::duration).sum()
    }

    pub fn bytes_in(&self, indexes: &[usize]) -> Bytes {
        self.pick(indexes).map(|round| round.bytes).sum()
    }

    pub fn rate_in(&self, indexes: &[usize]) -> Rate {
        self.bytes_in(indexes) / self.time_in(indexes)
    }

    pub fn lost_packets(&self) -> u32 {
        self.losses.iter().map(|loss| (loss.bytes / self.mss).ceil()).sum::<f64>() as u32
    }

    pub fn loss_share(&self) -> f64 {
        let lost: Bytes = self.losses.iter().map(|loss| loss.bytes).sum();
        lost / (self.bytes() + lost)
    }

    pub fn retransmits_in(&self, round: &Round) -> bool {
        self.segments_of(round).iter().any(|segment| segment.arrival == Arrival::Retransmitted)
    }

    /// Whether this is a whole number of full segments, as in the middle of a write.
    pub fn is_full_size(&self, bytes: Bytes) -> bool {
        bytes.0 % self.mss.0 == 0
    }

    pub fn round_at(&self, at: Time) -> usize {
        self.rounds.partition_point(|round| round.start <= at).saturating_sub(1)
    }

    /// What the sender sent before it had heard anything; `None` if that was all there was, or unseen.
    pub fn initial_cwnd(&self) -> Option<Bytes> {
        let first = self.rounds[0];
        // A window counts packets, so tickets and settings sent just ahead of the response use some of it up.
        let earlier = &self.stream.segments[..self.spans[0].segments.start];
        let ahead = earlier
            .iter()
            .rev()
            .take_while(|segment| first.start - segment.at < self.rtt.least * SAME_FLIGHT)
            .count();
        (!first.is_last && self.trace.established.is_some()).then_some(first.bytes + self.mss * ahead as f64)
    }

    pub fn largest_rwnd(&self) -> Option<Bytes> {
        self.rounds.iter().filter_map(|round| round.rwnd).max()
    }

    /// Whether the path is so short that each round holds several round trips.
    pub fn hides_round_trips(&self) -> bool {
        self.rtt.typical < SHORTEST_ROUND * SAME_FLIGHT
    }
}

/// What was agreed, or failing that the commonest size that is not an offloaded bundle.
fn segment_size(trace: &Trace, stream: &Stream) -> Bytes {
    let seen =
        stream.segments.iter().filter(|segment| segment.arrival != Arrival::Missed).map(Segment::bytes);
    trace.mss.or(greatest(seen.filter(|size| USUAL_MSS_RANGE.contains(size)))).unwrap_or(USUAL_MSS)
}

/// A sender waits until a whole segment fits (RFC 9293, 3.8.6.2), so less than one is as good as zero.
fn zero_windows(stream: &Stream, mss: Bytes, from: Time, until: Time) -> Vec<(Time, Time)> {
    let smallest = if stream.shows_windows { mss.min(USUAL_MSS) } else { Bytes(1) };
    let mut stretches = Vec::new();
    let mut closed_since = None;
    for ack in within(&stream.acks, |ack| ack.at, from, until) {
        if ack.rwnd() < smallest {
            closed_since.get_or_insert(ack.at);
        } else if let Some(since) = closed_since.take() {
            stretches.push((since, ack.at));
        }
    }
    stretches.extend(closed_since.map(|since| (since, until)));
    stretches
}

/// Slow start lasts while rounds keep setting records; one round may fall short, as when a cut lands badly
/// or the receive window is still opening.
pub fn slow_start(rounds: &[Round], rtt: Rtt) -> Vec<bool> {
    let Some(last) = rounds.last() else { return Vec::new() };
    let (mut record, mut record_at) = (Rate::default(), 0);
    for (index, round) in rounds.iter().enumerate() {
        if index > record_at + RECORD_GAP_ROUNDS {
            break;
        }
        // A window that grows only into a queue makes its rounds longer, not faster.
        let busy = (round.last - round.start).max(rtt.typical);
        let rate = round.bytes / busy;
        if rate >= record * SLOW_START_GROWTH {
            record_at = index;
        }
        record = record.max(rate);
    }
    // The record round is the first at the limit, unless the data ends right after it.
    let after_record = last.end - rounds[record_at].start;
    let end =
        if record_at + RECORD_GAP_ROUNDS >= rounds.len() && after_record < rtt.typical * ENDS_IN_SLOW_START {
            rounds.len()
        } else {
            record_at
        };
    rounds
        .iter()
        .enumerate()
        .map(|(index, round)| index < end && round.pause < rtt.typical * RTT_WITH_JITTER)
        .collect()
}
