//! Looks a name up and races its addresses as browsers do (RFC 8305), keeping every attempt.

use crate::journal::Journal;
use crate::timer::running_for;
use crate::{Options, Target, platform};
use burstscope_model::{
    Attempt, Failure, FailureKind, Family, Millis, Outcome, SocketEvent, Stage, is_private,
};
use dns_lookup::{AddrInfoHints, LookupErrorKind};
use socket2::{Domain, Protocol, Socket, TcpKeepalive, Type};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use url::Host;

/// RFC 8305's recommended delay before the next address is tried as well.
const NEXT_ATTEMPT_AFTER: Duration = Duration::from_millis(250);
/// Three repeats of a SYN fit in this on every system.
const GIVE_UP_AFTER: Duration = Duration::from_secs(12);
const MOST_ADDRESSES: usize = 8;
/// A server that thinks and a link that is gone are the same silence, until it is probed: the server's kernel
/// answers however busy its program is. Ten seconds without an answer outlast a change of Wi-Fi access point.
const PROBES: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(3))
    .with_interval(Duration::from_secs(1))
    .with_retries(7);

/// Returns the connection, and the event that says when it was made. `target` is `None` for a proxy.
pub(crate) async fn to(
    host: &Host,
    port: u16,
    target: Option<&Target>,
    options: &Options,
    journal: &Journal,
) -> Result<(TcpStream, SocketEvent), Failure> {
    let (mut addresses, dns_ms) = match host {
        Host::Ipv4(ip) => (vec![SocketAddr::new((*ip).into(), port)], None),
        Host::Ipv6(ip) => (vec![SocketAddr::new((*ip).into(), port)], None),
        Host::Domain(name) => match target
            .and_then(|target| target.variation.pinned.as_ref())
            .filter(|(pinned, _)| pinned == name)
        {
            Some((_, ip)) => (vec![SocketAddr::new(*ip, port)], None),
            None => {
                if !options.resolve.iter().any(|(given, _)| given == name) {
                    journal.enter(Stage::Dns);
                }
                look_up(name, port, options).await?
            }
        },
    };
    addresses
        .retain(|address| options.family.is_none_or(|family| address.is_ipv6() == (family == Family::V6)));
    if addresses.is_empty() {
        return Err(FailureKind::NoSuchName.about(host));
    }
    // Checked on the very addresses that will be used, so that a second look-up cannot differ.
    if target.is_some_and(|target| target.public_only)
        && addresses.iter().any(|address| is_private(address.ip()))
    {
        return Err(FailureKind::PrivateAddress.about(host));
    }
    journal.enter(Stage::Connect);
    journal.note(|hop| hop.dns_ms = dns_ms.or(hop.dns_ms));
    let raced = tokio::select! {
        raced = race(alternating(addresses), journal) => raced,
        () = running_for(GIVE_UP_AFTER, journal) => Err(FailureKind::ConnectTimeout),
    };
    raced.map_err(|kind| kind.about(format!("{host}:{port}")))
}

/// Returns how long the system's resolver took too, if it was asked.
pub(crate) async fn look_up(
    name: &str,
    port: u16,
    options: &Options,
) -> Result<(Vec<SocketAddr>, Option<Millis>), Failure> {
    let given: Vec<SocketAddr> = options
        .resolve
        .iter()
        .filter(|(given, _)| given == name)
        .map(|(_, ip)| SocketAddr::new(*ip, port))
        .collect();
    if !given.is_empty() {
        return Ok((given, None));
    }
    // Timed on the thread that waits for the answer, so that no wait for another thread counts as the resolver's.
    let (question, (answer, answered)) = (name.to_owned(), oneshot::channel());
    let asking = std::thread::Builder::new().name("look-up".into()).spawn(move || {
        let _promptly = platform::Promptly::wake_this_thread();
        let started = Instant::now();
        let hints = AddrInfoHints { socktype: Type::STREAM.into(), ..AddrInfoHints::default() };
        let found = dns_lookup::getaddrinfo(Some(&question), Some(&port.to_string()), Some(hints));
        let addresses = found.map(|found| found.flatten().map(|one| one.sockaddr).collect::<Vec<_>>());
        let _ = answer.send(addresses.map(|addresses| (addresses, started.elapsed())));
    });
    asking.map_err(|error| FailureKind::Internal.about(error))?;
    let found = answered.await.map_err(|error| FailureKind::Internal.about(error))?;
    match found.map_err(|error| error.kind()) {
        Ok((addresses, took)) => Ok((addresses, Some(took.into()))),
        Err(LookupErrorKind::NoName | LookupErrorKind::NoData) => Err(FailureKind::NoSuchName.about(name)),
        Err(_) => Err(FailureKind::DnsFailed.about(name)),
    }
}

