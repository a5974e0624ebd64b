//! The user's proxy settings and PAC script, through WinHTTP.

use crate::proxy::routes::{DIRECT, Listed};
use crate::proxy::winhttp_settings;
use burstscope_model::ProxySource;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use url::Url;
use windows_sys::Win32::Foundation::{ERROR_IO_PENDING, ERROR_SUCCESS, GlobalFree};
use windows_sys::Win32::Networking::WinHttp::*;

pub const RUNS_ANY_PROXY_SCRIPT: bool = true;
const SCRIPT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// WinHTTP caches the script and where it was found for each session, so one is kept for the life of the process:
/// with a new one, each test would pay for a search that a browser makes once.
static SESSION: LazyLock<Handle> = LazyLock::new(|| {
    // SAFETY: null is allowed for each string.
    Handle(unsafe { WinHttpOpen(null(), WINHTTP_ACCESS_TYPE_NO_PROXY, null(), null(), WINHTTP_FLAG_ASYNC) })
});

/// The callback is given a key to this and no pointer, since it may come after we have stopped waiting.
static WAITING: Mutex<BTreeMap<usize, mpsc::Sender<u32>>> = Mutex::new(BTreeMap::new());

fn waiting() -> MutexGuard<'static, BTreeMap<usize, mpsc::Sender<u32>>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Handle(*mut c_void);

// SAFETY: WinHTTP's handles belong to no thread.
unsafe impl Send for Handle {}
// SAFETY: only the session is shared, and only to make resolvers from.
unsafe impl Sync for Handle {}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: it is closed once, and null is refused harmlessly.
        unsafe { WinHttpCloseHandle(self.0) };
    }
}

struct Settings {
    detects: bool,
    script: Option<String>,
    list: Option<String>,
    bypassed: Option<String>,
}

fn settings() -> Option<Settings> {
    let mut settings = WINHTTP_CURRENT_USER_IE_PROXY_CONFIG::default();
    // SAFETY: on success each string is ours, and is taken once.
    unsafe {
        (WinHttpGetIEProxyConfigForCurrentUser(&mut settings) != 0).then(|| Settings {
            detects: settings.fAutoDetect != 0,
            script: take(settings.lpszAutoConfigUrl),
            list: take(settings.lpszProxy),
            bypassed: take(settings.lpszProxyBypass),
        })
    }
}

pub fn prepare_proxy_discovery() {
    LazyLock::force(&SESSION);
}

pub fn proxy_settings() -> Option<&'static str> {
    settings().map(|_| "WinHTTP")
}

pub fn system_proxies(url: &Url) -> Option<Listed> {
    let Settings { detects, script, list, bypassed } = settings()?;
    // A script that cannot be found or run gives way to the manual settings, as in browsers.
    let scripted = (detects || script.is_some()).then(|| run_script(script.as_deref(), url)).flatten();
    Some(match scripted {
        Some(entries) => Listed::new(entries, ProxySource::Script),
        None => {
            let manual =
                winhttp_settings::pick(&list.unwrap_or_default(), &bypassed.unwrap_or_default(), url);
            // Windows searches for a script by default, and mostly there is none to find.
            Listed { has_failed_script: script.is_some(), ..Listed::new(manual, ProxySource::System) }
        }
    })
}

pub fn run_proxy_script(script: &Url, site: &Url) -> Option<Vec<String>> {
    run_script(Some(script.as_str()), site)
}

/// Without `script`, it is searched for.
fn run_script(script: Option<&str>, url: &Url) -> Option<Vec<String>> {
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
    let (script, url) = (script.map(wide), wide(url.as_str()));
    let mut options = WINHTTP_AUTOPROXY_OPTIONS::default();
    match &script {
        Some(script) => {
            (options.dwFlags, options.lpszAutoConfigUrl) = (WINHTTP_AUTOPROXY_CONFIG_URL, script.as_ptr())
        }
        None => {
            options.dwFlags = WINHTTP_AUTOPROXY_AUTO_DETECT;
            options.dwAutoDetectFlags = WINHTTP_AUTO_DETECT_TYPE_DHCP | WINHTTP_AUTO_DETECT_TYPE_DNS_A;
        }
    }
    // Otherwise a host's second look-up, which is the timed one, would get the first one's answer and run no script.
    options.dwFlags |= WINHTTP_AUTOPROXY_NO_CACHE_CLIENT | WINHTTP_AUTOPROXY_NO_CACHE_SVC;
    // Offering a login turns the system's cache off, so it is offered only when the script's server asks.
    let answer = match resolve(&url, &options) {
        Err(ERROR_WINHTTP_LOGIN_FAILURE) => {
            resolve(&url, &WINHTTP_AUTOPROXY_OPTIONS { fAutoLogonIfChallenged: 1, ..options })
        }
        answer => answer,
    };
    answer.inspect_err(|code| tracing::warn!(code = *code, "the proxy script gave no answer")).ok()
}

