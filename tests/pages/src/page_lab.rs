//! The portal inside a lab, and a client whose browser trusts it.

use crate::portal::{Portal, Role};
use crate::{Asked, backend, front, names};
use anyhow::{Context, Result};
use burstscope_lab::{Lab, Network, Process, Setup, Site};
use burstscope_model::{Millis, Report};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

pub const PORTAL: &str = "https://www.portal.test/";
pub(crate) const BACKEND: &str = "127.0.0.1:8000";
const NAME_SERVER: &str = "10.77.0.119";
/// The client gives a silent host up after 7 s, rather than after two minutes.
const SYN_RETRIES: u32 = 2;

pub(crate) struct Shared {
    pub portal: Portal,
    pub requests: Mutex<Vec<Asked>>,
    pub names: Mutex<BTreeSet<String>>,
    stop: AtomicBool,
}

impl Shared {
    pub fn has_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

pub(crate) fn accept_until_stopped(
    listener: &TcpListener,
    shared: &Shared,
    serve: impl Fn(TcpStream) -> io::Result<()> + Clone + Send + 'static,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    while !shared.has_stopped() {
        match listener.accept() {
            Ok((socket, _)) => {
                let serve = serve.clone();
                thread::spawn(move || socket.set_nodelay(true).and_then(|()| serve(socket)));
            }
            Err(_) => thread::sleep(Duration::from_millis(2)),
        }
    }
    Ok(())
}

pub struct PageLab {
    _nginx: Process,
    shared: Arc<Shared>,
    pub lab: Lab,
}

impl PageLab {
    pub fn start(network: &Network, portal: &Portal) -> Result<PageLab> {
        let unused = Site { nginx: false, size: 0.0, ..Site::default() };
        let setup = Setup { network: network.clone(), site: unused.clone(), ..Setup::default() };
        let lab = Lab::start(&setup, &unused)?;
        let (requests, names, stop) = Default::default();
        let shared = Arc::new(Shared { portal: portal.clone(), requests, names, stop });

        let answering = Role::ALL.into_iter().filter(|role| portal.blocked != Some(*role));
        let addresses = answering.map(|role| role.address().to_string()).chain([NAME_SERVER.into()]);
        let added: String =
            addresses.map(|address| format!("ip address add {address}/32 dev lo\n")).collect();
        lab.server.script(&added)?;
        let (for_names, for_backend) = (shared.clone(), shared.clone());
        let (socket, listener) =
            lab.server.inside(|| Ok((UdpSocket::bind((NAME_SERVER, 53))?, TcpListener::bind(BACKEND)?)))?;
        thread::spawn(move || names::serve(socket, &for_names));
        thread::spawn(move || {
            let shared = for_backend.clone();
            accept_until_stopped(&listener, &for_backend, move |socket| backend::serve(socket, &shared))
        });
        fs::write(lab.path("resolv.conf"), format!("nameserver {NAME_SERVER}\n"))?;

        let folder = lab.path("portal");
        fs::create_dir(&folder)?;
        let authority = front::certify(&folder)?;
        fs::write(folder.join("ca.pem"), &authority)?;
        fs::OpenOptions::new().append(true).open(lab.path("ca.pem"))?.write_all(authority.as_bytes())?;
        lab.client.script(&format!(
            "cd {}; mkdir -p tmp home/.pki/nssdb
             certutil -d sql:home/.pki/nssdb -N --empty-password
             certutil -d sql:home/.pki/nssdb -A -t C,, -n lab -i portal/ca.pem
             cd /proc/sys/net/ipv4; echo {SYN_RETRIES} >tcp_syn_retries
             [ ! -e tcp_syn_linear_timeouts ] || echo 0 >tcp_syn_linear_timeouts",
            lab.path("").display()
        ))?;
        Ok(PageLab { _nginx: front::start(&lab.server, &shared, &folder)?, shared, lab })
    }

    /// `burstscope page`, without a display. Its temporary files go to the lab's `tmp`.
    pub fn page(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(self.lab.program("burstscope"));
        command.arg("page").args(arguments).arg("--ca-file").arg(self.lab.path("ca.pem"));
        command
    }

    /// Any program, as the client's user.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.lab.client.command(program);
        command.env("HOME", self.lab.path("home")).env("TMPDIR", self.lab.path("tmp"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env_remove(name);
        }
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

    pub fn names_looked_up(&self) -> BTreeSet<String> {
        self.shared.names.lock().unwrap().clone()
    }

    /// How long each load took by the page's own clock.
    pub fn clocks(&self) -> Vec<Millis> {
        let clock = |asked: &Asked| asked.path.strip_prefix("/clock/")?.parse().ok().map(Millis);
        self.requests().iter().filter_map(clock).collect()
    }
}

impl Drop for PageLab {
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Relaxed);
    }
}
