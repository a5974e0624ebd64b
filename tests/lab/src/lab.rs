//! A whole lab: a client, and a server host with the site under test and its healthy twin.

use crate::certificates::Authority;
use crate::neighbours::Neighbours;
use crate::network::{self, SERVERS, v4};
use crate::serving::Serving;
use crate::setup::{Resolver, Role};
use crate::{Draw, Host, Scenario, Setup, Site, Variety, dns, gateway, nginx, origin};
use anyhow::{Context, Result};
use burstscope_model::Report;
use std::fs::{self, File};
use std::io::Write;
use std::net::UdpSocket;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub const SITE: &str = "https://site.test/file";
pub const HEALTHY: &str = "https://healthy.test/file";
const NAMES: [&str; 2] = ["site.test", "healthy.test"];

pub struct Lab {
    /// What serves each site; dropping it stops it.
    servers: [Option<Box<dyn Send + Sync>>; 2],
    neighbours: Option<Neighbours>,
    gateway: Option<(Serving, Host)>,
    pub client: Host,
    pub server: Host,
    pub setup: Setup,
    authority: Authority,
    stop: Arc<AtomicBool>,
    folder: tempfile::TempDir,
}

/// Where namespaces cannot be had, says loudly what is left out. In CI that is a failure.
pub fn is_available() -> bool {
    let usable = Host::new().and_then(|host| host.inside(|| Ok(crate::platform::open_tun(network::DEVICE)?)));
    if let Err(error) = &usable {
        assert!(std::env::var_os("CI").is_none(), "CI must be able to run the lab: {error:#}");
        // Written directly, since the test harness hides what a passing test prints.
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let _ = writeln!(
            std::io::stderr(),
            "\n*** LEFT OUT: {test}. The lab needs root, for network namespaces. ***"
        );
    }
    usable.is_ok()
}

/// The folder of the programs that were built with this one.
pub fn programs() -> Result<PathBuf> {
    let folder = std::env::current_exe()?.parent().context("no folder")?.to_owned();
    Ok(if folder.ends_with("deps") { folder.join("..") } else { folder })
}

impl Lab {
    pub fn of_scenario(name: &str) -> Result<Lab> {
        Lab::of_draw(&Scenario::named(name)?.draw(Variety::Typical)?)
    }

    pub fn of_draw(draw: &Draw) -> Result<Lab> {
        Lab::start(&draw.faulty, &draw.twin.site)
    }

