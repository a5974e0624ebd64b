//! The site's bytes as a page of a dozen pictures. Debian's nginx speaks TLS and HTTP/2, behind a relay that gives the
//! connection the site's congestion control, buffer and pace.

use crate::servers::{self, Sockets};
use crate::setup::Site;
use anyhow::Result;
use burstscope_lab::{Authority, Host, Process};
use std::net::{IpAddr, Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::{fs, io, thread};

const PICTURES: usize = 12;
/// An ordinary page's weight. Far more would be `heavy_page`, whatever the path.
const HEAVIEST: f64 = 2.4e6;
/// Only for telling that nginx has started.
const READY: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 8080);

pub fn document() -> String {
    let pictures: String =
        (0..PICTURES).map(|number| format!(r#"<img src="/picture.svg?{number}">"#)).collect();
    format!(r#"<!doctype html><title>Pictures</title><link rel="icon" href="data:,">{pictures}"#)
}

/// `home` becomes that of the client's user, whose browser then trusts the site.
pub fn start(server: &Host, address: IpAddr, site: &Site, home: &Path) -> Result<(Sockets, Process)> {
    Authority::new("Burstscope routed lab", &home.join("ca.pem"))?.issue(
        &address.to_string(),
        0,
        &home.join("site.pem"),
    )?;
    let padding = " ".repeat(site.bytes.min(HEAVIEST) as usize / PICTURES);
    let picture = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle r="80"/>{padding}</svg>"#
    );
    fs::write(home.join("picture.svg"), picture)?;
    let (folder, backend) = (home.display(), SocketAddr::new(address, 80));
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {folder}/nginx;"));
    let configuration = format!(
        "daemon off; master_process off; pid {folder}/pid; events {{}}
         http {{
           access_log off; {} types {{ image/svg+xml svg; }}
           server {{
             listen unix:{folder}/socket ssl http2; listen {}:{};
             ssl_certificate {folder}/site.pem; ssl_certificate_key {folder}/site.pem; ssl_protocols TLSv1.3;
             root {folder}; location = / {{ proxy_pass http://{backend}; }}
           }}
         }}",
        temporary.concat(),
        READY.0,
        READY.1
    );
    fs::write(home.join("nginx.conf"), configuration)?;
    server.script(&format!(
        "cd {folder}; mkdir -p .pki/nssdb; certutil -d sql:.pki/nssdb -N --empty-password
         certutil -d sql:.pki/nssdb -A -t C,, -n lab -i ca.pem; chown -R nobody ."
    ))?;
    let mut nginx = server.command("nginx");
    nginx.arg("-e").arg(home.join("log")).arg("-c").arg(home.join("nginx.conf"));
    let nginx = server.serve(&mut nginx, READY)?;
    let (socket, pace) = (home.join("socket"), site.pace_mbit);
    Ok((servers::listen(server, (address, 443), site, move |near| relay(&near, &socket, pace))?, nginx))
}

fn relay(near: &TcpStream, socket: &Path, mbit: f64) -> io::Result<()> {
    let far = &UnixStream::connect(socket)?;
    near.set_nodelay(true)?;
    thread::scope(|scope| {
        scope.spawn(|| (servers::pass_on(near, far, 0.0), far.shutdown(Shutdown::Both)));
        servers::pass_on(far, near, mbit).and(near.shutdown(Shutdown::Both))
    })
}
