//! As much of an IP packet as the path's faults look at.

use super::settings::Lane;
use std::net::IpAddr;

const TCP: u8 = 6;
const UDP: u8 = 17;
const ICMP: [u8; 2] = [1, 58];
const ECHO_REQUEST: [u8; 2] = [8, 128];
const APPLICATION_DATA: u8 = 23;
/// TLS 1.3 sends its Finished message as application data, of at most this length.
const LONGEST_FINISHED: usize = 69;

#[derive(Clone, Copy)]
pub struct Packet<'a>(pub &'a [u8]);

impl<'a> Packet<'a> {
    pub fn size(self) -> f64 {
        self.0.len() as f64
    }

    pub fn is_v6(self) -> bool {
        self.0[0] >> 4 == 6
    }

    pub fn source(self) -> Option<IpAddr> {
        Some(match self.is_v6() {
            true => (*self.0.get(8..)?.first_chunk::<16>()?).into(),
            false => (*self.0.get(12..)?.first_chunk::<4>()?).into(),
        })
    }

    /// What follows the IP header, if it is of one of these protocols. The lab's hosts send those without options.
    fn of(self, protocols: &[u8]) -> Option<&'a [u8]> {
        let (protocol, header) = if self.is_v6() { (6, 40) } else { (9, 20) };
        self.0.get(header..).filter(|_| protocols.contains(&self.0[protocol]))
    }

    fn tcp(self) -> Option<&'a [u8]> {
        self.of(&[TCP]).filter(|tcp| tcp.len() >= 20)
    }

    pub fn takes(self, lane: Lane) -> bool {
        match lane {
            Lane::Udp => self.of(&[UDP]).is_some(),
            Lane::V6 => self.is_v6(),
            Lane::Host(number) => self.0.get(if self.is_v6() { 23 } else { 15 }) == Some(&number),
        }
    }

    pub fn is_icmp(self) -> bool {
        self.of(&ICMP).is_some()
    }

    pub fn is_ping(self) -> bool {
        self.of(&ICMP).and_then(<[u8]>::first).is_some_and(|kind| ECHO_REQUEST.contains(kind))
    }

    /// The source's, and the destination's.
    pub fn ports(self) -> Option<[u16; 2]> {
        let [a, b, c, d] = *self.of(&[TCP, UDP])?.first_chunk()?;
        Some([[a, b], [c, d]].map(u16::from_be_bytes))
    }

    pub fn is_syn(self) -> bool {
        self.tcp().is_some_and(|tcp| tcp[13] & 0x12 == 0x02)
    }

    fn payload(self) -> &'a [u8] {
        self.tcp().and_then(|tcp| tcp.get(usize::from(tcp[12] >> 4) * 4..)).unwrap_or_default()
    }

    pub fn has_data(self) -> bool {
        !self.payload().is_empty()
    }

    pub fn is_bare_ack(self) -> bool {
        self.tcp().is_some() && !self.is_syn() && !self.has_data()
    }

    /// Whether a client says more in it than a handshake needs.
    pub fn has_request(self) -> bool {
        let mut rest = self.payload();
        while let [kind, 3, _, high, low, body @ ..] = rest {
            let length = usize::from(u16::from_be_bytes([*high, *low]));
            if *kind == APPLICATION_DATA && length > LONGEST_FINISHED {
                return true;
            }
            rest = body.get(length..).unwrap_or_default();
        }
        rest.starts_with(b"GET ")
    }
}
