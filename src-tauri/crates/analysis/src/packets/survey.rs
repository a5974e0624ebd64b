//! A first, light pass over a capture: which connections and look-ups it holds.

use super::lookups::Lookups;
use super::quic::QuicFlows;
use crate::payload::{self, Content};
use burstscope_model::*;
use rustc_hash::FxHashMap;
use std::net::SocketAddr;

/// A name is in a connection's first few packets or in none.
const PACKETS_THAT_MAY_NAME: u32 = 16;
/// Hours of a busy server's traffic. It bounds the look-ups too.
const MOST_CONNECTIONS_IN_A_FILE: usize = 1_000_000;
/// The length of an alert's record in TLS 1.3. In place of the client's Finished, it refuses the certificate.
const SEALED_ALERT: u16 = 19;
/// A long poll is held for 20 s or more, to stay just under the time-outs of proxies.
const SHORTEST_POLL: Millis = Millis(15_000.0);

#[derive(Debug)]
pub(super) struct Entry {
    pub client: SocketAddr,
    pub server: SocketAddr,
    pub first_at: Time,
    pub last_at: Time,
    /// The last time that the server sent more than a closing alert.
    pub answered_at: Option<Time>,
    pub last_data_at: Time,
    pub first_syn: Option<Seq>,
    pub accepted_at: Option<Time>,
    pub refused: bool,
    pub packets: u32,
    pub client_bytes: Bytes,
    pub server_bytes: Bytes,
    pub name: Option<String>,
    pub is_tls: bool,
    pub status: Option<u16>,
    pub states_length: bool,
    pub is_post: bool,
    pub alert: Option<String>,
    /// Whether the client has begun to encrypt.
    is_sealed: bool,
    /// The longest that a request waited for its answer, and how many waited as long as a poll does.
    pub longest_wait: Millis,
    polls: u32,
    /// How long the client waited in all: for the look-up, the handshake and each piece of data. What it lost to
    /// any fault is less.
    waited: Millis,
    /// Whether the last data was more than a control frame, and the client's.
    awaits_an_answer: bool,
}

#[derive(Debug, Default)]
pub struct Survey {
    pub(super) entries: Vec<Entry>,
    pub(super) lookups: Lookups,
    /// The latest connection between each pair of endpoints.
    current: FxHashMap<(SocketAddr, SocketAddr), usize>,
    /// That of the last packet, and most likely of the next.
    latest: usize,
    pub(super) quic: QuicFlows,
}

#[inline(always)]
pub(super) fn is_between(packet: &Packet, a: &SocketAddr, b: &SocketAddr) -> bool {
    packet.from == *a && packet.to == *b || packet.from == *b && packet.to == *a
}

impl Survey {
    pub fn push(&mut self, observation: &Observation) -> Result<(), Failure> {
        match observation {
            Observation::Tcp(packet) => self.packet(packet),
            Observation::Dns(message) => self.lookups.push(message),
            Observation::Quic(datagram) => self.quic.push(datagram),
        }
        if self.connection_count().max(self.lookups.all.len()) > MOST_CONNECTIONS_IN_A_FILE {
            return Err(FailureKind::TooManyConnections.about(MOST_CONNECTIONS_IN_A_FILE / 1_000_000));
        }
        Ok(())
    }

    pub fn connection_count(&self) -> usize {
        self.entries.len() + self.quic.all.len()
    }

    #[inline]
    fn packet(&mut self, packet: &Packet) {
        let opens = packet.flags.has(Flags::SYN) && !packet.flags.has(Flags::ACK);
        let latest = self.entries.get(self.latest);
        if opens || !latest.is_some_and(|entry| is_between(packet, &entry.client, &entry.server)) {
            self.latest = self.entry_for(packet, opens);
        }
        self.entries[self.latest].add(packet);
    }

    fn entry_for(&mut self, packet: &Packet, opens: bool) -> usize {
        let next = self.entries.len();
        let index =
            self.current.entry((packet.from.min(packet.to), packet.from.max(packet.to))).or_insert(next);
        // A port is used again when a SYN brings a new first sequence number.
        if *index == next || opens && self.entries[*index].first_syn != Some(packet.seq) {
            *index = next;
            let lookup = opens.then(|| self.lookups.use_address(packet.to.ip())).flatten();
            let waited = lookup.map_or(Millis::ZERO, |lookup| packet.at - lookup.asked);
            self.entries.push(Entry { waited, ..Entry::opened_by(packet, opens) });
        }
        *index
    }

    /// From TLS, HTTP or DNS.
    pub(super) fn name_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a String> {
        entry.name.as_ref().or(self.lookups.name_of(entry.server.ip()))
    }

    pub(super) fn nothing_usable(&self) -> Failure {
        if self.quic.all.is_empty() { FailureKind::NoTcp } else { FailureKind::OnlyQuic }.about("")
    }

