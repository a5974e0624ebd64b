//! Makes a request of an entry, as soon as it is read, so that nothing else of the entry is held.

use crate::entry::{Entry, Message};
use crate::lenient::Amount;
use crate::{Addresses, chrome, kind, timings};
use burstscope_model::*;
use jiff::Timestamp;
use std::collections::HashMap;
use url::Url;

/// A petabyte, so that sums cannot overflow.
const LARGEST: f64 = 1e15;

/// A request whose place in its page is not yet known. `start_ms` is zero, and addresses are numbers.
pub struct Unplaced {
    pub request: LoadRequest,
    pub page: Option<u32>,
    pub at: Time,
    /// WebPageTest's own figure for its start, from its page's. Its dates are those of other moments.
    pub in_page_at: Option<Millis>,
    pub asked_by: Option<(Option<InitiatorKind>, Option<u32>)>,
    pub referer: Option<u32>,
    pub redirects_to: Option<u32>,
    /// The browser said that it is for the whole tab, not for a frame.
    pub is_top_level: bool,
}

/// Gives numbers to the names that a HAR uses for its pages and connections.
#[derive(Default)]
pub struct Names(HashMap<String, u32>);

impl Names {
    pub fn number(&mut self, name: &str) -> Option<u32> {
        let next = self.0.len() as u32;
        (!name.is_empty()).then(|| *self.0.entry(name.chars().take(100).collect()).or_insert(next))
    }
}

#[derive(Default)]
pub struct Converter {
    addresses: Addresses,
    connections: Names,
    pub pages: Names,
    pub writer: Writer,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub enum Writer {
    /// Our own export has Chrome's fields, and the standard's timings.
    Ours,
    Firefox,
    #[default]
    Other,
}

pub fn time_of(date: &str) -> Option<Time> {
    // Some proxies leave the zone out. Only differences matter, so any will do.
    let at: Timestamp = date.parse().or_else(|_| format!("{date}Z").parse()).ok()?;
    // From 1970 until the year 2200, so that no sum or difference of times overflows.
    i64::try_from(at.as_nanosecond()).ok().filter(|at| (0..7_000_000_000_000_000_000).contains(at)).map(Time)
}

pub fn version(name: &str) -> Option<HttpVersion> {
    let name = name.to_ascii_lowercase();
    match name.trim_start_matches("http/").trim_start_matches('h').as_bytes() {
        [b'1', ..] => Some(HttpVersion::Http1),
        [b'2', ..] => Some(HttpVersion::Http2),
        [b'3', ..] => Some(HttpVersion::Http3),
        _ => None,
    }
}

impl Converter {
    /// `None` for an entry without an address or a start.
    pub fn convert(&mut self, entry: &Entry) -> Option<Unplaced> {
        self.convert_at(entry, time_of(&entry.started_date_time.0)?)
    }

