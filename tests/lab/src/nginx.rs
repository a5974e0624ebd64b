//! Debian's nginx, and how it serves one site's file.

use crate::{Host, Process, Site};
use anyhow::Result;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

/// Each nginx of a host has a number, and listens here once it has started.
fn own_address(number: u8) -> (Ipv4Addr, u16) {
    (Ipv4Addr::new(127, 0, 0, number), 8081)
}

/// Where the program behind nginx listens.
pub fn backend(number: u8) -> SocketAddr {
    (own_address(number).0, 8080).into()
}

/// `http` goes into the block of that name. The configuration and the logs are written to `folder`.
pub fn run(server: &Host, number: u8, folder: &Path, http: &str) -> Result<Process> {
    let (home, (ip, port)) = (folder.display(), own_address(number));
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {home}/temporary;"))
        .concat();
    let configuration = format!(
        "daemon off; master_process off; pid {home}/pid; error_log {home}/log;
         events {{ worker_connections 1000; }}
         http {{
           access_log {home}/requests; {temporary} client_max_body_size 0;
           include /etc/nginx/mime.types; default_type application/octet-stream;
           {http}
           server {{ listen {ip}:{port}; access_log off; return 204; }}
         }}"
    );
    let file = folder.join("nginx.conf");
    std::fs::write(&file, configuration)?;
    server.serve(server.command("nginx").arg("-e").arg(folder.join("log")).arg("-c").arg(file), (ip, port))
}

/// `folder` holds the site's certificate, and its files under `www/`.
pub fn start(server: &Host, number: u8, ips: &[IpAddr], site: &Site, folder: &Path) -> Result<Process> {
    let buffers: String = [("sndbuf", site.send_buffer), ("rcvbuf", site.receive_buffer)]
        .iter()
        .filter(|(_, size)| *size > 0.0)
        .map(|(name, size)| format!(" {name}={}", *size as u32))
        .collect();
    let http2 = if site.http2 { "http2" } else { "" };
    let listen = |&ip: &IpAddr| {
        let [plain, secure] = [80, 443].map(|port| SocketAddr::new(ip, port));
        format!("listen {plain}{buffers}; listen {secure} ssl {http2}{buffers};")
    };
    let listen: String = ips.iter().map(listen).collect();
    let protocols = if site.tls12 { "TLSv1.2" } else { "TLSv1.3" };
    let (home, limit_rate) = (folder.display(), site.limit_rate as u32);
    let window = site.stream_window as u32;
    let upload = match site.passes_uploads_on() {
        true => format!("proxy_request_buffering off; proxy_pass http://{};", backend(number)),
        false => format!("proxy_pass http://{};", SocketAddr::from(own_address(number))),
    };
    let http = format!(
        "server {{
           {listen}
           ssl_certificate {home}/certificate.pem; ssl_certificate_key {home}/certificate.pem;
           ssl_protocols {protocols}; limit_rate {limit_rate}; limit_rate_after {unlimited};
           root {home}/www;
           http2_body_preread_size {window};
           location /upload {{ {upload} }}
         }}",
        unlimited = site.limit_rate_after as u32,
    );
    run(server, number, folder, &http)
}
