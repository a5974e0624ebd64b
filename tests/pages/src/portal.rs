//! Everything about the portal that a trouble or a test can set. The default is healthy.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::net::Ipv4Addr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Portal,
    Files,
    Api,
    Widget,
    Fonts,
    Counter,
    Login,
}

impl Role {
    pub const ALL: [Role; 7] =
        [Role::Portal, Role::Files, Role::Api, Role::Widget, Role::Fonts, Role::Counter, Role::Login];

    pub fn host(self) -> &'static str {
        match self {
            Role::Portal => "www.portal.test",
            Role::Files => "static.portal.test",
            Role::Api => "api.portal.test",
            Role::Widget => "cdn.widgets.test",
            Role::Fonts => "cdn.letters.test",
            Role::Counter => "count.visits.test",
            Role::Login => "login.identity.test",
        }
    }

    pub fn of_host(host: &str) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.host() == host)
    }

    pub(crate) fn address(self) -> Ipv4Addr {
        Ipv4Addr::new(10, 77, 0, 120 + self as u8)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Portal {
    pub pictures: usize,
    pub picture_bytes: usize,
    pub script_bytes: usize,
    /// The server spreads the script over this long.
    pub script_seconds: u64,
    /// The script computes for this long.
    pub script_ms: u64,
    /// Requests for data, each after the one before.
    pub chain: u32,
    /// Requests for data, all at once.
    pub rows: u32,
    pub listens: bool,
    pub poll_ms: u64,
    /// Of every visit's requests for the orders, this many fail first.
    pub failures: usize,
    pub retry_ms: u64,
    /// Hops to the sign-in service and back, with no form.
    pub redirects: u32,
    /// The portal and its data want a cookie, which a form on the sign-in service earns.
    pub needs_sign_in: bool,
    /// The portal wants `ann:hush` by HTTP's own login.
    pub needs_password: bool,
    /// Of the host of the files.
    pub send_buffer: u32,
    pub http1: Vec<Role>,
    /// No packet to it is answered.
    pub blocked: Option<Role>,
    /// By role, or by role and path as in `api/orders`.
    pub think_ms: BTreeMap<String, u64>,
    pub dns_ms: BTreeMap<Role, u64>,
    pub tls_ms: BTreeMap<Role, u64>,
    /// More HTML, at the page's end.
    pub extra: String,
}

impl Portal {
    pub(crate) fn thinks_ms(&self, role: Role, path: &str) -> u64 {
        let name = format!("{role:?}").to_lowercase();
        self.think_ms.get(&format!("{name}{path}")).or(self.think_ms.get(&name)).copied().unwrap_or_default()
    }
}
