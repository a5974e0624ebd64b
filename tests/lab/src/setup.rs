//! Everything about a lab that a scenario can set. The defaults are a healthy site, 26 ms away.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub network: Network,
    pub site: Site,
    pub client: Client,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Families {
    V4,
    V6,
    Both,
}

/// The path and the two kernels: what both sites share. Faults strike the way from server to client.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Network {
    /// 0 joins the hosts by a plain veth pair, shaped by the kernel if `mbit` is not 0.
    pub rtt_ms: f64,
    pub mbit: f64,
    /// Whether a veth pair carries bundles of up to 64 KB, rather than each packet by itself.
    pub offload: bool,
    pub queue_ms: f64,
    /// The most extra delay, as a share of the round trip. It keeps packets in order.
    pub jitter: f64,
    /// Packets are handed over only this often, as by Wi-Fi.
    pub batch_ms: f64,
    /// A pause of this length about twice a second, as when a radio scans.
    pub stall_ms: f64,
    /// The share of the link that other traffic takes.
    pub cross: f64,
    pub reorder: f64,
    pub loss: f64,
    pub police_mbit: f64,
    pub police_kb: f64,
    /// IP packets above this size vanish.
    pub drop_above: f64,
    pub drop_syns: f64,
    pub drop_v6: bool,
    pub families: Families,
    pub timestamps: bool,
    pub client_scaling: bool,
    pub server_scaling: bool,
    /// The most that the client's receive buffer, and the server's send buffer, may grow to.
    pub client_buffer: f64,
    pub server_buffer: f64,
    pub seed: u32,
}

impl Default for Network {
    fn default() -> Network {
        Network {
            rtt_ms: 26.0,
            mbit: 300.0,
            offload: true,
            queue_ms: 200.0,
            jitter: 0.0,
            batch_ms: 0.0,
            stall_ms: 0.0,
            cross: 0.0,
            reorder: 0.0,
            loss: 0.0,
            police_mbit: 0.0,
            police_kb: 0.0,
            drop_above: 0.0,
            drop_syns: 0.0,
            drop_v6: false,
            families: Families::V4,
            timestamps: true,
            client_scaling: true,
            server_scaling: true,
            client_buffer: 0.0,
            server_buffer: 0.0,
            seed: 1,
        }
    }
}

/// One web server. 0 leaves a setting alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    pub size: f64,
    pub congestion: String,
    pub first_window: f64,
    pub tls12: bool,
    /// Padding in the certificate, to make the chain outgrow the first window.
    pub certificate_bytes: f64,
    pub dns_ms: f64,
    /// Otherwise the lab's own HTTP/1.1 server, which can misbehave in ways that nginx cannot.
    pub nginx: bool,
    pub http2: bool,
    pub send_buffer: f64,
    pub limit_rate: f64,
    pub think_ms: f64,
    pub tls_ms: f64,
    pub chunk_bytes: f64,
    /// The pause after each chunk, in round trips.
    pub chunk_pause: f64,
    pub pace_mbit: f64,
    pub redirects: f64,
    /// Writes a short response in two parts, with Nagle's algorithm on.
    pub nagle: bool,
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
            nginx: true,
            http2: true,
            send_buffer: 0.0,
            limit_rate: 0.0,
            think_ms: 0.0,
            tls_ms: 0.0,
            chunk_bytes: 0.0,
            chunk_pause: 0.0,
            pace_mbit: 0.0,
            redirects: 0.0,
            nagle: false,
        }
    }
}

/// Faults of a client other than Burstscope.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Client {
    pub http2_window_bits: f64,
    pub read_bytes: f64,
    pub read_pause_ms: f64,
    pub wait_ms: f64,
}