    /// With a site, only those to it.
    pub fn connections(&self, site: Option<&str>) -> ConnectionList {
        let origin = self.entries.iter().map(|entry| entry.first_at).min().unwrap_or_default();
        let default = self.main_index(site);
        let describe = |(index, entry): (usize, &Entry)| Connection {
            number: index as u32 + 1,
            client: entry.client,
            server: entry.server,
            name: self.name_of(entry).cloned(),
            start_ms: entry.first_at - origin,
            duration_ms: entry.last_data_at - entry.first_at,
            packets: entry.packets,
            payload_bytes: entry.bytes(),
            default: Some(index) == default,
        };
        let mut connections: Vec<Connection> = self.of_site(site).map(describe).collect();
        connections.sort_by(|a, b| b.duration_ms.0.total_cmp(&a.duration_ms.0));
        ConnectionList { connections, quic: self.quic_flows(site) }
    }
}

impl Entry {
    fn opened_by(packet: &Packet, opens: bool) -> Entry {
        // Without a handshake, the server is the end with the lower port.
        let from_client = opens || !packet.flags.has(Flags::SYN) && packet.from.port() >= packet.to.port();
        let (client, server) = if from_client { (packet.from, packet.to) } else { (packet.to, packet.from) };
        Entry {
            client,
            server,
            first_at: packet.at,
            last_at: packet.at,
            answered_at: None,
            last_data_at: packet.at,
            first_syn: opens.then_some(packet.seq),
            accepted_at: None,
            refused: false,
            packets: 0,
            client_bytes: Bytes::ZERO,
            server_bytes: Bytes::ZERO,
            name: None,
            is_tls: server.port() == 443,
            status: None,
            states_length: false,
            is_post: false,
            alert: None,
            is_sealed: false,
            longest_wait: Millis::ZERO,
            polls: 0,
            waited: Millis::ZERO,
            awaits_an_answer: false,
        }
    }

    fn add(&mut self, packet: &Packet) {
        let from_client = packet.from == self.client;
        self.packets = self.packets.saturating_add(1);
        self.last_at = self.last_at.max(packet.at);
        if from_client {
            self.client_bytes += packet.length;
        } else {
            self.server_bytes += packet.length;
            if packet.flags.has(Flags::SYN) && self.accepted_at.is_none() {
                self.accepted_at = Some(packet.at);
                self.waited += packet.at - self.first_at;
            }
            self.refused |= packet.flags.has(Flags::RST) && self.accepted_at.is_none();
            if !payload::is_control_sized(packet.length) {
                self.answered_at = Some(self.last_at);
            }
        }
        if packet.length == Bytes::ZERO {
            return;
        }
        // The time before a new request is the client's own.
        let is_content = !payload::is_control_sized(packet.length);
        if is_content && (!from_client || self.awaits_an_answer) {
            self.waited += self.last_at - self.last_data_at;
        }
        if self.awaits_an_answer && !from_client {
            self.longest_wait = self.longest_wait.max(self.last_at - self.last_data_at);
            self.polls += u32::from(self.last_at - self.last_data_at > SHORTEST_POLL);
        }
        self.awaits_an_answer = is_content && from_client;
        self.last_data_at = self.last_at;
        if self.packets <= PACKETS_THAT_MAY_NAME {
            match payload::content(packet.payload, packet.length) {
                Content::HttpStatus(status) => {
                    (self.status, self.states_length) = (Some(status), payload::states_length(packet.payload))
                }
                content @ (Content::ClientHello
                | Content::HttpRequest
                | Content::HttpPost
                | Content::ProxyRequest) => {
                    self.is_post = content == Content::HttpPost;
                    self.is_tls = content == Content::ClientHello;
                    self.name = payload::server_name(packet.payload).or(self.name.take());
                }
                Content::Sealed { first, .. }
                    if from_client && !std::mem::replace(&mut self.is_sealed, true) =>
                {
                    self.alert = (first == SEALED_ALERT).then(|| "encrypted".into())
                }
                Content::Alert => self.alert = self.alert.take().or(payload::fatal_alert(packet.payload)),
                _ => {}
            }
        }
    }

    pub fn bytes(&self) -> Bytes {
        self.client_bytes + self.server_bytes
    }

    /// Whether it asked again after one long wait, only to wait again.
    pub fn is_long_poll(&self) -> bool {
        self.polls + u32::from(self.awaits_an_answer) > 1
    }

    pub fn waited(&self) -> Millis {
        let is_unanswered = self.awaits_an_answer || self.never_opened() && !self.refused;
        self.waited + if is_unanswered { self.last_at - self.last_data_at } else { Millis::ZERO }
    }

    pub fn never_opened(&self) -> bool {
        self.first_syn.is_some() && self.accepted_at.is_none() && self.client_bytes == Bytes::ZERO
    }
}
