//! Everything about a routed lab that a situation can set.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub radio: Shape,
    pub line: Shape,
    pub transit: Shape,
    pub uplink: Shape,
    /// The way from the provider to the VPN's far end, which is next to the site's provider.
    pub vpn: Option<Shape>,
    pub vpn_carries: VpnCarries,
    pub filter: Option<Filter>,
    pub neighbour: Neighbour,
    pub site: Site,
    /// Whether the client sends the file, and the site receives it.
    pub is_upload: bool,
    /// Whether a browser loads the bytes as a page.
    pub is_page: bool,
    pub ipv6: bool,
    /// One more router on the provider's side of the transit link.
    pub backbone_router: bool,
    /// One more between the uplink and the server.
    pub site_router: bool,
    pub ping_sockets: bool,
    /// Which router drops three in ten of its own replies, counted round from the nearest.
    pub rationing_router: Option<u32>,
    /// Whether it drops TCP resets as well as ICMP.
    pub rations_resets: bool,
    pub seed: u32,
}

/// What the client sends into the tunnel.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VpnCarries {
    #[default]
    Everything,
    /// By a route to its address.
    Site,
    /// By a policy rule, so that even a ping to the site goes outside.
    WebPort,
}

/// One link. What is not marked `up` holds in both directions, and 0 is no limit.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shape {
    pub rtt_ms: f64,
    pub jitter_ms: f64,
    pub mbit: f64,
    pub up_mbit: f64,
    pub queue_ms: f64,
    /// Of packets of any size, toward the client.
    pub loss: f64,
    pub up_loss: f64,
    pub stall_ms: f64,
    pub running_ms: f64,
    /// Otherwise a stall holds its packets.
    pub stall_drops: bool,
}

impl Default for Shape {
    fn default() -> Shape {
        Shape {
            rtt_ms: 0.0,
            jitter_ms: 0.0,
            mbit: 0.0,
            up_mbit: 0.0,
            queue_ms: 100.0,
            loss: 0.0,
            up_loss: 0.0,
            stall_ms: 0.0,
            running_ms: 1000.0,
            stall_drops: false,
        }
    }
}

/// A program on the client at which its TCP ends.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// Before it passes a request on.
    pub look_up_ms: f64,
    /// If not 0, it keeps the whole response, and then for this long.
    pub scan_ms: f64,
    pub mbit: f64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Neighbour {
    pub downloads: f64,
    pub uploads: f64,
    pub congestion: Option<String>,
    /// The traffic is that of another program on the client itself.
    pub is_on_client: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    pub bytes: f64,
    /// The sender's, which in an upload is the client.
    pub congestion: Option<String>,
    pub send_buffer: f64,
    pub receive_buffer: f64,
    pub think_ms: f64,
    /// Of its writes, and of its reads.
    pub pace_mbit: f64,
    /// It answers nothing but its own port.
    pub ignores_probes: bool,
}
