//! The testing computer, as far as it can be read without rights.

use crate::{Rate, codes, records};
use std::net::IpAddr;

codes! {
    pub enum InterfaceKind {
        Wired = "wired",
        Wireless = "wireless",
        Mobile = "mobile",
        Tunnel = "tunnel",
        Loopback = "loopback",
        Other = "other",
    }
}

records! {
    pub struct Context {
        pub os: String,
        pub interface: Option<Interface>,
        pub dns_servers: Vec<IpAddr>,
        /// The receive window's auto-tuning, in the system's own terms.
        pub auto_tuning: Option<String>,
        /// The same in one computer's tests of one site. It comes from a random number, and so identifies nobody.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub computer: Option<String>,
    }

    /// The one that carried the test.
    pub struct Interface {
        pub name: String,
        pub kind: InterfaceKind,
        pub link_rate: Option<Rate>,
        pub mtu: Option<u32>,
        pub vpn: bool,
    }
}
