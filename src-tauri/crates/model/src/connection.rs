//! The connections that a capture file holds.

use crate::{Bytes, Cause, Millis, records};
use std::net::SocketAddr;

records! {
    pub struct ConnectionList {
        /// The slowest first.
        pub connections: Vec<Connection>,
        /// The largest first. Their numbers follow those of the TCP connections.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<Connection>>", optional)]
        pub quic: Vec<Connection>,
    }

    pub struct Connection {
        /// Counts from 1, in order of appearance in the file.
        pub number: u32,
        pub client: SocketAddr,
        pub server: SocketAddr,
        /// From TLS, HTTP or DNS, where the capture shows it.
        pub name: Option<String>,
        pub start_ms: Millis,
        /// From its first packet to its last data.
        pub duration_ms: Millis,
        /// Both directions, repeats included.
        pub packets: u32,
        pub payload_bytes: Bytes,
        /// The one that is analysed unless another is asked for: it lost the most time, or else carried the most data.
        pub default: bool,
    }

    /// A connection that lost time besides the one that was analysed.
    pub struct SlowConnection {
        /// As in the list of connections.
        pub number: u32,
        pub server: SocketAddr,
        pub name: Option<String>,
        pub cause: Cause,
        pub cost_ms: Millis,
    }
}
