//! Real kernel TCP and a real nginx in two network namespaces, with a link between them that can be made
//! long, narrow or faulty. The namespaces have no route out, and vanish with the process that made them.
#![cfg(target_os = "linux")]

mod certificates;
mod dns;
mod host;
mod lab;
mod link;
mod network;
mod nginx;
mod origin;
mod platform;
mod recorder;
mod scenario;
mod screen;
mod setup;
mod synthetic;
mod usage;
mod window;

pub use host::{Host, Process};
pub use lab::{HEALTHY, Lab, SITE, is_available, programs};
pub use platform::{keep_to, processors, signal};
pub use recorder::{Recorder, Vantage, fetch_with_other_client};
pub use scenario::{Draw, Scenario, Variety};
pub use screen::Screen;
pub use setup::{Network, Setup, Site};
pub use synthetic::Synthetic;
pub use usage::{Usage, processes_named};
pub use window::{Window, eventually};