    pub fn convert_at(&mut self, entry: &Entry, at: Time) -> Option<Unplaced> {
        let (asked, response) = (&entry.request, &entry.response);
        if asked.url.0.is_empty() {
            return None;
        }
        let address = self.addresses.clean(&asked.url.0);
        let status = response.status.0.filter(|code| (100.0..1000.0).contains(code)).map(|code| code as u16);
        let media_type = media_type(entry);
        let kind = kind::of(entry, media_type.as_deref().unwrap_or_default(), &address.url);
        let is_chromes = entry.timings.queueing.0.is_some() && self.writer != Writer::Ours;
        let (mut phases, mut duration) = timings::phases(entry, is_chromes);
        let in_page_at = timings::start_in_page(entry, &mut phases, &mut duration);
        let queued = timings::length(&entry.timings.queued_before).map(Millis);
        let at = at - queued.unwrap_or_default();
        (phases.queued_ms, duration) = (queued.or(phases.queued_ms), duration + queued.unwrap_or_default());
        let messages = messages(entry, at);
        // Chrome times a socket until its last message. Its handshake was over by the first.
        if let Some(first) =
            messages.first().filter(|it| kind == ResourceKind::WebSocket && it.at_ms < duration)
        {
            (duration, phases) =
                (first.at_ms, RequestPhases { wait_ms: Some(first.at_ms), ..Default::default() });
        }
        let error = [&response.error.0, &response.failure_text.0].into_iter().find(|error| !error.is_empty());
        let may_hold_the_parser =
            matches!(kind, ResourceKind::Document | ResourceKind::Script | ResourceKind::Stylesheet);
        let outcome = match (error, status) {
            (Some(error), _) => chrome::outcome(error),
            (None, Some(_)) => RequestOutcome::Answered,
            (None, None) if entry.socket_messages.iter().any(|it| it.r#type.0 == "error") => {
                RequestOutcome::Failed
            }
            // Firefox gives no time to what it dropped. Only the parser's silence can show that it waited for that.
            (None, None)
                if self.writer == Writer::Firefox && duration == Millis::ZERO && !may_hold_the_parser =>
            {
                RequestOutcome::Cancelled
            }
            // Chrome names every failure, and leaves a request that is under way without a status.
            (None, None) if duration == Millis::ZERO || !entry.resource_type.0.is_empty() => {
                RequestOutcome::Unfinished
            }
            (None, None) => RequestOutcome::Failed,
        };
        let served = served(entry, &address.host, outcome, duration);
        // A reload, and "Disable cache", ask again whatever the site allows.
        let is_forced = ["cache-control", "pragma"].iter().any(|name| !asked.headers.0.get(name).is_empty());
        let request = LoadRequest {
            method: word(&asked.method.0, |letter| letter.is_ascii_uppercase()).unwrap_or("GET".into()),
            kind,
            url: address.url,
            host: address.host,
            address_id: address.id,
            priority: chrome::priority(&entry.initial_priority.0).or(chrome::priority(&entry.priority.0)),
            is_blocking: is_blocking(&entry.render_blocking.0),
            end_ms: duration,
            phases,
            outcome,
            error: error.and_then(|error| error_code(error)),
            status,
            version: [&entry.protocol, &response.http_version, &asked.http_version]
                .iter()
                .find_map(|it| version(&it.0)),
            served,
            is_repeat: status == Some(304) && !is_forced,
            messages,
            media_type,
            wire_bytes: wire_bytes(entry).filter(|_| served != Served::Cache),
            content_bytes: size(&response.content.size),
            sent_bytes: size(&asked.body_size).filter(|bytes| *bytes > Bytes::ZERO),
            connection: self.connection(entry),
            server: entry.server.0.trim_matches(['[', ']']).parse().ok(),
            headers: response.headers.0.kept(&asked.headers.0),
            ..LoadRequest::default()
        };
        let asker = &entry.initiator.0;
        let initiator_kind = match if asker.kind.is_empty() { &*entry.initiator_type.0 } else { &*asker.kind }
        {
            "parser" | "preload" => Some(InitiatorKind::Parser),
            "script" => Some(InitiatorKind::Script),
            _ => None,
        };
        let asker_id = (!asker.address.is_empty()).then(|| self.addresses.id(&asker.address));
        let referer = asked.headers.0.get("referer");
        Some(Unplaced {
            request,
            page: self.pages.number(&entry.pageref.0),
            at,
            in_page_at,
            asked_by: (initiator_kind.is_some() || asker.kind.is_empty() && asker_id.is_some())
                .then_some((initiator_kind, asker_id)),
            referer: (!referer.is_empty()).then(|| self.addresses.id(referer)),
            redirects_to: status
                .filter(|status| is_redirect(*status))
                .and_then(|_| redirect(entry))
                .map(|url| self.addresses.id(url.as_str())),
            is_top_level: asked.headers.0.get("sec-fetch-dest") == "document",
        })
    }

