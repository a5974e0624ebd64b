use std::net::IpAddr;
use std::os::fd::AsRawFd;
use tokio::net::TcpStream;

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
