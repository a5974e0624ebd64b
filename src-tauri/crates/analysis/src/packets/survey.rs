//! A first, light pass over a capture: which connections and look-ups it holds.

use crate::payload::{self, Content};
use burstscope_model::*;
use rustc_hash::FxHashMap;
use std::net::{IpAddr, SocketAddr};

/// A name is in a connection's first few packets or in none.
const PACKETS_THAT_MAY_NAME: u32 = 16;
/// Hours of a busy server's traffic. It bounds the look-ups too.
const MOST_CONNECTIONS_IN_A_FILE: usize = 1_000_000;
/// A look-up gets an answer for each family and each repeat, with a few addresses in each.
const MOST_ANSWERS: usize = 64;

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
}

/// The questions about one name that were open together, such as A and AAAA, and their repeats.
#[derive(Debug)]
pub(super) struct Lookup {
    pub name: String,
    pub asked: Time,
    pub answers: Vec<Time>,
    pub addresses: Vec<IpAddr>,
}

#[derive(Debug, Default)]
pub struct Survey {
    pub(super) entries: Vec<Entry>,
    pub(super) lookups: Vec<Lookup>,
    /// The latest connection between each pair of endpoints.
    current: FxHashMap<(SocketAddr, SocketAddr), usize>,
    /// That of the last packet, and most likely of the next.
    latest: usize,
    lookup_of_name: FxHashMap<(IpAddr, String), usize>,
    saw_quic: bool,
}

#[inline(always)]
pub(super) fn is_between(packet: &Packet, a: &SocketAddr, b: &SocketAddr) -> bool {
    packet.from == *a && packet.to == *b || packet.from == *b && packet.to == *a
}

impl Survey {
    pub fn push(&mut self, observation: &Observation) -> Result<(), Failure> {
        match observation {
            Observation::Tcp(packet) => self.packet(packet),
            Observation::Dns(message) => self.dns(message),
            Observation::Quic => self.saw_quic = true,
        }
        if self.entries.len().max(self.lookups.len()) > MOST_CONNECTIONS_IN_A_FILE {
            return Err(FailureKind::TooManyConnections.about(MOST_CONNECTIONS_IN_A_FILE / 1_000_000));
        }
        Ok(())
    }

    pub fn connection_count(&self) -> usize {
        self.entries.len()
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
            self.entries.push(Entry::opened_by(packet, opens));
        }
        *index
    }

    fn dns(&mut self, message: &DnsMessage) {
        /// Resolvers give up within this; a later question starts afresh.
        const LONGEST_LOOKUP: Millis = Millis(30_000.0);
        /// The second family's question may follow the first's answer, but at once.
        const FOLLOWS_AT_ONCE: Millis = Millis(20.0);
        let key = (message.client, message.name.clone());
        let known = self.lookup_of_name.get(&key).map(|&index| &mut self.lookups[index]);
        match (&message.answers, known) {
            (Some(addresses), Some(lookup)) if lookup.answers.len() < MOST_ANSWERS => {
                lookup.answers.push(message.at);
                lookup.addresses.extend(addresses.iter().take(MOST_ANSWERS - lookup.addresses.len()));
            }
            (Some(_), _) => {}
            // Files may have been joined out of order, so a question can lie before the last.
            (None, Some(lookup))
                if (message.at - lookup.asked).abs() < LONGEST_LOOKUP
                    && lookup.answers.last().is_none_or(|at| (message.at - *at).abs() < FOLLOWS_AT_ONCE) => {}
            (None, _) => {
                self.lookup_of_name.insert(key, self.lookups.len());
                self.lookups.push(Lookup {
                    name: message.name.clone(),
                    asked: message.at,
                    answers: vec![],
                    addresses: vec![],
                });
            }
        }
    }

    /// The connection that carried the most data: the download that the capture was taken for.
    pub(super) fn default_index(&self) -> Option<usize> {
        let weight = |entry: &Entry| (entry.client_bytes + entry.server_bytes, entry.packets);
        (0..self.entries.len()).rev().max_by_key(|&index| weight(&self.entries[index]))
    }

    pub(super) fn nothing_usable(&self) -> Failure {
        if self.saw_quic { FailureKind::OnlyQuic } else { FailureKind::NoTcp }.about("")
    }

    pub fn connections(&self) -> ConnectionList {
        let origin = self.entries.iter().map(|entry| entry.first_at).min().unwrap_or_default();
        let default = self.default_index();
        let names: FxHashMap<IpAddr, &String> = self
            .lookups
            .iter()
            .flat_map(|lookup| lookup.addresses.iter().map(|address| (*address, &lookup.name)))
            .collect();
        let describe = |(index, entry): (usize, &Entry)| Connection {
            number: index as u32 + 1,
            client: entry.client,
            server: entry.server,
            name: entry.name.as_ref().or(names.get(&entry.server.ip()).copied()).cloned(),
            start_ms: entry.first_at - origin,
            duration_ms: entry.last_data_at - entry.first_at,
            packets: entry.packets,
            payload_bytes: entry.client_bytes + entry.server_bytes,
            default: Some(index) == default,
        };
        let mut connections: Vec<Connection> = self.entries.iter().enumerate().map(describe).collect();
        connections.sort_by(|a, b| b.duration_ms.0.total_cmp(&a.duration_ms.0));
        ConnectionList { connections }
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
            if packet.flags.has(Flags::SYN) {
                self.accepted_at.get_or_insert(packet.at);
            }
            self.refused |= packet.flags.has(Flags::RST) && self.accepted_at.is_none();
            if !payload::is_control_sized(packet.length) {
                self.answered_at = Some(self.last_at);
            }
        }
        if packet.length == Bytes::ZERO {
            return;
        }
        self.last_data_at = self.last_at;
        if self.packets <= PACKETS_THAT_MAY_NAME {
            match payload::content(packet.payload, packet.length) {
                Content::HttpStatus(status) => self.status = Some(status),
                content @ (Content::ClientHello | Content::HttpRequest) => {
                    self.is_tls = content == Content::ClientHello;
                    self.name = payload::server_name(packet.payload).or(self.name.take());
                }
                _ => {}
            }
        }
    }

    pub fn never_opened(&self) -> bool {
        self.first_syn.is_some() && self.accepted_at.is_none() && self.client_bytes == Bytes::ZERO
    }
}
