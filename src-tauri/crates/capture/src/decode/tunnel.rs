//! Packets inside packets, as overlay networks carry them and switches mirror them.

use super::link;
use super::network::{self, Datagram};
use pnet_packet::ethernet::{EtherType, EtherTypes};
use pnet_packet::ip::IpNextHeaderProtocols as Protocols;

/// A mirror of an overlay inside a provider's tunnel makes three.
const DEEPEST: usize = 4;
const VXLAN: u16 = 4789;
/// From before the standard. Linux and Flannel still use it.
const LINUX_VXLAN: u16 = 8472;
const GENEVE: u16 = 6081;
const MPLS_IN_UDP: u16 = 6635;
const BRIDGED_ETHERNET: EtherType = EtherType(0x6558);
const ERSPAN_1_OR_2: EtherType = EtherType(0x88be);
const ERSPAN_3: EtherType = EtherType(0x22eb);

/// The innermost IP packet, which for all but a tunnel is the one given.
pub fn innermost<'a>(mut ip: &'a [u8], mut datagram: Datagram<'a>) -> (&'a [u8], Datagram<'a>) {
    for _ in 0..DEEPEST {
        let Some(inner) = carried(&datagram) else { break };
        let wire_length = datagram.length.saturating_sub(datagram.payload.len() - inner.len());
        let Some(next) = network::datagram(inner, wire_length) else { break };
        (ip, datagram) = (inner, next);
    }
    (ip, datagram)
}

fn carried<'a>(datagram: &Datagram<'a>) -> Option<&'a [u8]> {
    match datagram.protocol {
        Protocols::Udp => udp(datagram.payload),
        Protocols::Gre => gre(datagram.payload),
        Protocols::Ipv4 | Protocols::Ipv6 => Some(datagram.payload),
        Protocols::MplsInIp => link::mpls(datagram.payload),
        _ => None,
    }
}

fn udp(packet: &[u8]) -> Option<&[u8]> {
    const HAS_NETWORK_ID: u8 = 0x08;
    let ([_, _, high, low, ..], payload) = packet.split_first_chunk::<8>()?;
    match (u16::from_be_bytes([*high, *low]), payload) {
        (VXLAN | LINUX_VXLAN, [flags, ..]) if flags & HAS_NETWORK_ID != 0 => {
            link::ethernet(payload.get(8..)?)
        }
        // Version 0, whose first byte counts the words of options.
        (GENEVE, [options @ 0..0x40, _, high, low, ..]) => by_type(
            EtherType(u16::from_be_bytes([*high, *low])),
            payload.get(8 + usize::from(*options) * 4..)?,
        ),
        (MPLS_IN_UDP, _) => link::mpls(payload),
        _ => None,
    }
}

/// RFC 2784 and 2890. Each of three flags adds a word to the header.
fn gre(packet: &[u8]) -> Option<&[u8]> {
    const CHECKSUM: u8 = 0x80;
    const ROUTING: u8 = 0x40;
    const KEY: u8 = 0x20;
    const SEQUENCE: u8 = 0x10;
    let (&[flags, version, high, low], rest) = packet.split_first_chunk()?;
    if flags & ROUTING != 0 || version & 7 != 0 {
        return None;
    }
    let payload = rest.get((flags & (CHECKSUM | KEY | SEQUENCE)).count_ones() as usize * 4..)?;
    match EtherType(u16::from_be_bytes([high, low])) {
        // Type I has no header of its own, and is told from type II by having no sequence number.
        ERSPAN_1_OR_2 => link::ethernet(payload.get(if flags & SEQUENCE == 0 { 0 } else { 8 }..)?),
        ERSPAN_3 => erspan_3(payload),
        kind => by_type(kind, payload),
    }
}

fn erspan_3(packet: &[u8]) -> Option<&[u8]> {
    const ETHERNET: u8 = 0;
    const IP: u8 = 2;
    let (&[.., frame_type, last], rest) = packet.split_first_chunk::<12>()?;
    let has_platform_header = last & 1 != 0;
    let frame = rest.get(if has_platform_header { 8 } else { 0 }..)?;
    match frame_type >> 2 & 0x1f {
        ETHERNET => link::ethernet(frame),
        IP => Some(frame),
        _ => None,
    }
}

fn by_type(kind: EtherType, payload: &[u8]) -> Option<&[u8]> {
    match kind {
        BRIDGED_ETHERNET => link::ethernet(payload),
        EtherTypes::Ipv4 | EtherTypes::Ipv6 => Some(payload),
        EtherTypes::Mpls | EtherTypes::MplsMcast => link::mpls(payload),
        _ => None,
    }
}
