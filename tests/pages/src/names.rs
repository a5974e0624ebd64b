//! The portal's name server. It notes every name that it is asked for.

use crate::page_lab::Shared;
use crate::portal::Role;
use simple_dns::rdata::RData;
use simple_dns::{CLASS, Packet, PacketFlag, QTYPE, RCODE, ResourceRecord, TYPE};
use std::net::UdpSocket;
use std::sync::Arc;
use std::time::Duration;

pub fn serve(socket: UdpSocket, shared: &Shared) {
    let socket = Arc::new(socket);
    let _ = socket.set_read_timeout(Some(Duration::from_millis(50)));
    let mut buffer = [0; 1500];
    while !shared.has_stopped() {
        let Ok((length, asker)) = socket.recv_from(&mut buffer) else { continue };
        let Some((name, reply)) = answer(&buffer[..length]) else { continue };
        let delay = Role::of_host(&name).and_then(|role| shared.portal.dns_ms.get(&role).copied());
        shared.names.lock().unwrap().insert(name);
        let socket = socket.clone();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(delay.unwrap_or_default()));
            socket.send_to(&reply, asker)
        });
    }
}

fn answer(query: &[u8]) -> Option<(String, Vec<u8>)> {
    let query = Packet::parse(query).ok()?;
    let question = query.questions.first()?.clone();
    let name = question.qname.to_string();
    let mut reply = Packet::new_reply(query.id());
    reply.set_flags(PacketFlag::RECURSION_DESIRED | PacketFlag::RECURSION_AVAILABLE);
    match Role::of_host(&name) {
        Some(role) if question.qtype == QTYPE::TYPE(TYPE::A) => {
            let address = RData::A(role.address().into());
            reply.answers.push(ResourceRecord::new(question.qname.clone(), CLASS::IN, 60, address));
        }
        Some(_) => {}
        None => *reply.rcode_mut() = RCODE::NameError,
    }
    reply.questions.push(question);
    Some((name, reply.build_bytes_vec().ok()?))
}
