//! The user's proxy settings and PAC script, through CFNetwork.

use crate::proxy::routes::{DIRECT, Listed};
use burstscope_model::ProxySource;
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
use url::Url;

pub const RUNS_ANY_PROXY_SCRIPT: bool = true;
const SCRIPT_TIME_LIMIT: Duration = Duration::from_secs(10);

type Entry = CFDictionary<CFString, CFType>;
type Done = unsafe extern "C" fn(*mut c_void, CFArrayRef, CFTypeRef);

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
    static kCFProxyAutoConfigurationJavaScriptKey: CFStringRef;
    static kCFProxyTypeSOCKS: CFStringRef;
    fn CFNetworkCopySystemProxySettings() -> CFDictionaryRef;
    fn CFNetworkCopyProxiesForURL(url: CFURLRef, settings: CFDictionaryRef) -> CFArrayRef;
    fn CFNetworkExecuteProxyAutoConfigurationURL(
        script: CFURLRef,
        url: CFURLRef,
        done: Done,
        context: *mut ClientContext,
    ) -> CFRunLoopSourceRef;
    fn CFNetworkExecuteProxyAutoConfigurationScript(
        script: CFStringRef,
        url: CFURLRef,
        done: Done,
        context: *mut ClientContext,
    ) -> CFRunLoopSourceRef;
}

enum Script {
    At(CFURL),
    /// As a VPN or a configuration profile gives it.
    Inline(CFString),
}

pub fn prepare_proxy_discovery() {}

pub fn proxy_settings() -> Option<&'static str> {
    settings().map(|_| "CFNetwork")
}

/// CFNetwork applies the bypass list itself.
pub fn system_proxies(url: &Url) -> Option<Listed> {
    let (url, settings) = (cf_url(url)?, settings()?);
    // SAFETY: the result is checked for null, then owned by its wrapper.
    let list = unsafe {
        let list = CFNetworkCopyProxiesForURL(url.as_concrete_TypeRef(), settings.as_concrete_TypeRef());
        CFArray::<Entry>::wrap_under_create_rule(present(list)?)
    };
    let (mut entries, mut has_failed_script) = (Vec::new(), false);
    for entry in list.iter() {
        // A script that cannot be found or run gives way to the next entry, as in browsers.
        match script_of(&entry).map(|script| run_script(&script, &url)) {
            Some(Some(scripted)) => {
                entries.extend(scripted);
                return Some(Listed::new(entries, ProxySource::Script));
            }
            Some(None) => has_failed_script |= !is_searched_for(&entry),
            None => entries.push(address(&entry).unwrap_or(DIRECT.into())),
        }
    }
    // CFNetwork ends every list with "direct", but a browser never goes round a proxy that was set by hand.
    if entries.first().is_some_and(|first| first != DIRECT) {
        entries.retain(|entry| entry != DIRECT);
    }
    Some(Listed { entries, source: ProxySource::System, has_failed_script })
}

/// "Auto Proxy Discovery" is listed as a script at this address, and mostly there is none.
fn is_searched_for(entry: &Entry) -> bool {
    matches!(script_of(entry), Some(Script::At(url)) if url.get_string().to_string().starts_with("http://wpad/"))
}

pub fn run_proxy_script(script: &Url, site: &Url) -> Option<Vec<String>> {
    run_script(&Script::At(cf_url(script)?), &cf_url(site)?)
}

fn present<T>(pointer: *const T) -> Option<*const T> {
    (!pointer.is_null()).then_some(pointer)
}

fn settings() -> Option<Entry> {
    // SAFETY: the result is checked for null, then owned by its wrapper.
    unsafe { Some(Entry::wrap_under_create_rule(present(CFNetworkCopySystemProxySettings())?)) }
}

fn cf_url(url: &Url) -> Option<CFURL> {
    let text = CFString::new(url.as_str());
    // SAFETY: the result is checked for null, then owned by its wrapper.
    unsafe {
        let url = CFURLCreateWithString(null(), text.as_concrete_TypeRef(), null());
        Some(CFURL::wrap_under_create_rule(present(url)?))
    }
}

/// # Safety
/// `key` must be a live string.
unsafe fn value(entry: &Entry, key: CFStringRef) -> Option<CFType> {
    // SAFETY: as the caller promises.
    entry.find(unsafe { CFString::wrap_under_get_rule(key) }).map(|value| value.clone())
}

fn script_of(entry: &Entry) -> Option<Script> {
    // SAFETY: the keys are CFNetwork's constants.
    let (at, inline) = unsafe {
        (value(entry, kCFProxyAutoConfigurationURLKey), value(entry, kCFProxyAutoConfigurationJavaScriptKey))
    };
    inline.and_then(|text| text.downcast()).map(Script::Inline).or_else(|| at?.downcast().map(Script::At))
}

/// `None` for the entry that means "direct", which has no host. The type "HTTPS" is a plain proxy for HTTPS sites.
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

fn run_script(script: &Script, url: &CFURL) -> Option<Vec<String>> {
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
    let (mode, url) = (CFString::new("burstscope.proxy"), url.as_concrete_TypeRef());
    // SAFETY: the source is ours to release, and is invalidated before `result` goes out of scope.
    unsafe {
        let source = match script {
            Script::At(at) => {
                CFNetworkExecuteProxyAutoConfigurationURL(at.as_concrete_TypeRef(), url, done, &mut context)
            }
            Script::Inline(text) => CFNetworkExecuteProxyAutoConfigurationScript(
                text.as_concrete_TypeRef(),
                url,
                done,
                &mut context,
            ),
        };
        let source = CFRunLoopSource::wrap_under_create_rule(present(source.cast_const())?.cast_mut());
        CFRunLoop::get_current().add_source(&source, mode.as_concrete_TypeRef());
        CFRunLoop::run_in_mode(mode.as_concrete_TypeRef(), SCRIPT_TIME_LIMIT, false);
        CFRunLoopSourceInvalidate(source.as_concrete_TypeRef());
    }
    Some(result?.iter().map(|entry| address(&entry).unwrap_or(DIRECT.into())).collect())
}
