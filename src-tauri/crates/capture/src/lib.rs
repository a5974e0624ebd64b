//! Packets from a file or an interface, decoded into observations. No input may panic this crate.

mod decode;
mod file;
pub mod helper;
mod live;
pub mod log;
mod platform;

pub use decode::{Frame, LinkType, decode};
pub use file::{FileSummary, GIGABYTE, LARGEST_FILE, read_file, read_stream};
pub use live::{DirectTap, FlowId, Sink, Tap};
