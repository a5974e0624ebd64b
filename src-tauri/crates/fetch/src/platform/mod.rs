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
#[cfg(unix)]
mod unix_pipe;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_pipe;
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
#[cfg(unix)]
pub(crate) use unix_pipe::*;
#[cfg(windows)]
pub(crate) use windows::*;
#[cfg(windows)]
pub(crate) use windows_pipe::*;
#[cfg(windows)]
pub(crate) use winhttp::*;
