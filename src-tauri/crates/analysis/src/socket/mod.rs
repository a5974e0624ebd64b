//! Folds the events of our own socket into a trace, as near to what packets would show as they allow.
//!
//! A read is a delivery, and is acknowledged at once. Data that arrives behind a hole cannot be read,
//! but the kernel counts it, so a rise in that count marks a loss and says how much arrived meanwhile.

mod hole;
mod inferred_losses;
mod round_trip;
mod sending;

use crate::bundling::{Bundling, KEPT_SINGLY};
use crate::payload::{self, Content};
use crate::rounds::SAME_FLIGHT;
use crate::tcp::{UNSCALED, USUAL_MSS};
use crate::trace::{Ack, Arrival, Loss, Rtt, Scaling, Segment, Stream, Trace};
use burstscope_model::{Bytes, Evidence, Millis, Party, SenderFigures, SocketEvent, SocketFigures, Time};
use hole::Hole;
use round_trip::RttSamples;
use sending::Sending;

/// A hole that closes in under this share of an RTT was reordering. Lower than for packets, since reads blur its start.
const SOONEST_RETRANSMISSION: f64 = 0.75;
/// The first SYN is repeated after a second (RFC 6298); Windows may do so after half of one.
const SOONEST_SYN_REPEAT: Millis = Millis(450.0);
/// A computer that is not busy runs a woken thread well within this.
const WAKING_UP: Millis = Millis(5.0);

#[derive(Debug, Default)]
pub struct SocketFlow {
    connected: Option<(Time, Time)>,
    last_at: Time,
    client: Stream,
    server: Stream,
    written: Bytes,
    read: Bytes,
    figures: SocketFigures,
    at_connect: Option<SocketFigures>,
    hole: Option<Hole>,
    /// Takes the place of `client` in an upload.
    sending: Option<Sending>,
    rtt_samples: RttSamples,
    bundling: Bundling,
}

impl SocketFlow {
    pub fn push(&mut self, event: &SocketEvent) {
        match *event {
            SocketEvent::Connected { started, at } => {
                self.connected = Some((started, at));
                self.rtt_samples.connected(at - started);
                self.last_at = at;
            }
            SocketEvent::Wrote { at, length, ref head } => {
                let segment = Segment::new(at, self.written, self.written + length, Arrival::InOrder);
                self.client.segments.push(Segment { content: payload::content(head, length), ..segment });
                self.rtt_samples.wrote(at, length);
                self.written += length;
                self.last_at = self.last_at.max(at);
            }
            SocketEvent::Read { at, length, ref head } => {
                self.rtt_samples.read(at, length);
                self.on_read(at, length, payload::content(head, length))
            }
            SocketEvent::Figures { at, figures } => self.on_figures(at, figures),
        }
    }

    /// For QUIC, whose packets are all read as they come: data was missing from one time to the other.
    pub fn push_gap(&mut self, at: Time, filled: Time) {
        self.server.shows_losses = true;
        let soonest = self.least_rtt().unwrap_or_default() * SOONEST_RETRANSMISSION;
        if filled - at >= soonest {
            self.server.losses.push(Loss {
                at,
                offset: self.read,
                bytes: self.mss(),
                retransmitted: Some(filled),
            });
        }
    }

    /// For an upload: a sample of what the kernel has sent, and what came of it.
    pub fn push_sent(&mut self, at: Time, figures: &SenderFigures) {
        let bundling = Bundling::for_path(self.least_rtt().unwrap_or_default());
        let sending = self.sending.get_or_insert_with(|| Sending::after(&self.client.segments, figures));
        sending.push(at, figures, bundling);
        self.last_at = self.last_at.max(at);
    }

