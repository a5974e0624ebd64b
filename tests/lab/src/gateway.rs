//! An office's gateway: a third host next to the client, at which the client's TCP ends.

use crate::network::{DEVICE, SERVERS, public_v4, v4};
use crate::serving::{self, Serving, pause, read_head, relay};
use crate::setup::{Gateway, GatewayRole};
use crate::{Host, platform};
use anyhow::Result;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, RootCertStore, ServerConfig, ServerConnection, StreamOwned};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;

const INSIDE: Ipv4Addr = Ipv4Addr::new(192, 168, 77, 1);
pub const PROXY: (Ipv4Addr, u16) = (INSIDE, 3128);

/// Puts the client behind the gateway, which has the client's usual place on the path.
pub fn connect(client: &Host, gateway: &Host, server: &Host) -> Result<()> {
    gateway.script(&format!(
        "ip link add inside0 type veth peer name {DEVICE} netns {}; ip link set inside0 up
         ip address add {INSIDE}/24 dev inside0; echo 1 >/proc/sys/net/ipv4/ip_forward",
        client.id()
    ))?;
    client.script(&format!(
        "ip link set lo up; ip link set {DEVICE} up; ip address add 192.168.77.2/24 dev {DEVICE}
         ip route add default via {INSIDE}"
    ))?;
    server.script(&format!("ip route add 192.168.77.0/24 dev {DEVICE}"))
}

/// `forged` is the scanner's certificate for the site, and `trusted` the authority of the real one.
pub fn start(host: &Host, gateway: &Gateway, forged: &Path, trusted: &Path) -> Result<Serving> {
    // To intercept, it takes the site's public address as its own, and reaches the site by the private one.
    let address = if gateway.role == GatewayRole::Proxy { PROXY } else { (public_v4(SERVERS[0]), 443) };
    if gateway.role != GatewayRole::Proxy {
        host.script(&format!("ip address add {}/32 dev lo", address.0))?;
    }
    let listener = host.inside(|| Ok(TcpListener::bind(address)?))?;
    let (network, gateway) = (File::open(format!("/proc/{}/ns/net", host.id()))?, gateway.clone());
    let (inward, outward) = (serving::tls(forged, false)?, trusting(trusted)?);
    let serve = move |client: TcpStream| {
        platform::enter_network(&network)?;
        match gateway.role {
            GatewayRole::Scanner => scan(client, inward.clone(), outward.clone(), &gateway),
            GatewayRole::Proxy => tunnel(client, &gateway),
            GatewayRole::Relay | GatewayRole::Absent => {
                client.peek(&mut [0])?;
                pause(gateway.hold_ms);
                relay(&client, &to_site(SERVERS[0])?, 0.0)
            }
        }
    };
    Serving::start(vec![listener], || (), serve)
}

fn trusting(authority: &Path) -> Result<Arc<ClientConfig>> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(authority)?)?;
    let builder = ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
    Ok(Arc::new(
        builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth(),
    ))
}

fn to_site(host: u8) -> io::Result<TcpStream> {
    let site = TcpStream::connect(SocketAddr::from((v4(host), 443)))?;
    site.set_nodelay(true).map(|()| site)
}

fn tunnel(mut client: TcpStream, gateway: &Gateway) -> Result<()> {
    let is_healthy = read_head(&mut BufReader::new(&client)).concat().contains("healthy.test");
    pause(if is_healthy { 0.0 } else { gateway.hold_ms });
    let site = to_site(SERVERS[usize::from(is_healthy)])?;
    client.write_all(b"HTTP/1.1 200 Connection established\r\n\r\n")?;
    relay(&client, &site, 0.0)
}

/// Like real scanners, it sees the site's certificate before it shows its own.
fn scan(
    client: TcpStream,
    inward: Arc<ServerConfig>,
    outward: Arc<ClientConfig>,
    gateway: &Gateway,
) -> Result<()> {
    client.peek(&mut [0])?;
    let mut site =
        StreamOwned::new(ClientConnection::new(outward, "site.test".try_into()?)?, to_site(SERVERS[0])?);
    site.conn.complete_io(&mut site.sock)?;
    let mut client = StreamOwned::new(ServerConnection::new(inward)?, client);
    let request = read_head(&mut BufReader::new(&mut client)).join("\r\n");
    site.write_all(format!("{request}\r\nConnection: close\r\n\r\n").as_bytes())?;
    if gateway.hold_ms > 0.0 {
        let mut response = Vec::new();
        // A site may close without TLS's goodbye.
        let _ = site.read_to_end(&mut response);
        pause(gateway.hold_ms);
        client.write_all(&response)?;
    } else {
        let _ = io::copy(&mut site, &mut client);
    }
    client.conn.send_close_notify();
    Ok(client.flush()?)
}
