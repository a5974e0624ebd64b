use socket2::SockRef;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use tempfile::TempDir;
use tokio::net::{UnixListener, UnixStream};

/// macOS begins with 8 KB, which would wake both ends for every few packets.
const BUFFER: usize = 256 * 1024;

/// A socket in a folder that only this user can enter. Both go as soon as its one client is in.
pub struct LocalPipe {
    listener: UnixListener,
    path: PathBuf,
    _folder: TempDir,
}

impl LocalPipe {
    pub fn new() -> io::Result<LocalPipe> {
        // A socket's path has room for about a hundred bytes, which `TMPDIR` alone may take.
        LocalPipe::under(std::env::temp_dir()).or_else(|_| LocalPipe::under("/tmp".into()))
    }

    fn under(parent: PathBuf) -> io::Result<LocalPipe> {
        let private = std::fs::Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("burstscope").permissions(private).tempdir_in(parent)?;
        let path = folder.path().join("pipe");
        Ok(LocalPipe { listener: UnixListener::bind(&path)?, path, _folder: folder })
    }

    pub fn carrying(&self, builder: reqwest::ClientBuilder) -> reqwest::ClientBuilder {
        builder.unix_socket(self.path.as_path())
    }

    pub async fn accept(self) -> io::Result<UnixStream> {
        let (stream, _) = self.listener.accept().await?;
        let socket = SockRef::from(&stream);
        let _ = (socket.set_send_buffer_size(BUFFER), socket.set_recv_buffer_size(BUFFER));
        Ok(stream)
    }
}
