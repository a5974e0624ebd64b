//! Everything about a lab that a scenario can set. The defaults are a healthy site, 26 ms away.

use crate::{Link, Page, Route};
use serde::Deserialize;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// The single link between client and server. Of this, a route takes only the seed.
    pub network: Link,
    /// Routers, in place of the single link.
    pub route: Option<Route>,
    /// A page for a browser, in place of the file.
    pub page: Option<Page>,
    pub stack: Stack,
    pub neighbour: Neighbour,
    pub site: Site,
    pub client: Client,
    pub computer: Computer,
    pub resolver: Resolver,
    pub gateway: Gateway,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Families {
    V4,
    V6,
    Both,
}

/// The addresses and the kernels of the client and the server.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stack {
    pub families: Families,
    /// Whether the sites' names lead to documentation addresses, which count as public. On a route they always do.
    pub public: bool,
    /// On the single link each name has this many addresses in a family, whose last numbers are ten apart.
    pub nodes: u8,
    /// Whether a veth pair carries bundles of up to 64 KB, rather than each packet by itself.
    pub offload: bool,
    /// Whether the sender tries smaller packets when large ones vanish.
    pub mtu_probing: bool,
    /// The single link carries a VPN over TCP, whose send buffers may be fixed.
    pub vpn: bool,
    pub vpn_buffer: f64,
    pub timestamps: bool,
    pub client_scaling: bool,
    pub server_scaling: bool,
    /// The most that the client's receive buffer, and the server's send buffer, may grow to.
    pub client_buffer: f64,
    pub server_buffer: f64,
}

impl Default for Stack {
    fn default() -> Stack {
        Stack {
            families: Families::V4,
            public: false,
            nodes: 1,
            offload: true,
            mtu_probing: true,
            vpn: false,
            vpn_buffer: 0.0,
            timestamps: true,
            client_scaling: true,
            server_scaling: true,
            client_buffer: 0.0,
            server_buffer: 0.0,
        }
    }
}

/// Other transfers over the same line.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Neighbour {
    pub downloads: usize,
    pub uploads: usize,
    pub congestion: String,
    /// For slow start to end and the queue to fill before a test begins.
    pub head_start_ms: f64,
    /// On a route, the traffic is that of another program on the client itself.
    pub is_on_client: bool,
}

impl Default for Neighbour {
    fn default() -> Neighbour {
        Neighbour {
            downloads: 0,
            uploads: 0,
            congestion: "cubic".into(),
            head_start_ms: 2500.0,
            is_on_client: false,
        }
    }
}

/// One web server. 0 leaves a setting alone. A page's own host heeds `think_ms`, `send_buffer`, the chunks, the congestion
/// control and the first window.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    pub size: f64,
    pub congestion: String,
    pub first_window: f64,
    pub tls12: bool,
    /// Padding in the certificate, to make the chain outgrow the first window.
    pub certificate_bytes: f64,
    pub dns_ms: f64,
    /// The name's first address leads nowhere.
    pub dead_address: bool,
    /// HTTP without TLS.
    pub plain: bool,
    /// Otherwise the lab's own HTTP/1.1 server, which can misbehave in ways that nginx cannot.
    pub nginx: bool,
    pub http2: bool,
    pub send_buffer: f64,
    pub receive_buffer: f64,
    pub limit_rate: f64,
    pub limit_rate_after: f64,
    /// No connection is accepted until the kernel has had to drop a SYN.
    pub full_backlog: bool,
    /// A 103 goes out before the server thinks.
    pub early_hints: bool,
    /// One wait, after the headers and `wait_after` bytes of the body.
    pub wait_ms: f64,
    pub wait_after: f64,
    /// The response has no length, and the connection is closed only after this long.
    pub idle_close_ms: f64,
    pub think_ms: f64,
    pub tls_ms: f64,
    pub chunk_bytes: f64,
    /// The pause after each chunk, in round trips and in milliseconds.
    pub chunk_pause: f64,
    pub chunk_ms: f64,
    pub pace_mbit: f64,
    pub redirects: f64,
    /// Writes a short response in two parts, with Nagle's algorithm on.
    pub nagle: bool,
    /// An upload is read in pieces of this size, at this pace. Behind nginx, by a program that gets it unbuffered.
    pub read_bytes: f64,
    pub read_kb_a_second: f64,
    /// nginx passes uploads on as they come, and over HTTP/2 lets them run only `stream_window` ahead.
    pub unbuffered: bool,
    pub stream_window: f64,
}

impl Default for Site {
    fn default() -> Site {
        Site {
            size: 2e6,
            congestion: "cubic".into(),
            first_window: 0.0,
            tls12: false,
            certificate_bytes: 0.0,
            dns_ms: 0.0,
            dead_address: false,
            plain: false,
            nginx: true,
            http2: true,
            send_buffer: 0.0,
            receive_buffer: 0.0,
            limit_rate: 0.0,
            limit_rate_after: 0.0,
            full_backlog: false,
            early_hints: false,
            wait_ms: 0.0,
            wait_after: 0.0,
            idle_close_ms: 0.0,
            think_ms: 0.0,
            tls_ms: 0.0,
            chunk_bytes: 0.0,
            chunk_pause: 0.0,
            chunk_ms: 0.0,
            pace_mbit: 0.0,
            redirects: 0.0,
            nagle: false,
            read_bytes: 65_536.0,
            read_kb_a_second: 0.0,
            unbuffered: false,
            stream_window: 65_536.0,
        }
    }
}

impl Site {
    /// A buffer that takes the whole body would hide a slow program behind it.
    pub fn passes_uploads_on(&self) -> bool {
        self.unbuffered || self.read_kb_a_second > 0.0
    }
}

/// Faults of a client other than Burstscope.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Client {
    pub http2_window_bits: f64,
    pub read_bytes: f64,
    pub read_pause_ms: f64,
    pub wait_ms: f64,
    /// It sends this many bytes, rather than fetching. Burstscope can do that too.
    pub upload: f64,
}

/// What befalls any client.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Computer {
    /// The client is stopped for this long after each `running_ms`.
    pub stopped_ms: f64,
    pub running_ms: f64,
    /// When it gives up.
    pub timeout_s: f64,
    /// A browser shares one processor with this many endless loops.
    pub busy_loops: usize,
}

impl Default for Computer {
    fn default() -> Computer {
        Computer { stopped_ms: 0.0, running_ms: 25.0, timeout_s: 30.0, busy_loops: 0 }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resolver {
    pub first_is_dead: bool,
    /// How many are tried before the name itself.
    pub search_domains: f64,
    /// How long it takes to learn that a name does not exist.
    pub miss_ms: f64,
    /// Questions for the record type of this number get no answer.
    pub ignores: Option<u16>,
}

/// A box next to the client. It needs IPv4, and to intercept, `network.public`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gateway {
    pub role: GatewayRole,
    pub hold_ms: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GatewayRole {
    #[default]
    Absent,
    /// Intercepts TLS. With `hold_ms`, it takes the whole file, and then that long to pass it on.
    Scanner,
    /// Answers CONNECT, after `hold_ms`.
    Proxy,
    /// Intercepts TCP alone, and goes on to the site after `hold_ms`.
    Relay,
}
