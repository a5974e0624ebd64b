//! Debian's nginx, serving one site.

use crate::network::{v4, v6};
use crate::{Host, Process, Site};
use anyhow::Result;
use std::path::Path;

/// `folder` holds the site's certificate, and its files under `www/`.
pub fn start(server: &Host, address: u8, site: &Site, folder: &Path) -> Result<Process> {
    let buffer =
        if site.send_buffer > 0.0 { format!("sndbuf={}", site.send_buffer as u32) } else { String::new() };
    let http2 = if site.http2 { "http2" } else { "" };
    let listen = |ip: String| format!("listen {ip}:80 {buffer}; listen {ip}:443 ssl {http2} {buffer};");
    let (listen_v4, listen_v6) = (listen(v4(address).to_string()), listen(format!("[{}]", v6(address))));
    let protocols = if site.tls12 { "TLSv1.2" } else { "TLSv1.3" };
    let (home, limit_rate) = (folder.display(), site.limit_rate as u32);
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {home}/temporary;"))
        .concat();
    let configuration = format!(
        "daemon off; master_process off; pid {home}/pid; error_log {home}/log;
         events {{}}
         http {{
           access_log {home}/requests; {temporary}
           types {{ text/html html; text/css css; text/plain txt; image/jpeg jpg; }}
           default_type application/octet-stream;
           server {{
             {listen_v4} {listen_v6}
             ssl_certificate {home}/certificate.pem; ssl_certificate_key {home}/certificate.pem;
             ssl_protocols {protocols}; limit_rate {limit_rate}; root {home}/www;
             location /upload {{ client_max_body_size 0; proxy_pass http://{own}/accepted; }}
             location /accepted {{ client_max_body_size 0; return 204; }}
           }}
         }}",
        own = v4(address),
    );
    let file = folder.join("nginx.conf");
    std::fs::write(&file, configuration)?;
    server.serve(
        server.command("nginx").arg("-e").arg(folder.join("log")).arg("-c").arg(file),
        (v4(address), 443),
    )
}
