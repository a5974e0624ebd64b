//! Finds the IP packet inside each kind of link-layer frame.

use pnet_packet::ethernet::{EtherType, EtherTypes, EthernetPacket};
use pnet_packet::ipv4::{self, Ipv4Packet};
use pnet_packet::vlan::VlanPacket;

/// A number from tcpdump.org's list of link-layer header types.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LinkType(pub u32);

impl LinkType {
    pub const ETHERNET: LinkType = LinkType(1);
    pub const RAW: LinkType = LinkType(101);

    pub fn is_supported(self) -> bool {
        self.framing().is_some()
    }

    fn framing(self) -> Option<Framing> {
        Some(match self.0 {
            0 | 108 => Framing::Loopback,
            1 => Framing::Ethernet,
            9 | 50 => Framing::Ppp,
            // 12 and 14 are what BSD systems call raw IP in their own files.
            12 | 14 | 101 | 228 | 229 => Framing::Raw,
            51 => Framing::Pppoe,
            105 => Framing::Wifi,
            113 => Framing::Cooked,
            127 => Framing::Radiotap,
            // macOS writes PKTAP under a number that is reserved for private use.
            149 | 258 => Framing::Pktap,
            192 => Framing::Ppi,
            276 => Framing::Cooked2,
            _ => return None,
        })
    }
}

#[derive(PartialEq)]
enum Framing {
    Loopback,
    Ethernet,
    Ppp,
    Pppoe,
    Raw,
    Wifi,
    Radiotap,
    Cooked,
    Cooked2,
    Pktap,
    Ppi,
}

const LLC_SNAP: [u8; 6] = [0xaa, 0xaa, 0x03, 0, 0, 0];

#[inline(always)]
pub fn ip_packet(link: LinkType, frame: &[u8]) -> Option<&[u8]> {
    match link.framing()? {
        Framing::Raw => Some(frame),
        // The address family's number differs between systems; IP's version field does not.
        Framing::Loopback => frame.get(4..),
        Framing::Ethernet => ethernet(frame),
        Framing::Ppp => ppp(frame.strip_prefix(&[0xff, 0x03]).unwrap_or(frame)),
        Framing::Pppoe => by_ether_type(EtherTypes::PppoeSession, frame),
        // pnet's views of these two headers misjudge their length, and panic on a short frame.
        Framing::Cooked => by_ether_type(ether_type(frame, 14)?, frame.get(16..)?),
        Framing::Cooked2 => by_ether_type(ether_type(frame, 0)?, frame.get(20..)?),
        Framing::Wifi => wifi(frame),
        Framing::Radiotap => wifi(frame.get(little_endian(frame, 2, 2)?..)?),
        Framing::Pktap => wrapped(little_endian(frame, 8, 4)?, frame.get(little_endian(frame, 0, 4)?..)?),
        Framing::Ppi => wrapped(little_endian(frame, 4, 4)?, frame.get(little_endian(frame, 2, 2)?..)?),
    }
}

fn wrapped(link: usize, frame: &[u8]) -> Option<&[u8]> {
    let link = LinkType(link as u32);
    // Wrappers do not nest; a damaged one must not recurse without end.
    if matches!(link.framing()?, Framing::Pktap | Framing::Ppi) { None } else { ip_packet(link, frame) }
}

#[inline]
pub fn ethernet(frame: &[u8]) -> Option<&[u8]> {
    // pktmon labels every frame as Ethernet, even those from a Wi-Fi adapter.
    by_ether_type(EthernetPacket::new(frame)?.get_ethertype(), frame.get(14..)?).or_else(|| wifi(frame))
}

#[inline(always)]
fn untagged(mut kind: EtherType, mut rest: &[u8]) -> Option<(EtherType, &[u8])> {
    while matches!(kind, EtherTypes::Vlan | EtherTypes::PBridge | EtherTypes::QinQ) {
        kind = VlanPacket::new(rest)?.get_ethertype();
        rest = rest.get(4..)?;
    }
    Some((kind, rest))
}

fn by_ether_type(kind: EtherType, rest: &[u8]) -> Option<&[u8]> {
    match untagged(kind, rest)? {
        (EtherTypes::Ipv4 | EtherTypes::Ipv6, ip) => Some(ip),
        (EtherTypes::PppoeSession, rest) => ppp(rest.get(6..)?),
        (EtherTypes::Mpls | EtherTypes::MplsMcast, rest) => mpls(rest),
        _ => None,
    }
}

/// The labels do not say what they carry: IP, or an Ethernet frame with or without a control word before it. A
/// frame's first address may begin as IP does, so it is told by a type field that agrees with what follows it.
#[cold]
pub fn mpls(packet: &[u8]) -> Option<&[u8]> {
    let is_bottom = |label: &[u8; 4]| label[2] & 1 != 0;
    let payload = &packet[(packet.as_chunks().0.iter().position(is_bottom)? + 1) * 4..];
    let as_frame =
        |start: usize| match untagged(ether_type(payload, start + 12)?, payload.get(start + 14..)?)? {
            (EtherTypes::Ipv4, ip @ [0x45..=0x4f, ..]) | (EtherTypes::Ipv6, ip @ [0x60..=0x6f, ..]) => {
                Some(ip)
            }
            _ => None,
        };
    match payload.first()? >> 4 {
        0 => as_frame(4).or_else(|| as_frame(0)),
        4 if has_sound_checksum(payload) => Some(payload),
        4 | 6 => as_frame(0).or(Some(payload)),
        _ => as_frame(0),
    }
}

/// A router's packets have theirs, unlike those that a host captures on their way out.
fn has_sound_checksum(ip: &[u8]) -> bool {
    Ipv4Packet::new(ip).is_some_and(|packet| ipv4::checksum(&packet) == packet.get_checksum())
}

fn ppp(frame: &[u8]) -> Option<&[u8]> {
    match frame {
        [0, 0x21 | 0x57, ip @ ..] | [0x21 | 0x57, ip @ ..] => Some(ip),
        [0x02, 0x81 | 0x83, labelled @ ..] => mpls(labelled),
        _ => None,
    }
}

/// An unencrypted 802.11 data frame. Its header's length varies with addresses, QoS and drivers' padding,
/// so the LLC header that follows it is searched for.
fn wifi(frame: &[u8]) -> Option<&[u8]> {
    let is_data = frame.first()? & 0x0c == 0x08;
    let llc =
        (24..=50).step_by(2).find(|&at| frame.get(at..at + 6) == Some(&LLC_SNAP)).filter(|_| is_data)?;
    by_ether_type(ether_type(frame, llc + 6)?, frame.get(llc + 8..)?)
}

fn ether_type(frame: &[u8], at: usize) -> Option<EtherType> {
    Some(EtherType(u16::from_be_bytes(*frame.get(at..)?.first_chunk()?)))
}

fn little_endian(frame: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(frame.get(at..at + width)?.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}
