//! Builds a capture as the client would have taken it, and judges it.

use burstscope_analysis::{Survey, among_others};
use burstscope_model::*;
use std::net::{IpAddr, SocketAddr};

pub const MSS: i64 = 1448;
pub const SITE: &str = "203.0.113.2:80";
pub const REQUEST: &[u8] = b"GET / HTTP/1.1\r\nHost: site.test\r\n";
pub const RESPONSE: &[u8] = b"HTTP/1.1 200 OK\r\n";
const WINDOW_SHIFT: u8 = 7;

pub fn at(ms: f64) -> Time {
    Time(1_700_000_000_000_000_000) + Millis(ms)
}

#[derive(Default)]
pub struct Capture(pub Vec<(f64, Observation<'static>)>);

/// Sequence numbers start at 0 with each SYN.
#[derive(Clone, Copy)]
pub struct Wire {
    pub client: SocketAddr,
    pub server: SocketAddr,
    pub rwnd: i64,
}

impl Wire {
    pub fn to(server: &str, port: u16) -> Wire {
        let server: SocketAddr = server.parse().unwrap();
        let client = if server.is_ipv6() { "fd00::1" } else { "10.0.0.1" };
        Wire { client: SocketAddr::new(client.parse().unwrap(), port), server, rwnd: 6_000_000 }
    }

    pub fn packet(&self, sender: Party, ms: f64, (seq, ack): (i64, i64), length: i64) -> Packet<'static> {
        let (from, to) =
            if sender == Party::Client { (self.client, self.server) } else { (self.server, self.client) };
        Packet {
            at: at(ms),
            from,
            to,
            ip_id: (ms * 1e3) as u64 as u16,
            ip: IpMarks::default(),
            seq: Seq(1).plus(seq),
            ack: Seq(1).plus(ack),
            flags: Flags::ACK,
            window: (self.rwnd >> WINDOW_SHIFT) as u16,
            options: TcpOptions::default(),
            length: Bytes(length),
            payload: &[],
        }
    }

    pub fn syn(&self, sender: Party, ms: f64) -> Packet<'static> {
        let flags = if sender == Party::Client { Flags::SYN } else { Flags(Flags::SYN.0 | Flags::ACK.0) };
        let options = TcpOptions {
            mss: Some(MSS as u16),
            window_shift: Some(WINDOW_SHIFT),
            sack_permitted: true,
            ..TcpOptions::default()
        };
        Packet { flags, options, window: u16::MAX, ..self.packet(sender, ms, (-1, 0), 0) }
    }
}

impl Capture {
    pub fn add(&mut self, packet: Packet<'static>) {
        self.0.push(((packet.at - at(0.0)).0, Observation::Tcp(packet)));
    }

    pub fn ask(&mut self, ms: f64, client: &str, name: &str, answers: Option<&[&str]>) {
        let answers =
            answers.map(|all| all.iter().map(|address| address.parse::<IpAddr>().unwrap()).collect());
        let message = DnsMessage { at: at(ms), client: client.parse().unwrap(), name: name.into(), answers };
        self.0.push((ms, Observation::Dns(message)));
    }

    /// A handshake at `ms`, for a conversation that is then told write by write.
    pub fn open(&mut self, wire: Wire, ms: f64, rtt: f64) -> Talk<'_> {
        self.add(wire.syn(Party::Client, ms));
        self.add(wire.syn(Party::Server, ms + rtt));
        self.add(wire.packet(Party::Client, ms + rtt + 0.01, (0, 0), 0));
        Talk { capture: self, wire, rtt, now: ms + rtt + 0.1, sent: 0, heard: 0 }
    }

    /// Changes each packet, as a device on the way would.
    pub fn rewritten(mut self, mut change: impl FnMut(&mut Packet)) -> Capture {
        for (_, seen) in &mut self.0 {
            if let Observation::Tcp(packet) = seen {
                change(packet);
            }
        }
        self
    }

    pub fn side(self) -> Side {
        self.side_of(None).unwrap()
    }

    pub fn side_of(mut self, site: Option<&str>) -> Result<Side, Failure> {
        self.0.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut survey = Survey::default();
        self.0.iter().for_each(|(_, seen)| survey.push(seen).unwrap());
        let judge = |mut selection: burstscope_analysis::Selection| {
            for (_, seen) in &self.0 {
                if let Observation::Tcp(packet) = seen {
                    selection.push(packet);
                }
            }
            selection.judge(&Source { kind: SourceKind::File, name: "capture".into(), connection: None })
        };
        Ok(among_others(survey.suspects(site)?.into_iter().map(judge).collect()).unwrap())
    }
}

pub struct Talk<'a> {
    pub capture: &'a mut Capture,
    pub wire: Wire,
    rtt: f64,
    pub now: f64,
    pub sent: i64,
    pub heard: i64,
}

impl Talk<'_> {
    /// The client writes after this long, and is acknowledged a round trip later.
    pub fn say(&mut self, after: f64, length: i64, payload: &'static [u8]) -> &mut Self {
        self.now += after;
        self.capture.add(Packet {
            payload,
            ..self.wire.packet(Party::Client, self.now, (self.sent, self.heard), length)
        });
        self.sent += length;
        self.capture.add(self.wire.packet(Party::Server, self.now + self.rtt, (self.heard, self.sent), 0));
        self
    }

    /// A healthy upload after this long, by slow start. It ends when the last flight has left.
    pub fn upload(&mut self, after: f64, segments: i64) -> &mut Self {
        let (mut window, mut left, mut pause) = (10, segments, after);
        while left > 0 {
            self.now += pause;
            (0..window.min(left)).for_each(|_| _ = self.say(0.01, MSS, &[]));
            (left, window, pause) = (left - window, window * 2, self.rtt);
        }
        self
    }

    /// One flight of the server's arrives after this long.
    pub fn hear(&mut self, after: f64, length: i64, head: &'static [u8]) -> &mut Self {
        self.now += after;
        for start in (0..length).step_by(MSS as usize) {
            let (size, payload) = (MSS.min(length - start), if start == 0 { head } else { &[] });
            self.now += 0.01;
            self.capture.add(Packet {
                payload,
                ..self.wire.packet(Party::Server, self.now, (self.heard, self.sent), size)
            });
            self.heard += size;
            self.capture.add(self.wire.packet(Party::Client, self.now + 0.001, (self.sent, self.heard), 0));
        }
        self
    }

    /// A healthy response, by slow start over `rtt`.
    pub fn download(&mut self, after: f64, rtt: f64, mut length: i64) -> &mut Self {
        let mut window = 10 * MSS;
        self.hear(after, window.min(length), RESPONSE);
        while length > window {
            (length, window) = (length - window, window * 2);
            self.hear(rtt, window.min(length), &[]);
        }
        self
    }

    /// TLS 1.3, whose hello is answered after this long.
    pub fn secure(&mut self, answered_after: f64) -> &mut Self {
        self.say(0.1, 517, &[22, 3, 1, 2, 0, 1, 0, 1, 252]).hear(
            answered_after,
            2500,
            &[22, 3, 3, 0, 122, 2],
        );
        self.say(1.0, 64, &[20, 3, 3, 0, 1, 1, 23, 3, 3, 0, 53])
    }

    pub fn close(&mut self, sender: Party, after: f64) -> &mut Self {
        self.now += after;
        let numbers = if sender == Party::Client { (self.sent, self.heard) } else { (self.heard, self.sent) };
        self.capture.add(Packet {
            flags: Flags(Flags::FIN.0 | Flags::ACK.0),
            ..self.wire.packet(sender, self.now, numbers, 0)
        });
        self
    }
}
