//! Echo requests and what comes back (RFC 792, RFC 4443).
#![cfg_attr(not(any(target_os = "macos", test)), allow(dead_code, reason = "other systems do part of this"))]

use pnet_packet::icmp::echo_request::{EchoRequestPacket, MutableEchoRequestPacket};
use pnet_packet::icmp::{IcmpPacket, IcmpType, IcmpTypes};
use pnet_packet::icmpv6::Icmpv6Types;
use pnet_packet::ipv4::Ipv4Packet;
use pnet_packet::ipv6::Ipv6Packet;
use pnet_packet::{Packet, util};

/// An echo's has the same layout in both versions, as request and as reply.
pub const HEADER: usize = EchoRequestPacket::minimum_packet_size();
/// Counted in 16-bit words.
const CHECKSUM_AT: usize = 1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Heard {
    pub identifier: u16,
    pub sequence: u16,
    pub expired: bool,
}

/// The types of a request, its reply, and "time exceeded".
pub fn types(is_v6: bool) -> [u8; 3] {
    match is_v6 {
        true => [Icmpv6Types::EchoRequest, Icmpv6Types::EchoReply, Icmpv6Types::TimeExceeded].map(|it| it.0),
        false => [IcmpTypes::EchoRequest, IcmpTypes::EchoReply, IcmpTypes::TimeExceeded].map(|it| it.0),
    }
}

/// A bare header. Over IPv6 the kernel replaces the checksum, which there covers the addresses.
pub fn request(identifier: u16, sequence: u16, is_v6: bool) -> [u8; HEADER] {
    let mut bytes = [0; HEADER];
    let mut echo = MutableEchoRequestPacket::new(&mut bytes).expect("the buffer has a header's size");
    echo.set_icmp_type(IcmpType(types(is_v6)[0]));
    echo.set_identifier(identifier);
    echo.set_sequence_number(sequence);
    echo.set_checksum(util::checksum(echo.packet(), CHECKSUM_AT));
    bytes
}

/// Not by the total length, which macOS rewrites and a quoted packet falls short of.
fn after_ipv4_header(packet: &[u8]) -> Option<&[u8]> {
    packet.get(usize::from(Ipv4Packet::new(packet)?.get_header_length()) * 4..)
}

/// A packet as BSD sockets give it: with its IP header over IPv4, and without over IPv6.
pub fn read(packet: &[u8], is_v6: bool) -> Option<Heard> {
    let [request, reply, exceeded] = types(is_v6);
    let message = if is_v6 { packet } else { after_ipv4_header(packet)? };
    let expired = IcmpPacket::new(message)?.get_icmp_type().0 == exceeded;
    let echo = match message.get(HEADER..)? {
        quoted if expired && is_v6 => quoted.get(Ipv6Packet::minimum_packet_size()..)?,
        quoted if expired => after_ipv4_header(quoted)?,
        _ => message,
    };
    let echo = EchoRequestPacket::new(echo)?;
    (echo.get_icmp_type().0 == if expired { request } else { reply }).then_some(Heard {
        identifier: echo.get_identifier(),
        sequence: echo.get_sequence_number(),
        expired,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ipv4(payload: &[u8]) -> Vec<u8> {
        [&[0x46][..], &[0; 23], payload].concat()
    }

    #[test]
    fn a_request_sums_to_all_ones() {
        for (identifier, sequence) in [(0, 0), (0x1234, 1), (0xffff, 0xffff), (0xf7ff, 1)] {
            let words = request(identifier, sequence, false);
            let sum: u32 = words.chunks(2).map(|word| u32::from(word[0]) << 8 | u32::from(word[1])).sum();
            assert_eq!(sum % 0xffff, 0);
        }
    }

    #[test]
    fn replies_and_quoted_requests_are_read_and_no_part_of_one_is() {
        let heard = |expired| Some(Heard { identifier: 7, sequence: 300, expired });
        let cases = [
            (ipv4(&[0, 0, 0, 0, 0, 7, 1, 44]), false, heard(false)),
            (vec![129, 0, 0, 0, 0, 7, 1, 44], true, heard(false)),
            (ipv4(&[&[11; 8][..], &ipv4(&request(7, 300, false))].concat()), false, heard(true)),
            ([&[3; 8][..], &[0x60; 40], &request(7, 300, true)].concat(), true, heard(true)),
            // Over loopback we hear our own request too.
            (ipv4(&request(7, 300, false)), false, None),
        ];
        for (packet, is_v6, expected) in cases {
            assert_eq!(read(&packet, is_v6), expected);
            assert!((0..packet.len()).all(|length| read(&packet[..length], is_v6).is_none()));
        }
    }
}
