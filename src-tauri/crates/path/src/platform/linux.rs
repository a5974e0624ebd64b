//! Linux hands a socket the ICMP errors that its packets caused, with the sender's address (see ip(7)).

use super::unix::{Arrival, Channel};
use crate::icmp;
use pnet_packet::icmp::echo_request::EchoRequestPacket;
use socket2::SockAddr;
use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::os::fd::AsRawFd;
use std::time::{Duration, UNIX_EPOCH};

fn error_option(is_v6: bool) -> (libc::c_int, libc::c_int) {
    if is_v6 { (libc::SOL_IPV6, libc::IPV6_RECVERR) } else { (libc::SOL_IP, libc::IP_RECVERR) }
}

pub(super) fn prepare(channel: &Channel) -> io::Result<()> {
    for (level, option) in [error_option(channel.is_v6), (libc::SOL_SOCKET, libc::SO_TIMESTAMP)] {
        let on: libc::c_int = 1;
        // SAFETY: the kernel reads the four bytes of `on`.
        if unsafe { libc::setsockopt(channel.socket.as_raw_fd(), level, option, (&raw const on).cast(), 4) }
            < 0
        {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

pub(super) fn receive(channel: &Channel) -> Option<Arrival> {
    let message = read(channel, libc::MSG_ERRQUEUE).or_else(|| read(channel, 0))?;
    let tag = match channel.is_ping {
        true => EchoRequestPacket::new(&message.data)?.get_sequence_number(),
        false => message.peer.port(),
    };
    let (from, expired) = match message.error {
        None => (message.peer.ip(), false),
        Some((kind, from)) if matches!(icmp::types(channel.is_v6), [.., time_exceeded] if kind == time_exceeded) => {
            (from, true)
        }
        // The server says that the port is closed. A firewall's refusal is no arrival.
        Some((_, from)) => Some((from, false)).filter(|_| from == message.peer.ip())?,
    };
    Some(Arrival { tag, from, expired, age: message.age })
}

struct Message {
    data: [u8; icmp::HEADER],
    /// Who sent it, or for an error, whom our packet was for.
    peer: std::net::SocketAddr,
    /// The ICMP type, and who sent that.
    error: Option<(u8, IpAddr)>,
    age: Duration,
}

fn read(channel: &Channel, flags: libc::c_int) -> Option<Message> {
    let (mut data, mut control) = ([0_u8; icmp::HEADER], [0_u64; 32]);
    let mut buffer = libc::iovec { iov_base: data.as_mut_ptr().cast(), iov_len: data.len() };
    // SAFETY: zero is valid in every field.
    let mut header: libc::msghdr = unsafe { std::mem::zeroed() };
    (header.msg_iov, header.msg_iovlen) = (&raw mut buffer, 1);
    (header.msg_control, header.msg_controllen) = (control.as_mut_ptr().cast(), size_of_val(&control) as _);
    // SAFETY: the kernel is told the size of each buffer, all outlive the call, and it says how long the address is.
    let ((), peer) = unsafe {
        SockAddr::try_init(|address, length| {
            (header.msg_name, header.msg_namelen) = (address.cast(), *length);
            let status = libc::recvmsg(channel.socket.as_raw_fd(), &mut header, flags);
            *length = header.msg_namelen;
            if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
        })
    }
    .ok()?;
    let mut message = Message { data, peer: peer.as_socket()?, error: None, age: Duration::ZERO };
    // SAFETY: the kernel wrote whole control messages, each with the record that its level and type name.
    unsafe {
        let mut next = libc::CMSG_FIRSTHDR(&header);
        while let Some(part) = next.as_ref() {
            if (part.cmsg_level, part.cmsg_type) == (libc::SOL_SOCKET, libc::SCM_TIMESTAMP) {
                let at = libc::CMSG_DATA(next).cast::<libc::timeval>().read_unaligned();
                let at = UNIX_EPOCH + Duration::new(at.tv_sec as u64, at.tv_usec as u32 * 1000);
                message.age = at.elapsed().unwrap_or_default();
            } else if (part.cmsg_level, part.cmsg_type) == error_option(channel.is_v6) {
                let error = libc::CMSG_DATA(next).cast::<libc::sock_extended_err>();
                let sender = libc::SO_EE_OFFENDER(error);
                let from: IpAddr = match error.read_unaligned().ee_origin {
                    libc::SO_EE_ORIGIN_ICMP => sender
                        .cast::<libc::sockaddr_in>()
                        .read_unaligned()
                        .sin_addr
                        .s_addr
                        .to_ne_bytes()
                        .into(),
                    libc::SO_EE_ORIGIN_ICMP6 => {
                        sender.cast::<libc::sockaddr_in6>().read_unaligned().sin6_addr.s6_addr.into()
                    }
                    _ => return None,
                };
                message.error = Some((error.read_unaligned().ee_type, from));
            }
            next = libc::CMSG_NXTHDR(&header, next);
        }
    }
    Some(message)
}

/// Not from /sys, which in a container may show another network's interfaces.
pub fn counters(device: &netdev::Interface) -> Option<(u64, u64)> {
    counters_in(&std::fs::read_to_string("/proc/net/dev").ok()?, &device.name)
}

fn counters_in(table: &str, device: &str) -> Option<(u64, u64)> {
    const SENT_BYTES: usize = 8;
    let row = table.lines().find_map(|line| line.trim_start().strip_prefix(device)?.strip_prefix(':'))?;
    let column = |index| row.split_whitespace().nth(index)?.parse().ok();
    column(0).zip(column(SENT_BYTES))
}

/// A VPN that takes the default route away still leaves a route to its own server.
pub fn other_gateway(device: &str) -> Option<IpAddr> {
    gateway_in(&std::fs::read_to_string("/proc/net/route").ok()?, device)
}

fn gateway_in(table: &str, device: &str) -> Option<IpAddr> {
    table.lines().find_map(|line| {
        let [name, _, gateway, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let gateway =
            u32::from_str_radix(gateway, 16).ok().filter(|gateway| name == device && *gateway != 0)?;
        Some(Ipv4Addr::from(gateway.to_ne_bytes()).into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kernels_tables_are_read_for_the_named_device_alone() {
        let counters = " face |bytes\n eth01: 9 1 0 0 0 0 0 0 8 1\n  eth0:1200 3 0 0 0 0 0 0 340 2 0\n";
        assert_eq!(counters_in(counters, "eth0"), Some((1200, 340)));
        let gateway = u32::from_ne_bytes([192, 168, 1, 1]);
        let routes =
            format!("Iface Dest Gateway\ntun0 0 0100080A\neth0 0001A8C0 0\neth0 096433C6 {gateway:08X}\n");
        assert_eq!(gateway_in(&routes, "eth0"), Some([192, 168, 1, 1].into()));
        assert_eq!(gateway_in(&routes, "wlan0"), None);
    }
}
