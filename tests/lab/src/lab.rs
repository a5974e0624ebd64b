//! A whole lab: a client, a path, and a server host with the site under test. The single link has its healthy twin too.

use crate::certificates::Authority;
use crate::dns::{NameServer, Record};
use crate::neighbours::Neighbours;
use crate::network::{self, NOBODY_HOME, SERVERS, named_addresses, v4};
use crate::route::{self, Routers, filter};
use crate::serving::Serving;
use crate::setup::{GatewayRole, Resolver};
use crate::{Draw, Host, Scenario, Setup, Site, Variety, dns, gateway, nginx, origin, page};
use anyhow::{Context, Result};
use burstscope_model::Report;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub const SITE: &str = "https://site.test/file";
pub const HEALTHY: &str = "https://healthy.test/file";
const NAMES: [&str; 3] = ["site.test", "healthy.test", "proxy.test"];

pub struct Lab {
    /// What serves each site; dropping it stops it.
    servers: [Option<Box<dyn Send + Sync>>; 2],
    neighbours: Option<Neighbours>,
    gateway: Option<(Serving, Host)>,
    filter: Option<Serving>,
    pub routers: Option<Routers>,
    pub client: Host,
    pub server: Host,
    pub setup: Setup,
    pub(crate) authority: Authority,
    names_asked: Arc<Mutex<BTreeSet<String>>>,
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
            filter: None,
            routers: None,
            names_asked: Arc::default(),
            client,
            server,
            setup: setup.clone(),
            authority,
            stop,
            folder,
        };
        network::tune(&lab.client, &lab.server, setup)?;
        match &setup.route {
            Some(route) => lab.start_route(route)?,
            None => lab.start_link()?,
        }
        lab.start_names()?;
        if setup.page.is_none() {
            lab.serve(0, &setup.site)?;
            if setup.route.is_none() {
                lab.serve(1, healthy)?;
            }
        }
        Ok(lab)
    }

    fn start_link(&mut self) -> Result<()> {
        let gateway = (self.setup.gateway.role != GatewayRole::Absent).then(Host::new).transpose()?;
        gateway.iter().try_for_each(|gateway| network::tune(gateway, &self.server, &self.setup))?;
        let near = gateway.as_ref().unwrap_or(&self.client);
        network::join(near, &self.server, &self.setup, &self.stop)?;
        let far = v4(SERVERS[2]).into();
        self.neighbours = Some(Neighbours::start(near, &self.server, far, &self.setup.neighbour)?);
        gateway.map_or(Ok(()), |gateway| self.start_gateway(gateway))
    }

    fn start_route(&mut self, route: &route::Route) -> Result<()> {
        let routers = Routers::start(&self.client, &self.server, &self.setup, route, &self.stop)?;
        let neighbour = &self.setup.neighbour;
        let busy = if neighbour.is_on_client { &self.client } else { &routers.neighbour };
        self.neighbours = Some(Neighbours::start(busy, &self.server, routers.site, neighbour)?);
        let site = (routers.site, if self.setup.site.plain && self.setup.page.is_none() { 80 } else { 443 });
        let start = |settings| filter::start(&self.client, routers.client, site.into(), settings);
        self.filter = route.filter.as_ref().map(start).transpose()?;
        self.routers = Some(routers);
        Ok(())
    }

    fn start_gateway(&mut self, host: Host) -> Result<()> {
        gateway::connect(&self.client, &host, &self.server)?;
        let (trusted, own, forged) =
            (self.path("ca.pem"), self.path("gateway-ca.pem"), self.path("forged.pem"));
        Authority::new("Office gateway", &own)?.issue(NAMES[0], 0, &forged)?;
        self.gateway = Some((gateway::start(&host, &self.setup.gateway, &forged, &trusted)?, host));
        let (ip, port) = gateway::PROXY;
        self.client.proxy =
            (self.setup.gateway.role == GatewayRole::Proxy).then(|| format!("http://{ip}:{port}"));
        // The office has its computers trust the gateway too.
        Ok(fs::write(&trusted, [fs::read(&trusted)?, fs::read(own)?].concat())?)
    }

    fn records(&self) -> Vec<Record> {
        let Setup { site, stack, .. } = &self.setup;
        if let Some(settings) = &self.setup.page {
            return page::records(self, settings);
        }
        let record = |name, addresses, delay_ms| Record { name, addresses, delay_ms, lifetime_s: 0 };
        if let Some(routers) = &self.routers {
            return vec![record(NAMES[0], vec![routers.site], site.dns_ms)];
        }
        let [own, healthy, proxy] = SERVERS.map(|host| named_addresses(host, stack));
        let dead = if site.dead_address { named_addresses(NOBODY_HOME, stack) } else { Vec::new() };
        vec![
            record(NAMES[0], [dead, own].concat(), site.dns_ms),
            record(NAMES[1], healthy, 0.0),
            record(NAMES[2], proxy, 0.0),
        ]
    }

    fn start_names(&self) -> Result<()> {
        // On a route it stands for the client's cache, so that a lost look-up does not outweigh the fault.
        let (host, address) = if self.routers.is_some() {
            (&self.client, Ipv4Addr::LOCALHOST)
        } else {
            (&self.server, v4(SERVERS[0]))
        };
        let socket = host.inside(|| Ok(UdpSocket::bind((address, 53))?))?;
        let (resolver, asked, stop) =
            (self.setup.resolver.clone(), self.names_asked.clone(), self.stop.clone());
        let server = NameServer { records: self.records(), resolver, asked };
        std::thread::spawn(move || server.serve(socket, &stop));
        fs::write(self.path("resolv.conf"), dns::client_settings(address, &self.setup.resolver))?;
        fs::write(self.path("server-resolv.conf"), dns::client_settings(address, &Resolver::default()))?;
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
        let ips: Vec<IpAddr> = match &self.routers {
            Some(routers) => vec![routers.site],
            None => {
                let ips = network::addresses(address, &self.setup.stack);
                network::route_site(&self.server, address, &ips, site)?;
                if self.setup.client.upload > 0.0 {
                    network::send_with(&self.client, &ips, &site.congestion)?;
                }
                ips
            }
        };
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

    pub fn names_looked_up(&self) -> BTreeSet<String> {
        self.names_asked.lock().unwrap().clone()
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
