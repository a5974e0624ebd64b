//! A small HTTP/1.1 server with the faults that nginx cannot be given.

use crate::serving::{self, Serving, pause, read_head};
use crate::{Host, Site, backlog, platform};
use anyhow::Result;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use socket2::SockRef;
use std::io::{BufReader, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream};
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
    let full = site.full_backlog.then(|| backlog::fill(server, &listeners)).transpose()?;
    Serving::start(
        listeners,
        move || full.iter().for_each(backlog::Full::wait_for_overflow),
        move |socket| serve(socket, tls.clone(), &site, rtt_ms),
    )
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
