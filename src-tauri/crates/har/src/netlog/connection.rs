//! A TCP socket or a QUIC session: how it was set up, and what it read when.

use super::event::{Event, Kind};
use crate::lenient::Amount;
use burstscope_model::*;
use std::collections::HashMap;
use std::net::SocketAddr;

/// A window's worth of losses. Further gaps go unnoted until some are filled.
const MOST_GAPS: usize = 1000;

/// Something that a log's events begin and end.
#[derive(Debug, Default, Clone, Copy)]
pub struct Span {
    pub began: Option<Time>,
    pub ended: Option<Time>,
}

#[derive(Debug, Default)]
pub struct Connection {
    pub is_quic: bool,
    pub client: Option<SocketAddr>,
    /// The proxy's, where there is one.
    pub server: Option<SocketAddr>,
    /// As they came off the network. Those of one millisecond are one.
    pub reads: Vec<(Time, Bytes)>,
    /// Only QUIC shows these: when data was found missing, and when it came.
    pub filled_gaps: Vec<(Time, Time)>,
    pub(super) looking_up: Span,
    pub(super) connecting: Span,
    pub(super) tunnel: Span,
    pub(super) securing: Span,
    /// The request that the set-up is counted for.
    pub(super) first_user: Option<u32>,
    /// How far each stream has got, and where data is missing since when.
    streams: HashMap<u64, u64>,
    gaps: HashMap<(u64, u64), Time>,
}

impl Span {
    /// One that begins again, as a CONNECT does after a challenge, lasts from the first time to the last.
    pub fn note(&mut self, event: &Event, at: Time) {
        self.began = self.began.or(event.begins().then_some(at));
        self.ended = event.ends().then_some(at);
    }

    /// How much of it lies between these times.
    pub fn within(self, from: Time, to: Time) -> Millis {
        self.began
            .map_or(Millis::ZERO, |began| (self.ended.unwrap_or(to).min(to) - began.max(from)).positive())
    }

    pub fn length(self) -> Option<Millis> {
        Some(self.ended? - self.began?)
    }
}

/// No read is larger, and sums of these cannot overflow.
pub fn bytes(amount: &Amount) -> Bytes {
    Bytes(amount.0.unwrap_or_default().min(u32::MAX.into()) as i64)
}

impl Connection {
    pub fn is_through_proxy(&self) -> bool {
        self.tunnel.began.is_some()
    }

    /// One round trip, unless a packet of it was lost.
    pub fn handshake(&self) -> Option<Millis> {
        self.connecting.length()
    }

    pub fn reads_between(&self, from: Time, to: Time) -> &[(Time, Bytes)] {
        let later = &self.reads[self.reads.partition_point(|(at, _)| *at < from)..];
        &later[..later.partition_point(|(at, _)| *at <= to)]
    }

    pub(super) fn hear(&mut self, kind: Kind, event: &Event, at: Time) {
        let told = &event.params;
        if self.server.is_none() {
            (self.client, self.server) =
                (told.local_address.0.parse().ok(), told.remote_address.0.parse().ok());
        }
        match kind {
            Kind::Connecting => self.connecting.note(event, at),
            Kind::Tunnel => self.tunnel.note(event, at),
            // The handshake with a proxy comes before the tunnel, and that with the site after it.
            Kind::Securing if event.begins() => self.securing = Span { began: Some(at), ended: None },
            Kind::Securing => self.securing.note(event, at),
            Kind::Read => self.read(at, bytes(&told.byte_count)),
            Kind::QuicSession if event.begins() => self.connecting.note(event, at),
            Kind::QuicPacket => {
                if !std::mem::replace(&mut self.is_quic, true) {
                    self.connecting.ended = Some(at);
                }
                self.read(at, bytes(&told.size));
            }
            Kind::QuicData => {
                let number = |amount: &Amount| amount.0.unwrap_or_default() as u64;
                self.follow_stream(number(&told.stream_id), number(&told.offset), number(&told.length), at);
            }
            _ => {}
        }
    }

    fn read(&mut self, at: Time, length: Bytes) {
        match self.reads.last_mut() {
            Some((last, sum)) if *last >= at => *sum = (*sum + length).min(Bytes(u32::MAX.into())),
            _ if length > Bytes::ZERO => self.reads.push((at, length)),
            _ => {}
        }
    }

    /// A server may skip packet numbers on purpose, but never a stream's offsets.
    fn follow_stream(&mut self, stream: u64, offset: u64, length: u64, at: Time) {
        let next = self.streams.entry(stream).or_insert(offset);
        if offset > *next && self.gaps.len() < MOST_GAPS {
            self.gaps.insert((stream, *next), at);
        }
        *next = offset.saturating_add(length).max(*next);
        self.filled_gaps.extend(self.gaps.remove(&(stream, offset)).map(|since| (since, at)));
    }
}
