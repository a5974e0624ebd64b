//! TCP, and the two kinds of UDP that matter to a diagnosis.

use super::network::Datagram;
use burstscope_model::{Bytes, DnsMessage, Flags, Observation, Packet, QuicDatagram, Seq, TcpOptions, Time};
use pnet_packet::ip::IpNextHeaderProtocols as Protocols;
use pnet_packet::tcp::TcpPacket;
use pnet_packet::udp::UdpPacket;
use simple_dns::rdata::RData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

const DNS_PORT: u16 = 53;
const HTTPS_PORT: u16 = 443;
const UDP_HEADER: usize = 8;
/// RFC 8999, 5.1.
const LONG_HEADER: u8 = 0x80;

#[inline(always)]
pub fn observe<'a>(at: Time, datagram: &Datagram<'a>) -> Option<Observation<'a>> {
    match datagram.protocol {
        Protocols::Tcp => tcp(at, datagram).map(Observation::Tcp),
        Protocols::Udp => {
            let udp = UdpPacket::new(datagram.payload)?;
            match (udp.get_source(), udp.get_destination()) {
                (DNS_PORT, _) | (_, DNS_PORT) => dns(at, datagram).map(Observation::Dns),
                (HTTPS_PORT, _) | (_, HTTPS_PORT) => Some(Observation::Quic(QuicDatagram {
                    at,
                    from: SocketAddr::new(datagram.from, udp.get_source()),
                    to: SocketAddr::new(datagram.to, udp.get_destination()),
                    length: Bytes::of(datagram.length.saturating_sub(UDP_HEADER)),
                    is_handshake: datagram
                        .payload
                        .get(UDP_HEADER)
                        .is_some_and(|first| first & LONG_HEADER != 0),
                })),
                _ => None,
            }
        }
        _ => None,
    }
}

#[inline(always)]
pub fn tcp<'a>(at: Time, datagram: &Datagram<'a>) -> Option<Packet<'a>> {
    let bytes = datagram.payload;
    let tcp = TcpPacket::new(bytes)?;
    let header = usize::from(tcp.get_data_offset()) * 4;
    let mut options = options(bytes.get(20..header.min(bytes.len()))?);
    options.cut_short = bytes.len() < header;
    Some(Packet {
        at,
        from: SocketAddr::new(datagram.from, tcp.get_source()),
        to: SocketAddr::new(datagram.to, tcp.get_destination()),
        ip_id: datagram.id,
        ip: datagram.marks,
        seq: Seq(tcp.get_sequence()),
        ack: Seq(tcp.get_acknowledgement()),
        flags: Flags(tcp.get_flags()),
        window: tcp.get_window(),
        options,
        length: Bytes::of(datagram.length.checked_sub(header)?),
        payload: bytes.get(header..).unwrap_or_default(),
    })
}

/// Read by hand: pnet's option iterator trusts lengths that a cut-off capture does not keep.
#[inline]
fn options(mut rest: &[u8]) -> TcpOptions {
    let word = |value: &[u8], at: usize| Some(Seq(u32::from_be_bytes(*value.get(at..)?.first_chunk()?)));
    let mut found = TcpOptions::default();
    loop {
        let (kind, length) = match rest {
            [1, tail @ ..] => {
                rest = tail;
                continue;
            }
            [kind @ 2..=255, length @ 2..=255, ..] => (*kind, usize::from(*length).min(rest.len())),
            _ => return found,
        };
        match (kind, &rest[2..length]) {
            (2, &[high, low]) => found.mss = Some(u16::from_be_bytes([high, low])),
            // RFC 7323 caps the shift at 14.
            (3, &[shift]) => found.window_shift = Some(shift.min(14)),
            (4, []) => found.sack_permitted = true,
            (5, blocks) => found.sack_end = word(blocks, 4),
            (8, clocks) => found.timestamps = word(clocks, 0).zip(word(clocks, 4)),
            _ => {}
        }
        rest = &rest[length..];
    }
}

fn dns(at: Time, datagram: &Datagram) -> Option<DnsMessage> {
    let message = datagram.payload.get(8..)?;
    let is_answer = message.get(2)? & 0x80 != 0;
    // A short snap length cuts the records off; the question alone still times the look-up.
    let mut question_only = message.to_vec();
    question_only.get_mut(6..12)?.fill(0);
    let packet =
        simple_dns::Packet::parse(message).or_else(|_| simple_dns::Packet::parse(&question_only)).ok()?;
    let addresses = packet.answers.iter().filter_map(|answer| match &answer.rdata {
        RData::A(record) => Some(IpAddr::from(Ipv4Addr::from(record.address))),
        RData::AAAA(record) => Some(Ipv6Addr::from(record.address).into()),
        _ => None,
    });
    Some(DnsMessage {
        at,
        client: if is_answer { datagram.to } else { datagram.from },
        name: packet.questions.first()?.qname.to_string().to_ascii_lowercase(),
        answers: is_answer.then(|| addresses.collect()),
    })
}
