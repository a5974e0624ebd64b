//! What a page waited for, and why.
//!
//! [`needs`] tells which requests the user waits for; the last of them to end makes the page ready. [`graph`] ties
//! each request to what it had to wait for, and [`chain`] walks that back from ready. Each of the [`causes`] claims
//! the time that it explains, and its cost is what a replay of the graph without that time saves.
//!
//! The method follows WProf (Wang et al. 2013) and Lighthouse's Lantern. Times here are bare milliseconds.

mod causes;
mod chain;
mod claims;
mod comparison;
mod delivery;
mod fetch;
mod findings;
mod follow_ups;
mod graph;
mod hosts;
mod line;
mod needs;
mod page;
mod repeats;
mod replay;
mod side;
mod telemetry;

pub use comparison::compare_loads;
pub use delivery::Delivery;
pub use follow_ups::{FollowUps, follow_ups, weigh, weigh_follow_ups};
pub use side::{is_awaited, judge_load};

#[cfg(test)]
mod tests;
