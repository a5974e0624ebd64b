//! Evidence from packets.

mod echo;
mod flow;
mod lead_up;
mod lookups;
mod reassembly;
mod sender_view;
mod survey;

pub use flow::Flow;
pub use lead_up::Selection;
pub use survey::Survey;
