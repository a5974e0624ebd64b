//! Asks this computer's own routing which way a packet would leave.

use std::net::{IpAddr, SocketAddr, UdpSocket};

/// The address that this computer would send from, which names the interface. Connecting a UDP socket sends nothing,
/// and on every system it consults the routes and the policy rules that a packet would meet.
pub fn source_for(to: SocketAddr) -> Option<IpAddr> {
    let socket = UdpSocket::bind(if to.is_ipv6() { "[::]:0" } else { "0.0.0.0:0" }).ok()?;
    socket.connect(to).and_then(|()| socket.local_addr()).ok().map(|local| local.ip())
}
