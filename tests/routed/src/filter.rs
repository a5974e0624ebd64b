//! A filter on the client itself, as security products install one. It takes every connection to port 80, whatever
//! its address, and makes one of its own to the site. Pings and other ports pass it by.

use crate::servers::{Sockets, pass_on};
use crate::setup::Filter;
use anyhow::Result;
use burstscope_lab::Host;
use socket2::{Domain, Socket, Type};
use std::io::{self, Read, Write};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread::{scope, sleep, spawn};
use std::time::Duration;

/// On the filter's own connections, which must not be diverted to it again.
const MARK: u32 = 1;

pub fn start(client: &Host, own: IpAddr, site: IpAddr, filter: &Filter) -> Result<Sockets> {
    let ip = if site.is_ipv6() { "ip -6" } else { "ip" };
    // By these rules the site's answers come from a local address, which IPv4 must be told to accept.
    client.script(&format!(
        "echo 1 >/proc/sys/net/ipv4/conf/all/accept_local
         {ip} route add local default dev lo src {own} table 100
         {ip} rule add priority 1 fwmark {MARK} lookup main
         {ip} rule add priority 2 ipproto tcp dport 80 lookup 100"
    ))?;
    let (site, filter) = (SocketAddr::new(site, 80), filter.clone());
    client.inside(|| {
        let socket = Socket::new(Domain::for_address(site), Type::STREAM, None)?;
        // Linux keeps one such flag for both families.
        socket.set_ip_transparent_v4(true)?;
        socket.bind(&site.into())?;
        socket.listen(128)?;
        let kept = Sockets(vec![socket.try_clone()?]);
        // A thread stays in the network of the one that started it.
        spawn(move || {
            for program in TcpListener::from(socket).incoming().map_while(Result::ok) {
                let filter = filter.clone();
                spawn(move || relay(&program, site, &filter));
            }
        });
        Ok(kept)
    })
}

fn relay(mut program: &TcpStream, site: SocketAddr, filter: &Filter) -> io::Result<()> {
    if program.peek(&mut [0])? == 0 {
        return Ok(());
    }
    sleep(Duration::from_secs_f64(filter.look_up_ms / 1e3));
    let socket = Socket::new(Domain::for_address(site), Type::STREAM, None)?;
    socket.set_mark(MARK)?;
    socket.connect(&site.into())?;
    let site = TcpStream::from(socket);
    [program, &site].iter().try_for_each(|stream| stream.set_nodelay(true))?;
    scope(|scope| {
        let (from, to) = (program, &site);
        scope.spawn(move || pass_on(from, to, filter.mbit).and_then(|()| to.shutdown(Shutdown::Write)));
        let passed = if filter.scan_ms > 0.0 {
            let mut file = Vec::new();
            (&site).read_to_end(&mut file).and_then(|_| {
                sleep(Duration::from_secs_f64(filter.scan_ms / 1e3));
                program.write_all(&file)
            })
        } else {
            pass_on(&site, program, filter.mbit)
        };
        passed.and(program.shutdown(Shutdown::Write))
    })
}
