use burstscope_model::FailureKind;
use std::io;
use std::net::IpAddr;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use tokio::net::{TcpStream, UnixListener, UnixStream};

/// About Linux's default, with which the relay carries several gigabits.
const LEAST_PIPE_BUFFER: usize = 200 * 1024;

pub type PipeName = PathBuf;

/// A socket in a folder that only this user can enter, removed as soon as its one client is in.
pub struct Pipe {
    listener: UnixListener,
    folder: tempfile::TempDir,
}

impl Pipe {
    pub fn open() -> io::Result<Pipe> {
        let private = std::fs::Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("burstscope").permissions(private).tempdir()?;
        Ok(Pipe { listener: UnixListener::bind(folder.path().join("pipe"))?, folder })
    }

    pub fn name(&self) -> PipeName {
        self.folder.path().join("pipe")
    }

    pub async fn accept(self) -> io::Result<UnixStream> {
        let stream = self.listener.accept().await?.0;
        // macOS gives a Unix socket 8 KB, which would cost two changes of thread for every few packets.
        let socket = socket2::SockRef::from(&stream);
        if socket.send_buffer_size().is_ok_and(|size| size < LEAST_PIPE_BUFFER) {
            let _ = socket.set_send_buffer_size(LEAST_PIPE_BUFFER);
            let _ = socket.set_recv_buffer_size(LEAST_PIPE_BUFFER);
        }
        Ok(stream)
    }
}

pub fn through_pipe(builder: reqwest::ClientBuilder, pipe: &PipeName) -> reqwest::ClientBuilder {
    builder.unix_socket(pipe.as_path())
}

/// The standard library keeps only the resolver's message, so it is matched against the resolver's own.
pub fn lookup_failure(error: &io::Error) -> FailureKind {
    let says = |code| {
        // SAFETY: `gai_strerror` returns a static, terminated string for any code.
        let message = unsafe { std::ffi::CStr::from_ptr(libc::gai_strerror(code)) };
        error.to_string().ends_with(&*message.to_string_lossy())
    };
    if says(libc::EAI_NONAME) || says(libc::EAI_NODATA) {
        FailureKind::NoSuchName
    } else {
        FailureKind::DnsFailed
    }
}

/// The kernel tunes it, and would stop if we set it.
pub fn grow_send_buffer(_socket: &TcpStream) {}

pub fn dns_servers() -> Vec<IpAddr> {
    crate::context::name_servers(&std::fs::read_to_string("/etc/resolv.conf").unwrap_or_default())
}

/// The part of `record` that the kernel filled.
pub(super) fn tcp_option<'a>(
    socket: &TcpStream,
    option: libc::c_int,
    record: &'a mut [u8],
) -> Option<&'a [u8]> {
    let mut length = record.len() as libc::socklen_t;
    // SAFETY: the kernel writes at most `length` bytes to `record`, and both outlive the call.
    let status = unsafe {
        libc::getsockopt(
            socket.as_raw_fd(),
            libc::IPPROTO_TCP,
            option,
            record.as_mut_ptr().cast(),
            &mut length,
        )
    };
    record.get(..length as usize).filter(|_| status == 0)
}
