//! The system's libpcap, or Npcap's, loaded at run time so that the program starts without it.
//! pnet's own channel would lose BPF's timestamps, and mangles loopback and VPN headers.

use crate::live::Source;
use crate::{FlowId, Frame, LinkType};
use burstscope_model::Time;
use libloading::Library;
use std::ffi::{CStr, CString, c_char, c_int, c_long, c_uint, c_void};
use std::io;
use std::ptr::null_mut;
use std::sync::Arc;
use std::time::Duration;

const BUFFER: c_int = 16 << 20;
const ERROR_SIZE: usize = 256;
/// Timestamps are the kernel's, so polling costs no accuracy; and a blocking read cannot be stopped everywhere.
const POLL_EVERY: Duration = Duration::from_millis(1);

type Handle = *mut c_void;

#[repr(C)]
struct PacketHeader {
    seconds: c_long,
    /// 32 bits and padding on macOS, which reads the same on its little-endian machines once cut down.
    microseconds: c_long,
    captured: u32,
    length: u32,
}

#[repr(C)]
struct Program {
    length: c_uint,
    instructions: *mut c_void,
}

/// Calls a function of the library, whose C signature is the given argument and result types.
macro_rules! call {
    ($library:expr, $name:ident($($value:expr => $kind:ty),*) -> $result:ty) => {
        $library
            .get::<unsafe extern "C" fn($($kind),*) -> $result>(concat!(stringify!($name), "\0").as_bytes())
            .map(|function| function($($value),*))
            .map_err(io::Error::other)
    };
}

pub struct Capture {
    library: Arc<Library>,
    handle: Handle,
    link: LinkType,
}

// SAFETY: a handle may be used from any one thread at a time, which `&mut self` ensures.
unsafe impl Send for Capture {}

impl Capture {
    pub fn open(library: Arc<Library>, device: &str, flow: FlowId) -> io::Result<Capture> {
        let (device, filter) = (CString::new(device)?, CString::new(filter_for(flow))?);
        let mut message = [0 as c_char; ERROR_SIZE];
        // SAFETY: the signatures are pcap.h's, each buffer outlives its call, and `Drop` closes the handle.
        unsafe {
            let handle = call!(library, pcap_create(device.as_ptr() => *const c_char, message.as_mut_ptr() => *mut c_char) -> Handle)?;
            if handle.is_null() {
                return Err(io::Error::other(CStr::from_ptr(message.as_ptr()).to_string_lossy()));
            }
            let mut capture = Capture { library: library.clone(), handle, link: LinkType::RAW };
            call!(library, pcap_set_snaplen(handle => Handle, flow.snap_length() as c_int => c_int) -> c_int)?;
            call!(library, pcap_set_promisc(handle => Handle, 0 => c_int) -> c_int)?;
            call!(library, pcap_set_immediate_mode(handle => Handle, 1 => c_int) -> c_int)?;
            call!(library, pcap_set_buffer_size(handle => Handle, BUFFER => c_int) -> c_int)?;
            capture.check(call!(library, pcap_activate(handle => Handle) -> c_int)?)?;
            let mut program = Program { length: 0, instructions: null_mut() };
            let program = &raw mut program;
            capture.check(call!(library, pcap_compile(handle => Handle, program => *mut Program, filter.as_ptr() => *const c_char, 1 => c_int, u32::MAX => u32) -> c_int)?)?;
            let filtered = call!(library, pcap_setfilter(handle => Handle, program => *mut Program) -> c_int);
            call!(library, pcap_freecode(program => *mut Program) -> ())?;
            capture.check(filtered?)?;
            capture.check(call!(library, pcap_setnonblock(handle => Handle, 1 => c_int, message.as_mut_ptr() => *mut c_char) -> c_int)?)?;
            capture.link = LinkType(call!(library, pcap_datalink(handle => Handle) -> c_int)? as u32);
            Ok(capture)
        }
    }

