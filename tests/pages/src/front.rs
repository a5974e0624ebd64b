//! What the browser connects to: Debian's nginx for TLS and HTTP/2, behind a relay where a handshake is to be slow.

use crate::page_lab::{BACKEND, Shared, accept_until_stopped};
use crate::portal::{Portal, Role};
use anyhow::Result;
use burstscope_lab::{Host, Process};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io, thread};

const HTTPS: u16 = 443;
const BEHIND_RELAY: u16 = 444;

/// Writes a certificate for each host, and returns their authority's.
pub fn certify(folder: &Path) -> Result<String> {
    let mut parameters = CertificateParams::default();
    parameters.distinguished_name.push(DnType::CommonName, "Burstscope page lab");
    parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let authority = CertifiedIssuer::self_signed(parameters, KeyPair::generate()?)?;
    for host in Role::ALL.map(Role::host) {
        let key = KeyPair::generate()?;
        let certificate = CertificateParams::new([host.to_owned()])?.signed_by(&key, &authority)?;
        fs::write(folder.join(host), certificate.pem() + &key.serialize_pem())?;
    }
    Ok(authority.pem())
}

pub fn start(server: &Host, shared: &Arc<Shared>, folder: &Path) -> Result<Process> {
    let (portal, home) = (&shared.portal, folder.display());
    let roles: Vec<Role> = Role::ALL.into_iter().filter(|role| portal.blocked != Some(*role)).collect();
    let site = |&role: &Role| {
        let (address, host, port) = (role.address(), role.host(), port_of(portal, role));
        let http2 = if portal.http1.contains(&role) { "" } else { "http2" };
        let is_capped = role == Role::Files && portal.send_buffer > 0;
        let buffer = if is_capped { format!("sndbuf={}", portal.send_buffer) } else { String::new() };
        format!(
            "server {{
               listen {address}:{port} ssl {http2} {buffer};
               ssl_certificate {home}/{host}; ssl_certificate_key {home}/{host};
               location / {{ proxy_pass http://{BACKEND}; }}
             }}"
        )
    };
    let sites: String = roles.iter().map(site).collect();
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {home}/temporary;"))
        .concat();
    let configuration = format!(
        "daemon off; master_process off; pid {home}/pid; error_log {home}/log;
         events {{ worker_connections 1000; }}
         http {{
           access_log off; {temporary} ssl_protocols TLSv1.3; keepalive_requests 100000;
           proxy_set_header Host $host; proxy_buffering off; proxy_buffer_size 64k; proxy_busy_buffers_size 64k;
           proxy_buffers 4 64k;
           {sites}
         }}"
    );
    fs::write(folder.join("nginx.conf"), configuration)?;
    for (&role, &delay) in &portal.tls_ms {
        let shared = shared.clone();
        // Threads that are started inside stay in the server's network.
        server.inside(|| {
            let listener = TcpListener::bind((role.address(), HTTPS))?;
            thread::spawn(move || {
                accept_until_stopped(&listener, &shared, move |near| relay(near, role, delay))
            });
            Ok(())
        })?;
    }
    let last = roles[roles.len() - 1];
    let mut nginx = server.command("nginx");
    nginx.arg("-e").arg(folder.join("log")).arg("-c").arg(folder.join("nginx.conf"));
    server.serve(&mut nginx, (last.address(), port_of(portal, last)))
}

fn port_of(portal: &Portal, role: Role) -> u16 {
    if portal.tls_ms.contains_key(&role) { BEHIND_RELAY } else { HTTPS }
}

fn relay(near: TcpStream, role: Role, delay_ms: u64) -> io::Result<()> {
    thread::sleep(Duration::from_millis(delay_ms));
    let far = TcpStream::connect((role.address(), BEHIND_RELAY))?;
    far.set_nodelay(true)?;
    let carry = |mut from: &TcpStream, mut to: &TcpStream| {
        let _ = (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both));
    };
    thread::scope(|scope| {
        scope.spawn(|| carry(&near, &far));
        carry(&far, &near);
    });
    Ok(())
}
