//! From a captured frame to an observation.

mod link;
mod network;
mod transport;
mod tunnel;

pub use link::LinkType;

use burstscope_model::{Observation, Time};
use pnet_packet::ip::IpNextHeaderProtocols as Protocols;

/// A frame as a capture holds it.
#[derive(Debug, Clone, Copy)]
pub struct Frame<'a> {
    pub at: Time,
    pub link: LinkType,
    /// Its length on the wire, of which `data` may be only the start.
    pub wire_length: usize,
    pub data: &'a [u8],
}

/// The innermost IP packet in a TCP frame, the length of its IP and TCP headers, and its whole length on the wire.
pub(crate) fn headers<'a>(frame: &Frame<'a>) -> Option<(&'a [u8], usize, usize)> {
    let Observation::Tcp(packet) = decode(frame)? else { return None };
    let ip = link::ip_packet(frame.link, frame.data)?;
    let datagram = network::datagram(ip, frame.wire_length.saturating_sub(frame.data.len() - ip.len()))?;
    let (ip, datagram) = tunnel::innermost(ip, datagram);
    let headers = datagram.header + datagram.payload.len() - packet.payload.len();
    Some((&ip[..headers + packet.payload.len()], headers, datagram.header + datagram.length))
}

/// `None` for anything but TCP, DNS and QUIC, and for frames too short or broken to read.
#[inline(always)]
pub fn decode<'a>(frame: &Frame<'a>) -> Option<Observation<'a>> {
    let ip = link::ip_packet(frame.link, frame.data)?;
    let link_header = frame.data.len() - ip.len();
    let datagram = network::datagram(ip, frame.wire_length.saturating_sub(link_header))?;
    if datagram.protocol == Protocols::Tcp {
        return transport::tcp(frame.at, &datagram).map(Observation::Tcp);
    }
    beyond_tcp(frame.at, ip, frame.wire_length.saturating_sub(link_header))
}

/// Reads the IP header again, so that the usual packet's need not be put into memory for this call.
#[inline(never)]
fn beyond_tcp(at: Time, ip: &[u8], wire_length: usize) -> Option<Observation<'_>> {
    transport::observe(at, &tunnel::innermost(ip, network::datagram(ip, wire_length)?).1)
}

#[cfg(test)]
pub(crate) mod tests;
