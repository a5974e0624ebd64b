//! A filter on the client itself, as security products install one. It takes every connection to the site's port,
//! whatever its address, and makes one of its own to the site. Pings and other ports pass it by.

use super::settings::Filter;
use crate::Host;
use crate::serving::{Serving, pause, relay};
use anyhow::Result;
use socket2::{Domain, Socket, Type};
use std::io::{self, Read, Write};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpStream};

/// On the filter's own connections, which must not be diverted to it again.
const MARK: u32 = 1;

pub fn start(client: &Host, own: IpAddr, site: SocketAddr, filter: &Filter) -> Result<Serving> {
    let ip = if site.is_ipv6() { "ip -6" } else { "ip" };
    // By these rules the site's answers come from a local address, which IPv4 must be told to accept.
    client.script(&format!(
        "echo 1 >/proc/sys/net/ipv4/conf/all/accept_local
         {ip} route add local default dev lo src {own} table 100
         {ip} rule add priority 1 fwmark {MARK} lookup main
         {ip} rule add priority 2 ipproto tcp dport {} lookup 100",
        site.port()
    ))?;
    let filter = filter.clone();
    client.inside(|| {
        let socket = Socket::new(Domain::for_address(site), Type::STREAM, None)?;
        // Linux keeps one such flag for both families.
        socket.set_ip_transparent_v4(true)?;
        socket.bind(&site.into())?;
        socket.listen(128)?;
        // A thread stays in the network of the one that started it.
        Serving::start(vec![socket.into()], || (), move |program| serve(&program, site, &filter))
    })
}

fn serve(mut program: &TcpStream, site: SocketAddr, filter: &Filter) -> Result<()> {
    if program.peek(&mut [0])? == 0 {
        return Ok(());
    }
    pause(filter.look_up_ms);
    let socket = Socket::new(Domain::for_address(site), Type::STREAM, None)?;
    socket.set_mark(MARK)?;
    socket.connect(&site.into())?;
    let mut site = &TcpStream::from(socket);
    if filter.scan_ms == 0.0 {
        return relay(program, site, filter.mbit);
    }
    // The site's closing tells that the file is whole.
    let request = crate::serving::read_head(&mut io::BufReader::new(program)).join("\r\n");
    site.write_all(format!("{request}\r\nConnection: close\r\n\r\n").as_bytes())?;
    let mut file = Vec::new();
    site.read_to_end(&mut file)?;
    pause(filter.scan_ms);
    program.write_all(&file)?;
    Ok(program.shutdown(Shutdown::Write)?)
}
