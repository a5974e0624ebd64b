//! What a page waited for, and why.
//!
//! A page is ready when its content is [`drawn`], and [`triggers`] finds what led to that. Without a screen, [`needs`]
//! tells by their kinds which requests the user waits for, and the last of them to end decides. [`graph`] ties
//! each request to what it had to wait for, and [`chain`] walks that back from ready. Each of the [`causes`] claims
//! the time that it explains, and its cost is what a replay of the graph without that time saves.
//!
//! The method follows WProf (Wang et al. 2013) and Lighthouse's Lantern. Times here are bare milliseconds.

mod actions;
mod bottleneck;
mod causes;
mod chain;
mod claims;
mod comparison;
mod delivery;
mod drawn;
mod fetch;
mod findings;
mod follow_ups;
mod graph;
mod hosts;
mod line;
mod messages;
mod needs;
mod page;
mod repeats;
mod replay;
mod second_visit;
mod side;
mod sockets;
mod telemetry;
mod triggers;
mod waiting;

pub use actions::split_actions;
pub use comparison::compare_loads;
pub use delivery::Delivery;
pub use follow_ups::{FollowUps, follow_ups, weigh, weigh_follow_ups};
pub use side::{judge_load, judge_load_among};
pub use waiting::{awaited_until, is_awaited};

#[cfg(test)]
mod tests;
