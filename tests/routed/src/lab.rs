//! A whole routed lab, and Burstscope run in it.

use crate::servers::{self, Sockets};
use crate::topology::Topology;
use crate::{Setup, filter, page};
use anyhow::{Context, Result, ensure};
use burstscope_lab::{Host, Process, programs};
use burstscope_model::{Millis, Report, Side};
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

pub struct Lab {
    _servers: Vec<Sockets>,
    upload_bytes: Option<f64>,
    /// For a page: its server, and the home of the client's user.
    page: Option<(Process, tempfile::TempDir)>,
    topology: Topology,
    /// Where the client sees the programs: the checkout may lie where `nobody` cannot reach it.
    programs: tempfile::TempDir,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Rights {
    Nobody,
    /// May capture packets
    Root,
}

pub struct Outcome {
    pub report: Report,
    /// The whole command's time.
    pub lasted: Millis,
    /// As counted on the client's link.
    pub most_probes_a_second: usize,
    pub largest_probe: usize,
}

impl Outcome {
    pub fn side(&self) -> &Side {
        &self.report.sides[0]
    }
}

impl Lab {
    pub fn start(setup: &Setup) -> Result<Lab> {
        let topology = Topology::build(setup)?;
        let (client, server) = (&topology.row[0], &topology.row[topology.row.len() - 1]);
        let folder = tempfile::Builder::new().prefix("burstscope-routed").tempdir()?;
        std::fs::set_permissions(folder.path(), std::fs::Permissions::from_mode(0o755))?;
        let mounted = client.command("mount").arg("--bind").arg(programs()?).arg(folder.path()).status()?;
        ensure!(mounted.success(), "mounting the programs");
        let site = servers::start_site(server, topology.site, &setup.site)?;
        let home = setup
            .is_page
            .then(|| tempfile::Builder::new().prefix("burstscope-home").tempdir())
            .transpose()?;
        let started = home.as_ref().map(|home| page::start(server, topology.site, &setup.site, home.path()));
        let (relay, nginx) = started.transpose()?.unzip();
        let busy = if setup.neighbour.is_on_client { client } else { &topology.neighbour };
        let neighbour = servers::start_neighbour(busy, server, topology.site, &setup.neighbour)?;
        let filter =
            setup.filter.as_ref().map(|it| filter::start(client, topology.client, topology.site, it));
        Ok(Lab {
            _servers: [site, neighbour].into_iter().chain(filter.transpose()?).chain(relay).collect(),
            page: nginx.zip(home),
            upload_bytes: setup.is_upload.then_some(setup.site.bytes),
            topology,
            programs: folder,
        })
    }

    pub fn client(&self) -> &Host {
        &self.topology.row[0]
    }

    pub fn url(&self) -> String {
        match self.page {
            Some(_) => format!("https://{}/", SocketAddr::new(self.topology.site, 443)),
            None => format!("http://{}/file", SocketAddr::new(self.topology.site, 80)),
        }
    }

    /// Downloads the file, uploads it, or loads the page.
    pub fn test(&self, rights: Rights, flags: &[&str]) -> Result<Outcome> {
        let size = self.upload_bytes.map(|bytes| format!("{:.2}", bytes / 1e6));
        let verb: &[&str] = match (&size, &self.page) {
            (Some(size), _) => &["upload", "--replace", "--size", size],
            (None, Some(_)) => &["page"],
            (None, None) => &["fetch"],
        };
        self.run(rights, &[verb, &[&self.url()], flags].concat())
    }

    pub fn run(&self, rights: Rights, arguments: &[&str]) -> Result<Outcome> {
        let path = self.programs.path().join("burstscope");
        let mut program = match rights {
            Rights::Nobody => self.client().command_as_nobody(path),
            Rights::Root => self.client().command(path),
        };
        program.args(arguments).arg("--json");
        if let Some((_, home)) = &self.page {
            program.arg("--ca-file").arg(home.path().join("ca.pem")).env("HOME", home.path());
            program.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        }
        let started = Instant::now();
        let output = program.output()?;
        let lasted = started.elapsed().into();
        let report = serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        let (most_probes_a_second, largest_probe) = self.topology.tap.take_peaks();
        Ok(Outcome { report, lasted, most_probes_a_second, largest_probe })
    }
}
