//! Chrome's own names, which its HARs and its DevTools protocol share.

use burstscope_model::{Priority, RequestOutcome, ResourceKind};

/// `None` where the name tells nothing.
pub fn kind(resource_type: &str) -> Option<ResourceKind> {
    Some(match resource_type.to_ascii_lowercase().as_str() {
        "document" => ResourceKind::Document,
        "stylesheet" => ResourceKind::Stylesheet,
        "script" | "wasm" => ResourceKind::Script,
        "font" => ResourceKind::Font,
        "image" => ResourceKind::Image,
        "media" | "texttrack" => ResourceKind::Media,
        "xhr" | "fetch" => ResourceKind::Data,
        "preflight" => ResourceKind::Preflight,
        "ping" | "beacon" | "cspviolationreport" | "csp-violation-report" => ResourceKind::Beacon,
        "eventsource" => ResourceKind::EventStream,
        "websocket" | "webtransport" => ResourceKind::WebSocket,
        "prefetch" => ResourceKind::Prefetch,
        "manifest" | "other" => ResourceKind::Other,
        _ => return None,
    })
}

/// The names in capitals are those of Chrome's network stack, each a step lower.
pub fn priority(name: &str) -> Option<Priority> {
    Some(match name {
        "VeryLow" | "Lowest" | "IDLE" => Priority::Lowest,
        "Low" | "LOWEST" => Priority::Low,
        "Medium" | "LOW" => Priority::Medium,
        "High" | "MEDIUM" => Priority::High,
        "VeryHigh" | "Highest" | "HIGHEST" => Priority::Highest,
        _ => return None,
    })
}

/// The first that matches counts. Firefox's codes are built of the same words.
const OUTCOMES: [(&[&str], RequestOutcome); 9] = [
    (&["PROXY", "TUNNEL", "SOCKS", "PAC_"], RequestOutcome::ProxyFailed),
    (&["NAME_NOT_RESOLVED", "NAME_RESOLUTION", "DNS_", "UNKNOWN_HOST"], RequestOutcome::NoSuchName),
    (&["TIMED_OUT", "TIMEOUT"], RequestOutcome::TimedOut),
    (&["BLOCKED", "UNSAFE_", "TRACKING"], RequestOutcome::Blocked),
    (&["CONNECTION_REFUSED"], RequestOutcome::Refused),
    (&["UNREACHABLE", "DISCONNECTED", "ACCESS_DENIED", "OFFLINE"], RequestOutcome::Unreachable),
    (&["CERT", "SSL_"], RequestOutcome::TlsFailed),
    (
        &["RESET", "CONNECTION_CLOSED", "CONNECTION_ABORTED", "EMPTY_RESPONSE", "INCOMPLETE", "MISMATCH"],
        RequestOutcome::Reset,
    ),
    (&["ABORTED", "CANCEL"], RequestOutcome::Cancelled),
];

/// From an error such as `net::ERR_TIMED_OUT`.
pub fn outcome(error: &str) -> RequestOutcome {
    let error = error.to_ascii_uppercase();
    let found = OUTCOMES.iter().find(|(words, _)| words.iter().any(|word| error.contains(word)));
    found.map_or(RequestOutcome::Failed, |(_, outcome)| *outcome)
}
