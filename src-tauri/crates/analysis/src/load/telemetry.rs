//! Requests that bring nothing to show, told by their shape or by their host.

use super::fetch::{Fetch, Phase};
use burstscope_model::*;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// Room for a one-pixel GIF or PNG, `{"ok":true}` and the like.
const NEXT_TO_NOTHING: Bytes = Bytes(100);
/// The paths that libraries for pushed messages use when they fall back to holding a request open.
const PUSH_PATHS: [&str; 8] =
    ["/socket.io/", "/sockjs", "/signalr/", "/cometd", "/longpoll", "/long-poll", "/long_poll", "/_blazor"];
/// A response that stays open this long, and brings less than a packet a second, is a stream of events.
const STREAM: (f64, Rate) = (5000.0, Rate(1500.0));
/// In bytes on the wire.
const HEADERS_ALONE: f64 = 1000.0;

/// `is_action` is whether the user asked for something, so that an empty answer may be the very thing awaited.
pub fn shows_nothing(fetch: &Fetch, is_action: bool) -> bool {
    use ResourceKind::*;
    let request = fetch.request;
    let is_fine = matches!(request.status, Some(200..300));
    let is_tiny = |bytes: Bytes| bytes <= NEXT_TO_NOTHING;
    // A size of zero may only mean that the writer did not record it.
    let is_empty = request.status == Some(204)
        || is_fine && request.content_bytes.is_some_and(is_tiny) && fetch.wire_bytes() < HEADERS_ALONE;
    let is_pixel = is_empty && (request.status == Some(204) || request.content_bytes > Some(Bytes::ZERO));
    let is_given_up = request.outcome == RequestOutcome::Cancelled;
    match request.kind {
        Beacon | EventStream | WebSocket | Prefetch | Media | Other => true,
        Image => is_pixel || is_given_up || is_icon(&request.url),
        Data => {
            let is_report = request.status == Some(204) || is_empty && request.method == "POST";
            is_report && !is_action || is_push(fetch)
        }
        Stylesheet => request.priority == Some(Priority::Lowest),
        Script => request.priority == Some(Priority::Lowest),
        Document | Frame | Font | Preflight => false,
    }
}

fn is_icon(url: &str) -> bool {
    let name = url.rsplit('/').next().unwrap_or_default();
    name.contains("favicon") || name.starts_with("apple-touch-icon")
}

/// Whether the host, or a domain above it, serves only statistics or adverts.
pub fn is_tracker(host: &str) -> bool {
    static TRACKERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        include_str!("trackers.txt")
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace)
            .collect()
    });
    std::iter::successors(Some(host), |name| Some(name.split_once('.')?.1))
        .any(|name| TRACKERS.contains(name))
}

pub fn is_push(fetch: &Fetch) -> bool {
    let open = fetch.timing[Phase::Receive];
    let is_stream = fetch.request.outcome != RequestOutcome::Answered
        && open >= STREAM.0
        && Bytes(fetch.wire_bytes() as i64) / Millis(open) < STREAM.1;
    is_stream || PUSH_PATHS.iter().any(|path| fetch.request.url.contains(path))
}
