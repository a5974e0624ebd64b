use crate::figures;
use crate::proxy::Found;
use burstscope_model::{ProxySource, SocketFigures};
use core_foundation::array::{CFArray, CFArrayRef};
use core_foundation::base::{CFIndex, CFType, CFTypeRef, TCFType};
use core_foundation::dictionary::{CFDictionary, CFDictionaryRef};
use core_foundation::number::CFNumber;
use core_foundation::runloop::{CFRunLoop, CFRunLoopSource, CFRunLoopSourceInvalidate, CFRunLoopSourceRef};
use core_foundation::string::{CFString, CFStringRef};
use core_foundation::url::{CFURL, CFURLCreateWithString, CFURLRef};
use std::ffi::c_void;
use std::ptr::null;
use std::time::Duration;
use tokio::net::TcpStream;
use url::Url;

const TCP_CONNECTION_INFO: libc::c_int = 0x106;
const SCRIPT_TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn socket_figures(socket: &TcpStream) -> Option<SocketFigures> {
    super::tcp_option(socket, TCP_CONNECTION_INFO, &mut [0; figures::MACOS_SIZE]).map(figures::macos)
}

pub struct Promptly;

impl Promptly {
    pub fn wake_this_thread() -> Promptly {
        // SAFETY: takes only numbers.
        unsafe { libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_USER_INTERACTIVE, 0) };
        Promptly
    }
}

pub fn auto_tuning() -> Option<String> {
    let names = ["net.inet.tcp.recvspace", "net.inet.tcp.autorcvbufmax"];
    let output = std::process::Command::new("/usr/sbin/sysctl").arg("-e").args(names).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).lines().collect::<Vec<_>>().join(", "))
        .filter(|text| !text.is_empty())
}

type Entry = CFDictionary<CFString, CFType>;

/// `CFStreamClientContext`, without its optional callbacks.
#[repr(C)]
struct ClientContext {
    version: CFIndex,
    info: *mut c_void,
    callbacks: [*const c_void; 3],
}

#[link(name = "CFNetwork", kind = "framework")]
unsafe extern "C" {
    static kCFProxyTypeKey: CFStringRef;
    static kCFProxyHostNameKey: CFStringRef;
    static kCFProxyPortNumberKey: CFStringRef;
    static kCFProxyAutoConfigurationURLKey: CFStringRef;
    static kCFProxyTypeSOCKS: CFStringRef;
    fn CFNetworkCopySystemProxySettings() -> CFDictionaryRef;
    fn CFNetworkCopyProxiesForURL(url: CFURLRef, settings: CFDictionaryRef) -> CFArrayRef;
    fn CFNetworkExecuteProxyAutoConfigurationURL(
        script: CFURLRef,
        url: CFURLRef,
        done: unsafe extern "C" fn(*mut c_void, CFArrayRef, CFTypeRef),
        context: *mut ClientContext,
    ) -> CFRunLoopSourceRef;
}

pub fn prepare_proxy_discovery() {}

/// CFNetwork applies the bypass list itself.
pub fn system_proxy(url: &Url) -> Found {
    let text = CFString::new(url.as_str());
    // SAFETY: each Create or Copy result is checked for null, then owned by its wrapper. The keys are constants.
    unsafe {
        let url = CFURL::wrap_under_create_rule(present(CFURLCreateWithString(
            null(),
            text.as_concrete_TypeRef(),
            null(),
        ))?);
        let settings = Entry::wrap_under_create_rule(present(CFNetworkCopySystemProxySettings())?);
        let list = CFNetworkCopyProxiesForURL(url.as_concrete_TypeRef(), settings.as_concrete_TypeRef());
        let first = CFArray::<Entry>::wrap_under_create_rule(present(list)?).get(0)?.clone();
        match value(&first, kCFProxyAutoConfigurationURLKey).and_then(|script| script.downcast::<CFURL>()) {
            Some(script) => Some((address(&*run_script(&script, &url)?.get(0)?)?, ProxySource::Script)),
            None => Some((address(&first)?, ProxySource::System)),
        }
    }
}

fn present<T>(pointer: *const T) -> Option<*const T> {
    (!pointer.is_null()).then_some(pointer)
}

/// # Safety
/// `key` must be a live string.
unsafe fn value(entry: &Entry, key: CFStringRef) -> Option<CFType> {
    // SAFETY: as the caller promises.
    entry.find(unsafe { CFString::wrap_under_get_rule(key) }).map(|value| value.clone())
}

/// `None` for the entry that means "direct", which has no host.
fn address(entry: &Entry) -> Option<String> {
    // SAFETY: the keys are CFNetwork's constants.
    unsafe {
        let host = value(entry, kCFProxyHostNameKey)?.downcast::<CFString>()?;
        let port = value(entry, kCFProxyPortNumberKey)?.downcast::<CFNumber>()?.to_i32()?;
        let is_socks = value(entry, kCFProxyTypeKey)?.downcast::<CFString>()?
            == CFString::wrap_under_get_rule(kCFProxyTypeSOCKS);
        Some(format!("{}://{host}:{port}", if is_socks { "socks5" } else { "http" }))
    }
}

fn run_script(script: &CFURL, url: &CFURL) -> Option<CFArray<Entry>> {
    unsafe extern "C" fn done(result: *mut c_void, list: CFArrayRef, _error: CFTypeRef) {
        // SAFETY: `result` is the variable below, which outlives the source; `list` is borrowed, so retained.
        unsafe {
            *result.cast::<Option<CFArray<Entry>>>() =
                present(list).map(|list| CFArray::wrap_under_get_rule(list))
        };
        CFRunLoop::get_current().stop();
    }
    let mut result: Option<CFArray<Entry>> = None;
    let mut context = ClientContext { version: 0, info: (&raw mut result).cast(), callbacks: [null(); 3] };
    let mode = CFString::new("burstscope.proxy");
    // SAFETY: the source is ours to release, and is invalidated before `result` goes out of scope.
    unsafe {
        let source = CFNetworkExecuteProxyAutoConfigurationURL(
            script.as_concrete_TypeRef(),
            url.as_concrete_TypeRef(),
            done,
            &mut context,
        );
        let source = CFRunLoopSource::wrap_under_create_rule(present(source.cast_const())?.cast_mut());
        CFRunLoop::get_current().add_source(&source, mode.as_concrete_TypeRef());
        CFRunLoop::run_in_mode(mode.as_concrete_TypeRef(), SCRIPT_TIME_LIMIT, false);
        CFRunLoopSourceInvalidate(source.as_concrete_TypeRef());
    }
    result
}