    pub fn start(setup: &Setup, healthy: &Site) -> Result<Lab> {
        let folder = tempfile::Builder::new().prefix("burstscope-lab").tempdir()?;
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755))?;
        let authority = Authority::new("Burstscope lab", &folder.path().join("ca.pem"))?;
        let (client, server, stop) = (Host::new()?, Host::new()?, Arc::default());
        let mut lab = Lab {
            servers: [None, None],
            neighbours: None,
            gateway: None,
            client,
            server,
            setup: setup.clone(),
            authority,
            stop,
            folder,
        };
        let gateway = (setup.gateway.role != Role::Absent).then(Host::new).transpose()?;
        let near = gateway.as_ref().unwrap_or(&lab.client);
        network::join(near, &lab.server, &setup.network, &lab.stop)?;
        lab.neighbours = Some(Neighbours::start(near, &lab.server, &setup.network)?);
        if let Some(gateway) = gateway {
            lab.start_gateway(gateway)?;
        }
        lab.start_names()?;
        lab.serve(0, &setup.site)?;
        lab.serve(1, healthy)?;
        Ok(lab)
    }

    fn start_gateway(&mut self, host: Host) -> Result<()> {
        gateway::connect(&self.client, &host, &self.server)?;
        let (trusted, own, forged) =
            (self.path("ca.pem"), self.path("gateway-ca.pem"), self.path("forged.pem"));
        Authority::new("Office gateway", &own)?.issue(NAMES[0], 0, &forged)?;
        self.gateway = Some((gateway::start(&host, &self.setup.gateway, &forged, &trusted)?, host));
        let (ip, port) = gateway::PROXY;
        self.client.proxy = (self.setup.gateway.role == Role::Proxy).then(|| format!("http://{ip}:{port}"));
        // The office has its computers trust the gateway too.
        Ok(fs::write(&trusted, [fs::read(&trusted)?, fs::read(own)?].concat())?)
    }

    fn start_names(&self) -> Result<()> {
        let socket = self.server.inside(|| Ok(UdpSocket::bind((v4(SERVERS[0]), 53))?))?;
        let (setup, stop) = (self.setup.clone(), self.stop.clone());
        std::thread::spawn(move || dns::serve(socket, &setup, &stop));
        fs::write(self.path("resolv.conf"), dns::client_settings(&self.setup.resolver))?;
        fs::write(self.path("server-resolv.conf"), dns::client_settings(&Resolver::default()))?;
        // The lab's addresses are private ones, which the resolver would otherwise rank below IPv4.
        fs::write(self.path("gai.conf"), "precedence ::/0 40\nprecedence ::ffff:0:0/96 10\nlabel ::/0 1\n")?;
        fs::create_dir(self.path("programs"))?;
        let home = self.folder.path().display();
        for (host, settings) in [(&self.client, "resolv.conf"), (&self.server, "server-resolv.conf")] {
            host.script(&format!(
                "mount --bind {home}/{settings} /etc/resolv.conf
                 [ ! -e /etc/gai.conf ] || mount --bind {home}/gai.conf /etc/gai.conf"
            ))?;
        }
        // The checkout may lie where the user nobody cannot reach it.
        let mounted = self
            .client
            .command("mount")
            .arg("--bind")
            .arg(programs()?)
            .arg(self.path("programs"))
            .status()?;
        anyhow::ensure!(mounted.success(), "mounting the programs");
        Ok(())
    }

    /// Replaces the site under test, as its administrator would.
    pub fn change_site(&mut self, site: &Site) -> Result<()> {
        self.serve(0, site)
    }

    fn serve(&mut self, index: usize, site: &Site) -> Result<()> {
        self.servers[index] = None;
        let (address, folder) = (SERVERS[index], self.path(NAMES[index]));
        fs::create_dir_all(folder.join("www"))?;
        File::create(folder.join("www/file"))?.set_len(site.size as u64)?;
        let certificate = folder.join("certificate.pem");
        self.authority.issue(NAMES[index], site.certificate_bytes as usize, &certificate)?;
        network::route_site(&self.server, address, site, &self.setup.network)?;
        let ips = network::addresses(address, &self.setup.network);
        if self.setup.client.upload > 0.0 {
            network::send_with(&self.client, &ips, &site.congestion)?;
        }
        self.servers[index] = Some(if site.nginx {
            let backend = || origin::start_backend(&self.server, nginx::backend(address), site);
            let backend = site.passes_uploads_on().then(backend).transpose()?;
            Box::new((nginx::start(&self.server, address, &ips, site, &folder)?, backend))
        } else {
            Box::new(origin::start(&self.server, &ips, site, self.setup.network.rtt_ms, &certificate)?)
        });
        Ok(())
    }

    /// The file on the site under test, or where it takes uploads.
    pub fn address(&self) -> &'static str {
        match (self.setup.site.plain, self.setup.client.upload > 0.0) {
            (false, false) => SITE,
            (false, true) => "https://site.test/upload",
            (true, false) => "http://site.test/file",
            (true, true) => "http://site.test/upload",
        }
    }

    /// Whether the client has a connection open to a site's HTTPS port.
    pub fn is_client_connected(&self) -> bool {
        let table = |name| fs::read_to_string(format!("/proc/{}/net/{name}", self.client.id()));
        ["tcp", "tcp6"].into_iter().flat_map(table).any(|sockets| sockets.contains(":01BB 01 "))
    }

    /// In a folder that is removed with the lab. The site's files are under `site.test/www`.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A program of ours, as the client sees it.
    pub fn program(&self, name: &str) -> PathBuf {
        self.path("programs").join(name)
    }

    /// The command line, as root and so with capture rights.
    pub fn burstscope(&self) -> Command {
        self.client.command(self.program("burstscope"))
    }

    pub fn burstscope_as_nobody(&self) -> Command {
        self.client.command_as_nobody(self.program("burstscope"))
    }

    /// Runs a testing command with the lab's authority, and reads its report.
    pub fn report(&self, mut command: Command, arguments: &[&str]) -> Result<Report> {
        let output =
            command.args(arguments).arg("--json").arg("--ca-file").arg(self.path("ca.pem")).output()?;
        serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
