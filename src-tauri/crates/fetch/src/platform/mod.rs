//! All that differs between systems. These files only call the system; what it returns is read elsewhere.
#![allow(unsafe_code)]

#[cfg(target_os = "macos")]
mod cfnetwork;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod winhttp;

#[cfg(target_os = "macos")]
pub(crate) use cfnetwork::*;
#[cfg(target_os = "linux")]
pub(crate) use linux::*;
#[cfg(target_os = "macos")]
pub(crate) use macos::*;
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub(crate) use windows::*;
#[cfg(windows)]
pub(crate) use winhttp::*;
