//! IPv4 and IPv6. Checksums are ignored: with offloading they are not yet filled in when captured.

use burstscope_model::IpMarks;
use pnet_packet::ip::{IpNextHeaderProtocol, IpNextHeaderProtocols as Protocols};
use pnet_packet::ipv4::{Ipv4Flags, Ipv4Packet};
use pnet_packet::ipv6::Ipv6Packet;
use std::net::IpAddr;

/// Above any offloaded segment: Linux's largest is 512 KiB.
const LARGEST_DATAGRAM: usize = 1 << 24;
/// Both bits of the ECN field (RFC 3168).
const CONGESTION_EXPERIENCED: u8 = 0b11;

pub struct Datagram<'a> {
    pub from: IpAddr,
    pub to: IpAddr,
    pub id: u16,
    pub marks: IpMarks,
    pub protocol: IpNextHeaderProtocol,
    pub header: usize,
    /// The payload's length on the wire.
    pub length: usize,
    pub payload: &'a [u8],
}

#[inline]
pub fn datagram(ip: &[u8], wire_length: usize) -> Option<Datagram<'_>> {
    let wire_length = wire_length.min(LARGEST_DATAGRAM);
    match ip.first()? >> 4 {
        4 => version_4(ip, wire_length),
        6 => version_6(ip, wire_length),
        _ => None,
    }
}

#[inline]
fn version_4(ip: &[u8], wire_length: usize) -> Option<Datagram<'_>> {
    let packet = Ipv4Packet::new(ip)?;
    let header = usize::from(packet.get_header_length()) * 4;
    if header < 20 || packet.get_fragment_offset() != 0 {
        return None;
    }
    // Segmentation offload leaves the length at 0.
    let total = match packet.get_total_length() {
        0 => wire_length,
        total => total.into(),
    };
    Some(Datagram {
        from: packet.get_source().into(),
        to: packet.get_destination().into(),
        id: packet.get_identification(),
        marks: IpMarks {
            hop_limit: packet.get_ttl(),
            met_congestion: packet.get_ecn() == CONGESTION_EXPERIENCED,
            is_fragment: packet.get_flags() & Ipv4Flags::MoreFragments != 0,
        },
        protocol: packet.get_next_level_protocol(),
        header,
        length: total.checked_sub(header)?,
        payload: ip.get(header..total.min(ip.len()))?,
    })
}

fn version_6(ip: &[u8], wire_length: usize) -> Option<Datagram<'_>> {
    let packet = Ipv6Packet::new(ip)?;
    let total = match packet.get_payload_length() {
        0 => wire_length,
        payload => 40 + usize::from(payload),
    };
    let (mut protocol, mut header, mut is_fragment) = (packet.get_next_header(), 40, false);
    loop {
        let length = match (protocol, ip.get(header..)?) {
            (Protocols::Hopopt | Protocols::Ipv6Route | Protocols::Ipv6Opts, [_, words, ..]) => {
                (usize::from(*words) + 1) * 8
            }
            (Protocols::Ipv6Frag, [_, _, 0, offset, ..]) if offset & 0xf8 == 0 => {
                is_fragment = offset & 1 != 0;
                8
            }
            _ => break,
        };
        protocol = IpNextHeaderProtocol(*ip.get(header)?);
        header += length;
    }
    Some(Datagram {
        from: packet.get_source().into(),
        to: packet.get_destination().into(),
        id: 0,
        marks: IpMarks {
            hop_limit: packet.get_hop_limit(),
            met_congestion: packet.get_traffic_class() & CONGESTION_EXPERIENCED == CONGESTION_EXPERIENCED,
            is_fragment,
        },
        header,
        protocol,
        length: total.checked_sub(header)?,
        payload: ip.get(header..total.min(ip.len()))?,
    })
}
