//! Evidence from packets.

mod choice;
mod echo;
mod flow;
mod headers;
mod lead_up;
mod lookups;
mod quic;
mod reassembly;
mod sender_view;
mod survey;

pub use flow::Flow;
pub use headers::Headers;
pub use lead_up::Selection;
pub use quic::QuicFlow;
pub use survey::Survey;
