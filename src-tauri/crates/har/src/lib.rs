//! Reads a HAR file as a stream, into one [`Load`](burstscope_model::Load) for each of its pages.
//!
//! A HAR holds cookies, tokens and bodies, so only the fields in `entry` are read, and every address passes
//! through [`Addresses`]. No input may panic this crate.

mod address;
pub mod chrome;
mod clipped;
mod container;
mod entry;
mod headers;
mod kind;
mod lenient;
mod log;
mod marks;
mod pages;
mod request;
mod surrogates;
mod timings;

pub use address::{Address, Addresses};
pub use container::{is_har, read_file};
pub use headers::kept_header;
pub use log::read;
pub use pages::RecordedPage;
pub use request::version;

#[cfg(test)]
mod tests;
