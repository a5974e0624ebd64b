//! Follows one direction's sequence numbers, and tells loss from reordering and from gaps in the capture.

use super::sender_view;
use crate::bundling::Bundling;
use crate::tcp::UNSCALED;
use crate::trace::{Ack, Arrival, Loss, Segment, Stream};
use burstscope_model::{Bytes, Millis, Seq, Time};
use std::collections::{BTreeMap, VecDeque};

/// RFC 7323's largest window. A number further off than this belongs to no real segment.
const LARGEST_JUMP: i64 = 1 << 30;
/// A retransmission needs the news of the hole to reach the sender and the data to come back: a round trip.
/// Allowing for jitter, data that comes in under this share of one was only overtaken.
const SOONEST_RETRANSMISSION: f64 = 0.9;

#[derive(Debug, Clone, Copy)]
struct Hole {
    end: Bytes,
    seen: Time,
    /// The timestamp of the segment that showed the hole.
    stamp: Option<Seq>,
}

/// Data that arrived into a hole.
#[derive(Debug)]
struct Filling {
    segment: usize,
    hole_seen: Time,
    /// Whether its timestamp is later than that of the data behind it, where there are timestamps.
    sent_later: Option<bool>,
}

#[derive(Debug, Default)]
pub struct Reassembly {
    pub bundling: Bundling,
    /// The sequence number of the sender's last packet without data.
    pub last_empty: Option<Seq>,
    stray_sacks: u32,
    /// The sequence number of offset 0.
    base: Option<Seq>,
    highest: Bytes,
    acked: Bytes,
    forward: Bytes,
    holes: BTreeMap<Bytes, Hole>,
    segments: Vec<Segment>,
    fillings: Vec<Filling>,
    /// Data seen before and not yet acknowledged.
    repeats: Vec<Segment>,
    spurious_retransmissions: Vec<Time>,
    acks: Vec<Ack>,
    /// Ends of segments sent once, waiting to time their acknowledgement (Karn's rule).
    timed: VecDeque<(Bytes, Option<Time>)>,
    /// When a segment passed, and how long its acknowledgement took.
    pub ack_delays: Vec<(Time, Millis)>,
}

impl Reassembly {
    pub fn start_at(&mut self, first: Seq) {
        self.base.get_or_insert(first);
    }

    /// Unwraps against the highest offset so far, so that streams may pass 4 GiB.
    fn offset(&mut self, seq: Seq) -> Option<Bytes> {
        let distance = seq.since(self.base.get_or_insert(seq).plus(self.highest.0));
        (distance.abs() < LARGEST_JUMP).then(|| self.highest + Bytes(distance))
    }

    /// `segment` brings everything but its offset.
    pub fn data(&mut self, seq: Seq, stamp: Option<Seq>, segment: Segment) {
        let Some(start) = self.offset(seq) else { return };
        let segment = Segment { start, ..segment };
        let (end, highest) = (segment.end(), self.highest);
        if start < highest {
            self.old_data(part(&segment, start, end.min(highest)), stamp);
        } else if start > highest {
            self.holes.insert(highest, Hole { end: start, seen: segment.at, stamp });
        }
        if end > highest {
            let fresh = part(&segment, start.max(highest), end);
            self.bundling.push_segment(&mut self.segments, &self.acks, fresh);
            self.timed.push_back((end, Some(segment.at)));
            self.highest = end;
        }
    }

    fn old_data(&mut self, segment: Segment, stamp: Option<Seq>) {
        let (start, end) = (segment.start, segment.end());
        let mut filled = false;
        while let Some((&hole_start, &hole)) =
            self.holes.range(..end).next_back().filter(|(_, h)| h.end > start)
        {
            self.holes.remove(&hole_start);
            if hole_start < start {
                self.holes.insert(hole_start, Hole { end: start, ..hole });
            }
            if end < hole.end {
                self.holes.insert(end, hole);
            }
            // One tick of slack: packets sent together may straddle it.
            let sent_later = stamp.zip(hole.stamp).map(|(this, behind)| this.since(behind) > 1);
            self.fillings.push(Filling { segment: self.segments.len(), hole_seen: hole.seen, sent_later });
            self.segments.push(part(&segment, start.max(hole_start), end.min(hole.end)));
            filled = true;
        }
        // A single old byte is a keep-alive or a window probe.
        if filled || segment.length <= 1 {
            return;
        }
        if end <= self.acked {
            self.spurious_retransmissions.push(segment.at);
            return;
        }
        self.repeats.push(segment);
        let first = self.timed.partition_point(|(timed_end, _)| *timed_end <= start);
        let last = self.timed.partition_point(|(timed_end, _)| *timed_end < end);
        self.timed.range_mut(first..).take(last + 1 - first).for_each(|(_, sent)| *sent = None);
    }

