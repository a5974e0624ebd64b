use sendfd::{RecvWithFd, SendWithFd};
use socket2::{Socket, Type};
use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;

pub fn private_folder() -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new()
        .prefix("burstscope")
        .permissions(std::fs::Permissions::from_mode(0o700))
        .tempdir()
}

/// The flow's own socket, passed along with a request: only its owner has it to give.
pub struct Proof(Option<Socket>);

impl Proof {
    pub fn owns(&self, local: SocketAddr) -> bool {
        self.0.as_ref().is_some_and(|socket| {
            let bound = socket.local_addr().ok().and_then(|address| address.as_socket());
            bound == Some(local)
                && socket.r#type().is_ok_and(|kind| kind == Type::STREAM)
                && socket.peer_addr().is_err()
        })
    }
}

pub fn send_request(channel: &Socket, request: &[u8], proof: Option<&Socket>) -> io::Result<()> {
    let mut channel = UnixStream::from(channel.try_clone()?);
    let sent = proof.map_or(Ok(0), |socket| channel.send_with_fd(request, &[socket.as_raw_fd()]))?;
    channel.write_all(&request[sent..])
}

/// `None` once the app has hung up.
pub fn receive_request(channel: &Socket, request: &mut [u8]) -> io::Result<Option<Proof>> {
    let mut channel = UnixStream::from(channel.try_clone()?);
    let mut passed = [-1];
    let (received, count) = channel.recv_with_fd(request, &mut passed)?;
    // SAFETY: the kernel has just made this descriptor for us, and nothing else holds it.
    let proof = Proof((count == 1).then(|| unsafe { Socket::from_raw_fd(passed[0]) }));
    if received == 0 {
        return Ok(None);
    }
    channel.read_exact(&mut request[received..]).map(|()| Some(proof))
}
