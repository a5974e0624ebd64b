//! A path of Linux routers in network namespaces: radio, home router with a neighbour, line, provider, transit,
//! the site's uplink, and a VPN. It has no route out, and vanishes with the process that made it.
#![cfg(target_os = "linux")]

mod client_tap;
mod filter;
mod lab;
mod link;
mod page;
mod recorded;
mod servers;
mod setup;
mod situation;
mod topology;

pub use lab::{Lab, Outcome, Rights};
pub use recorded::judge_again;
pub use setup::{Setup, VpnCarries};
pub use situation::Situation;
