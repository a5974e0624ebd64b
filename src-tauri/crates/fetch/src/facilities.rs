//! Tries, one at a time, the system's services that a fetch uses without showing it. None contacts another computer.

use crate::platform;
use url::Url;

/// Whether the system agrees to wake our timing threads ahead of others.
pub fn wakes_promptly() -> bool {
    std::thread::spawn(|| platform::Promptly::wake_this_thread().is_granted).join().unwrap_or(false)
}

/// Loads the roots that the system trusts.
pub fn open_trust_store() -> Result<(), String> {
    let provider = std::sync::Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    rustls_platform_verifier::Verifier::new(provider).map(drop).map_err(|error| error.to_string())
}

/// The name of the service that holds the proxy settings, if it answers. No script is fetched.
pub fn proxy_settings() -> Option<&'static str> {
    platform::proxy_settings()
}

/// False on Linux, where only the desktop's own script can be run.
pub const RUNS_ANY_PROXY_SCRIPT: bool = platform::RUNS_ANY_PROXY_SCRIPT;

/// What the PAC script at `script` answers for `site`, as `http://host:port` and `direct://`.
pub fn run_proxy_script(script: &Url, site: &Url) -> Option<Vec<String>> {
    platform::run_proxy_script(script, site)
}
