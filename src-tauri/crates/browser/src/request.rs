//! One request, as the browser's events tell of it. Its whole address and headers stay in here, in memory.

use crate::phases::Timing;
use crate::protocol::{self, Asked, Response, Step};
use burstscope_har::{Address, TRACEPARENT, chrome, kept_headers, version};
use burstscope_model::*;

/// A body this small comes in the same flight as its headers, so a second later it is not still on its way.
const COMES_WITH_HEADERS: Bytes = Bytes(14_000);
const UNREAD_AFTER: Millis = Millis(1000.0);

/// Messages that follow one another this closely are one to the page, which draws once a frame.
const ONE_FRAME: Millis = Millis(17.0);

/// All that is needed to send a GET again. It holds secrets, so it can be neither printed nor saved.
#[derive(Clone)]
pub struct Repeatable {
    pub url: String,
    /// Lines of `Name: value`.
    pub headers: Vec<String>,
}

pub(crate) enum Asker {
    Address(InitiatorKind, String),
    /// The hop before, by its place in the recording.
    Redirect(usize),
    /// The id of the request that a preflight clears.
    Preflight(String),
}

/// What the network service tells once it has a connection, and writes the request to it.
pub(crate) struct Sent {
    pub began: Option<Millis>,
    pub at: Millis,
    pub headers: Vec<(String, String)>,
}

pub(crate) struct Request {
    pub id: String,
    pub whole_url: String,
    pub session: String,
    pub frame: String,
    /// The document that made it.
    pub loader: String,
    pub asker: Option<Asker>,
    pub is_service_workers: bool,
    pub connection: Option<u64>,
    pub offers_http3: bool,
    /// Its times are on the browser's clock.
    pub known: LoadRequest,
    headers: Vec<(String, String)>,
    sent: Option<Sent>,
    timing: Option<Timing>,
    answered: Option<Millis>,
    last_data: Option<Millis>,
    is_fetch: bool,
    announced_bytes: Option<Bytes>,
    ended: Option<Millis>,
}

fn bytes(count: Option<f64>) -> Option<Bytes> {
    count.filter(|count| *count >= 0.0).map(|count| Bytes(count as i64))
}

fn asker_of(initiator: &protocol::Initiator) -> Option<Asker> {
    let stacks = std::iter::successors(initiator.stack.as_ref(), |stack| stack.parent.as_deref());
    let url = stacks.flat_map(|stack| &stack.call_frames).map(|frame| &frame.url).find(|url| !url.is_empty());
    let url = url.unwrap_or(&initiator.url).split('#').next().unwrap_or_default().to_owned();
    match initiator.r#type.as_str() {
        "parser" => Some(Asker::Address(InitiatorKind::Parser, url)),
        "script" => Some(Asker::Address(InitiatorKind::Script, url)),
        "preflight" => Some(Asker::Preflight(initiator.request_id.clone())),
        _ => None,
    }
}

