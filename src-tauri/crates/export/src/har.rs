//! HAR 1.2: a page for each side, and an entry for each of its hops or, of a whole page, its requests.

use super::load_har;
use crate::{Locale, explain, saved};
use burstscope_model::{Hop, Millis, Report, Side, rounded};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn write(out: &mut dyn Write, report: &Report, locale: Locale) -> io::Result<()> {
    let text = explain(report, locale);
    let creator = saved::in_ascii(&json!({"name": "Burstscope", "version": report.version}));
    write!(out, r#"{{"log":{{"version":"1.2","creator":{creator},"entries":["#)?;
    let mut comma = "";
    let mut add =
        |entry: Value| write!(out, "{}{}", std::mem::replace(&mut comma, ","), saved::in_ascii(&entry));
    let mut pages = Vec::new();
    for (side, text) in report.sides.iter().zip(&text.sides) {
        let began: Timestamp = side.started.as_ref().unwrap_or(&report.created).parse().unwrap_or_default();
        let comment = format!("{}. {}", text.title, text.summary);
        let (title, timings) = match &side.load {
            Some(load) => (&load.url, load_har::page_timings(load)),
            None => (&side.source.name, json!({"onLoad": side.phases.total_ms})),
        };
        pages.push(json!({"id": text.letter, "title": title, "startedDateTime": began.to_string(), "pageTimings": timings, "comment": comment}));
        side.load
            .iter()
            .flat_map(|load| load_har::entries(load, began, &text.letter))
            .try_for_each(&mut add)?;
        for (index, hop) in side.hops.iter().enumerate() {
            add(entry(side, hop, index + 1 == side.hops.len(), began, &text.letter))?;
        }
    }
    write!(
        out,
        r#"],"pages":{},"comment":{}}}}}"#,
        saved::in_ascii(&pages),
        saved::in_ascii(&text.answer.headline)
    )
}

fn entry(side: &Side, hop: &Hop, is_last: bool, began: Timestamp, page: &str) -> Value {
    let phases = &side.phases;
    let (tls, wait, receive) = if is_last {
        (phases.tls_ms, phases.wait_ms, phases.transfer_ms)
    } else {
        (hop.tls_ms, hop.wait_ms, None)
    };
    // HAR's connect includes TLS, and -1 stands for a phase that did not happen.
    let connect = hop.connected().map(|attempt| {
        hop.failed_attempts_ms()
            + attempt.duration_ms
            + hop.proxy_setup_ms.unwrap_or_default()
            + tls.unwrap_or_default()
    });
    let time: Millis =
        [hop.proxy_discovery_ms, hop.dns_ms, connect, wait, receive].into_iter().flatten().sum();
    let optional = |phase: Option<Millis>| phase.map_or(-1.0, |phase| rounded(phase.0));
    let response = hop.response.as_ref();
    let version = response.and_then(|response| response.protocol.as_deref()).unwrap_or("");
    let size = side.transfer.as_ref().filter(|_| is_last).map_or(0, |transfer| transfer.bytes.0);
    let start = SignedDuration::try_from_secs_f64(hop.start_ms.0 / 1e3)
        .and_then(|offset| began.checked_add(offset))
        .unwrap_or(began);
    json!({
        "pageref": page,
        "startedDateTime": format!("{start:.3}"),
        "time": time,
        "request": {"method": "GET", "url": url_of(hop), "httpVersion": version, "cookies": [], "headers": [], "queryString": [], "headersSize": -1, "bodySize": 0},
        "response": {
            "status": response.map_or(0, |response| response.status),
            "statusText": "",
            "httpVersion": version,
            "cookies": [],
            "headers": response.map_or(&[][..], |response| &response.headers),
            "content": {"size": size, "mimeType": response.and_then(|response| response.header("content-type")).unwrap_or("")},
            "redirectURL": "",
            "headersSize": -1,
            "bodySize": size,
        },
        "cache": {},
        "timings": {
            "blocked": optional(hop.proxy_discovery_ms),
            "dns": optional(hop.dns_ms),
            "connect": optional(connect),
            "ssl": optional(tls),
            "send": 0,
            "wait": wait.unwrap_or_default(),
            "receive": receive.unwrap_or_default(),
        },
        "serverIPAddress": hop.connected().map(|attempt| attempt.address.ip().to_string()).unwrap_or_default(),
    })
}

/// A capture knows at most the server's name.
fn url_of(hop: &Hop) -> String {
    let server = hop.attempts.last().map(|attempt| attempt.address);
    let scheme = if server.is_some_and(|server| server.port() == 443) { "https" } else { "http" };
    match &hop.url {
        Some(url) if url.contains("://") => url.clone(),
        name => format!(
            "{scheme}://{}/",
            name.clone().or(server.map(|server| server.to_string())).unwrap_or_default()
        ),
    }
}
