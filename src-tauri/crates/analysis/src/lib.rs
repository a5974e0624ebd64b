//! Evidence to rounds to findings to a verdict and a comparison. Pure: no I/O and no clock.
//!
//! Packets ([`Flow`]) and socket events ([`SocketFlow`]) are both folded into a [`Trace`], and everything
//! after that is blind to where the trace came from.

mod bundling;
mod causes;
mod caveats;
mod comparison;
mod dialogue;
mod experiments;
mod host_delay;
mod late_reads;
mod line;
mod live;
mod packets;
mod payload;
mod phases;
mod remarks;
mod repeats;
mod replay;
mod rounds;
mod series;
mod shape;
mod side;
mod socket;
mod stats;
mod trace;
mod transfer;
mod verdict;

pub use comparison::compare;
pub use experiments::{cross_check, predictions, weigh};
pub use live::LiveChart;
pub use packets::{Flow, Selection, Survey};
pub use repeats::{Baseline, typical};
pub use side::{Run, diagnose};
pub use socket::SocketFlow;
pub use trace::Trace;
