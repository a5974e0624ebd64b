//! Npcap, if it is installed.

use super::libpcap::Capture;
use crate::FlowId;
use crate::live::Source;
use libloading::os::windows::{LOAD_WITH_ALTERED_SEARCH_PATH, Library};
use socket2::Socket;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

const CREATE_NO_WINDOW: u32 = 0x0800_0000;
/// The paths come through the environment, so that neither is ever read as code.
const CONSENT_SCRIPT: &str = "Start-Process -Verb RunAs -Wait -WindowStyle Hidden -FilePath $env:BURSTSCOPE_HELPER \
    -ArgumentList ([char]34 + $env:BURSTSCOPE_CHANNEL + [char]34)";

fn system_file(name: &str) -> io::Result<PathBuf> {
    let path =
        Path::new(&std::env::var_os("SystemRoot").ok_or(ErrorKind::NotFound)?).join("System32").join(name);
    path.metadata().map(|_| path)
}

fn npcap() -> io::Result<PathBuf> {
    system_file(r"Npcap\wpcap.dll")
}

pub fn with_consent(helper: &Path, channel: &Path) -> io::Result<Command> {
    // Without the driver, rights would not help, so nobody is asked for them.
    npcap()?;
    let mut command = Command::new(system_file(r"WindowsPowerShell\v1.0\powershell.exe")?);
    command
        .args(["-NoProfile", "-NonInteractive", "-Command", CONSENT_SCRIPT])
        .creation_flags(CREATE_NO_WINDOW);
    command.env("BURSTSCOPE_HELPER", helper).env("BURSTSCOPE_CHANNEL", channel);
    Ok(command)
}

/// A user's temporary folder is closed to other users already.
pub fn private_folder() -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix("burstscope").tempdir()
}

/// Windows cannot pass a socket over the channel. The helper still passes only a connection that opens
/// after it was named.
pub struct Proof;

impl Proof {
    pub fn owns(&self, _local: SocketAddr) -> bool {
        true
    }
}

pub fn send_request(mut channel: &Socket, request: &[u8], _proof: Option<&Socket>) -> io::Result<()> {
    channel.write_all(request)
}

/// `None` once the app has hung up.
pub fn receive_request(mut channel: &Socket, request: &mut [u8]) -> io::Result<Option<Proof>> {
    Ok(channel.read_exact(request).ok().map(|()| Proof))
}

pub struct Access {
    library: Arc<libloading::Library>,
}

impl Access {
    pub fn check(with_consent: bool) -> io::Result<Access> {
        // Set to administrators only, Npcap would put up a prompt of its own.
        let settings =
            windows_registry::LOCAL_MACHINE.open(r"SYSTEM\CurrentControlSet\Services\npcap\Parameters");
        if !with_consent
            && settings.and_then(|settings| settings.get_u32("AdminOnly")).is_ok_and(|only| only != 0)
        {
            return Err(ErrorKind::PermissionDenied.into());
        }
        // SAFETY: this is Npcap's own library, by its full path; the flag finds Packet.dll beside it.
        let library = unsafe { Library::load_with_flags(npcap()?, LOAD_WITH_ALTERED_SEARCH_PATH) }
            .map_err(io::Error::other)?;
        Ok(Access { library: Arc::new(library.into()) })
    }

    pub fn open(&self, flow: FlowId) -> io::Result<Box<dyn Source>> {
        let device = format!(r"\Device\NPF_{}", super::interface_name(flow)?.unwrap_or("Loopback".into()));
        Ok(Box::new(Capture::open(self.library.clone(), &device, flow)?))
    }
}
