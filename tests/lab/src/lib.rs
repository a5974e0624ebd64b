//! Real kernel TCP and a real nginx in two network namespaces, with a link between them that can be made
//! long, narrow or faulty. The namespaces have no route out, and vanish with the process that made them.
#![cfg(target_os = "linux")]

mod backlog;
mod certificates;
mod dns;
mod gateway;
mod host;
mod lab;
mod link;
mod neighbours;
mod network;
mod nginx;
mod origin;
mod platform;
mod recorder;
mod scenario;
mod screen;
mod serving;
mod setup;
mod synthetic;
mod usage;
mod visit;
mod vpn;
mod window;

pub use certificates::Authority;
pub use host::{Host, Process};
pub use lab::{HEALTHY, Lab, SITE, is_available, programs};
pub use platform::{keep_time, keep_to, open_tun, processors, signal, wait_readable};
pub use recorder::{Recorder, Vantage};
pub use scenario::{Draw, Scenario, Variety};
pub use screen::Screen;
pub use setup::{Network, Setup, Site};
pub use synthetic::Synthetic;
pub use usage::{Usage, processes_named};
pub use visit::{fetch_with_other_client, fetch_with_own_code};
pub use window::{Window, eventually};
