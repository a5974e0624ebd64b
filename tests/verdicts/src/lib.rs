//! Judges the lab's recorded draws, and scores the verdicts against what was put in. It needs no rights and no lab.

mod again;
mod kept;
mod probe;
mod score;
pub mod stats;
mod tally;
mod truth;

pub use again::judge_again;
pub use kept::{Kept, View};
pub use probe::{Probe, System};
pub use score::score;
pub use truth::{PAGE_TOLERANCE, Truth};