    /// Firefox and the newer Chromes put the server's port in `connection`.
    fn connection(&mut self, entry: &Entry) -> Option<u32> {
        let stated = Some(&entry.connection.0).filter(|name| !matches!(name.as_str(), "80" | "443" | "0"));
        let name =
            [&entry.connection_id.0, &entry.socket.0].into_iter().find(|name| !name.is_empty()).or(stated)?;
        self.connections.number(name)
    }
}

/// Their times count from the request's start.
fn messages(entry: &Entry, started: Time) -> Vec<PushedMessage> {
    let all = entry.socket_messages.iter().chain(entry.stream_messages.iter());
    let message = |message: &Message| {
        let at = Millis(message.time.0? * 1e3 - started.0 as f64 / 1e6);
        let is_timed = message.r#type.0 != "error" && at.abs().0 <= timings::LONGEST;
        is_timed.then_some(PushedMessage { at_ms: at.positive(), is_sent: message.r#type.0 == "send" })
    };
    let mut messages: Vec<PushedMessage> = all.filter_map(|it| message(it)).take(MOST_MESSAGES).collect();
    messages.sort_by(|a, b| a.at_ms.0.total_cmp(&b.at_ms.0));
    messages
}

/// The text, if it is short and of those letters only: free text may hold anything.
fn word(text: &str, is_allowed: impl Fn(char) -> bool) -> Option<String> {
    ((1..=80).contains(&text.len()) && text.chars().all(is_allowed)).then(|| text.into())
}

fn error_code(error: &str) -> Option<String> {
    let code = error.split_whitespace().find(|code| code.contains("ERR") || code.starts_with("NS_"))?;
    word(code, |letter| letter.is_ascii_alphanumeric() || "_:.".contains(letter))
}

fn media_type(entry: &Entry) -> Option<String> {
    let stated = [&*entry.response.content.mime_type.0, entry.response.headers.0.get("content-type")];
    let name = stated.into_iter().find(|name| name.contains('/'))?.split(';').next()?.trim();
    word(&name.to_ascii_lowercase(), |letter| letter.is_ascii_alphanumeric() || "/+-.".contains(letter))
}

fn served(entry: &Entry, host: &str, outcome: RequestOutcome, duration: Millis) -> Served {
    let fetch_type = &entry.fetch_type.0;
    // Firefox marks a cached response only by giving it no time.
    let took_no_time = outcome == RequestOutcome::Answered && duration == Millis::ZERO;
    if !entry.response.via_service_worker.0.is_empty() || fetch_type == "Service Worker" {
        Served::ServiceWorker
    } else if !entry.from_cache.0.is_empty()
        || fetch_type.ends_with("Cache")
        || host.is_empty()
        || took_no_time
    {
        Served::Cache
    } else {
        Served::Network
    }
}

fn is_blocking(behaviour: &str) -> Option<bool> {
    match behaviour {
        "blocking" | "in_body_parser_blocking" => Some(true),
        "non_blocking" | "dynamically_injected_non_blocking" | "potentially_blocking" => Some(false),
        _ => None,
    }
}

fn size(amount: &Amount) -> Option<Bytes> {
    amount.0.filter(|bytes| *bytes <= LARGEST).map(|bytes| Bytes(bytes as i64))
}

fn wire_bytes(entry: &Entry) -> Option<Bytes> {
    let response = &entry.response;
    // Firefox gives a response that was not modified the size of the cached body.
    let body = if response.status.0 == Some(304.0) { Some(Bytes::ZERO) } else { size(&response.body_size) };
    let whole = body.map(|body| body + size(&response.headers_size).unwrap_or_default());
    size(&response.transfer_size).or(whole)
}

fn redirect(entry: &Entry) -> Option<Url> {
    let stated = [&*entry.response.redirect_url.0, entry.response.headers.0.get("location")];
    Url::parse(&entry.request.url.0).ok()?.join(stated.into_iter().find(|to| !to.is_empty())?).ok()
}
