//! What one end's IP and TCP headers showed, besides its data and acknowledgements.

use burstscope_model::{Bytes, Flags, Packet, Time};

#[derive(Debug, Clone, Copy, Default)]
pub struct Headers {
    /// The window in its SYN, which is never scaled, and the shift that applies to its later ones.
    pub syn_window: Option<Bytes>,
    pub window_shift: Option<u8>,
    /// Whether its SYN was seen whole, and lacks the offer of selective acknowledgements.
    pub lacks_sack: bool,
    /// The least and the greatest while the connection was open.
    pub hop_limits: Option<(u8, u8)>,
    /// Its packets that a router marked for congestion, and how often it began to echo the other end's marks.
    pub congestion_marks: u32,
    pub congestion_echoes: u32,
    is_echoing: bool,
    pub fragments: u32,
    pub reset: Option<Time>,
}

impl Headers {
    #[inline]
    pub fn push(&mut self, packet: &Packet, is_open: bool) {
        // A load balancer may answer the SYN itself, and ECE means something else there.
        if packet.flags.has(Flags::SYN) {
            self.syn_window = Some(Bytes(packet.window.into()));
            self.lacks_sack = !packet.options.sack_permitted && !packet.options.cut_short;
        } else if is_open {
            let (limit, echoes) = (packet.ip.hop_limit, packet.flags.has(Flags::ECE));
            let (least, greatest) = self.hop_limits.unwrap_or((limit, limit));
            self.hop_limits = Some((least.min(limit), greatest.max(limit)));
            self.congestion_marks += u32::from(packet.ip.met_congestion);
            self.congestion_echoes += u32::from(echoes && !self.is_echoing);
            self.is_echoing = echoes;
            self.fragments += u32::from(packet.ip.is_fragment);
            self.reset = packet.flags.has(Flags::RST).then_some(packet.at);
        }
    }
}
