//! The lab's name server. It notes every name that it is asked for.

use crate::network::{NOBODY_HOME, v4};
use crate::serving::pause;
use crate::setup::Resolver;
use simple_dns::rdata::RData;
use simple_dns::{CLASS, Packet, PacketFlag, QTYPE, RCODE, ResourceRecord, TYPE};
use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub struct Record {
    pub name: &'static str,
    pub addresses: Vec<IpAddr>,
    pub delay_ms: f64,
    pub lifetime_s: u32,
}

pub struct NameServer {
    pub records: Vec<Record>,
    pub resolver: Resolver,
    pub asked: Arc<Mutex<BTreeSet<String>>>,
}

/// The text of a `resolv.conf`.
pub fn client_settings(server: Ipv4Addr, resolver: &Resolver) -> String {
    let servers = resolver.first_is_dead.then_some(v4(NOBODY_HOME)).into_iter().chain([server]);
    let mut settings: String = servers.map(|ip| format!("nameserver {ip}\n")).collect();
    if resolver.search_domains > 0.0 {
        let domains: String =
            (0..resolver.search_domains as u32).map(|index| format!(" branch{index}.office.test")).collect();
        settings += &format!("search{domains}\noptions ndots:5\n");
    }
    settings
}

impl NameServer {
    pub fn serve(&self, socket: UdpSocket, stop: &AtomicBool) {
        let socket = Arc::new(socket);
        let _ = socket.set_read_timeout(Some(Duration::from_millis(50)));
        let mut buffer = [0; 1500];
        while !stop.load(Ordering::Relaxed) {
            let Ok((length, asker)) = socket.recv_from(&mut buffer) else { continue };
            let Some((reply, delay_ms)) = self.answer(&buffer[..length]) else { continue };
            let socket = socket.clone();
            std::thread::spawn(move || {
                pause(delay_ms);
                socket.send_to(&reply, asker)
            });
        }
    }

    /// The reply, and how long it takes.
    fn answer(&self, query: &[u8]) -> Option<(Vec<u8>, f64)> {
        let query = Packet::parse(query).ok()?;
        let question = query.questions.first()?.clone();
        let name = question.qname.to_string();
        self.asked.lock().ok()?.insert(name.clone());
        if self.resolver.ignores.is_some_and(|kind| question.qtype == QTYPE::TYPE(kind.into())) {
            return None;
        }
        let mut reply = Packet::new_reply(query.id());
        reply.set_flags(PacketFlag::RECURSION_DESIRED | PacketFlag::RECURSION_AVAILABLE);
        reply.questions.push(question.clone());
        let Some(record) = self.records.iter().find(|record| record.name == name) else {
            *reply.rcode_mut() = RCODE::NameError;
            return Some((reply.build_bytes_vec().ok()?, self.resolver.miss_ms));
        };
        for &address in &record.addresses {
            let data = match (question.qtype, address) {
                (QTYPE::TYPE(TYPE::A), IpAddr::V4(ip)) => RData::A(ip.into()),
                (QTYPE::TYPE(TYPE::AAAA), IpAddr::V6(ip)) => RData::AAAA(ip.into()),
                _ => continue,
            };
            reply.answers.push(ResourceRecord::new(
                question.qname.clone(),
                CLASS::IN,
                record.lifetime_s,
                data,
            ));
        }
        Some((reply.build_bytes_vec().ok()?, record.delay_ms))
    }
}
