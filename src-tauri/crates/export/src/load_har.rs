//! A page's requests as HAR entries, with the fields that Chrome's developer tools add and read.

use burstscope_model::*;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

pub fn page_timings(load: &Load) -> Value {
    json!({"onContentLoad": optional(load.marks.content_loaded_ms), "onLoad": optional(load.marks.load_ms)})
}

pub fn entries(load: &Load, began: Timestamp, page: &str) -> impl Iterator<Item = Value> {
    let requests = load.of_page();
    let mut redirects = vec![""; requests.len()];
    for request in requests {
        let hop = request.initiator.filter(|by| by.kind == InitiatorKind::Redirect).and_then(|by| by.request);
        hop.and_then(|hop| redirects.get_mut(hop as usize)).into_iter().for_each(|to| *to = &request.url);
    }
    requests.iter().zip(redirects).map(move |(request, to)| entry(load, request, to, began, page))
}

/// HAR writes -1 for what did not happen or is not known.
fn optional(time: Option<Millis>) -> f64 {
    time.map_or(-1.0, |time| rounded(time.0))
}

fn entry(load: &Load, request: &LoadRequest, redirect: &str, began: Timestamp, page: &str) -> Value {
    let start = SignedDuration::try_from_secs_f64(request.start_ms.0 / 1e3)
        .and_then(|offset| began.checked_add(offset));
    let version = request.version.map_or("", HttpVersion::code);
    let size = |bytes: Option<Bytes>| bytes.map_or(-1, |bytes| bytes.0);
    let error = request.error.clone().or_else(|| error_of(request.outcome).map(str::to_owned));
    let mut entry = json!({
        "pageref": page,
        "startedDateTime": format!("{:.3}", start.unwrap_or(began)),
        "time": request.duration(),
        "request": {
            "method": request.method,
            "url": request.url,
            "httpVersion": version,
            "cookies": [],
            "headers": [],
            "queryString": [],
            "headersSize": -1,
            "bodySize": request.sent_bytes.unwrap_or_default(),
        },
        "response": {
            "status": request.status.unwrap_or(0),
            "statusText": "",
            "httpVersion": version,
            "cookies": [],
            "headers": request.headers,
            "content": {
                "size": request.content_bytes.unwrap_or_default(),
                "mimeType": request.media_type.as_deref().unwrap_or("x-unknown"),
            },
            "redirectURL": redirect,
            "headersSize": -1,
            "bodySize": -1,
            "_transferSize": size(request.wire_bytes),
            "_error": error,
            "_fetchedViaServiceWorker": request.served == Served::ServiceWorker,
        },
        "cache": {},
        "timings": timings(request),
        "serverIPAddress": request.server.map(|server| server.to_string()).unwrap_or_default(),
        "_initiator": initiator(load, request),
        "_resourceType": resource_type(request.kind),
    });
    let known = [
        ("_priority", request.priority.map(|priority| priority_name(priority).to_owned())),
        ("_connectionId", request.connection.map(|number| (u64::from(number) + 1).to_string())),
        ("_fromCache", (request.served == Served::Cache).then(|| "disk".to_owned())),
    ];
    for (name, value) in known {
        value.into_iter().for_each(|value| entry[name] = value.into());
    }
    entry
}

/// They add up to the entry's time: `connect` includes TLS, and `blocked` the queue and the proxy.
fn timings(request: &LoadRequest) -> Value {
    let RequestPhases {
        queued_ms,
        stalled_ms,
        proxy_ms,
        dns_ms,
        connect_ms,
        tls_ms,
        send_ms,
        wait_ms,
        receive_ms,
    } = request.phases;
    let sum = |phases: &[Option<Millis>]| phases.iter().flatten().copied().reduce(|a, b| a + b);
    let (blocked, connect) = (sum(&[queued_ms, stalled_ms, proxy_ms]), sum(&[connect_ms, tls_ms]));
    let said = sum(&[blocked, dns_ms, connect, send_ms, wait_ms, receive_ms]).unwrap_or_default();
    let rest = Some((request.duration() - said).positive());
    // As Chrome does, the time of a request without a response counts as blocked.
    let (blocked, receive) = match request.status {
        Some(_) => (blocked, sum(&[receive_ms, rest])),
        None => (sum(&[blocked, rest]), receive_ms),
    };
    json!({
        "blocked": optional(blocked),
        "dns": optional(dns_ms),
        "connect": optional(connect),
        "ssl": optional(tls_ms),
        "send": send_ms.unwrap_or_default(),
        "wait": wait_ms.unwrap_or_default(),
        "receive": receive.unwrap_or_default(),
        "_blocked_queueing": optional(queued_ms),
        "_blocked_proxy": optional(proxy_ms),
    })
}

fn initiator(load: &Load, request: &LoadRequest) -> Value {
    let url = request.initiator.and_then(|by| load.request(by.request?)).map(|by| &by.url);
    match (request.initiator.map(|by| by.kind), url) {
        (Some(kind @ (InitiatorKind::Parser | InitiatorKind::Script)), Some(url)) => {
            json!({"type": kind.code(), "url": url})
        }
        (Some(InitiatorKind::Script), None) => json!({"type": "script"}),
        _ => json!({"type": "other"}),
    }
}

/// For a failure that another browser recorded without a code.
fn error_of(outcome: RequestOutcome) -> Option<&'static str> {
    match outcome {
        RequestOutcome::Answered | RequestOutcome::Unfinished => None,
        RequestOutcome::Blocked => Some("net::ERR_BLOCKED_BY_CLIENT"),
        RequestOutcome::Cancelled => Some("net::ERR_ABORTED"),
        _ => Some("net::ERR_FAILED"),
    }
}

fn resource_type(kind: ResourceKind) -> &'static str {
    match kind {
        ResourceKind::Frame => "document",
        ResourceKind::Data => "fetch",
        ResourceKind::Beacon => "ping",
        ResourceKind::EventStream => "eventsource",
        ResourceKind::WebSocket => "websocket",
        same => same.code(),
    }
}

fn priority_name(priority: Priority) -> &'static str {
    match priority {
        Priority::Lowest => "VeryLow",
        Priority::Low => "Low",
        Priority::Medium => "Medium",
        Priority::High => "High",
        Priority::Highest => "VeryHigh",
    }
}
