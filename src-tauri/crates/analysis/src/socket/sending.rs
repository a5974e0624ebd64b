//! What our own socket sent, from samples of the kernel's counters. A write only fills a buffer, so the writes
//! themselves say nothing of when data left.

use crate::bundling::Bundling;
use crate::payload::Content;
use crate::tcp::USUAL_MSS;
use crate::trace::{Ack, Arrival, Loss, Segment, Stream};
use burstscope_model::{Bytes, Millis, SenderFigures, Time};

/// A sender repeats a segment once later ones are acknowledged and a quarter of a round trip more has passed
/// (RFC 8985).
const RTTS_TO_A_RETRANSMISSION: f64 = 1.25;

#[derive(Debug)]
pub struct Sending {
    pub stream: Stream,
    last: SenderFigures,
    /// What the first write that had not left whole began with.
    content: Content,
    /// The furthest that the peer is known to have got, holes aside.
    forward: Bytes,
}

impl Sending {
    /// `writes` are those so far. The ones that had left by the first sample were too small to wait for anything.
    pub fn after(writes: &[Segment], first: &SenderFigures) -> Sending {
        let (left, waiting) = writes.split_at(writes.partition_point(|write| write.end() < first.sent));
        let sent = left.last().map_or(Bytes::ZERO, Segment::end);
        Sending {
            stream: Stream { segments: left.to_vec(), seen_at_sender: true, ..Stream::default() },
            last: SenderFigures { sent, retransmitted: first.retransmitted, ..SenderFigures::default() },
            content: waiting.first().map_or(Content::Other, |write| write.content),
            forward: Bytes::ZERO,
        }
    }

    pub fn push(&mut self, at: Time, figures: &SenderFigures, bundling: Bundling) {
        self.note_losses(at, figures);
        self.note_ack(at, figures, bundling);
        let mss = figures.mss.filter(|mss| *mss > Bytes::ZERO).unwrap_or(USUAL_MSS);
        let mut start = self.last.sent;
        while start < figures.sent {
            let end = figures.sent.min(start + mss);
            let content = std::mem::replace(&mut self.content, Content::Other);
            let segment = Segment { content, ..Segment::new(at, start, end, Arrival::InOrder) };
            bundling.push_segment(&mut self.stream.segments, &self.stream.acks, segment);
            start = end;
        }
        self.stream.shows_losses |= figures.retransmitted.is_some();
        self.stream.shows_windows |= figures.peer_window.is_some();
        self.last = *figures;
    }

    fn sent_at(&self, offset: Bytes) -> Option<Time> {
        let segments = &self.stream.segments;
        Some(segments.get(segments.partition_point(|segment| segment.end() <= offset))?.at)
    }

    fn note_ack(&mut self, at: Time, figures: &SenderFigures, bundling: Bundling) {
        let forward =
            (figures.acked + figures.sacked.unwrap_or_default()).min(figures.sent).max(self.forward);
        let has_moved = forward > self.forward;
        if !has_moved && (figures.acked, figures.peer_window) == (self.last.acked, self.last.peer_window) {
            return;
        }
        if figures.sacked.is_none()
            && self.stream.losses.last().is_some_and(|loss| loss.offset == self.last.acked)
        {
            self.spread_over_the_recovery(at, figures);
        }
        let before = std::mem::replace(&mut self.forward, forward);
        let window = figures.peer_window.map_or(u32::MAX, |window| window.0.try_into().unwrap_or(u32::MAX));
        let sacked = (forward - figures.acked).0 as u32;
        bundling.push_ack(&mut self.stream.acks, Ack { at, acked: figures.acked, sacked, window });
        // Where selective acknowledgements are not told, one sample covers all that was sent while a hole was open.
        let segments = &self.stream.segments;
        let upto = |offset: Bytes| segments.partition_point(|segment| segment.end() <= offset);
        let Some(rtt) = figures.rtt else { return };
        for together in segments[upto(before)..upto(forward)].chunk_by(|a, b| a.at == b.at) {
            bundling.push_delay(&mut self.stream.delays, together[0].at, rtt);
        }
    }

    /// macOS and Windows do not tell what arrived behind a hole, so its retransmission seems to deliver all that at
    /// once, after a silence. In truth it came in the round trip that the retransmission took.
    fn spread_over_the_recovery(&mut self, at: Time, figures: &SenderFigures) {
        const MOST_STEPS: i64 = 256;
        let (Some(&last), Some(rtt)) = (self.stream.acks.last(), figures.rtt) else { return };
        let (jump, took) = (figures.acked - last.acked, (at - last.at).min(rtt * RTTS_TO_A_RETRANSMISSION));
        let steps = (jump.0 / USUAL_MSS.0).min(MOST_STEPS);
        self.stream.acks.extend((1..steps).map(|step| {
            let share = step as f64 / steps as f64;
            Ack { at: last.at + took * share, sacked: (jump * share).0 as u32, ..last }
        }));
    }

    /// The kernel counts what it sent again, though not which bytes. It begins with the oldest.
    fn note_losses(&mut self, at: Time, figures: &SenderFigures) {
        let Some((now, before)) = figures.retransmitted.zip(self.last.retransmitted) else { return };
        if now <= before {
            return;
        }
        let (offset, earlier) = (figures.acked, self.stream.losses.last());
        let oldest = self.sent_at(offset).filter(|_| earlier.is_none_or(|loss| loss.offset < offset));
        let lost_at = oldest.unwrap_or(at - figures.rtt.unwrap_or(Millis::ZERO) * RTTS_TO_A_RETRANSMISSION);
        let lost_at = earlier.map_or(lost_at, |loss| lost_at.max(loss.at));
        self.stream.losses.push(Loss { at: lost_at, offset, bytes: now - before, retransmitted: Some(at) });
    }
}
