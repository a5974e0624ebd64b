//! A VPN that carries its packets in one TCP connection, as OpenVPN does where UDP is blocked.

use crate::{Host, Setup, link, platform};
use anyhow::Result;
use socket2::SockRef;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const OUTER_DEVICE: &str = "outer0";
const FAR_END: &str = "10.78.0.2:1194";
/// Packets that may wait to enter the tunnel: Linux's default for a tun device.
pub const QUEUE_LENGTH: u32 = 500;

/// `devices` are the tunnel's ends on the two hosts. The path itself runs between devices of its own.
pub fn start(hosts: [&Host; 2], devices: [File; 2], setup: &Setup, stop: &Arc<AtomicBool>) -> Result<()> {
    let outer = |index: usize| -> Result<File> {
        let device = hosts[index].inside(|| Ok(platform::open_tun(OUTER_DEVICE)?))?;
        hosts[index].script(&format!(
            "ip link set {OUTER_DEVICE} txqueuelen 10000 up; ip address add 10.78.0.{}/24 dev {OUTER_DEVICE}",
            index + 1
        ))?;
        Ok(device)
    };
    link::start([outer(0)?, outer(1)?], &setup.network, [None, None], stop);
    let listener = hosts[1].inside(|| Ok(TcpListener::bind(FAR_END)?))?;
    let sockets = [hosts[0].inside(|| Ok(TcpStream::connect(FAR_END)?))?, listener.accept()?.0];
    for (device, socket) in devices.into_iter().zip(sockets) {
        socket.set_nodelay(true)?;
        if setup.stack.vpn_buffer > 0.0 {
            SockRef::from(&socket).set_send_buffer_size(setup.stack.vpn_buffer as usize)?;
        }
        let (exit, incoming, stop) = (device.try_clone()?, socket.try_clone()?, stop.clone());
        std::thread::spawn(move || unwrap(incoming, exit));
        std::thread::spawn(move || wrap(device, socket, &stop));
    }
    Ok(())
}

fn wrap(mut device: File, mut socket: TcpStream, stop: &AtomicBool) -> io::Result<()> {
    platform::keep_time();
    let mut frame = [0; 2048];
    while !stop.load(Ordering::Relaxed) {
        match device.read(&mut frame[2..]) {
            Ok(length) => {
                frame[..2].copy_from_slice(&(length as u16).to_be_bytes());
                socket.write_all(&frame[..2 + length])?;
            }
            Err(_) => platform::wait_readable(&device, Duration::from_millis(20)),
        }
    }
    socket.shutdown(Shutdown::Both)
}

fn unwrap(socket: TcpStream, mut device: File) -> io::Result<()> {
    platform::keep_time();
    let (mut socket, mut length, mut packet) = (BufReader::new(socket), [0; 2], [0; 2048]);
    loop {
        socket.read_exact(&mut length)?;
        let packet = &mut packet[..u16::from_be_bytes(length).into()];
        socket.read_exact(packet)?;
        let _ = device.write(packet);
    }
}
