//! As much of an IP packet as the path's faults look at.

const TCP: u8 = 6;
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

    /// The lab's hosts send no IP options or extension headers with TCP.
    fn tcp(self) -> Option<&'a [u8]> {
        let (protocol, header) = if self.is_v6() { (6, 40) } else { (9, 20) };
        self.0.get(header..).filter(|tcp| self.0[protocol] == TCP && tcp.len() >= 20)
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