/// Through a proxy the addresses are unseen, so this goes by the name, and by our own look-up if there is one.
pub(crate) async fn looks_private(host: &Host) -> bool {
    match host {
        Host::Ipv4(ip) => is_private((*ip).into()),
        Host::Ipv6(ip) => is_private((*ip).into()),
        Host::Domain(name) if !name.contains('.') => true,
        Host::Domain(name) => tokio::net::lookup_host((name.as_str(), 0))
            .await
            .is_ok_and(|mut found| found.any(|address| is_private(address.ip()))),
    }
}

/// The resolver's order, but taking the families in turn.
pub(crate) fn alternating(addresses: Vec<SocketAddr>) -> Vec<SocketAddr> {
    let rank = |(index, address): (usize, &SocketAddr)| {
        (addresses[..index].iter().filter(|earlier| earlier.is_ipv6() == address.is_ipv6()).count(), index)
    };
    let is_first_mention = |(index, address): &(usize, &SocketAddr)| !addresses[..*index].contains(address);
    let mut order: Vec<(usize, usize)> =
        addresses.iter().enumerate().filter(is_first_mention).map(rank).collect();
    order.sort_unstable();
    order.into_iter().take(MOST_ADDRESSES).map(|(_, index)| addresses[index]).collect()
}

async fn race(
    addresses: Vec<SocketAddr>,
    journal: &Journal,
) -> Result<(TcpStream, SocketEvent), FailureKind> {
    let mut waiting = addresses.into_iter().enumerate().peekable();
    let mut running = JoinSet::new();
    let mut failure = FailureKind::Unreachable;
    loop {
        if let Some((index, address)) = waiting.next() {
            let prepared = prepare(address, journal);
            let (local, started, clock) =
                (prepared.as_ref().ok().map(|(_, local)| *local), journal.clock.now(), journal.clock);
            let start_ms = started - journal.origin;
            let attempt =
                Attempt { address, local, start_ms, duration_ms: Millis::ZERO, outcome: Outcome::NoAnswer };
            journal.note(|hop| hop.attempts.push(attempt));
            running.spawn(async move {
                let connected = async { prepared?.0.connect(address).await }.await;
                (index, started, clock.now(), connected)
            });
        }
        let finished = tokio::select! {
            finished = running.join_next() => finished,
            () = tokio::time::sleep(NEXT_ATTEMPT_AFTER), if waiting.peek().is_some() => continue,
        };
        let Some(Ok((index, started, at, connected))) = finished else { return Err(failure) };
        let (outcome, kind) = match connected.as_ref().map_err(io::Error::kind) {
            Ok(_) => (Outcome::Connected, failure),
            Err(ErrorKind::ConnectionRefused) => (Outcome::Refused, FailureKind::Refused),
            Err(ErrorKind::TimedOut) => (Outcome::NoAnswer, FailureKind::ConnectTimeout),
            // A family without a route says less than whatever the other one met.
            Err(_) => (Outcome::Unreachable, failure),
        };
        journal.note(|hop| {
            (hop.attempts[index].outcome, hop.attempts[index].duration_ms) = (outcome, at - started)
        });
        match connected {
            Ok(stream) => return Ok((stream, SocketEvent::Connected { started, at })),
            Err(_) => failure = kind,
        }
    }
}

/// Binds first, so that a capture can be narrowed to this flow before its first packet. The receive buffer
/// is left alone, since setting it would turn its auto-tuning off.
fn prepare(remote: SocketAddr, journal: &Journal) -> io::Result<(TcpSocket, SocketAddr)> {
    let socket = Socket::new(Domain::for_address(remote), Type::STREAM, Some(Protocol::TCP))?;
    let mut local = source_for(remote)?;
    local.set_port(0);
    socket.bind(&local.into())?;
    socket.set_nonblocking(true)?;
    socket.set_tcp_nodelay(true)?;
    // Where a system refuses, a lost link still ends at the time limit.
    let _ = socket.set_tcp_keepalive(&PROBES);
    let local = socket.local_addr()?.as_socket().unwrap_or(local);
    journal.watcher.about_to_connect(&socket, local, remote);
    Ok((TcpSocket::from_std_stream(socket.into()), local))
}

/// Connecting a UDP socket asks the routing table, and sends nothing.
fn source_for(remote: SocketAddr) -> io::Result<SocketAddr> {
    let any: IpAddr =
        if remote.is_ipv6() { Ipv6Addr::UNSPECIFIED.into() } else { Ipv4Addr::UNSPECIFIED.into() };
    let probe = UdpSocket::bind((any, 0))?;
    probe.connect(remote)?;
    probe.local_addr()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn families_take_turns_in_the_resolvers_order() {
        let parse =
            |list: &[&str]| list.iter().map(|text| text.parse().unwrap()).collect::<Vec<SocketAddr>>();
        let found = parse(&["[::1]:1", "[::2]:1", "[::1]:1", "127.0.0.1:1", "127.0.0.2:1"]);
        assert_eq!(alternating(found), parse(&["[::1]:1", "127.0.0.1:1", "[::2]:1", "127.0.0.2:1"]));
    }
}
