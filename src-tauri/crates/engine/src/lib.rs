//! Runs a test or opens a capture, and hands back a report.

mod files;
mod look_around;
mod measure;
mod monitor;
mod packets;
mod report;
mod settings;
mod tester;

pub use burstscope_fetch::ProxyChoice;
pub use files::{CaptureFile, analyze_file, analyze_files, list_connections};

pub use report::report_of;
pub use settings::Settings;
pub use tester::{shareable, test};
pub use tokio_util::sync::CancellationToken as Cancel;
