//! What the charts draw. Every series has a bounded length.

use crate::{Bytes, Cause, Millis, Stretch, records};

records! {
    /// The data that one round trip carried.
    pub struct Burst {
        pub start_ms: Millis,
        pub end_ms: Millis,
        pub bytes: Bytes,
        /// Reads, on socket evidence.
        pub packets: u32,
        /// The receive window that applied: the one advertised a round trip earlier.
        pub offered_bytes: Option<Bytes>,
        /// `round_trips` in slow start; null in a last burst that simply ran out of data.
        pub limit: Option<Cause>,
        /// More than 1 where a long transfer was thinned by adding up neighbours.
        pub rounds: u32,
    }

    /// Bytes delivered in each step of time.
    #[derive(Default)]
    pub struct Throughput {
        pub start_ms: Millis,
        /// 1 ms, or coarser where that would make too many steps.
        pub step_ms: Millis,
        pub bytes: Vec<Bytes>,
    }

    #[derive(Default)]
    pub struct Series {
        pub throughput: Throughput,
        /// How far into the data each packet reached.
        pub sequence: Vec<(Millis, Bytes)>,
        pub losses: Vec<(Millis, Bytes)>,
        pub closed_windows: Vec<Stretch>,
        /// The round trip under load.
        pub rtt: Vec<(Millis, Millis)>,
        /// Whether points were left out to keep the report small.
        pub thinned: bool,
    }
}
