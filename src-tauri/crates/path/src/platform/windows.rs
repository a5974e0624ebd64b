//! Windows pings for any user through `IcmpSendEcho2`, with whatever hop limit is asked for.

use crate::probe::{Deliver, Means, Probe, Reply};
use crate::wifi::{of_connection_quality, plausible_signal};
use burstscope_model::{Band, Wifi};
use libloading::os::windows::{LOAD_LIBRARY_SEARCH_SYSTEM32, Library};
use socket2::SockAddr;
use std::ffi::c_void;
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::ptr::{null, null_mut};
use std::time::Instant;
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Media::{timeBeginPeriod, timeEndPeriod};
use windows_sys::Win32::NetworkManagement::IpHelper::*;
use windows_sys::core::GUID;

/// While it lives, timers tick every millisecond rather than every 16, which is slower than the probes' pace.
pub struct Prober(Deliver);

impl Drop for Prober {
    fn drop(&mut self) {
        // SAFETY: takes only a number.
        unsafe { timeEndPeriod(1) };
    }
}

impl Prober {
    pub fn open(_is_v6: bool, deliver: Deliver) -> Prober {
        // SAFETY: takes only a number.
        unsafe { timeBeginPeriod(1) };
        Prober(deliver)
    }

    /// Windows answers a reset by trying again for a second or two, so that cannot be timed.
    pub fn means(&self) -> Means {
        Means { echo: true, reset: false }
    }

    /// The call blocks, and its own round trip is in whole milliseconds, so each has a thread that times it.
    pub fn send(&self, probe: Probe) -> io::Result<()> {
        let deliver = self.0.clone();
        crate::surveyor::spawn_small(move || echo(probe).into_iter().for_each(&*deliver))
    }
}

fn echo(probe: Probe) -> Option<Reply> {
    // SAFETY: they take nothing.
    let handle = unsafe { if probe.to.is_ipv6() { Icmp6CreateFile() } else { IcmpCreateFile() } };
    if handle == INVALID_HANDLE_VALUE {
        return None;
    }
    let sent = Instant::now();
    let answer = exchange(handle, probe);
    let rtt = sent.elapsed().into();
    // SAFETY: the handle is open, and is not used again.
    unsafe { IcmpCloseHandle(handle) };
    let (from, status) = answer?;
    let expired = status == IP_TTL_EXPIRED_TRANSIT;
    (expired || status == IP_SUCCESS).then_some(Reply { id: probe.id, from, expired, rtt })
}

/// Who answered, and with what status.
fn exchange(handle: HANDLE, probe: Probe) -> Option<(IpAddr, u32)> {
    let options = IP_OPTION_INFORMATION { Ttl: probe.hop_limit, ..Default::default() };
    let (data, mut buffer) = ([0_u8; 4], [0_u64; 64]);
    let (request, length) = (data.as_ptr().cast(), data.len() as u16);
    let (size, timeout) = (size_of_val(&buffer) as u32, probe.timeout.0 as u32);
    let reply: *mut c_void = buffer.as_mut_ptr().cast();
    // SAFETY: without an event the calls return only when they are done with the buffers, whose sizes they
    // are told. The reply's buffer is aligned, and begins with the record that the call names.
    let (count, from, status) = unsafe {
        match probe.to {
            SocketAddr::V4(to) => {
                let to = u32::from_ne_bytes(to.ip().octets());
                let count = IcmpSendEcho2(
                    handle,
                    null_mut(),
                    None,
                    null(),
                    to,
                    request,
                    length,
                    &options,
                    reply,
                    size,
                    timeout,
                );
                let reply = reply.cast::<ICMP_ECHO_REPLY>().read();
                (count, IpAddr::from(reply.Address.to_ne_bytes()), reply.Status)
            }
            SocketAddr::V6(_) => {
                let (any, to) =
                    (SockAddr::from(SocketAddr::from((Ipv6Addr::UNSPECIFIED, 0))), SockAddr::from(probe.to));
                let (any, to) = (any.as_ptr().cast(), to.as_ptr().cast());
                let count = Icmp6SendEcho2(
                    handle,
                    null_mut(),
                    None,
                    null(),
                    any,
                    to,
                    request,
                    length,
                    &options,
                    reply,
                    size,
                    timeout,
                );
                let reply = reply.cast::<ICMPV6_ECHO_REPLY_LH>().read();
                (count, IpAddr::from({ reply.Address.sin6_addr }.map(u16::from_be)), reply.Status)
            }
        }
    };
    // An expiry may be counted as a reply or as a failure; its record is filled either way.
    (count > 0 || status == IP_TTL_EXPIRED_TRANSIT).then_some((from, status))
}

