//! How fast the narrowest link is, from how closely packets arrive.

use crate::rounds::Round;
use crate::stats::{greatest, quantile};
use crate::trace::{Arrival, Loss, within};
use crate::transfer::Transfer;
use burstscope_model::{Bytes, Millis, Rate, Time};

/// Senders send their first ten packets back to back (RFC 6928), and the handshake may use up five of them.
const TRAIN_SEGMENTS: f64 = 4.0;
/// 200 Mbit/s, an ordinary office or home line: assumed where the line never showed its speed.
pub const ASSUMED_LINE: Rate = Rate(25e6);

/// When bytes reached the receiver: as seen there, or as its acknowledgements tell the sender.
pub fn deliveries(transfer: &Transfer, from: Time, until: Time) -> Vec<(Time, Bytes)> {
    let stream = transfer.stream;
    if !stream.seen_at_sender || stream.acks.is_empty() {
        let segments =
            stream.segments_in(from, until).iter().filter(|segment| segment.arrival != Arrival::Missed);
        return segments.map(|segment| (segment.at, segment.bytes())).collect();
    }
    let acks = within(&stream.acks, |ack| ack.at, from, until + transfer.rtt.least);
    let steps = acks.windows(2).map(|pair| (pair[1].at, pair[1].forward() - pair[0].forward()));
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
    // Headers may come alone, and on a narrow line the first flight outlasts a round.
    let mut early =
        deliveries(transfer, transfer.start(), transfer.rounds[transfer.rounds.len().min(8) - 1].last);
    let mut sent = Bytes::ZERO;
    early.retain(|(_, bytes)| {
        sent += *bytes;
        sent - *bytes < transfer.mss * 10.0
    });
    early
}

pub fn first_flight_rate(transfer: &Transfer) -> Option<Rate> {
    let (flight, shortest) = (first_flight(transfer), transfer.mss * (TRAIN_SEGMENTS - 0.5));
    let trains = (0..flight.len()).filter_map(|start| {
        (start + 1..=flight.len()).find_map(|end| train_rate(&flight[start..end], shortest))
    });
    greatest(trains).filter(|_| transfer.trace.established.is_some())
}

#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub rate: Rate,
    /// Whether bursts came at this speed and no faster. Otherwise the line is at least this fast, or assumed to be.
    pub is_measured: bool,
}

impl Line {
    pub fn as_a_floor(self) -> Line {
        Line { rate: self.rate.max(ASSUMED_LINE), is_measured: false }
    }
}

/// A link stamps its speed on every burst that is sent back to back, the first flight included.
pub fn estimate(transfer: &Transfer) -> Line {
    let burst_rate = |round: &Round| {
        train_rate(&deliveries(transfer, round.start, round.last), transfer.mss * TRAIN_SEGMENTS * 2.0)
    };
    let rates: Vec<Rate> = transfer.rounds.iter().filter_map(burst_rate).collect();
    let (Some(usual), Some(fast)) =
        (quantile(rates.iter().copied(), 0.6), quantile(rates.iter().copied(), 0.9))
    else {
        return Line { rate: ASSUMED_LINE, is_measured: false };
    };
    let first_agrees = first_flight_rate(transfer).is_none_or(|first| (0.5..2.0).contains(&(first / usual)));
    let is_measured = rates.len() >= 3 && fast < usual * 1.25 && first_agrees;
    let line = Line { rate: fast, is_measured };
    if is_measured { line } else { line.as_a_floor() }
}

/// Without delay samples, a repair still shows the queue that caused its loss: it takes a round trip, queue
/// included. A repair that is lost in its turn looks the same, so this is weaker evidence.
pub fn queue_at_losses(transfer: &Transfer, episodes: &[&[Loss]]) -> Option<Millis> {
    let repair = |episode: &[Loss]| Some(episode[0].repaired? - episode[0].at);
    let took = quantile(episodes.iter().copied().filter_map(repair), 0.25)?;
    // The sender waits up to a quarter of a round trip more, in case the packet is only late (RFC 8985).
    Some((took - transfer.rtt.typical * 1.5).positive())
}

/// The speed that runs of packets reach and hardly ever pass: no more than the narrowest link's.
pub fn fastest_train(transfer: &Transfer) -> Option<Rate> {
    /// Long enough for jitter not to double a train's speed, and no longer than a first flight.
    const SEGMENTS: f64 = 8.0;
    let all = deliveries(transfer, transfer.start(), transfer.end());
    let (mut rates, mut start, mut bytes) = (Vec::new(), 0, Bytes::ZERO);
    for (end, (at, size)) in all.iter().enumerate().skip(1) {
        bytes += *size;
        while start + 1 < end && bytes - all[start + 1].1 >= transfer.mss * SEGMENTS {
            start += 1;
            bytes -= all[start].1;
        }
        rates.extend((bytes >= transfer.mss * SEGMENTS).then(|| bytes / (*at - all[start].0)));
    }
    quantile(rates, 0.995)
}
