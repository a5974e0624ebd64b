use crate::figures;
use crate::proxy::{Found, winhttp_settings};
use burstscope_model::{FailureKind, ProxySource, SocketFigures};
use std::io;
use std::net::IpAddr;
use std::os::windows::io::{AsRawHandle, AsRawSocket};
use std::os::windows::process::CommandExt;
use std::ptr::{null, null_mut};
use tokio::net::TcpStream;
use tokio::net::windows::named_pipe::{NamedPipeServer, ServerOptions};
use url::Url;
use windows_sys::Win32::Foundation::GlobalFree;
use windows_sys::Win32::Media::{timeBeginPeriod, timeEndPeriod};
use windows_sys::Win32::Networking::WinHttp::*;
use windows_sys::Win32::Networking::WinSock::{
    SIO_TCP_INFO, TCP_INFO_v0, WSAHOST_NOT_FOUND, WSAIoctl, WSANO_DATA,
};
use windows_sys::Win32::System::Pipes::GetNamedPipeClientProcessId;
use windows_sys::Win32::System::Threading::{GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_HIGHEST};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const _: () = assert!(size_of::<TCP_INFO_v0>() == figures::WINDOWS_SIZE);

pub type PipeName = String;

/// One instance under a random name, closed to other machines, and serving only this process.
pub struct Pipe {
    server: NamedPipeServer,
    name: PipeName,
}

impl Pipe {
    pub fn open() -> io::Result<Pipe> {
        let name = format!(r"\\.\pipe\burstscope-{:032x}", rand::random::<u128>());
        let mut options = ServerOptions::new();
        options
            .first_pipe_instance(true)
            .max_instances(1)
            .reject_remote_clients(true)
            .out_buffer_size(1 << 20);
        Ok(Pipe { server: options.create(&name)?, name })
    }

    pub fn name(&self) -> PipeName {
        self.name.clone()
    }

    pub async fn accept(self) -> io::Result<NamedPipeServer> {
        self.server.connect().await?;
        let mut client = 0;
        // SAFETY: the handle is open, and `client` outlives the call.
        unsafe { GetNamedPipeClientProcessId(self.server.as_raw_handle(), &mut client) };
        if client == std::process::id() {
            Ok(self.server)
        } else {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
}

pub fn through_pipe(builder: reqwest::ClientBuilder, pipe: &PipeName) -> reqwest::ClientBuilder {
    builder.windows_named_pipe(pipe.as_str())
}

pub fn lookup_failure(error: &io::Error) -> FailureKind {
    match error.raw_os_error() {
        Some(WSAHOST_NOT_FOUND | WSANO_DATA) => FailureKind::NoSuchName,
        _ => FailureKind::DnsFailed,
    }
}

/// `None` before Windows 10 1703, and under Wine.
pub fn socket_figures(socket: &TcpStream) -> Option<SocketFigures> {
    let (version, mut record, mut length) = (0_u32, [0_u8; figures::WINDOWS_SIZE], 0);
    // SAFETY: both buffers are as long as stated, and without an OVERLAPPED the call ends before they do.
    let status = unsafe {
        let (input, output) = ((&raw const version).cast(), record.as_mut_ptr().cast());
        WSAIoctl(
            socket.as_raw_socket() as _,
            SIO_TCP_INFO,
            input,
            4,
            output,
            record.len() as u32,
            &mut length,
            null_mut(),
            None,
        )
    };
    record.get(..length as usize).filter(|_| status == 0).map(figures::windows)
}

pub fn dns_servers() -> Vec<IpAddr> {
    Vec::new()
}

/// While it lives, timers tick every millisecond rather than every 16.
pub struct Promptly(());

impl Promptly {
    pub fn wake_this_thread() -> Promptly {
        // SAFETY: takes only numbers, and a handle that needs no closing.
        unsafe {
            SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
            timeBeginPeriod(1);
        }
        Promptly(())
    }
}

impl Drop for Promptly {
    fn drop(&mut self) {
        // SAFETY: takes only a number.
        unsafe { timeEndPeriod(1) };
    }
}

pub fn auto_tuning() -> Option<String> {
    let netsh = std::path::Path::new(&std::env::var_os("SystemRoot")?).join(r"System32\netsh.exe");
    let mut command = std::process::Command::new(netsh);
    let output = command
        .args(["interface", "tcp", "show", "global"])
        .creation_flags(CREATE_NO_WINDOW)
        .output()
        .ok()?;
    crate::context::netsh_auto_tuning(&String::from_utf8_lossy(&output.stdout))
}

pub fn prepare_proxy_discovery() {}

pub fn system_proxy(url: &Url) -> Found {
    let mut settings = WINHTTP_CURRENT_USER_IE_PROXY_CONFIG::default();
    // SAFETY: on failure the strings stay null; on success each is ours, and is taken once.
    let (script, list, bypassed) = unsafe {
        WinHttpGetIEProxyConfigForCurrentUser(&mut settings);
        (take(settings.lpszAutoConfigUrl), take(settings.lpszProxy), take(settings.lpszProxyBypass))
    };
    let automatic = script.is_some() || settings.fAutoDetect != 0;
    // A script that cannot be found or run gives way to the manual settings, as in browsers.
    match automatic.then(|| run_script(script.as_deref(), url)).flatten() {
        Some(list) => Some((winhttp_settings::pick(&list, "", url)?, ProxySource::Script)),
        None => {
            Some((winhttp_settings::pick(&list?, &bypassed.unwrap_or_default(), url)?, ProxySource::System))
        }
    }
}

/// The script's list of proxies, which is empty for "direct".
fn run_script(script: Option<&str>, url: &Url) -> Option<String> {
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
    let (script, url) = (script.map(wide), wide(url.as_str()));
    let mut options = WINHTTP_AUTOPROXY_OPTIONS { fAutoLogonIfChallenged: 1, ..Default::default() };
    match &script {
        Some(script) => {
            (options.dwFlags, options.lpszAutoConfigUrl) = (WINHTTP_AUTOPROXY_CONFIG_URL, script.as_ptr())
        }
        None => {
            options.dwFlags = WINHTTP_AUTOPROXY_AUTO_DETECT;
            options.dwAutoDetectFlags = WINHTTP_AUTO_DETECT_TYPE_DHCP | WINHTTP_AUTO_DETECT_TYPE_DNS_A;
        }
    }
    let mut answer = WINHTTP_PROXY_INFO::default();
    // SAFETY: the strings outlive the calls, the session is closed once, and each result is taken once.
    unsafe {
        let session = WinHttpOpen(null(), WINHTTP_ACCESS_TYPE_NO_PROXY, null(), null(), 0);
        if session.is_null() {
            return None;
        }
        let answered = WinHttpGetProxyForUrl(session, url.as_ptr(), &mut options, &mut answer) != 0;
        WinHttpCloseHandle(session);
        take(answer.lpszProxyBypass);
        let list = take(answer.lpszProxy);
        answered.then(|| list.unwrap_or_default())
    }
}

/// # Safety
/// `text` must be null, or a terminated string from WinHTTP that is not used again.
unsafe fn take(text: *mut u16) -> Option<String> {
    if text.is_null() {
        return None;
    }
    // SAFETY: as the caller promises.
    unsafe {
        let length = (0..).take_while(|&index| *text.add(index) != 0).count();
        let owned = String::from_utf16_lossy(std::slice::from_raw_parts(text, length));
        GlobalFree(text.cast());
        Some(owned)
    }
}
