use std::io;
use std::os::windows::io::AsRawHandle;
use tokio::net::windows::named_pipe::{NamedPipeServer, ServerOptions};
use windows_sys::Win32::System::Pipes::GetNamedPipeClientProcessId;

const BUFFER: u32 = 256 * 1024;

/// One instance under a random name, closed to other machines, and serving only this process.
pub struct LocalPipe {
    server: NamedPipeServer,
    name: String,
}

impl LocalPipe {
    pub fn new() -> io::Result<LocalPipe> {
        let mut random = [0; 16];
        aws_lc_rs::rand::fill(&mut random).map_err(io::Error::other)?;
        let name = format!(r"\\.\pipe\burstscope-{:032x}", u128::from_ne_bytes(random));
        let mut options = ServerOptions::new();
        options.first_pipe_instance(true).max_instances(1).reject_remote_clients(true);
        Ok(LocalPipe { server: options.in_buffer_size(BUFFER).out_buffer_size(BUFFER).create(&name)?, name })
    }

    pub fn carrying(&self, builder: reqwest::ClientBuilder) -> reqwest::ClientBuilder {
        builder.windows_named_pipe(self.name.as_str())
    }

    pub async fn accept(self) -> io::Result<NamedPipeServer> {
        self.server.connect().await?;
        let mut client = 0;
        // SAFETY: the handle is open, and `client` outlives the call.
        unsafe { GetNamedPipeClientProcessId(self.server.as_raw_handle(), &mut client) };
        (client == std::process::id()).then_some(self.server).ok_or(io::ErrorKind::PermissionDenied.into())
    }
}
