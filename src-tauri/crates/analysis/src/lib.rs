//! Evidence to rounds to findings to a verdict and a comparison. Pure: no I/O and no clock.
//!
//! Packets ([`Flow`]) and socket events ([`SocketFlow`]) are both folded into a [`Trace`], and everything
//! after that is blind to where the trace came from.

mod bundling;
mod candidates;
mod causes;
mod caveats;
mod checkup;
mod comparison;
mod contrasts;
mod dialogue;
mod experiments;
mod fit;
mod host_delay;
mod live;
mod load;
mod measure;
mod not_tested;
mod offer;
mod other_side;
mod packets;
mod payload;
mod phases;
mod place;
mod reads;
mod relay;
mod remarks;
mod repeats;
mod replay;
mod rounds;
mod series;
mod side;
#[cfg(test)]
mod slowed;
mod slowest;
mod socket;
mod stats;
mod tcp;
mod trace;
mod transfer;
mod tunnel;
mod verdict;

pub use checkup::check_up;
pub use comparison::compare;
pub use contrasts::{Turn, add_contrast, may_depend_on_the_way, next_turn, wants_other_site};
pub use experiments::{predictions, weigh, weigh_repeats};
pub use live::LiveChart;
pub use load::{
    FollowUps, awaited_until, compare_loads, follow_ups, is_awaited, judge_load, judge_load_among,
    split_actions, weigh_follow_ups,
};
pub use not_tested::{conclude_untested, is_untested};
pub use other_side::cross_check;
pub use packets::{Flow, QuicFlow, Selection, Survey};
pub use place::{Wanted, still_wanted};
pub use reads::TimedReads;
pub use repeats::typical;
pub use side::{Run, diagnose, diagnose_among};
pub use slowest::{Suspect, among_others};
pub use socket::SocketFlow;
pub use trace::Trace;
pub use verdict::{conclude, conclude_failed, find_place};
