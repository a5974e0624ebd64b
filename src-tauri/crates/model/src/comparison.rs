//! Why one side took longer than the other.

use crate::{Bytes, Cause, Millis, codes, records};

codes! {
    /// A difference between two sides that is nobody's fault.
    pub enum Circumstance {
        Size = "size",
        Distance = "distance",
        FirstWindow = "first_window",
        Handshakes = "handshakes",
        Idle = "idle",
        /// What the model of the transfer does not account for.
        Rest = "rest",
    }
}

records! {
    #[derive(Copy)]
    #[serde(untagged)]
    pub enum Reason {
        Cause(Cause),
        Circumstance(Circumstance),
    }

    pub struct Part {
        pub reason: Reason,
        /// Negative where it favoured the slower side.
        pub ms: Millis,
    }

    pub struct Comparison {
        /// The index of the side that took longer.
        pub slower: u32,
        pub difference_ms: Millis,
        /// Whether the difference is too small to mean anything.
        pub alike: bool,
        /// They add up to the difference. The largest first.
        pub parts: Vec<Part>,
        /// Where both sides ran out of time: the bytes that both got, for which the difference holds.
        pub for_bytes: Option<Bytes>,
    }
}

impl Reason {
    pub fn code(self) -> &'static str {
        match self {
            Reason::Cause(cause) => cause.code(),
            Reason::Circumstance(circumstance) => circumstance.code(),
        }
    }
}
