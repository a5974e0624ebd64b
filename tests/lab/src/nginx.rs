//! Debian's nginx, serving one site.

use crate::network::v4;
use crate::{Host, Process, Site};
use anyhow::Result;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;

/// Where the program behind nginx listens.
pub fn backend(address: u8) -> SocketAddr {
    (v4(address), 8080).into()
}

/// `folder` holds the site's certificate, and its files under `www/`.
pub fn start(server: &Host, address: u8, ips: &[IpAddr], site: &Site, folder: &Path) -> Result<Process> {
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
    // The address that is waited for comes last.
    let listen: String = ips.iter().rev().map(listen).collect();
    let protocols = if site.tls12 { "TLSv1.2" } else { "TLSv1.3" };
    let (home, limit_rate) = (folder.display(), site.limit_rate as u32);
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {home}/temporary;"))
        .concat();
    let window = site.stream_window as u32;
    let upload = match site.passes_uploads_on() {
        true => format!("proxy_request_buffering off; proxy_pass http://{};", backend(address)),
        false => format!("proxy_pass http://{}/accepted;", v4(address)),
    };
    let configuration = format!(
        "daemon off; master_process off; pid {home}/pid; error_log {home}/log;
         events {{}}
         http {{
           access_log {home}/requests; {temporary}
           types {{ text/html html; text/css css; text/plain txt; image/jpeg jpg; }}
           default_type application/octet-stream;
           server {{
             {listen}
             ssl_certificate {home}/certificate.pem; ssl_certificate_key {home}/certificate.pem;
             ssl_protocols {protocols}; limit_rate {limit_rate}; limit_rate_after {unlimited};
             root {home}/www;
             http2_body_preread_size {window};
             location /upload {{ client_max_body_size 0; {upload} }}
             location /accepted {{ client_max_body_size 0; return 204; }}
           }}
         }}",
        unlimited = site.limit_rate_after as u32,
    );
    let file = folder.join("nginx.conf");
    std::fs::write(&file, configuration)?;
    server.serve(
        server.command("nginx").arg("-e").arg(folder.join("log")).arg("-c").arg(file),
        (v4(address), 443),
    )
}
