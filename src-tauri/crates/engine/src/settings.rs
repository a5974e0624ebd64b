//! How to run a test: the options that may be saved, and those that belong to this computer or are secret.

use burstscope_fetch::{Options, ProxyChoice};
use burstscope_model::{Bytes, LIMIT_RANGE, TestOptions};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct Settings {
    pub options: TestOptions,
    pub ca_file: Option<PathBuf>,
    pub proxy: ProxyChoice,
    /// Addresses to use for a name instead of looking it up.
    pub resolve: Vec<(String, std::net::IpAddr)>,
    /// Lines of `Name: value`, for the first address's origin alone.
    pub headers: Vec<String>,
}

impl Settings {
    pub(crate) fn for_fetch(&self) -> Options {
        let usual = Options::default();
        let limit = |value: Option<f64>| value.filter(|value| LIMIT_RANGE.contains(value));
        Options {
            ca_file: self.ca_file.clone(),
            proxy: self.proxy.clone(),
            family: self.options.family,
            resolve: self.resolve.clone(),
            size_limit: limit(self.options.max_megabytes)
                .map_or(usual.size_limit, |megabytes| Bytes(1_000_000) * megabytes),
            time_limit: limit(self.options.max_seconds).map_or(usual.time_limit, Duration::from_secs_f64),
        }
    }
}
