//! The system's maker of tokens. Neither asks for delegation, so a server cannot act as the user elsewhere.
#![allow(unsafe_code)]

#[cfg(unix)]
mod gssapi;
#[cfg(windows)]
mod sspi;

#[cfg(unix)]
pub(super) use gssapi::{Context, library};
#[cfg(windows)]
pub(super) use sspi::{Context, library};
