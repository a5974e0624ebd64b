//! pnet's channel over a packet socket of our own, which adds what pnet lacks: a filter, the kernel's
//! timestamps and its count of drops.

use super::linux_filter;
use crate::live::Source;
use crate::{FlowId, Frame, LinkType};
use burstscope_model::Time;
use pnet_datalink::{Channel, ChannelType, Config, DataLinkReceiver, NetworkInterface};
use socket2::{Domain, Socket, Type};
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

const SIOCGSTAMPNS: libc::Ioctl = 0x8907;
/// The kernel charges each packet its full size; this holds a quarter of a second at a gigabit.
const BUFFER: libc::c_int = 64 << 20;
/// Timestamps are the kernel's, so looking only this often costs no accuracy, and spares it a wake-up a packet.
const LOOK_EVERY: Duration = Duration::from_millis(3);

pub fn with_consent(helper: &Path, channel: &Path) -> io::Result<Command> {
    let mut command = Command::new("pkexec");
    command.arg(helper).arg(channel);
    Ok(command)
}

/// Proof of the right to capture. Its socket also keeps the kernel stamping packets, which is switched on
/// lazily and would otherwise miss the first.
pub struct Access {
    stamping: Option<Socket>,
}

impl Access {
    pub fn check(_with_consent: bool) -> io::Result<Access> {
        Ok(Access { stamping: Some(packet_socket()?) })
    }

    pub fn open(&self, flow: FlowId) -> io::Result<Box<dyn Source>> {
        let interface = interface_of(flow)?;
        let socket = packet_socket()?;
        socket.attach_filter(&linux_filter::for_flow(flow, interface.is_loopback()))?;
        if set_option(&socket, libc::SO_RCVBUFFORCE, BUFFER) != 0 {
            set_option(&socket, libc::SO_RCVBUF, BUFFER);
        }
        let config = Config {
            // pnet closes the descriptor that it is given.
            socket_fd: Some(socket.try_clone()?.into_raw_fd()),
            channel_type: ChannelType::Layer3(libc::ETH_P_ALL as u16),
            promiscuous: false,
            read_buffer_size: flow.snap_length(),
            read_timeout: Some(Duration::ZERO),
            ..Config::default()
        };
        match pnet_datalink::channel(&interface, config)? {
            Channel::Ethernet(_, receiver) => Ok(Box::new(PacketSource { socket, receiver })),
            _ => Err(ErrorKind::Unsupported.into()),
        }
    }
}

impl Drop for Access {
    /// Closing a packet socket waits for the kernel, for tens of milliseconds.
    fn drop(&mut self) {
        let socket = self.stamping.take();
        std::thread::spawn(move || drop(socket));
    }
}

/// With no protocol it receives nothing until pnet binds it, by when the filter is on. As a datagram socket
/// it gives IP packets without a link header, the same on Ethernet, loopback and tun.
fn packet_socket() -> io::Result<Socket> {
    let socket = Socket::new(Domain::PACKET, Type::DGRAM, None)?;
    // Asking once, before any traffic, is what makes the kernel stamp packets as they arrive.
    last_stamp(&socket);
    Ok(socket)
}

/// The route chose the source address, so the interface that holds it is the route's.
fn interface_of(flow: FlowId) -> io::Result<NetworkInterface> {
    let interfaces = pnet_datalink::interfaces();
    let holder =
        |ip| interfaces.iter().find(|interface| interface.ips.iter().any(|network| network.ip() == ip));
    let stays_here = flow.remote.ip().is_loopback() || holder(flow.remote.ip()).is_some();
    let found = if stays_here {
        interfaces.iter().find(|interface| interface.is_loopback())
    } else {
        holder(flow.local.ip())
    };
    found.cloned().ok_or(ErrorKind::NotFound.into())
}

fn last_stamp(socket: &Socket) -> Option<Time> {
    let mut stamp = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: this request writes one `timespec`.
    let status = unsafe { libc::ioctl(socket.as_raw_fd(), SIOCGSTAMPNS, &mut stamp) };
    (status == 0).then(|| Time(stamp.tv_sec * 1_000_000_000 + stamp.tv_nsec))
}

fn set_option(socket: &Socket, option: libc::c_int, value: libc::c_int) -> libc::c_int {
    let length = size_of_val(&value) as libc::socklen_t;
    // SAFETY: the kernel reads `length` bytes of `value`.
    unsafe {
        libc::setsockopt(socket.as_raw_fd(), libc::SOL_SOCKET, option, (&raw const value).cast(), length)
    }
}

struct PacketSource {
    socket: Socket,
    receiver: Box<dyn DataLinkReceiver>,
}

impl Source for PacketSource {
    fn next(&mut self) -> io::Result<Option<Frame<'_>>> {
        match self.receiver.next() {
            Ok(data) => {
                let at = last_stamp(&self.socket).ok_or_else(io::Error::last_os_error)?;
                Ok(Some(Frame { at, link: LinkType::RAW, wire_length: data.len(), data }))
            }
            // An interface that went down says so once, and is captured again when it comes back.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::TimedOut
                        | ErrorKind::WouldBlock
                        | ErrorKind::Interrupted
                        | ErrorKind::NetworkDown
                ) =>
            {
                std::thread::sleep(LOOK_EVERY);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn drops(&mut self) -> u32 {
        let mut counts = libc::tpacket_stats { tp_packets: 0, tp_drops: 0 };
        let mut length = size_of_val(&counts) as libc::socklen_t;
        // SAFETY: the kernel writes at most `length` bytes to `counts`.
        unsafe {
            libc::getsockopt(
                self.socket.as_raw_fd(),
                libc::SOL_PACKET,
                libc::PACKET_STATISTICS,
                (&raw mut counts).cast(),
                &mut length,
            )
        };
        counts.tp_drops
    }
}
