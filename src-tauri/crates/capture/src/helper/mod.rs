//! Capturing through a small program that the user lets run with rights, so that the window never does.
//!
//! The app listens on a socket in a private folder and the helper connects to it. The helper takes no filter
//! and no interface, only one flow at a time, and exits when the channel closes.

mod client;
mod messages;
mod server;

pub use client::{HelperTap, program};
pub use server::serve;