    fn check(&self, status: c_int) -> io::Result<()> {
        if status >= 0 {
            return Ok(());
        }
        // SAFETY: the handle is open, and its message is a terminated string that it owns.
        let message = unsafe {
            CStr::from_ptr(call!(self.library, pcap_geterr(self.handle => Handle) -> *const c_char)?)
        };
        Err(io::Error::other(message.to_string_lossy()))
    }
}

/// Built from parsed addresses only, so no text of anyone's reaches the filter.
fn filter_for(FlowId { local, remote, .. }: FlowId) -> String {
    let way = |from: std::net::SocketAddr, to: std::net::SocketAddr| {
        format!(
            "(src host {} and src port {} and dst host {} and dst port {})",
            from.ip(),
            from.port(),
            to.ip(),
            to.port()
        )
    };
    format!("tcp and ({} or {})", way(local, remote), way(remote, local))
}

impl Source for Capture {
    fn next(&mut self) -> io::Result<Option<Frame<'_>>> {
        let (mut header, mut data): (*mut PacketHeader, *mut u8) = (null_mut(), null_mut());
        // SAFETY: after a 1, both point to a packet that stays valid until the next call, which needs `&mut self`.
        unsafe {
            let status = call!(self.library, pcap_next_ex(self.handle => Handle, &raw mut header => *mut *mut PacketHeader, &raw mut data => *mut *mut u8) -> c_int)?;
            self.check(status)?;
            if status == 0 {
                std::thread::sleep(POLL_EVERY);
                return Ok(None);
            }
            let header = &*header;
            let at = Duration::new(
                header.seconds as u32 as u64,
                (header.microseconds as u32).saturating_mul(1000),
            );
            let data = std::slice::from_raw_parts(data, header.captured as usize);
            Ok(Some(Frame {
                at: Time(at.as_nanos() as i64),
                link: self.link,
                wire_length: header.length as usize,
                data,
            }))
        }
    }

    fn drops(&mut self) -> u32 {
        // Received, dropped, dropped by the interface; Npcap's record has three more.
        let mut counts: [c_uint; 6] = [0; 6];
        // SAFETY: `counts` is as large as any system's `pcap_stat`.
        let _ = unsafe {
            call!(self.library, pcap_stats(self.handle => Handle, counts.as_mut_ptr() => *mut c_uint) -> c_int)
        };
        counts[1]
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        let _ = unsafe { call!(self.library, pcap_close(self.handle => Handle) -> ()) };
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use burstscope_model::{Flags, Observation};
    use socket2::{Domain, Socket, Type};
    use std::net::{SocketAddr, TcpListener, TcpStream};

    /// Linux's libpcap has the same interface as the two that this file is for.
    #[test]
    fn a_real_libpcap_gives_our_flow_and_no_other() {
        if super::super::Access::check(false).is_err() {
            assert!(std::env::var_os("CI").is_none(), "CI must have capture rights");
            return eprintln!("LEFT OUT: capturing through libpcap, which needs capture rights");
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&"127.0.0.1:0".parse::<SocketAddr>().unwrap().into()).unwrap();
        let flow = FlowId {
            local: socket.local_addr().unwrap().as_socket().unwrap(),
            remote: listener.local_addr().unwrap(),
            whole: false,
        };
        // SAFETY: libpcap's initialisers have no preconditions.
        let library =
            unsafe { Library::new("libpcap.so.0.8").or_else(|_| Library::new("libpcap.so.1")) }.unwrap();
        let mut capture = Capture::open(Arc::new(library), "lo", flow).unwrap();

        let _other = TcpStream::connect(flow.remote).unwrap();
        socket.connect(&flow.remote.into()).unwrap();
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        let mut seen = Vec::new();
        for _ in 0..200 {
            if let Some(Observation::Tcp(packet)) = capture.next().unwrap().as_ref().and_then(crate::decode) {
                assert!((packet.at.0 / 1_000_000_000 - now).abs() < 60);
                seen.push((packet.from, packet.flags.has(Flags::SYN)));
            }
        }
        assert_eq!(seen, [(flow.local, true), (flow.remote, true), (flow.local, false)]);
        assert_eq!(capture.drops(), 0);
    }
}
