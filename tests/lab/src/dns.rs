//! The lab's name server, at the far end of the link.

use crate::Setup;
use crate::network::{NOBODY_HOME, SERVERS, named_addresses, v4};
use crate::serving::pause;
use crate::setup::{Families, Resolver};
use simple_dns::rdata::RData;
use simple_dns::{CLASS, Packet, PacketFlag, QTYPE, RCODE, ResourceRecord, TYPE};
use std::net::UdpSocket;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const NAMES: [&str; 3] = ["site.test", "healthy.test", "proxy.test"];

/// The text of a `resolv.conf`.
pub fn client_settings(resolver: &Resolver) -> String {
    let servers = resolver.first_is_dead.then_some(NOBODY_HOME).into_iter().chain([SERVERS[0]]);
    let mut settings: String = servers.map(|host| format!("nameserver {}\n", v4(host))).collect();
    if resolver.search_domains > 0.0 {
        let domains: String =
            (0..resolver.search_domains as u32).map(|index| format!(" branch{index}.office.test")).collect();
        settings += &format!("search{domains}\noptions ndots:5\n");
    }
    settings
}

pub fn serve(socket: UdpSocket, setup: &Setup, stop: &AtomicBool) {
    let socket = Arc::new(socket);
    let _ = socket.set_read_timeout(Some(Duration::from_millis(50)));
    let mut buffer = [0; 1500];
    while !stop.load(Ordering::Relaxed) {
        let Ok((length, asker)) = socket.recv_from(&mut buffer) else { continue };
        let Some((reply, delay_ms)) = answer(&buffer[..length], setup) else { continue };
        let socket = socket.clone();
        std::thread::spawn(move || {
            pause(delay_ms);
            socket.send_to(&reply, asker)
        });
    }
}

/// The reply, and how long it takes.
fn answer(query: &[u8], setup: &Setup) -> Option<(Vec<u8>, f64)> {
    let query = Packet::parse(query).ok()?;
    let question = query.questions.first()?.clone();
    if setup.resolver.ignores.is_some_and(|kind| question.qtype == QTYPE::TYPE(kind.into())) {
        return None;
    }
    let known = NAMES.iter().position(|name| question.qname.to_string() == *name);
    let mut reply = Packet::new_reply(query.id());
    reply.set_flags(PacketFlag::RECURSION_DESIRED | PacketFlag::RECURSION_AVAILABLE);
    let dead = (known == Some(0) && setup.site.dead_address).then_some(NOBODY_HOME);
    for host in dead.into_iter().chain(known.map(|index| SERVERS[index])) {
        let (v4, v6) = named_addresses(host, &setup.network);
        let data = match (question.qtype, setup.network.families) {
            (QTYPE::TYPE(TYPE::A), Families::V4 | Families::Both) => RData::A(v4.into()),
            (QTYPE::TYPE(TYPE::AAAA), Families::V6 | Families::Both) => RData::AAAA(v6.into()),
            _ => continue,
        };
        reply.answers.push(ResourceRecord::new(question.qname.clone(), CLASS::IN, 0, data));
    }
    reply.questions.push(question);
    let delay_ms = match known {
        Some(0) => setup.site.dns_ms,
        Some(_) => 0.0,
        None => {
            *reply.rcode_mut() = RCODE::NameError;
            setup.resolver.miss_ms
        }
    };
    Some((reply.build_bytes_vec().ok()?, delay_ms))
}
