//! What the analysis is fed: packets from a capture, or events on our own socket.

use crate::{Bytes, Millis, Seq, Time};
use serde::{Deserialize, Serialize};
use std::net::{IpAddr, SocketAddr};

/// Enough of a payload to tell what it is: a change of cipher, the next record's header, and the start of a
/// hello or a status line.
pub const PAYLOAD_HEAD: usize = 16;

/// One frame of a capture, as far as it concerns us.
#[derive(Debug, Clone, PartialEq)]
pub enum Observation<'a> {
    Tcp(Packet<'a>),
    Dns(DnsMessage),
    /// UDP on the HTTPS port.
    Quic(QuicDatagram),
}

/// All but these is encrypted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct QuicDatagram {
    pub at: Time,
    pub from: SocketAddr,
    pub to: SocketAddr,
    /// The payload's length on the wire.
    pub length: Bytes,
    /// Whether it begins with a long header, as only the handshake's do.
    pub is_handshake: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Packet<'a> {
    pub at: Time,
    pub from: SocketAddr,
    pub to: SocketAddr,
    /// IPv4's datagram number; 0 in IPv6.
    pub ip_id: u16,
    pub ip: IpMarks,
    pub seq: Seq,
    pub ack: Seq,
    pub flags: Flags,
    /// As on the wire, before scaling.
    pub window: u16,
    pub options: TcpOptions,
    /// The payload's length on the wire.
    pub length: Bytes,
    /// As much of the payload as was captured.
    pub payload: &'a [u8],
}

/// What routers on the way do to an IP header.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct IpMarks {
    pub hop_limit: u8,
    /// ECN's "congestion experienced".
    pub met_congestion: bool,
    /// Whether this is only the first fragment of its packet.
    pub is_fragment: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Flags(pub u8);

impl Flags {
    pub const FIN: Flags = Flags(0x01);
    pub const SYN: Flags = Flags(0x02);
    pub const RST: Flags = Flags(0x04);
    pub const ACK: Flags = Flags(0x10);
    pub const ECE: Flags = Flags(0x40);

    pub fn has(self, flag: Flags) -> bool {
        self.0 & flag.0 != 0
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TcpOptions {
    pub mss: Option<u16>,
    pub window_shift: Option<u8>,
    pub sack_permitted: bool,
    /// The sender's clock, and the peer's as last heard.
    pub timestamps: Option<(Seq, Seq)>,
    /// The right edge of the first selective acknowledgement, which is the newest.
    pub sack_end: Option<Seq>,
    /// The capture ended inside the options, so an absent one may have been sent.
    pub cut_short: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DnsMessage {
    pub at: Time,
    /// Who asked, whichever way this message goes.
    pub client: IpAddr,
    pub name: String,
    /// `None` in a question.
    pub answers: Option<Vec<IpAddr>>,
}

/// Something that happened on a socket of our own, below TLS.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum SocketEvent {
    Connected {
        started: Time,
        at: Time,
    },
    /// `head` is the first bytes, enough to tell TLS records apart.
    Wrote {
        at: Time,
        length: Bytes,
        head: Vec<u8>,
    },
    Read {
        at: Time,
        length: Bytes,
        head: Vec<u8>,
    },
    Figures {
        at: Time,
        figures: SocketFigures,
    },
}

/// What the kernel tells of our socket. Each system leaves some out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct SocketFigures {
    /// The receive window that we offer.
    pub window: Option<Bytes>,
    pub window_scaling: Option<bool>,
    pub least_rtt: Option<Millis>,
    pub smoothed_rtt: Option<Millis>,
    /// The round trip as seen on arriving data, queues included.
    pub loaded_rtt: Option<Millis>,
    /// The segment size that was agreed.
    pub mss: Option<Bytes>,
    /// All that has arrived ahead of missing data: in bytes, or on Linux in packets.
    pub out_of_order: Option<Bytes>,
    pub out_of_order_packets: Option<u32>,
    /// How often we repeated a packet of our own, SYNs included.
    pub repeats: Option<u32>,
}

/// What the kernel tells of our socket while we are the sender. Each system leaves some out.
///
/// The first three count the bytes of [`SocketEvent::Wrote`], each once, and never fall.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct SenderFigures {
    /// Taken by the kernel.
    pub written: Bytes,
    pub sent: Bytes,
    pub acked: Bytes,
    /// What the other end holds beyond `acked`, behind a hole.
    pub sacked: Option<Bytes>,
    pub retransmitted: Option<Bytes>,
    /// The receive window that the other end offers.
    pub peer_window: Option<Bytes>,
    pub cwnd: Option<Bytes>,
    pub mss: Option<Bytes>,
    /// Smoothed.
    pub rtt: Option<Millis>,
    pub min_rtt: Option<Millis>,
    /// All the time so far with data to send. It includes the next two.
    pub busy: Option<Millis>,
    pub rwnd_limited: Option<Millis>,
    pub sndbuf_limited: Option<Millis>,
}

impl SenderFigures {
    pub fn flight(&self) -> Bytes {
        self.sent - self.acked
    }

    pub fn unsent(&self) -> Bytes {
        self.written - self.sent
    }
}
