//! Runs a test or opens a capture, and hands back a report.

mod files;
mod monitor;
mod packets;
mod report;
mod tester;

pub use burstscope_fetch::{Family, Options as FetchOptions, ProxyChoice};
pub use files::{CaptureFile, analyze_file, analyze_files, list_connections};
pub use packets::CaptureMode;
pub use report::report_of;
pub use tester::{Settings, test};
pub use tokio_util::sync::CancellationToken as Cancel;
