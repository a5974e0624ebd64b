//! Everything about a path with routers that a scenario can set.

use crate::Link;
use serde::Deserialize;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Route {
    pub radio: Link,
    pub line: Link,
    pub transit: Link,
    pub uplink: Link,
    /// The way from the provider to the VPN's far end, which is next to the site's provider.
    pub vpn: Option<Link>,
    pub vpn_carries: VpnCarries,
    pub filter: Option<Filter>,
    /// One more router on the provider's side of the transit link.
    pub backbone_router: bool,
    /// One more between the uplink and the server.
    pub site_router: bool,
    pub ping_sockets: bool,
    /// Which router drops three in ten of its own replies, counted round from the nearest as 1. 0 is none.
    pub rationing_router: usize,
    /// Whether it drops TCP resets as well as ICMP.
    pub rations_resets: bool,
    /// The site answers nothing but its own port.
    pub site_ignores_probes: bool,
}

/// What the client sends into the tunnel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VpnCarries {
    #[default]
    Everything,
    /// By a route to its address.
    Site,
    /// By a policy rule, so that even a ping to the site goes outside.
    WebPort,
}

/// A program on the client at which its TCP ends.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// Before it passes a request on.
    pub look_up_ms: f64,
    /// If not 0, it keeps the whole response of a plain site, and then for this long.
    pub scan_ms: f64,
    pub mbit: f64,
}