impl Request {
    pub fn new(event: &Asked, session: &str, address: Address, at: Millis) -> Request {
        let (request, asker) = (&event.request, asker_of(&event.initiator));
        let kind = match asker {
            Some(Asker::Preflight(_)) => Some(ResourceKind::Preflight),
            _ => chrome::kind(&event.r#type),
        };
        let known = LoadRequest {
            url: address.url,
            host: address.host,
            address_id: address.id,
            method: request.method.as_deref().unwrap_or("GET").into(),
            kind: kind.unwrap_or_default(),
            priority: chrome::priority(&request.initial_priority),
            is_blocking: event
                .render_blocking_behavior
                .as_deref()
                .map(|behaviour| matches!(behaviour, "Blocking" | "InBodyParserBlocking")),
            start_ms: at,
            outcome: RequestOutcome::Unfinished,
            ..LoadRequest::default()
        };
        Request {
            id: event.request_id.clone(),
            whole_url: request.url.clone(),
            session: session.into(),
            frame: event.frame_id.clone(),
            loader: event.loader_id.clone(),
            asker,
            is_service_workers: false,
            connection: None,
            offers_http3: false,
            known,
            headers: request.headers.in_lower_case(),
            sent: None,
            timing: None,
            answered: None,
            last_data: None,
            is_fetch: event.r#type == "Fetch",
            announced_bytes: None,
            ended: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.ended.is_none()
    }

    /// News of a redirect's next hop is handed back, and that of an earlier one is dropped.
    pub fn was_sent(&mut self, sent: Sent) -> Option<Sent> {
        if self.sent.is_some() && self.known.status.is_none() && self.is_other_than(&sent) {
            return Some(sent);
        }
        let is_later_hop = matches!(self.asker, Some(Asker::Redirect(_)));
        if !is_later_hop || sent.began.is_none_or(|began| began >= self.known.start_ms) {
            let length = sent.headers.iter().find(|(name, _)| name == "content-length");
            self.known.sent_bytes = length.and_then(|(_, length)| length.parse().ok()).map(Bytes);
            self.sent = Some(sent);
        }
        None
    }

    fn is_other_than(&self, sent: &Sent) -> bool {
        self.sent.as_ref().is_some_and(|own| own.began != sent.began)
    }

    pub fn answer(&mut self, response: &Response, at: Millis) {
        let known = &mut self.known;
        // The network's own status, which is told apart, is the true one: 304 where this says 200.
        known.status = known.status.or(response.status);
        known.version = version(&response.protocol);
        known.media_type = Some(response.mime_type.clone()).filter(|name| !name.is_empty());
        known.server = response.remote_address.trim_matches(['[', ']']).parse().ok();
        known.wire_bytes = bytes(response.encoded_data_length);
        if known.media_type.as_deref() == Some("text/event-stream") {
            known.kind = ResourceKind::EventStream;
        }
        let headers = response.headers.in_lower_case();
        let trace = self.headers.iter().find(|(name, _)| name == TRACEPARENT).map(|(_, value)| &**value);
        known.headers = kept_headers(headers.iter().map(|(name, value)| (&**name, &**value)), trace);
        self.offers_http3 = headers.iter().any(|(name, value)| name == "alt-svc" && value.contains("h3="));
        let length = headers.iter().find(|(name, _)| name == "content-length");
        self.announced_bytes = length.and_then(|(_, length)| length.parse().ok()).map(Bytes);
        // What comes from memory carries the timings of the request that first fetched it.
        if known.served != Served::Cache {
            self.timing = Timing::read(&response.timing);
        }
        if response.from_service_worker {
            known.served = Served::ServiceWorker;
        } else if response.from_disk_cache || response.from_prefetch_cache {
            known.served = Served::Cache;
        }
        self.connection =
            Some(response.connection_id as u64).filter(|id| *id != 0 && known.served == Served::Network);
        self.answered = Some(self.timing.map_or(at, |timing| timing.headers_came));
    }

    pub fn receive(&mut self, event: &Step, at: Millis) {
        self.last_data = Some(at);
        if matches!(self.known.kind, ResourceKind::EventStream | ResourceKind::Data) {
            self.note_message(at, false);
        }
        let add = |sum: Option<Bytes>, more: Option<f64>| {
            Some(sum.unwrap_or_default() + bytes(more).unwrap_or_default())
        };
        self.known.content_bytes = add(self.known.content_bytes, event.data_length);
        self.known.wire_bytes = add(self.known.wire_bytes, event.encoded_data_length);
    }

    pub fn note_message(&mut self, at_ms: Millis, is_sent: bool) {
        let messages = &mut self.known.messages;
        let is_part =
            messages.last().is_some_and(|last| last.is_sent == is_sent && at_ms - last.at_ms < ONE_FRAME);
        if !is_part && messages.len() < MOST_MESSAGES {
            messages.push(PushedMessage { at_ms, is_sent });
        }
    }

    pub fn receive_message(&mut self, event: &Step, at: Millis) {
        self.note_message(at, false);
        *self.known.content_bytes.get_or_insert_default() += Bytes(event.response.payload_data.len() as i64);
    }

    /// The browser tells why a handshake failed only in a sentence, which ends with the status or its own code.
    pub fn fail_socket(&mut self, sentence: &str, at: Millis) {
        let last_word = sentence.rsplit(' ').next().unwrap_or_default();
        self.known.error = last_word.starts_with("net::").then(|| last_word.into());
        self.known.status = last_word.parse().ok().filter(|_| sentence.contains("response code"));
        self.end(self.known.error.as_deref().map_or(RequestOutcome::Failed, chrome::outcome), at);
    }

    /// One that is closed before it has brought anything has failed, even after a sound handshake.
    pub fn close_socket(&mut self, at: Millis) {
        if self.is_listening() && self.known.content_bytes.is_none() {
            self.known.outcome = RequestOutcome::Reset;
        }
        self.end(RequestOutcome::Failed, at);
    }

    /// Whether more may be pushed over it.
    pub fn is_listening(&self) -> bool {
        match self.known.kind {
            ResourceKind::WebSocket => self.known.outcome == RequestOutcome::Answered,
            kind => kind == ResourceKind::EventStream && self.is_open(),
        }
    }

    /// In a recording that begins while it is open.
    pub fn continued(mut self) -> Request {
        (self.known.messages, self.known.content_bytes, self.asker) = (Vec::new(), Some(Bytes::ZERO), None);
        self
    }

    /// A hop of a redirect ends with its headers.
    pub fn redirect(&mut self, response: &Response, at: Millis) {
        self.answer(response, at);
        self.end(RequestOutcome::Answered, self.answered.unwrap_or(at));
    }

    pub fn finish(&mut self, event: &Step, at: Millis) {
        self.known.wire_bytes = bytes(event.encoded_data_length).max(self.known.wire_bytes);
        self.end(RequestOutcome::Answered, at);
    }

    pub fn fail(&mut self, event: &Step, at: Millis) {
        let error = event.error_text.as_str();
        let is_blocked = event.blocked_reason.is_some() || event.cors_error_status.is_some();
        let outcome = if is_blocked { RequestOutcome::Blocked } else { chrome::outcome(error) };
        // The browser drops a response whose status is an error or that has no body, and calls that a failure.
        let had_all_it_wanted = outcome == RequestOutcome::Cancelled && self.needs_no_more()
            || error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE" && self.known.status.is_some();
        if had_all_it_wanted {
            return self.end(RequestOutcome::Answered, self.answered.unwrap_or(at));
        }
        self.known.error = Some(error.to_owned()).filter(|error| error.starts_with("net::"));
        self.end(outcome, at);
    }

    pub fn end(&mut self, outcome: RequestOutcome, at: Millis) {
        if self.is_open() {
            (self.known.outcome, self.ended) = (outcome, Some(at));
        }
    }

    fn needs_no_more(&self) -> bool {
        let has_no_body = self.known.method == "HEAD" || self.announced_bytes == Some(Bytes::ZERO);
        self.known.status.is_some_and(|status| status == 204 || status >= 400 || has_no_body)
    }

    /// When it ended, if it is a `fetch` whose body the page does not read: the browser reports no end for those
    /// that it may not store.
    fn was_left_unread(&self, now: Millis) -> Option<Millis> {
        let answered = self.answered.filter(|_| self.is_fetch && self.known.kind == ResourceKind::Data)?;
        let last = self.last_data.unwrap_or(answered).max(answered);
        let has_all = match self.announced_bytes {
            Some(bytes) => bytes <= COMES_WITH_HEADERS || self.known.content_bytes >= Some(bytes),
            None => {
                let forbids_storing =
                    |header: &Header| header.name == "cache-control" && header.value.contains("no-store");
                self.last_data.is_some() && self.known.headers.iter().any(forbids_storing)
            }
        };
        if self.needs_no_more() {
            Some(answered)
        } else {
            (has_all && now - last > UNREAD_AFTER).then_some(last)
        }
    }

    /// With times that count from `origin`, and without its links to other requests.
    pub fn as_of(&self, now: Millis, origin: Millis) -> LoadRequest {
        let unread = self.was_left_unread(now).filter(|_| self.is_open());
        let outcome = if unread.is_some() { RequestOutcome::Answered } else { self.known.outcome };
        let start = self.timing.map_or(self.known.start_ms, |timing| timing.began.min(self.known.start_ms));
        let end = self.ended.or(unread).unwrap_or(now).max(self.answered.unwrap_or(start)).max(start);
        let phases = match (self.timing, &self.sent) {
            (Some(timing), _) => RequestPhases {
                queued_ms: Some(timing.began - start),
                receive_ms: Some((end - timing.headers_came).positive()),
                ..timing.phases
            },
            (None, Some(sent)) => {
                let (sent_at, answered) = (sent.at.max(start).min(end), self.answered.unwrap_or(end));
                let began = sent.began.unwrap_or(start).max(start).min(sent_at);
                RequestPhases {
                    queued_ms: Some(began - start),
                    stalled_ms: Some(sent_at - began),
                    wait_ms: Some((answered - sent_at).positive()),
                    receive_ms: self.answered.map(|_| end - answered.max(sent_at)),
                    ..RequestPhases::default()
                }
            }
            (None, None) => RequestPhases::default(),
        };
        let [start_ms, end_ms] = [start, end].map(|time| (time - origin).positive());
        // Data is a stream only for as long as it stays open.
        let is_stream = self.known.kind != ResourceKind::Data || outcome == RequestOutcome::Unfinished;
        let messages = self.known.messages.iter().filter(|message| is_stream && message.at_ms >= origin);
        let messages =
            messages.map(|message| PushedMessage { at_ms: message.at_ms - origin, ..*message }).collect();
        // One that was open before an action has no part in it but its messages.
        let phases =
            if start_ms == Millis::ZERO && self.is_listening() { RequestPhases::default() } else { phases };
        LoadRequest { start_ms, end_ms, phases, outcome, messages, ..self.known.clone() }
    }

    pub fn has_been_sent(&self) -> bool {
        self.sent.is_some()
    }

    /// With the very headers that it went out with, so it gets no cookie that the browser withheld.
    pub fn repeatable(&self) -> Repeatable {
        let headers = self.sent.as_ref().map_or(&self.headers, |sent| &sent.headers);
        let lines = headers.iter().filter(|(name, _)| !name.starts_with(':'));
        let headers = lines.map(|(name, value)| format!("{name}: {value}")).collect();
        Repeatable { url: self.whole_url.clone(), headers }
    }
}

impl Sent {
    pub fn new(event: &protocol::Sent, at: Millis) -> Sent {
        Sent {
            began: event.connect_timing.request_time.map(Millis::from),
            at,
            headers: event.headers.in_lower_case(),
        }
    }
}
