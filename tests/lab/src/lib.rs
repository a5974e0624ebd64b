//! Real kernel TCP in network namespaces: a client, a path that can be made long, narrow or faulty, and a server with a
//! file or a page. The namespaces have no route out, and vanish with the process that made them.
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
mod page;
mod platform;
mod recorder;
mod route;
mod scenario;
mod screen;
mod serving;
mod setup;
mod synthetic;
mod usage;
mod visit;
mod vpn;
mod window;

pub use host::{Host, NOBODY, Process};
pub use lab::{HEALTHY, Lab, SITE, is_available, programs};
pub use link::Link;
pub use page::{App, Asked, PORTAL, Page, PageLab, Role};
pub use platform::{keep_to, processors, signal};
pub use recorder::{Recorder, Vantage};
pub use route::{Route, VpnCarries};
pub use scenario::{Draw, Scenario, Variety};
pub use screen::Screen;
pub use setup::{Families, Setup, Site};
pub use synthetic::Synthetic;
pub use usage::{Usage, processes_named};
pub use visit::{fetch_with_other_client, fetch_with_own_code};
pub use window::{Window, eventually};
