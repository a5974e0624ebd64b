//! BPF, through the system's libpcap.

use super::libpcap::Capture;
use crate::FlowId;
use crate::live::Source;
use libloading::Library;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

/// The paths are arguments to the script, and quoted by it, so that neither is ever read as code.
const CONSENT_SCRIPT: &str = "on run arguments
do shell script (quoted form of item 1 of arguments) & \" \" & (quoted form of item 2 of arguments) ¬
with prompt \"Burstscope wants to capture the packets of this test.\" with administrator privileges
end run";

pub fn with_consent(helper: &Path, channel: &Path) -> io::Result<Command> {
    let mut command = Command::new("/usr/bin/osascript");
    command.args(["-e", CONSENT_SCRIPT]).arg(helper).arg(channel);
    Ok(command)
}

pub struct Access {
    library: Arc<Library>,
}

impl Access {
    pub fn check(_with_consent: bool) -> io::Result<Access> {
        // A device that is only busy shows that we may open the others.
        match std::fs::File::open("/dev/bpf0") {
            Err(error) if error.kind() != ErrorKind::ResourceBusy => return Err(error),
            _ => {}
        }
        // SAFETY: the system's libpcap has no initialisers with preconditions.
        let library = unsafe { Library::new("/usr/lib/libpcap.A.dylib") }.map_err(io::Error::other)?;
        Ok(Access { library: Arc::new(library) })
    }

    pub fn open(&self, flow: FlowId) -> io::Result<Box<dyn Source>> {
        let device = super::interface_name(flow)?.unwrap_or("lo0".into());
        Ok(Box::new(Capture::open(self.library.clone(), &device, flow)?))
    }
}
