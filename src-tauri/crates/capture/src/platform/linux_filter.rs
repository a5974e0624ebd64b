//! A classic BPF program that passes one TCP flow, so that nobody else's packets ever leave the kernel.

use crate::FlowId;

use libc::{
    BPF_ABS, BPF_B, BPF_H, BPF_IMM, BPF_IND, BPF_JEQ, BPF_JMP, BPF_LD, BPF_LDX, BPF_MSH, BPF_RET, BPF_W,
};
use socket2::SockFilter;
use std::net::{IpAddr, SocketAddr};

const PACKET_TYPE: u32 = (libc::SKF_AD_OFF + libc::SKF_AD_PKTTYPE) as u32;

/// How to load a field, from where, and what it must equal.
type Check = (u32, u32, u32);

fn step(code: u32, if_true: u8, if_false: u8, operand: u32) -> SockFilter {
    SockFilter::new(code as u16, if_true, if_false, operand)
}

/// Offsets count from the IP header.
pub fn for_flow(flow: FlowId, on_loopback: bool) -> Vec<SockFilter> {
    let mut program = Vec::new();
    if on_loopback {
        // Loopback shows every packet twice, leaving and arriving.
        let outgoing = libc::PACKET_OUTGOING.into();
        program.extend([
            step(BPF_LD | BPF_W | BPF_ABS, 0, 0, PACKET_TYPE),
            step(BPF_JMP | BPF_JEQ, 0, 1, outgoing),
            step(BPF_RET, 0, 0, 0),
        ]);
    }
    // The index register gets the IP header's length.
    program.push(if flow.local.is_ipv4() {
        step(BPF_LDX | BPF_B | BPF_MSH, 0, 0, 0)
    } else {
        step(BPF_LDX | BPF_IMM, 0, 0, 40)
    });
    for checks in [checks(flow.remote, flow.local), checks(flow.local, flow.remote)] {
        for (index, &(load, offset, value)) in checks.iter().enumerate() {
            let to_next_direction = (checks.len() - index) * 2 - 1;
            program.extend([
                step(BPF_LD | load, 0, 0, offset),
                step(BPF_JMP | BPF_JEQ, 0, to_next_direction as u8, value),
            ]);
        }
        program.push(step(BPF_RET, 0, 0, flow.snap_length() as u32));
    }
    program.push(step(BPF_RET, 0, 0, 0));
    program
}

fn checks(from: SocketAddr, to: SocketAddr) -> Vec<Check> {
    let octets = |ip: IpAddr| match ip {
        IpAddr::V4(ip) => ip.octets().to_vec(),
        IpAddr::V6(ip) => ip.octets().to_vec(),
    };
    let (protocol_at, addresses_at) = if from.is_ipv4() { (9, 12) } else { (6, 8) };
    let addresses = [octets(from.ip()), octets(to.ip())].concat();
    let words = addresses.as_chunks().0.iter().zip((addresses_at..).step_by(4));
    let mut checks = vec![(BPF_B | BPF_ABS, protocol_at, libc::IPPROTO_TCP as u32)];
    checks.extend(words.map(|(word, at)| (BPF_W | BPF_ABS, at, u32::from_be_bytes(*word))));
    checks.extend([(BPF_H | BPF_IND, 0, from.port().into()), (BPF_H | BPF_IND, 2, to.port().into())]);
    checks
}