    fn on_read(&mut self, at: Time, length: Bytes, content: Content) {
        let (fresh, arrival) = match self.hole.take() {
            None => (length, Arrival::InOrder),
            Some(mut hole) if hole.opened == at => {
                hole.doubtful = if length > hole.held { hole.held } else { Bytes::ZERO };
                self.hole = Some(hole);
                (length, Arrival::InOrder)
            }
            Some(hole) if hole.is_in_doubt() => {
                self.take_back(hole.held);
                (length, Arrival::Reordered)
            }
            Some(hole) => self.fill(hole, at, length),
        };
        let segment = Segment { content, ..Segment::new(at, self.read, self.read + fresh, arrival) };
        self.bundling.push_segment(&mut self.server.segments, &self.server.acks, segment);
        self.read += length;
        if self.server.segments.len() <= KEPT_SINGLY {
            self.bundling = Bundling::for_path(self.least_rtt().unwrap_or_default());
        }
        self.last_at = self.last_at.max(at);
        self.acknowledge(at);
    }

    /// Returns how much of this read had not arrived before, and how it came.
    fn fill(&mut self, mut hole: Hole, at: Time, length: Bytes) -> (Bytes, Arrival) {
        // Had the doubtful data still been waiting, this read would hold it too.
        if hole.doubtful > Bytes::ZERO && length < hole.held {
            self.take_back(hole.drop_doubtful());
        }
        let released = hole.held.min(length - self.mss().min(length));
        let was_lost = self.least_rtt().is_none_or(|rtt| at - hole.opened >= rtt * SOONEST_RETRANSMISSION);
        if was_lost {
            // Only one segment is known to be a retransmission. The rest may be new data that came right after.
            let (offset, bytes) = (self.read, (length - released).min(self.mss()));
            self.server.losses.push(Loss {
                at: hole.missing_since(),
                offset,
                bytes,
                retransmitted: Some(at),
            });
        }
        hole.release(released);
        // What is still held waits behind another hole. Less than a segment is our own rounding.
        if hole.held >= hole.doubtful + self.mss() {
            // After mere overtaking, it is as likely to have gone with an earlier read.
            hole.doubtful = if was_lost { Bytes::ZERO } else { hole.held };
            self.hole = Some(hole);
        } else {
            self.take_back(hole.held);
        }
        (length - released, if was_lost { Arrival::Retransmitted } else { Arrival::Reordered })
    }

    /// Removes bytes that were counted as held but never came, so that the deliveries add up to the reads.
    fn take_back(&mut self, mut excess: Bytes) {
        for segment in
            self.server.segments.iter_mut().rev().filter(|segment| segment.content == Content::Unseen)
        {
            let taken = excess.min(segment.bytes() - Bytes(1)).max(Bytes::ZERO);
            segment.length -= taken.0 as u32;
            excess -= taken;
            if excess == Bytes::ZERO {
                break;
            }
        }
    }

    fn on_figures(&mut self, at: Time, figures: SocketFigures) {
        let figures = SocketFigures { window: figures.window.or(self.figures.window), ..figures };
        let previous = std::mem::replace(&mut self.figures, figures);
        // The kernel counts what we had to send again, though not which write. It can only be one still under way.
        let repeats = figures.repeats.unwrap_or(0).saturating_sub(previous.repeats.unwrap_or(u32::MAX));
        if let Some(write) = self.client.segments.last().filter(|_| repeats > 0) {
            self.client.losses.push(Loss {
                at: write.at,
                offset: write.start,
                bytes: write.bytes(),
                retransmitted: Some(at),
            });
        }
        self.at_connect.get_or_insert(figures);
        self.rtt_samples.told(&figures);
        self.server.shows_losses |= figures.out_of_order.is_some() || figures.out_of_order_packets.is_some();
        self.client.shows_losses |= figures.repeats.is_some();
        self.server.shows_windows |= figures.window.is_some();
        let packets = figures
            .out_of_order_packets
            .unwrap_or(0)
            .saturating_sub(previous.out_of_order_packets.unwrap_or(0));
        let bytes = figures.out_of_order.unwrap_or_default() - previous.out_of_order.unwrap_or_default();
        let arrived = bytes + self.mss() * f64::from(packets);
        if arrived > Bytes::ZERO {
            let mss = self.mss();
            let hole = self.hole.get_or_insert_with(|| Hole::new(at));
            let start = self.read + mss + hole.held;
            hole.hold(at, arrived);
            self.server.segments.push(Segment::new(at, start, start + arrived, Arrival::InOrder));
        }
        if let Some(rtt) = figures.loaded_rtt.filter(|_| figures.loaded_rtt != previous.loaded_rtt) {
            self.bundling.push_delay(&mut self.server.delays, at, rtt);
        }
        if figures.window != previous.window {
            self.acknowledge(at);
        }
    }

