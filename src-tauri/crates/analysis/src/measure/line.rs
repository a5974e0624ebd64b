//! How fast the narrowest link is, from how closely packets arrive.

use crate::rounds::Round;
use crate::stats::{LOWER_QUARTILE, TOP_DECILE, greatest, median, quantile};
use crate::tcp::INITIAL_CWND_SEGMENTS;
use crate::trace::{Arrival, Loss, within};
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Rate, Time};
use std::ops::Range;

/// Senders send their first ten packets back to back (RFC 6928), and the handshake may use up five of them.
const TRAIN_SEGMENTS: f64 = 4.0;
/// 200 Mbit/s, an ordinary office or home line: assumed where the line never showed its speed.
pub const ASSUMED_LINE: Rate = Rate(25e6);
/// Long enough for jitter not to double a train's speed, and no longer than a first flight.
const BURST_SEGMENTS: f64 = 2.0 * TRAIN_SEGMENTS;
/// Headers may come alone, and on a narrow line the first flight outlasts a round.
const ROUNDS_OF_A_FIRST_FLIGHT: usize = 8;
/// Four segments give a rate only to a factor of two.
const FIRST_FLIGHT_AGREES: Range<f64> = 0.5..2.0;
/// A link gives its bursts one rate: at least this many must agree, to within this factor.
const FEWEST_BURSTS: usize = 3;
const SAME_RATE: f64 = 1.25;
/// A retransmission takes a round trip, up to a quarter more in case the segment is only late (RFC 8985), and jitter.
const RETRANSMISSION_RTTS: f64 = 1.5;
/// A quantile just short of the greatest, which may be packets that bunched up after the link.
const FASTEST_TRAINS: f64 = 0.995;

/// When bytes reached the receiver: as seen there, or as its acknowledgements tell the sender.
pub fn deliveries(transfer: &Transfer, from: Time, until: Time) -> Vec<(Time, Bytes)> {
    let stream = transfer.stream;
    if !stream.seen_at_sender || stream.acks.is_empty() {
        let segments =
            stream.segments_in(from, until).iter().filter(|segment| segment.arrival != Arrival::Missed);
        return segments.map(|segment| (segment.at, segment.bytes())).collect();
    }
    let acks = within(&stream.acks, |ack| ack.at, from, until + transfer.rtt.least);
    let steps = acks.windows(2).map(|pair| (pair[1].at, pair[1].highest_acked() - pair[0].highest_acked()));
    steps.filter(|(_, bytes)| *bytes > Bytes::ZERO).collect()
}

/// The speed of a run of deliveries. None can beat the narrowest link, except by bunching up after it.
fn train_rate(train: &[(Time, Bytes)], shortest: Bytes) -> Option<Rate> {
    let ((start, first), rest) = train.split_first()?;
    let bytes: Bytes = rest.iter().map(|(_, bytes)| *bytes).sum();
    match rest.last() {
        Some((end, _)) if bytes >= shortest => Some(bytes / (*end - *start)),
        // One delivery that holds a whole train was bundled by offloading, or by one read.
        _ => (*first >= shortest).then(|| (*first + bytes) / (train[train.len() - 1].0 - *start)),
    }
}

/// The first ten packets, which no sender paces and no queue of its own has yet delayed.
pub fn first_flight(transfer: &Transfer) -> Vec<(Time, Bytes)> {
    let mut early = deliveries(
        transfer,
        transfer.start(),
        transfer.rounds[transfer.rounds.len().min(ROUNDS_OF_A_FIRST_FLIGHT) - 1].last,
    );
    let mut sent = Bytes::ZERO;
    early.retain(|(_, bytes)| {
        sent += *bytes;
        sent - *bytes < transfer.mss * INITIAL_CWND_SEGMENTS
    });
    early
}

pub fn first_flight_rate(transfer: &Transfer) -> Option<Rate> {
    let (flight, shortest) = (first_flight(transfer), transfer.mss * TRAIN_SEGMENTS);
    let trains = (0..flight.len()).filter_map(|start| {
        (start + 1..=flight.len()).find_map(|end| train_rate(&flight[start..end], shortest))
    });
    greatest(trains).filter(|_| transfer.trace.established.is_some())
}

#[derive(Debug, Clone, Copy)]
pub struct LineRate {
    pub rate: Rate,
    /// Whether bursts came at this speed and no faster. Otherwise the line is at least this fast, or assumed to be.
    pub is_measured: bool,
}

impl LineRate {
    pub fn as_a_floor(self) -> LineRate {
        LineRate { rate: self.rate.max(ASSUMED_LINE), is_measured: false }
    }
}

/// Every burst that is sent back to back arrives at the bottleneck's rate, the first flight included.
pub fn estimate(transfer: &Transfer) -> LineRate {
    let burst_rate = |round: &Round| {
        train_rate(&deliveries(transfer, round.start, round.last), transfer.mss * BURST_SEGMENTS)
    };
    let rates: Vec<Rate> = transfer.rounds.iter().filter_map(burst_rate).collect();
    let (Some(usual), Some(fast)) =
        (median(rates.iter().copied()), quantile(rates.iter().copied(), TOP_DECILE))
    else {
        return LineRate { rate: ASSUMED_LINE, is_measured: false };
    };
    let first_agrees =
        first_flight_rate(transfer).is_none_or(|first| FIRST_FLIGHT_AGREES.contains(&(first / usual)));
    let is_measured = rates.len() >= FEWEST_BURSTS && fast < usual * SAME_RATE && first_agrees;
    let line = LineRate { rate: fast, is_measured };
    if is_measured { line } else { line.as_a_floor() }
}

/// Without delay samples, a retransmission still shows the queue that caused its loss: it takes a round trip, queue
/// included. A retransmission that is lost in its turn looks the same, so this is weaker evidence.
pub fn queue_at_losses(transfer: &Transfer, episodes: &[&[Loss]]) -> Option<Millis> {
    let recovery = |episode: &[Loss]| Some(episode[0].retransmitted? - episode[0].at);
    let took = quantile(episodes.iter().copied().filter_map(recovery), LOWER_QUARTILE)?;
    Some((took - transfer.rtt.typical * RETRANSMISSION_RTTS).positive())
}

/// The speed that runs of packets reach and hardly ever pass: no more than the narrowest link's.
pub fn fastest_train(transfer: &Transfer) -> Option<Rate> {
    let all = deliveries(transfer, transfer.start(), transfer.end());
    let (mut rates, mut start, mut bytes) = (Vec::new(), 0, Bytes::ZERO);
    for (end, (at, size)) in all.iter().enumerate().skip(1) {
        bytes += *size;
        while start + 1 < end && bytes - all[start + 1].1 >= transfer.mss * BURST_SEGMENTS {
            start += 1;
            bytes -= all[start].1;
        }
        rates.extend((bytes >= transfer.mss * BURST_SEGMENTS).then(|| bytes / (*at - all[start].0)));
    }
    quantile(rates, FASTEST_TRAINS)
}
