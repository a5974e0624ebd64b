//! Everything about a page that a scenario or a test can set. The default is our own portal, and healthy.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Page {
    /// A real app of `tests/apps`, at the portal's address. It heeds `http1` and all that follows that.
    pub app: Option<String>,
    /// In place of the portal, a dozen pictures that share the site's `size`.
    pub is_gallery: bool,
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
    /// The script first posts for an answer of this size, which only somebody with a session gets.
    pub export_bytes: usize,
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
    /// The portal's own host is served by Debian's caddy, which also speaks HTTP/3.
    pub offers_http3: bool,
    /// The browser is told to ask this host for its PAC script.
    pub pac_host: Option<Role>,
    /// No packet to it is answered.
    pub blocked: Option<Role>,
    /// By role, or by role and path as in `api/orders`.
    pub think_ms: BTreeMap<String, u64>,
    pub dns_ms: BTreeMap<Role, u64>,
    pub tls_ms: BTreeMap<Role, u64>,
    /// More HTML: at the portal's end, or at the start of an app's head.
    pub extra: String,
    /// An app's WebSockets get a 403, or their handshake waits this long.
    pub refuses_sockets: bool,
    pub socket_ms: u64,
    /// Otherwise an app's text is compressed, and its files may be kept for an hour.
    pub is_uncompressed: bool,
    pub is_uncached: bool,
}

impl Page {
    pub(crate) fn answering_hosts(&self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(|role| self.blocked != Some(*role))
    }

    pub(crate) fn thinks_ms(&self, role: Role, path: &str) -> u64 {
        let name = format!("{role:?}").to_lowercase();
        self.think_ms.get(&format!("{name}{path}")).or(self.think_ms.get(&name)).copied().unwrap_or_default()
    }
}
