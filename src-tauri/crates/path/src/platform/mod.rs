//! All that differs between systems.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod linux_wifi;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "macos")]
pub(crate) use macos::*;
#[cfg(unix)]
pub(crate) use unix::Prober;
#[cfg(windows)]
pub(crate) use windows::*;
#[cfg(target_os = "linux")]
pub(crate) use {linux::*, linux_wifi::wifi};

#[cfg(not(target_os = "linux"))]
pub(crate) fn counters(device: &netdev::Interface) -> Option<(u64, u64)> {
    let mut device = device.clone();
    device.update_stats().ok()?;
    device.stats.map(|stats| (stats.rx_bytes, stats.tx_bytes))
}

/// These systems keep an interface's own default route while a VPN is up.
#[cfg(not(target_os = "linux"))]
pub(crate) fn other_gateway(_device: &str) -> Option<std::net::IpAddr> {
    None
}

/// Only Windows tells, and only there do VPNs commonly pose as a cable.
#[cfg(not(windows))]
pub(crate) fn lacks_connector(_device: &netdev::Interface) -> bool {
    false
}
