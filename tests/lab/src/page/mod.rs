//! A page on a lab's path, and a client whose browser trusts it. It is a real app, or our own portal with its pictures,
//! data, widget, fonts, counter and sign-in service on hosts of their own.

mod app;
mod backend;
mod content;
mod front;
mod settings;

pub use app::App;
pub use backend::Asked;
pub use settings::{Page, Role};

use crate::dns::Record;
use crate::serving::Serving;
use crate::{Lab, Process, Setup, network, processors};
use anyhow::{Context, Result};
use burstscope_model::{Millis, Report};
use std::ffi::OsStr;
use std::fs;
use std::net::{IpAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

pub const PORTAL: &str = "https://www.portal.test/";
const BACKEND: &str = "127.0.0.1:8000";
/// The number of the first of the hosts' addresses.
const FIRST_HOST: u8 = 120;
/// The client gives a silent host up after 7 s, rather than after two minutes.
const SYN_RETRIES: u32 = 2;
/// QUIC takes a private authority only for a host that is named so. With another port, QUIC is not forced on it.
const QUIC_TRUST: &str = "--origin-to-force-quic-on=www.portal.test:1";
const GALLERY_PICTURES: usize = 12;
/// An ordinary page's weight. Far more would be `heavy_page`, whatever the path.
const HEAVIEST_GALLERY: f64 = 2.4e6;

struct Shared {
    page: Page,
    requests: Mutex<Vec<Asked>>,
}

pub struct PageLab {
    _programs: Vec<Process>,
    _servers: Vec<Serving>,
    shared: Arc<Shared>,
    pub app: Option<App>,
    program: PathBuf,
    user: String,
    /// As `taskset` lists them.
    processors: String,
    pub lab: Lab,
}

fn addresses_of(lab: &Lab, role: Role) -> Vec<IpAddr> {
    match &lab.routers {
        Some(routers) if role == Role::Portal => vec![routers.site],
        Some(routers) => vec![routers.spare_address(FIRST_HOST + role as u8)],
        None => network::named_addresses(FIRST_HOST + role as u8, &lab.setup.stack),
    }
}

pub(crate) fn records(lab: &Lab, page: &Page) -> Vec<Record> {
    let record = |role: Role| {
        let delay_ms = page.dns_ms.get(&role).copied().unwrap_or_default() as f64;
        Record { name: role.host(), addresses: addresses_of(lab, role), delay_ms, lifetime_s: 60 }
    };
    Role::ALL.map(record).into()
}

impl PageLab {
    pub fn start(setup: &Setup) -> Result<PageLab> {
        let (mut page, site) = (setup.page.clone().context("no page")?, &setup.site);
        let lab = Lab::start(setup, site)?;
        let addresses: Vec<IpAddr> =
            page.answering_hosts().flat_map(|role| addresses_of(&lab, role)).collect();
        lab.server
            .script(&String::from_iter(addresses.iter().map(|ip| format!("ip address add {ip} dev lo\n"))))?;
        if lab.routers.is_none() {
            network::route_site(&lab.server, FIRST_HOST, &addresses, site)?;
        }
        if page.is_gallery {
            page.pictures = GALLERY_PICTURES;
            page.picture_bytes = site.size.min(HEAVIEST_GALLERY) as usize / GALLERY_PICTURES;
        }
        if site.think_ms > 0.0 {
            page.think_ms.insert("portal/".into(), site.think_ms as u64);
        }

        let app = page.app.as_deref().map(App::named).transpose()?;
        let configuration = app.as_ref().map(|app| app.configuration(&page, site.think_ms)).transpose()?;
        let (mut programs, mut servers) = front::start(&lab, &page, configuration.as_deref())?;
        programs.extend(app.as_ref().map(|app| app.start(&lab)).transpose()?.flatten());
        let shared = Arc::new(Shared { page, requests: Mutex::default() });
        let (listener, served) = (lab.server.inside(|| Ok(TcpListener::bind(BACKEND)?))?, shared.clone());
        servers.push(Serving::start(
            vec![listener],
            || (),
            move |socket| Ok(backend::serve(socket, &served)?),
        )?);

        lab.client.script(&format!(
            r#"cd {}; mkdir -p tmp home/.pki/nssdb
             certutil -d sql:home/.pki/nssdb -N --empty-password
             certutil -d sql:home/.pki/nssdb -A -t C,, -n lab -i ca.pem
             browser=$(command -v google-chrome || command -v chromium)
             printf '#!/bin/sh\nexec %s --enable-logging=stderr {QUIC_TRUST} "$@" 2>>%s' $browser $PWD/home/console >chromium
             chmod 755 chromium
             cd /proc/sys/net/ipv4; echo {SYN_RETRIES} >tcp_syn_retries
             [ ! -e tcp_syn_linear_timeouts ] || echo 0 >tcp_syn_linear_timeouts"#,
            lab.path("").display()
        ))?;
        let mut processors: Vec<String> = processors()?.iter().map(usize::to_string).collect();
        for _ in 0..setup.computer.busy_loops {
            processors.truncate(1);
            let mut busy = lab.client.command("taskset");
            programs.push(Process::spawn(busy.args([
                "-c",
                &processors[0],
                "sh",
                "-c",
                "while :; do :; done",
            ]))?);
        }
        let (program, user, processors) = (lab.program("burstscope"), "0".into(), processors.join(","));
        Ok(PageLab { _programs: programs, _servers: servers, shared, app, program, user, processors, lab })
    }

    /// Makes this user the client's, in place of root.
    pub fn hand_to(&mut self, user: &str) -> Result<()> {
        self.user = user.into();
        self.lab.client.script(&format!("cd {}; chown -R {user} home tmp", self.lab.path("").display()))
    }

    /// Loads pages with another build of the command line. It is mounted, since the user may not reach its folder.
    pub fn use_program(&mut self, program: &Path) -> Result<()> {
        self.program = self.lab.path("burstscope");
        self.lab.client.script(&format!(
            "touch {1}; mount --bind '{0}' {1}",
            program.display(),
            self.program.display()
        ))
    }

    pub fn cookie(&self) -> Option<&str> {
        match &self.app {
            Some(app) => app.cookie.as_deref(),
            None => (self.shared.page.export_bytes > 0).then_some(content::SESSION),
        }
    }

    pub fn address(&self) -> String {
        format!("{PORTAL}{}", self.app.as_ref().map_or("", |app| &app.path))
    }

    /// `burstscope page`, without a display. Its temporary files go to the lab's `tmp`.
    pub fn page(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(&self.program);
        command.arg("page").args(arguments).arg("--ca-file").arg(self.lab.path("ca.pem"));
        command
    }

    /// Any program, as the client's user.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.lab.client.command_as(&self.user, "taskset");
        command.args(["-c", &self.processors]).arg(program);
        command.env("HOME", self.lab.path("home")).env("TMPDIR", self.lab.path("tmp"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env_remove(name);
        }
        let page = &self.shared.page;
        if self.app.is_some() || page.offers_http3 {
            // The usual browser, with its console kept and with trust for QUIC.
            command.env("BURSTSCOPE_BROWSER", self.lab.path("chromium"));
        }
        command.envs(page.pac_host.map(|role| ("auto_proxy", format!("http://{}/proxy.pac", role.host()))));
        command
    }

    pub fn report(&self, arguments: &[&str]) -> Result<Report> {
        let output = self.page(arguments).arg("--json").output()?;
        serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
    }

    /// All that the portal's hosts have been asked for.
    pub fn requests(&self) -> Vec<Asked> {
        self.shared.requests.lock().unwrap().clone()
    }

    /// How long each load that got to its end took by the portal's own clock.
    pub fn clocks(&self) -> Vec<Millis> {
        let clock = |asked: &Asked| asked.path.strip_prefix("/clock/")?.parse().ok().map(Millis);
        self.requests().iter().filter_map(clock).collect()
    }

    /// When each load showed the content, by the page's own word.
    pub fn times_shown(&self) -> Vec<Option<f64>> {
        match self.app {
            Some(_) => {
                app::times_shown(&fs::read_to_string(self.lab.path("home/console")).unwrap_or_default())
            }
            None => self.clocks().iter().map(|clock| Some(clock.0)).collect(),
        }
    }
}