pub fn lacks_connector(device: &netdev::Interface) -> bool {
    const CONNECTOR_PRESENT: u8 = 1 << 2;
    let mut row = MIB_IF_ROW2 { InterfaceIndex: device.index, ..Default::default() };
    // SAFETY: the record outlives the call.
    let status = unsafe { GetIfEntry2(&mut row) };
    status == 0 && row.InterfaceAndOperStatusFlags._bitfield & CONNECTOR_PRESENT == 0
}

// From wlanapi.h.
const CHANNEL_NUMBER: i32 = 8;
const CONNECTION_QUALITY: i32 = 19;
const RSSI: i32 = 0x1000_0102;
const LAST_CHANNEL_AT_2_GHZ: i32 = 14;

type Open = unsafe extern "system" fn(u32, *const c_void, *mut u32, *mut HANDLE) -> u32;
type Query = unsafe extern "system" fn(
    HANDLE,
    *const GUID,
    i32,
    *const c_void,
    *mut u32,
    *mut *mut u8,
    *mut i32,
) -> u32;
type Free = unsafe extern "system" fn(*mut u8);
type Close = unsafe extern "system" fn(HANDLE, *const c_void) -> u32;

/// The library is loaded at run time, since Windows Server comes without it.
pub fn wifi(device: &netdev::Interface) -> Option<Wifi> {
    // An adapter's name is its GUID.
    let digits: String = device.name.chars().filter(char::is_ascii_hexdigit).collect();
    let adapter = GUID::from_u128(u128::from_str_radix(&digits, 16).ok()?);
    // SAFETY: the signatures are those of wlanapi.h. Each answer has the length that comes with it, and is
    // copied and then freed once; the handle is closed last.
    let [quality, signal, channel] = unsafe {
        let library = Library::load_with_flags("wlanapi.dll", LOAD_LIBRARY_SEARCH_SYSTEM32).ok()?;
        let open = library.get::<Open>(b"WlanOpenHandle\0").ok()?;
        let query = library.get::<Query>(b"WlanQueryInterface\0").ok()?;
        let free = library.get::<Free>(b"WlanFreeMemory\0").ok()?;
        let close = library.get::<Close>(b"WlanCloseHandle\0").ok()?;
        let (mut version, mut handle) = (0, null_mut());
        if open(2, null(), &mut version, &mut handle) != 0 {
            return None;
        }
        let answers = [CONNECTION_QUALITY, RSSI, CHANNEL_NUMBER].map(|question| {
            let (mut length, mut answer) = (0, null_mut());
            if query(handle, &adapter, question, null(), &mut length, &mut answer, null_mut()) != 0
                || answer.is_null()
            {
                return Vec::new();
            }
            let copy = std::slice::from_raw_parts(answer, length as usize).to_vec();
            free(answer);
            copy
        });
        close(handle, null());
        answers
    };
    let number = |bytes: &[u8]| Some(i32::from_ne_bytes(*bytes.first_chunk()?));
    // Systems too old for the first question give no frequency. Higher channels may be at 5 or 6 GHz.
    Some(
        of_connection_quality(&quality).unwrap_or(Wifi {
            signal_dbm: number(&signal).and_then(|dbm| plausible_signal(dbm.into())),
            rate: None,
            band: number(&channel)
                .filter(|channel| (1..=LAST_CHANNEL_AT_2_GHZ).contains(channel))
                .map(|_| Band::Ghz2),
        }),
    )
}