    fn acknowledge(&mut self, at: Time) {
        // Linux tells the window that it would like to offer, even where the header cannot say it.
        let most = if self.figures.window_scaling == Some(false) { UNSCALED.0 } else { u32::MAX.into() };
        let window = self.figures.window.map_or(most, |window| window.0.clamp(0, most)) as u32;
        self.bundling.push_ack(&mut self.server.acks, Ack { at, acked: self.read, sacked: 0, window });
    }

    fn mss(&self) -> Bytes {
        self.figures.mss.filter(|mss| *mss > Bytes::ZERO).unwrap_or(USUAL_MSS)
    }

    pub(crate) fn least_rtt(&self) -> Option<Millis> {
        self.rtt_samples.least()
    }

    pub(crate) fn received(&self) -> &Stream {
        &self.server
    }

    pub(crate) fn sent(&self) -> Option<&Stream> {
        self.sending.as_ref().map(|sending| &sending.stream)
    }

    /// `None` if the socket never connected.
    pub fn finish(mut self) -> Option<Trace> {
        let (opened, established) = self.connected?;
        if let Some(doubt) = self.hole.take_if(|hole| hole.is_in_doubt()) {
            self.take_back(doubt.held);
        }
        if let Some(hole) = &self.hole {
            self.server.losses.push(Loss {
                at: hole.missing_since(),
                offset: self.read,
                bytes: self.mss(),
                retransmitted: None,
            });
        }
        let rtt = self.rtt_samples.round_trip();
        if let Some(rtt) = rtt.filter(|_| !self.server.shows_losses) {
            let mss = self.mss();
            inferred_losses::infer(&mut self.server, rtt.least, mss);
        }
        let syn_retries = rtt.map(|rtt| {
            let waited = established - opened - rtt.typical;
            let repeats = self.at_connect.and_then(|figures| figures.repeats);
            if waited >= SOONEST_SYN_REPEAT.max(rtt.typical) {
                // Without the kernel's count, the repeat is inferred from the wait alone.
                (waited, repeats.unwrap_or(0))
            } else {
                (Millis::ZERO, 0)
            }
        });
        self.server.to_sender = self.rtt_samples.soonest_answer().unwrap_or_default();
        let blurs_rounds = |(late, rtt): (Millis, Rtt)| {
            (WAKING_UP.max(rtt.least * SAME_FLIGHT)..SOONEST_SYN_REPEAT).contains(&late)
        };
        self.server.is_read_late = self.rtt_samples.woke_late_by().zip(rtt).is_some_and(blurs_rounds);
        (self.server.undercounts_losses, self.server.delays_are_smoothed) = (true, true);
        self.client.seen_at_sender = true;
        let mut client = self.sending.map_or(self.client, |sending| sending.stream);
        client.shows_only_writes = client.acks.is_empty();
        client.first_write_acked_after = self.rtt_samples.first_write_acked_after();
        Some(Trace {
            evidence: Evidence::Socket,
            is_timed_by_reads: true,
            rwnd_autotunes: true,
            last_at: self.last_at,
            opened: Some(opened),
            established: Some(established),
            syn_retries,
            rtt,
            mss: self.at_connect.and_then(|figures| figures.mss),
            scaling: match self.figures.window_scaling {
                Some(true) => Scaling::Agreed,
                Some(false) => Scaling::Refused(Party::Unknown),
                None => Scaling::Unknown,
            },
            client,
            server: self.server,
            duplicates: 0,
            one_direction: false,
            step_back: Millis::ZERO,
            has_company: false,
            states_length: false,
            was_given_up: false,
        })
    }
}

#[cfg(test)]
mod tests;
