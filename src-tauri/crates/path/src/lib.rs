//! Probes the routers on the way to a server, and reads this computer's link. Nothing here needs rights,
//! and nothing here judges: the samples go to the analysis.

pub mod facilities;
mod icmp;
mod link;
mod platform;
mod probe;
mod route;
mod survey;
mod surveyor;
mod tcp;
mod wifi;

pub use link::{Interfaces, Link, Traffic};
pub use route::source_for;
pub use survey::{FULL_PACE, GENTLE_PACE};
pub use surveyor::{Aim, Controls, Surveyor};
