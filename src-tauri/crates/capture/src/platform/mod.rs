//! All that differs between systems.
#![allow(unsafe_code)]

#[cfg(any(not(target_os = "linux"), test))]
mod libpcap;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod linux_filter;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub(crate) use linux::*;
#[cfg(target_os = "macos")]
pub(crate) use macos::*;
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub(crate) use windows::*;

/// The interface that the route chose a flow's source address from; `None` if it stays on this computer.
#[cfg(not(target_os = "linux"))]
fn interface_name(flow: crate::FlowId) -> std::io::Result<Option<String>> {
    let interfaces = netdev::get_interfaces();
    let holder = |ip| interfaces.iter().find(|interface| interface.ip_addrs().contains(&ip));
    if flow.remote.ip().is_loopback() || holder(flow.remote.ip()).is_some() {
        return Ok(None);
    }
    Ok(Some(holder(flow.local.ip()).ok_or(std::io::ErrorKind::NotFound)?.name.clone()))
}
