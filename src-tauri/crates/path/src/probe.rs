//! What passes between the survey, which decides, and the sockets, which send.

use burstscope_model::{Millis, ProbeKind};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

/// The first of the ports that traceroute uses. Nothing listens there, and network staff know it.
pub const TRACEROUTE_PORT: u16 = 33434;
/// Enough for any path, and what most systems use.
pub const USUAL_HOP_LIMIT: u8 = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Probe {
    pub id: usize,
    pub kind: ProbeKind,
    /// The port counts only for TCP.
    pub to: SocketAddr,
    pub hop_limit: u8,
    /// How long an answer is worth waiting for.
    pub timeout: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reply {
    pub id: usize,
    pub from: IpAddr,
    /// Whether a router said that the hop limit ran out. Otherwise the probe arrived.
    pub expired: bool,
    pub rtt: Millis,
}

/// Called on whichever thread heard the reply.
pub type Deliver = Arc<dyn Fn(Reply) + Send + Sync>;

/// What this system lets a user send. Probes with a hop limit and handshakes work on all.
#[derive(Debug, Clone, Copy)]
pub struct Means {
    pub echo: bool,
    pub reset: bool,
}
