//! The site, and the neighbour's transfers: the kernel's own TCP, with as little as possible above it.

use crate::setup::{Neighbour, Site};
use anyhow::Result;
use burstscope_lab::Host;
use socket2::{SockRef, Socket};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{IpAddr, Shutdown, TcpListener, TcpStream};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

const NEIGHBOURS_PORT: u16 = 5001;
/// For slow start to end and the queue to fill before a test begins.
const HEAD_START: Duration = Duration::from_secs(4);
const CHUNK: usize = 16 * 1024;

/// The threads that use these sockets end when this is dropped.
pub struct Sockets(pub Vec<Socket>);

impl Drop for Sockets {
    fn drop(&mut self) {
        self.0.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}

fn set_congestion(socket: &impl std::os::fd::AsFd, name: &Option<String>) -> io::Result<()> {
    SockRef::from(socket).set_tcp_congestion(name.as_deref().unwrap_or("cubic").as_bytes())
}

pub fn start_site(host: &Host, address: IpAddr, site: &Site) -> Result<Sockets> {
    let served = site.clone();
    listen(host, (address, 80), site, move |stream| respond(stream, &served))
}

pub fn listen(
    host: &Host,
    address: (IpAddr, u16),
    site: &Site,
    serve: impl Fn(TcpStream) -> io::Result<()> + Clone + Send + 'static,
) -> Result<Sockets> {
    let listener = host.inside(|| Ok(TcpListener::bind(address)?))?;
    set_congestion(&listener, &site.congestion)?;
    if site.send_buffer > 0.0 {
        SockRef::from(&listener).set_send_buffer_size(site.send_buffer as usize)?;
    }
    if site.receive_buffer > 0.0 {
        SockRef::from(&listener).set_recv_buffer_size(site.receive_buffer as usize)?;
    }
    let kept = Sockets(vec![listener.try_clone()?.into()]);
    spawn(move || {
        for stream in listener.incoming().map_while(Result::ok) {
            let serve = serve.clone();
            spawn(move || serve(stream));
        }
    });
    Ok(kept)
}

fn respond(stream: TcpStream, site: &Site) -> io::Result<()> {
    let mut request = BufReader::new(&stream);
    let head: Vec<String> =
        (&mut request).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    if head.is_empty() {
        return Ok(());
    }
    let uploaded =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    pass_on(request.take(uploaded.unwrap_or(0)), io::sink(), site.pace_mbit)?;
    stream.set_nodelay(true)?;
    sleep(Duration::from_secs_f64(site.think_ms / 1e3));
    if head[0].starts_with("GET / ") {
        let head = "HTTP/1.1 200 OK\r\ncontent-type: text/html\r\nconnection: close\r\n\r\n";
        return (&stream).write_all((head.to_owned() + &crate::page::document()).as_bytes());
    }
    let length = if uploaded.is_some() { 0 } else { site.bytes as u64 };
    (&stream).write_all(
        format!("HTTP/1.1 200 OK\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n").as_bytes(),
    )?;
    pass_on(io::repeat(0).take(length), &stream, site.pace_mbit)
}

/// A chunk at a time, on a timer that keeps to this mean speed. 0 is no limit.
pub fn pass_on(mut from: impl Read, mut to: impl Write, mbit: f64) -> io::Result<()> {
    let (mut chunk, mut passed, mut started) = ([0; CHUNK], 0, None);
    loop {
        let length = from.read(&mut chunk)?;
        if length == 0 {
            return Ok(());
        }
        if mbit > 0.0 {
            let due = Duration::from_secs_f64(passed as f64 / (mbit * 125_000.0));
            sleep(due.saturating_sub(started.get_or_insert_with(Instant::now).elapsed()));
        }
        to.write_all(&chunk[..length])?;
        passed += length;
    }
}

pub fn start_neighbour(near: &Host, far: &Host, address: IpAddr, neighbour: &Neighbour) -> Result<Sockets> {
    let (downloads, uploads) = (neighbour.downloads.round() as usize, neighbour.uploads.round() as usize);
    let listener = far.inside(|| Ok(TcpListener::bind((address, NEIGHBOURS_PORT))?))?;
    let mut kept = Sockets(Vec::new());
    for index in 0..downloads + uploads {
        let here = near.inside(|| Ok(TcpStream::connect((address, NEIGHBOURS_PORT))?))?;
        let there = listener.accept()?.0;
        let (mut sender, mut receiver) = if index < downloads { (there, here) } else { (here, there) };
        set_congestion(&sender, &neighbour.congestion)?;
        kept.0.extend([sender.try_clone()?.into(), receiver.try_clone()?.into()]);
        spawn(move || while sender.write_all(&[0; CHUNK]).is_ok() {});
        spawn(move || io::copy(&mut receiver, &mut io::sink()));
    }
    sleep(if kept.0.is_empty() { Duration::ZERO } else { HEAD_START });
    Ok(kept)
}
