//! How to fetch.

use burstscope_model::{BrowserPolicy, Bytes, Family};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum ProxyChoice {
    /// The environment's variables, else the browser's policy, else the system's settings.
    #[default]
    System,
    /// As a browser does, whose policy comes before the environment.
    Browser,
    Direct,
    /// As typed: `host:port`, `http://user:password@host:port` or `socks5://host:port`.
    Given(String),
}

#[derive(Debug, Clone)]
pub struct Options {
    /// Trusted besides the system's roots.
    pub ca_file: Option<PathBuf>,
    pub proxy: ProxyChoice,
    pub browser_policy: BrowserPolicy,
    pub family: Option<Family>,
    /// Addresses to use for a name instead of looking it up.
    pub resolve: Vec<(String, std::net::IpAddr)>,
    pub size_limit: Bytes,
    /// For the whole of one side, redirects included.
    pub time_limit: Duration,
}

impl Default for Options {
    /// Enough for slow start to fill a gigabit line over an ocean, and no longer than a person will watch.
    fn default() -> Options {
        Options {
            ca_file: None,
            proxy: ProxyChoice::System,
            browser_policy: BrowserPolicy::default(),
            family: None,
            resolve: Vec::new(),
            size_limit: Bytes(100_000_000),
            time_limit: Duration::from_secs(30),
        }
    }
}