    pub fn ack(&mut self, at: Time, ack: Seq, sack_end: Option<Seq>, window: u32) {
        let Some(acked) = self.offset(ack).filter(|acked| *acked >= self.acked) else { return };
        self.acked = acked;
        // One beyond the data acknowledges a FIN.
        if acked > self.highest + Bytes(1) {
            self.segments.push(Segment::new(at, self.highest, acked, Arrival::Missed));
            self.highest = acked;
        }
        // A block may report a duplicate of old data, or a bundle that the capture missed.
        let sent = Bytes::ZERO..=self.highest + UNSCALED;
        let sacked = sack_end.map(|end| self.offset(end).filter(|end| sent.contains(end)));
        self.stray_sacks += u32::from(sacked == Some(None));
        let forward = sacked.flatten().unwrap_or(acked).min(self.highest).max(acked);
        if forward > self.forward {
            self.forward = forward;
            while let Some((end, sent)) = self.timed.pop_front_if(|(end, _)| *end <= forward) {
                if let Some(sent) = sent.filter(|_| end == forward) {
                    self.bundling.push_delay(&mut self.ack_delays, sent, at - sent);
                }
            }
        }
        self.bundling
            .push_ack(&mut self.acks, Ack { at, acked, sacked: (self.forward - acked).0 as u32, window });
    }

    pub fn finish(mut self, seen_at_sender: bool, to_sender: Option<Millis>) -> Stream {
        let mut losses = self.judge_fillings(to_sender.filter(|_| !seen_at_sender), seen_at_sender);
        for (&start, hole) in &self.holes {
            // Without acknowledgements, a hole that TCP never fills can only be the capture's.
            if hole.end <= self.acked || self.acks.is_empty() || seen_at_sender {
                self.segments.push(Segment::new(hole.seen, start, hole.end, Arrival::Missed));
            } else {
                losses.push(Loss {
                    at: hole.seen,
                    offset: start,
                    bytes: hole.end - start,
                    retransmitted: None,
                });
            }
        }
        if seen_at_sender {
            losses.extend(sender_view::keep_what_got_through(&mut self.segments, &self.repeats));
        } else {
            self.spurious_retransmissions.extend(self.repeats.iter().map(|repeat| repeat.at));
            self.spurious_retransmissions.sort_unstable();
        }
        if !self.segments.is_sorted_by_key(|segment| segment.at) {
            self.segments.sort_unstable_by_key(|segment| (segment.at, segment.start));
        }
        losses.sort_by_key(|loss| (loss.at, loss.offset));
        let sent = self.last_empty.and_then(|seq| self.offset(seq)).unwrap_or_default();
        Stream {
            stray_sacks: self.stray_sacks,
            missing_tail: (sent - self.highest).max(Bytes::ZERO),
            segments: self.segments,
            acks: self.acks,
            losses,
            delays: if seen_at_sender { self.ack_delays } else { Vec::new() },
            to_sender: to_sender.unwrap_or_default(),
            seen_at_sender,
            shows_losses: true,
            spurious_retransmissions: self.spurious_retransmissions,
            ..Stream::default()
        }
    }

    fn judge_fillings(&mut self, to_sender: Option<Millis>, seen_at_sender: bool) -> Vec<Loss> {
        let mut losses = Vec::new();
        for filling in &self.fillings {
            let segment = &mut self.segments[filling.segment];
            let took_a_round_trip =
                to_sender.map(|rtt| segment.at - filling.hole_seen >= rtt * SOONEST_RETRANSMISSION);
            if filling.sent_later.or(took_a_round_trip).unwrap_or(!seen_at_sender) {
                segment.arrival = Arrival::Retransmitted;
                let (offset, bytes) = (segment.start, segment.bytes());
                losses.push(Loss { at: filling.hole_seen, offset, bytes, retransmitted: Some(segment.at) });
            } else {
                segment.arrival = Arrival::Reordered;
            }
        }
        losses
    }
}

pub fn part(segment: &Segment, start: Bytes, end: Bytes) -> Segment {
    Segment { start, length: (end - start).0 as u32, ..*segment }
}
