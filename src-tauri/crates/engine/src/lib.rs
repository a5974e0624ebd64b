//! Runs a test or opens a capture, and hands back a report.

mod captures;
mod checkup;
mod evidence;
mod experiments;
mod files;
mod follower;
mod groups;
mod hars;
mod landing;
mod locate;
mod logged;
mod logging;
mod look_around;
mod measure;
mod monitor;
mod packets;
mod pages;
mod passes;
mod probe;
mod report;
mod run;
mod settings;
mod tester;
mod upload;
mod watch;
mod watch_file;

pub use burstscope_fetch::{
    Access, ClientCertificate, Ending, Fetched, ProxyChoice, describe, label, shareable,
};
pub use captures::list_connections;
pub use files::{CaptureFile, analyze_file, analyze_files};
pub use groups::{files_of_group, read_group, read_member};
pub use locate::Locating;
pub use monitor::FetchRecorder;
pub use pages::{Replies, SignIns, has_display};
pub use probe::{Probe, probe};
pub use report::{comparison_of, report_of};
pub use run::{Outcome, Plan, run};
pub use settings::{Naming, Settings};
pub use tokio_util::sync::CancellationToken as Cancel;
pub use watch::{Keeping, Watch, WatchEnd, WatchedTest, watch};
