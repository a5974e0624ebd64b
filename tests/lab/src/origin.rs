//! A small HTTPS server with the faults that nginx cannot be given.

use crate::{Site, platform};
use anyhow::Result;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use socket2::SockRef;
use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

/// Stops listening when dropped.
pub struct Origin(Vec<TcpListener>);

impl Drop for Origin {
    fn drop(&mut self) {
        self.0.iter().for_each(|listener| _ = SockRef::from(listener).shutdown(Shutdown::Both));
    }
}

pub fn start(listeners: Vec<TcpListener>, site: &Site, rtt_ms: f64, certificate: &Path) -> Result<Origin> {
    let version = if site.tls12 { &rustls::version::TLS12 } else { &rustls::version::TLS13 };
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    // The library gathers entropy on first use, which would look like a slow handshake.
    provider.kx_groups[0].start()?;
    let tls = ServerConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[version])?
        .with_no_client_auth()
        .with_single_cert(
            vec![CertificateDer::from_pem_file(certificate)?],
            PrivateKeyDer::from_pem_file(certificate)?,
        )?;
    let shared = Arc::new((Arc::new(tls), site.clone()));
    for listener in &listeners {
        let (listener, shared) = (listener.try_clone()?, shared.clone());
        std::thread::spawn(move || {
            while let Ok((socket, _)) = listener.accept() {
                let shared = shared.clone();
                std::thread::spawn(move || serve(socket, shared.0.clone(), &shared.1, rtt_ms));
            }
        });
    }
    Ok(Origin(listeners))
}

fn pause(ms: f64) {
    sleep(Duration::from_secs_f64(ms / 1e3));
}

fn serve(socket: TcpStream, tls: Arc<ServerConfig>, site: &Site, rtt_ms: f64) -> Result<()> {
    socket.set_nodelay(!site.nagle)?;
    socket.set_read_timeout(Some(Duration::from_secs(60)))?;
    if site.send_buffer > 0.0 {
        SockRef::from(&socket).set_send_buffer_size(site.send_buffer as usize)?;
    }
    if site.pace_mbit > 0.0 {
        platform::set_pacing_rate(&socket, (site.pace_mbit * 125e3) as u32)?;
    }
    socket.peek(&mut [0])?;
    pause(site.tls_ms);
    let mut stream = BufReader::new(StreamOwned::new(ServerConnection::new(tls)?, socket));
    loop {
        let lines: Vec<String> =
            (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let Some(path) = lines.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
        let stream = stream.get_mut();
        let hop: f64 = path.split_once("?hop=").map_or(Ok(0.0), |(_, hop)| hop.parse())?;
        let is_redirect = hop < site.redirects;
        if is_redirect {
            let head = format!(
                "HTTP/1.1 302 Found\r\nLocation: /file?hop={}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
                hop + 1.0
            );
            stream.write_all(head.as_bytes())?;
        } else {
            pause(site.think_ms);
            send_file(stream, site, rtt_ms)?;
        }
        if is_redirect || lines.iter().any(|line| line.eq_ignore_ascii_case("connection: close")) {
            stream.conn.send_close_notify();
            return Ok(stream.flush()?);
        }
    }
}

fn send_file(stream: &mut impl Write, site: &Site, rtt_ms: f64) -> Result<()> {
    let mut left = site.size as usize;
    let mut chunk = format!("HTTP/1.1 200 OK\r\nContent-Length: {left}\r\n\r\n").into_bytes();
    let chunk_bytes = if site.chunk_bytes > 0.0 { site.chunk_bytes as usize } else { 64 * 1024 };
    while left > 0 {
        let length = left.min(chunk_bytes);
        chunk.resize(chunk.len() + length, 0);
        stream.write_all(&std::mem::take(&mut chunk))?;
        left -= length;
        pause(if left > 0 { site.chunk_pause * rtt_ms } else { 0.0 });
    }
    Ok(stream.flush()?)
}
