//! What the browser connects to: nginx for TLS and HTTP/2, behind a relay where a host is to be late or to hold back.

use super::{BACKEND, Page, Role, addresses_of};
use crate::serving::{Serving, pause, relay};
use crate::{Lab, Process, nginx};
use anyhow::Result;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Stdio;

const HTTPS: u16 = 443;
const BEHIND_RELAY: u16 = 444;

/// `app` is what the portal's host is configured with, if it serves one.
pub fn start(lab: &Lab, page: &Page, app: Option<&str>) -> Result<(Vec<Process>, Vec<Serving>)> {
    let (folder, site) = (lab.path("front"), &lab.setup.site);
    std::fs::create_dir(&folder)?;
    let (mut servers, mut programs, mut relays) = (String::new(), Vec::new(), Vec::new());
    let own = format!("location / {{ proxy_pass http://{BACKEND}; }}");
    for role in page.answering_hosts() {
        let (ips, certificate) = (addresses_of(lab, role), folder.join(role.host()));
        lab.authority.issue(role.host(), 0, &certificate)?;
        if role == Role::Portal && page.offers_http3 {
            programs.push(start_caddy(lab, &ips, &certificate)?);
            continue;
        }
        let delay_ms = page.tls_ms.get(&role).copied().unwrap_or_default();
        let is_paced = role == Role::Portal && site.chunk_ms > 0.0;
        let mbit = if is_paced { site.chunk_bytes / site.chunk_ms / 125.0 } else { 0.0 };
        let port = if delay_ms > 0 || is_paced { BEHIND_RELAY } else { HTTPS };
        for &ip in ips.iter().filter(|_| port == BEHIND_RELAY) {
            let serve = move |near| {
                pause(delay_ms as f64);
                relay(&near, &TcpStream::connect((ip, port))?, mbit)
            };
            // Threads that are started inside stay in the server's network.
            relays.push(
                lab.server.inside(|| Serving::start(vec![TcpListener::bind((ip, HTTPS))?], || (), serve))?,
            );
        }
        let http2 = if page.http1.contains(&role) { "" } else { "http2" };
        let buffer = match role {
            Role::Files if page.send_buffer > 0 => format!("sndbuf={}", page.send_buffer),
            Role::Portal if site.send_buffer > 0.0 => format!("sndbuf={}", site.send_buffer as u32),
            _ => String::new(),
        };
        let mut listen = String::from_iter(
            ips.iter().map(|&ip| format!("listen {} ssl {http2} {buffer};", SocketAddr::new(ip, port))),
        );
        listen.extend(
            (page.pac_host == Some(role)).then(|| format!("listen {};", SocketAddr::new(ips[0], 80))),
        );
        let (certificate, serves) =
            (certificate.display(), app.filter(|_| role == Role::Portal).unwrap_or(&own));
        servers += &format!(
            "server {{ {listen} ssl_certificate {certificate}; ssl_certificate_key {certificate}; {serves} }}\n"
        );
    }
    let http = format!(
        "ssl_protocols TLSv1.3; keepalive_requests 100000; proxy_read_timeout 300s; proxy_set_header Host $host;
         proxy_buffering off; proxy_buffer_size 64k; proxy_busy_buffers_size 64k; proxy_buffers 4 64k;
         map $http_upgrade $next_connection {{ default upgrade; '' close; }}
         map $sent_http_content_type $lifetime {{ default off; ~(javascript|css|font|image) 1h; }}
         {servers}"
    );
    programs.push(nginx::run(&lab.server, 1, &folder, &http)?);
    Ok((programs, relays))
}

fn start_caddy(lab: &Lab, ips: &[IpAddr], certificate: &Path) -> Result<Process> {
    let (host, certificate, file) = (Role::Portal.host(), certificate.display(), lab.path("front/Caddyfile"));
    let ips = String::from_iter(ips.iter().map(|ip| format!("{ip} ")));
    let configuration = format!(
        "{{\nadmin off\nauto_https off\n}}
         https://{host} {{\nbind {ips} 127.0.0.1\ntls {certificate} {certificate}\nreverse_proxy {BACKEND}\n}}"
    );
    std::fs::write(&file, configuration)?;
    let mut caddy = lab.server.command("caddy");
    caddy.args(["run", "--config"]).arg(file).env("HOME", lab.path("front")).stderr(Stdio::null());
    lab.server.serve(&mut caddy, (Ipv4Addr::LOCALHOST, HTTPS))
}
