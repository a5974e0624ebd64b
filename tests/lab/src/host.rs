//! One test host: a network and mount namespace that lives as long as a `cat` that reads our pipe.

use crate::platform;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::net::Ipv4Addr;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const NOBODY: &str = "65534";

pub struct Host {
    holder: Process,
    /// The proxy that its programs are told to use.
    pub proxy: Option<String>,
}

/// A child that is ended, with all that it started, when this is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Result<Process> {
        Ok(Process(command.process_group(0).spawn().with_context(|| format!("starting {command:?}"))?))
    }

    pub fn signal(&self, signal: libc::c_int) {
        platform::signal(self.0.id(), signal);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        platform::signal_group(self.0.id(), libc::SIGKILL);
        let _ = self.0.wait();
    }
}

impl Host {
    pub fn new() -> Result<Host> {
        let mut command = Command::new("unshare");
        command
            .args(["--net", "--mount", "cat"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut holder = Process::spawn(&mut command)?;
        // Its echo shows that it is inside the new namespaces.
        holder.0.stdin.as_ref().context("no pipe")?.write_all(b"?")?;
        holder
            .0
            .stdout
            .as_mut()
            .context("no pipe")?
            .read_exact(&mut [0])
            .context("making a network namespace")?;
        Ok(Host { holder, proxy: None })
    }

    pub fn id(&self) -> u32 {
        self.holder.0.id()
    }

    /// It gets no proxy settings from outside, and dies with the thread that starts it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.command_with(&[], program)
    }

    pub fn command_as(&self, user: &str, program: impl AsRef<OsStr>) -> Command {
        self.command_with(&["--reuid", user, "--regid", user, "--clear-groups"], program)
    }

    pub fn command_as_nobody(&self, program: impl AsRef<OsStr>) -> Command {
        self.command_as(NOBODY, program)
    }

    fn command_with(&self, rights: &[&str], program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args([
            "--net",
            "--mount",
            "--target",
            &self.id().to_string(),
            "setpriv",
            "--pdeathsig",
            "KILL",
        ]);
        command
            .args(rights)
            .arg(program)
            .stdin(Stdio::null())
            .env("LANG", "C.UTF-8")
            .env_remove("LC_ALL")
            .env_remove("LANGUAGE");
        for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy", "xdg_current_desktop"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.envs(self.proxy.iter().map(|proxy| ("https_proxy", proxy)));
        command
    }

    pub fn script(&self, script: &str) -> Result<()> {
        let output = self.command("sh").args(["-ec", script]).output()?;
        ensure!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// Runs `work` on a thread in this host's network. Sockets that it opens stay there.
    pub fn inside<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let namespace = File::open(format!("/proc/{}/ns/net", self.id()))?;
        let inside = || platform::enter_network(&namespace).map_err(Into::into).and_then(|()| work());
        std::thread::scope(|scope| scope.spawn(inside).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Starts a server, and waits until it listens at this address.
    pub fn serve(&self, command: &mut Command, (ip, port): (Ipv4Addr, u16)) -> Result<Process> {
        let mut server = Process::spawn(command)?;
        let started = Instant::now();
        let listener = format!("{:08X}:{port:04X} 00000000:0000 0A", u32::from_ne_bytes(ip.octets()));
        while !std::fs::read_to_string(format!("/proc/{}/net/tcp", self.id()))?.contains(&listener) {
            if server.0.try_wait()?.is_some() || started.elapsed() > Duration::from_secs(120) {
                bail!("{command:?} did not come to listen on port {port}");
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(server)
    }
}
