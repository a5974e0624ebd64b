//! The lab's name server, at the far end of the link.

use crate::network::{SERVERS, v4, v6};
use crate::setup::Families;
use simple_dns::rdata::RData;
use simple_dns::{CLASS, Packet, PacketFlag, QTYPE, RCODE, ResourceRecord, TYPE};
use std::net::UdpSocket;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const NAMES: [&str; 3] = ["site.test", "healthy.test", "proxy.test"];

/// Answers about the site under test come `delay` late.
pub fn serve(socket: UdpSocket, families: Families, delay: Duration, stop: &AtomicBool) {
    let socket = Arc::new(socket);
    let _ = socket.set_read_timeout(Some(Duration::from_millis(50)));
    let mut buffer = [0; 1500];
    while !stop.load(Ordering::Relaxed) {
        let Ok((length, asker)) = socket.recv_from(&mut buffer) else { continue };
        let Some((reply, is_site)) = answer(&buffer[..length], families) else { continue };
        let socket = socket.clone();
        std::thread::spawn(move || {
            std::thread::sleep(if is_site { delay } else { Duration::ZERO });
            socket.send_to(&reply, asker)
        });
    }
}

fn answer(query: &[u8], families: Families) -> Option<(Vec<u8>, bool)> {
    let query = Packet::parse(query).ok()?;
    let question = query.questions.first()?.clone();
    let known = NAMES.iter().position(|name| question.qname.to_string() == *name);
    let mut reply = Packet::new_reply(query.id());
    reply.set_flags(PacketFlag::RECURSION_DESIRED | PacketFlag::RECURSION_AVAILABLE);
    let data = match (known.map(|index| SERVERS[index]), question.qtype) {
        (Some(host), QTYPE::TYPE(TYPE::A)) if families != Families::V6 => Some(RData::A(v4(host).into())),
        (Some(host), QTYPE::TYPE(TYPE::AAAA)) if families != Families::V4 => {
            Some(RData::AAAA(v6(host).into()))
        }
        _ => None,
    };
    reply.answers.extend(data.map(|data| ResourceRecord::new(question.qname.clone(), CLASS::IN, 0, data)));
    reply.questions.push(question);
    if known.is_none() {
        *reply.rcode_mut() = RCODE::NameError;
    }
    Some((reply.build_bytes_vec().ok()?, known == Some(0)))
}
