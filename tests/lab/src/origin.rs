//! A small HTTP/1.1 server with the faults that nginx cannot be given.

use crate::serving::{self, Serving, pause, read_head};
use crate::{Host, Site, backlog, platform};
use anyhow::Result;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use socket2::SockRef;
use std::io::{BufReader, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;

const EARLY_HINTS: &[u8] = b"HTTP/1.1 103 Early Hints\r\nLink: </style.css>; rel=preload; as=style\r\n\r\n";

pub fn start(
    server: &Host,
    addresses: &[IpAddr],
    site: &Site,
    rtt_ms: f64,
    certificate: &Path,
) -> Result<Serving> {
    let (tls, site) = (serving::tls(certificate, site.tls12)?, site.clone());
    let port = if site.plain { 80 } else { 443 };
    let listeners: Vec<TcpListener> =
        server.inside(|| addresses.iter().map(|&ip| Ok(TcpListener::bind((ip, port))?)).collect())?;
    if site.receive_buffer > 0.0 {
        for listener in &listeners {
            SockRef::from(listener).set_recv_buffer_size(site.receive_buffer as usize)?;
        }
    }
    let full = site.full_backlog.then(|| backlog::fill(server, &listeners)).transpose()?;
    Serving::start(
        listeners,
        move || full.iter().for_each(backlog::Full::wait_for_overflow),
        move |socket| serve(socket, tls.clone(), &site, rtt_ms),
    )
}

/// Takes uploads from nginx.
pub fn start_backend(server: &Host, address: SocketAddr, site: &Site) -> Result<Serving> {
    if site.read_kb_a_second > 0.0 {
        // Over loopback the kernel would otherwise buffer megabytes for it.
        server.script("echo 4096 16384 65536 >/proc/sys/net/ipv4/tcp_wmem")?;
    }
    let (listener, site) = (server.inside(|| Ok(TcpListener::bind(address)?))?, site.clone());
    Serving::start(vec![listener], || (), move |socket| answer(&mut &socket, &site, 0.0))
}

fn serve(socket: TcpStream, tls: Arc<ServerConfig>, site: &Site, rtt_ms: f64) -> Result<()> {
    socket.set_nodelay(!site.nagle)?;
    if site.send_buffer > 0.0 {
        SockRef::from(&socket).set_send_buffer_size(site.send_buffer as usize)?;
    }
    if site.pace_mbit > 0.0 {
        platform::set_pacing_rate(&socket, (site.pace_mbit * 125e3) as u32)?;
    }
    socket.peek(&mut [0])?;
    pause(site.tls_ms);
    if site.plain {
        return answer(&mut &socket, site, rtt_ms);
    }
    let mut stream = StreamOwned::new(ServerConnection::new(tls)?, socket);
    answer(&mut stream, site, rtt_ms)?;
    stream.conn.send_close_notify();
    Ok(stream.flush()?)
}

/// Returns when the connection is to be closed.
fn answer(stream: &mut (impl Read + Write), site: &Site, rtt_ms: f64) -> Result<()> {
    let mut stream = BufReader::new(stream);
    loop {
        let lines = read_head(&mut stream);
        let Some(path) = lines.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
        let length = |line: &String| line.to_ascii_lowercase().strip_prefix("content-length: ")?.parse().ok();
        if let Some(length) = lines.iter().find_map(length) {
            take_upload(&mut stream, length, site)?;
            pause(site.think_ms);
            return Ok(stream
                .get_mut()
                .write_all(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")?);
        }
        let stream = stream.get_mut();
        let hop: f64 = path.split_once("?hop=").map_or(Ok(0.0), |(_, hop)| hop.parse())?;
        if hop < site.redirects {
            let head = format!(
                "HTTP/1.1 302 Found\r\nLocation: /file?hop={}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
                hop + 1.0
            );
            return Ok(stream.write_all(head.as_bytes())?);
        }
        if site.early_hints {
            stream.write_all(EARLY_HINTS)?;
        }
        pause(site.think_ms);
        send_file(stream, site, rtt_ms)?;
        pause(site.idle_close_ms);
        if site.idle_close_ms > 0.0 || lines.iter().any(|line| line.eq_ignore_ascii_case("connection: close"))
        {
            return Ok(());
        }
    }
}

fn take_upload(stream: &mut impl Read, length: u64, site: &Site) -> Result<()> {
    let mut body = stream.take(length);
    while std::io::copy(&mut body.by_ref().take(site.read_bytes as u64), &mut std::io::sink())? > 0 {
        if site.read_kb_a_second > 0.0 {
            pause(site.read_bytes / site.read_kb_a_second);
        }
    }
    Ok(())
}

fn send_file(stream: &mut impl Write, site: &Site, rtt_ms: f64) -> Result<()> {
    let mut left = site.size as usize;
    let length = if site.idle_close_ms > 0.0 { String::new() } else { format!("Content-Length: {left}\r\n") };
    let mut unsent = format!("HTTP/1.1 200 OK\r\n{length}\r\n").into_bytes();
    let mut send = |bytes: usize, then_ms: f64| {
        let bytes = left.min(bytes);
        unsent.resize(unsent.len() + bytes, 0);
        stream.write_all(&std::mem::take(&mut unsent))?;
        stream.flush()?;
        left -= bytes;
        pause(if left > 0 { then_ms } else { 0.0 });
        anyhow::Ok(left)
    };
    if site.wait_ms > 0.0 {
        send(site.wait_after as usize, site.wait_ms)?;
    }
    let chunk_bytes = if site.chunk_bytes > 0.0 { site.chunk_bytes as usize } else { 64 * 1024 };
    while send(chunk_bytes, site.chunk_ms + site.chunk_pause * rtt_ms)? > 0 {}
    Ok(())
}
