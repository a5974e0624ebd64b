use crate::figures::{self, SenderRecord};
use crate::proxy::routes::Listed;
use burstscope_model::{ProxySource, SocketFigures};
use libloading::Library;
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{NonNull, null_mut};
use std::sync::LazyLock;
use tokio::net::TcpStream;
use url::Url;

pub fn socket_figures(socket: &TcpStream) -> Option<SocketFigures> {
    super::tcp_option(socket, libc::TCP_INFO, &mut [0; figures::LINUX_SIZE]).map(figures::linux)
}

pub fn sender_record(socket: &TcpStream) -> Option<SenderRecord> {
    super::tcp_option(socket, libc::TCP_INFO, &mut [0; figures::LINUX_SIZE]).and_then(figures::linux_sender)
}

/// Linux does not slow a hidden window.
pub struct Activity;

impl Activity {
    pub fn begin() -> Activity {
        Activity
    }
}

pub struct Promptly {
    pub is_granted: bool,
}

impl Promptly {
    /// A thread that asks for short turns gets them sooner (since Linux 6.12), which needs no rights.
    pub fn wake_this_thread() -> Promptly {
        const SHORTEST_TURN_NS: u64 = 100_000;
        // SAFETY: zero is valid in every field, and the kernel is told the record's size.
        unsafe {
            let mut policy: libc::sched_attr = std::mem::zeroed();
            let read = libc::syscall(libc::SYS_sched_getattr, 0, &raw mut policy, size_of_val(&policy), 0);
            // An older kernel reports no length of turn, and would accept one without using it.
            let is_granted =
                read == 0 && policy.sched_policy == libc::SCHED_OTHER as u32 && policy.sched_runtime > 0 && {
                    policy.sched_runtime = SHORTEST_TURN_NS;
                    libc::syscall(libc::SYS_sched_setattr, 0, &raw const policy, 0) == 0
                };
            Promptly { is_granted }
        }
    }
}

pub fn auto_tuning() -> Option<String> {
    let read = |name: &str| {
        let value = std::fs::read_to_string(format!("/proc/sys/net/ipv4/{name}")).ok()?;
        Some(format!("{name}={}", value.split_whitespace().collect::<Vec<_>>().join(" ")))
    };
    Some([read("tcp_moderate_rcvbuf")?, read("tcp_rmem")?, read("tcp_window_scaling")?].join(", "))
}

/// GIO knows the desktop's settings, exceptions and PAC script. It is loaded at run time, and only in a
/// desktop session, so that the command line needs no such library on a server.
static GIO: LazyLock<Option<Library>> = LazyLock::new(|| {
    std::env::var_os("XDG_CURRENT_DESKTOP")?;
    // SAFETY: GIO's initialisers have no preconditions.
    unsafe { Library::new("libgio-2.0.so.0") }.ok()
});

type Object = *mut c_void;
type Lookup = unsafe extern "C" fn(Object, *const c_char, Object, Object) -> *mut *mut c_char;

fn resolver() -> Option<(&'static Library, Object)> {
    let gio = GIO.as_ref()?;
    // SAFETY: the signature is GIO's, and the default resolver lives as long as the process.
    Some((gio, unsafe {
        gio.get::<unsafe extern "C" fn() -> Object>(b"g_proxy_resolver_get_default\0").ok()?()
    }))
}

pub fn prepare_proxy_discovery() {
    resolver();
}

pub fn proxy_settings() -> Option<&'static str> {
    resolver().map(|_| "GIO")
}

pub const RUNS_ANY_PROXY_SCRIPT: bool = false;

pub fn run_proxy_script(_script: &Url, _site: &Url) -> Option<Vec<String>> {
    None
}

pub fn system_proxies(url: &Url) -> Option<Listed> {
    let (gio, resolver) = resolver()?;
    let url = CString::new(url.as_str()).ok()?;
    // SAFETY: the signatures are GIO's. The list that it returns is ours, ends in null, and is freed once.
    unsafe {
        let free = gio.get::<unsafe extern "C" fn(*mut *mut c_char)>(b"g_strfreev\0").ok()?;
        let look_up = gio.get::<Lookup>(b"g_proxy_resolver_lookup\0").ok()?;
        let list = NonNull::new(look_up(resolver, url.as_ptr(), null_mut(), null_mut()))?.as_ptr();
        let entries = (0..).map(|index| *list.add(index)).take_while(|entry| !entry.is_null());
        let entries = entries.map(|entry| CStr::from_ptr(entry).to_string_lossy().into_owned()).collect();
        free(list);
        Some(Listed::new(entries, ProxySource::System))
    }
}
