//! Runs a test or opens a capture, and hands back a report.

mod captures;
mod evidence;
mod experiments;
mod files;
mod follower;
mod hars;
mod look_around;
mod measure;
mod monitor;
mod packets;
mod pages;
mod passes;
mod probe;
mod report;
mod settings;
mod tester;
mod watch;

pub use burstscope_fetch::{Ending, Fetched, ProxyChoice, label};
pub use captures::list_connections;
pub use experiments::experiment;
pub use files::{CaptureFile, analyze_file, analyze_files};
pub use pages::{PageSettings, PageTest, Replies, Visited, has_display};
pub use probe::probe;
pub use report::report_of;
pub use settings::Settings;
pub use tester::{shareable, test};
pub use tokio_util::sync::CancellationToken as Cancel;
pub use watch::watch;
