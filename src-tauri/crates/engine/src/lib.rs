//! Runs a test or opens a capture, and hands back a report.

mod access;
mod captures;
mod checkup;
mod evidence;
mod experiments;
mod files;
mod follower;
mod hars;
mod locate;
mod locate_page;
mod logging;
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

pub use access::with_access;
pub use burstscope_fetch::{Access, ClientCertificate, Ending, Fetched, ProxyChoice, label};
pub use captures::list_connections;
pub use checkup::check_connection;
pub use experiments::experiment;
pub use files::{CaptureFile, analyze_file, analyze_files};
pub use locate::{Locating, locate_pages};
pub use pages::{PageSettings, PageTest, Replies, Visited, has_display};
pub use probe::{probe, probe_trusting_anyone};
pub use report::report_of;
pub use settings::Settings;
pub use tester::{shareable, test, test_and_locate};
pub use tokio_util::sync::CancellationToken as Cancel;
pub use watch::{watch, watch_and_locate};
