//! Runs a test or opens a capture, and hands back a report.

mod files;
mod report;

pub use files::{CaptureFile, analyze_file, list_connections};
pub use report::report_of;
pub use tokio_util::sync::CancellationToken as Cancel;
