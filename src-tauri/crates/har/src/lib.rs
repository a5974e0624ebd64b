//! Reads a browser's record of its requests as a stream, into one [`Load`](burstscope_model::Load) for each of its
//! pages: a HAR, Chromium's NetLog or a Fiddler archive.
//!
//! They hold cookies, tokens and bodies, so all three pass through the fields in `entry`, and every address through
//! [`Addresses`]. No input may panic this crate.

mod address;
pub mod chrome;
mod clipped;
mod container;
mod entry;
mod fiddler;
mod headers;
mod kind;
mod lenient;
mod log;
mod marks;
mod netlog;
mod pages;
mod request;
mod surrogates;
mod timings;

pub use address::{Address, Addresses};
pub use container::{is_har, read_file};
pub use fiddler::read_fiddler;
pub use headers::{TRACEPARENT, kept_headers};
pub use log::read;
pub use netlog::{Connection, NetLog, read_netlog};
pub use pages::RecordedPage;
pub use request::version;

#[cfg(test)]
mod tests;
