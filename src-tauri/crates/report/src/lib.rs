//! Everything that is done with a report once it exists: wording, redaction, exports and keeping it.

pub mod export;
pub mod history;
pub mod link;
mod local_time;
mod newer;
mod platform;
mod redact;
pub mod saved;
mod shape;
pub mod sites;
mod usual;
mod watch_log;
mod wording;

pub use redact::secrets::without_logins;
pub use redact::{PrivateNames, redact};
pub use watch_log::Watched;
pub use wording::*;