/// The asynchronous call is the one that keeps a list's DIRECT and each proxy's scheme.
fn resolve(url: &[u16], options: &WINHTTP_AUTOPROXY_OPTIONS) -> Result<Vec<String>, u32> {
    static KEYS: AtomicUsize = AtomicUsize::new(1);
    let succeeded = |code| if code == ERROR_SUCCESS { Ok(()) } else { Err(code) };
    let (key, (tell, told)) = (KEYS.fetch_add(1, Ordering::Relaxed), mpsc::channel());
    let mut resolver = Handle(null_mut());
    // SAFETY: the session is never closed, and a null one is refused.
    succeeded(unsafe { WinHttpCreateProxyResolver(SESSION.0, &mut resolver.0) })?;
    waiting().insert(key, tell);
    // SAFETY: the resolver is open, and is closed before the strings are freed.
    let started = unsafe {
        let endings = WINHTTP_CALLBACK_FLAG_GETPROXYFORURL_COMPLETE | WINHTTP_CALLBACK_FLAG_REQUEST_ERROR;
        WinHttpSetStatusCallback(resolver.0, Some(ended), endings, 0);
        WinHttpGetProxyForUrlEx(resolver.0, url.as_ptr(), options, key)
    };
    let outcome = match started {
        ERROR_IO_PENDING => told.recv_timeout(SCRIPT_TIME_LIMIT).unwrap_or(ERROR_WINHTTP_TIMEOUT),
        code => code,
    };
    waiting().remove(&key);
    succeeded(outcome)?;
    let mut result = WINHTTP_PROXY_RESULT::default();
    // SAFETY: the result holds `cEntries` entries with terminated strings, which are copied before it is freed.
    unsafe {
        succeeded(WinHttpGetProxyResult(resolver.0, &mut result))?;
        let entries = (0..result.cEntries as usize).map(|index| {
            let entry = &*result.pEntries.add(index);
            let scheme = match entry.ProxyScheme {
                WINHTTP_INTERNET_SCHEME_HTTPS => "https",
                // A script's SOCKS is version 4, and WinHTTP knows no SOCKS5.
                WINHTTP_INTERNET_SCHEME_SOCKS => "socks4",
                _ => "http",
            };
            let host = copy(entry.pwszProxy).filter(|_| entry.fProxy != 0);
            host.map_or(DIRECT.into(), |host| format!("{scheme}://{host}:{}", entry.ProxyPort))
        });
        let entries = entries.collect();
        WinHttpFreeProxyResult(&mut result);
        Ok(entries)
    }
}

unsafe extern "system" fn ended(
    _resolver: *mut c_void,
    key: usize,
    status: u32,
    detail: *mut c_void,
    _: u32,
) {
    let outcome = match status {
        // SAFETY: with this status, WinHTTP passes such a record.
        WINHTTP_CALLBACK_STATUS_REQUEST_ERROR => unsafe { (*detail.cast::<WINHTTP_ASYNC_RESULT>()).dwError },
        _ => ERROR_SUCCESS,
    };
    if let Some(tell) = waiting().get(&key) {
        let _ = tell.send(outcome);
    }
}

/// # Safety
/// `text` must be null, or a terminated string.
unsafe fn copy(text: *const u16) -> Option<String> {
    // SAFETY: as the caller promises.
    (!text.is_null()).then(|| unsafe {
        let length = (0..).take_while(|&index| *text.add(index) != 0).count();
        String::from_utf16_lossy(std::slice::from_raw_parts(text, length))
    })
}

/// # Safety
/// `text` must be null, or a terminated string from WinHTTP that is not used again.
unsafe fn take(text: *mut u16) -> Option<String> {
    // SAFETY: as the caller promises.
    unsafe { copy(text).inspect(|_| _ = GlobalFree(text.cast())) }
}
