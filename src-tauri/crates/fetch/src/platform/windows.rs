use crate::figures::{self, SenderRecord};
use burstscope_model::SocketFigures;
use std::net::IpAddr;
use std::os::windows::io::AsRawSocket;
use std::os::windows::process::CommandExt;
use std::ptr::null_mut;
use std::sync::{Mutex, PoisonError};
use tokio::net::TcpStream;
use windows_sys::Win32::Media::{timeBeginPeriod, timeEndPeriod};
use windows_sys::Win32::Networking::WinSock::{SIO_TCP_INFO, TCP_INFO_v0, TCP_INFO_v1, WSAIoctl};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, PROCESS_POWER_THROTTLING_CURRENT_VERSION,
    PROCESS_POWER_THROTTLING_EXECUTION_SPEED, PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
    PROCESS_POWER_THROTTLING_STATE, ProcessPowerThrottling, SetProcessInformation, SetThreadPriority,
    THREAD_PRIORITY_HIGHEST,
};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const _: () = assert!(size_of::<TCP_INFO_v0>() == figures::WINDOWS_SIZE);
const _: () = assert!(size_of::<TCP_INFO_v1>() == figures::WINDOWS_V1_SIZE);
const SIO_IDEAL_SEND_BACKLOG_QUERY: u32 = 0x4004_747B;

/// The part of `output` that was filled.
fn control<'a>(socket: &TcpStream, code: u32, input: &[u8], output: &'a mut [u8]) -> Option<&'a [u8]> {
    let mut length = 0;
    // SAFETY: both buffers are as long as stated, and without an OVERLAPPED the call ends before they do.
    let status = unsafe {
        WSAIoctl(
            socket.as_raw_socket() as _,
            code,
            if input.is_empty() { std::ptr::null() } else { input.as_ptr().cast() },
            input.len() as u32,
            output.as_mut_ptr().cast(),
            output.len() as u32,
            &mut length,
            null_mut(),
            None,
        )
    };
    output.get(..length as usize).filter(|_| status == 0)
}

/// `None` before Windows 10 1703, and under Wine.
pub fn socket_figures(socket: &TcpStream) -> Option<SocketFigures> {
    let mut record = [0; figures::WINDOWS_V2_SIZE];
    [2_u32, 0].into_iter().find_map(|version| {
        control(socket, SIO_TCP_INFO, &version.to_ne_bytes(), &mut record).map(figures::windows)
    })
}

/// Older systems have only version 0, which lacks the times.
pub fn sender_record(socket: &TcpStream) -> Option<SenderRecord> {
    let mut record = [0; figures::WINDOWS_V1_SIZE];
    [1_u32, 0].into_iter().find_map(|version| {
        control(socket, SIO_TCP_INFO, &version.to_ne_bytes(), &mut record).and_then(figures::windows_sender)
    })
}

/// A non-blocking socket keeps no more in flight than its send buffer, which starts at 64 KB. Windows works out
/// what the path needs, and leaves it to the program to follow.
pub fn grow_send_buffer(socket: &TcpStream) {
    let ideal = control(socket, SIO_IDEAL_SEND_BACKLOG_QUERY, &[], &mut [0; 4])
        .and_then(|answer| answer.first_chunk().copied())
        .map_or(0, |answer| u32::from_ne_bytes(answer) as usize);
    let socket = socket2::SockRef::from(socket);
    if socket.send_buffer_size().is_ok_and(|size| size < ideal) {
        let _ = socket.set_send_buffer_size(ideal);
    }
}

pub fn dns_servers() -> Vec<IpAddr> {
    Vec::new()
}

/// While it lives, timers tick every millisecond rather than every 16.
pub struct Promptly {
    pub is_granted: bool,
}

impl Promptly {
    pub fn wake_this_thread() -> Promptly {
        // SAFETY: takes only numbers, and a handle that needs no closing.
        let (raised, refined) =
            unsafe { (SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST), timeBeginPeriod(1)) };
        Promptly { is_granted: raised != 0 && refined == 0 }
    }
}

impl Drop for Promptly {
    fn drop(&mut self) {
        // SAFETY: takes only a number.
        unsafe { timeEndPeriod(1) };
    }
}

/// Keeps Windows from running a hidden window's process slowly, and Windows 11 from coarsening its timers.
pub struct Activity(());

static ACTIVITIES: Mutex<usize> = Mutex::new(0);

impl Activity {
    pub fn begin() -> Activity {
        let mut count = ACTIVITIES.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        // Windows 10 refuses a request that names the timers, so the speed is asked for alone first.
        forbid_throttling(PROCESS_POWER_THROTTLING_EXECUTION_SPEED);
        forbid_throttling(
            PROCESS_POWER_THROTTLING_EXECUTION_SPEED | PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
        );
        Activity(())
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        let mut count = ACTIVITIES.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        if *count == 0 {
            forbid_throttling(0);
        }
    }
}

/// The kinds that are not named are left to the system.
fn forbid_throttling(kinds: u32) {
    let state = PROCESS_POWER_THROTTLING_STATE {
        Version: PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        ControlMask: kinds,
        StateMask: 0,
    };
    // SAFETY: the record is as long as stated, and the handle needs no closing.
    unsafe {
        let size = size_of_val(&state) as u32;
        SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, (&raw const state).cast(), size)
    };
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
