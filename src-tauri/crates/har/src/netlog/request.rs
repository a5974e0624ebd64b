//! One hop of a request, gathered from its events. It becomes a HAR's entry, and is cleaned as one is.

use super::connection::{Connection, Span, bytes};
use super::event::{Event, Kind};
use crate::entry::Entry;
use crate::request::{Converter, Unplaced};
use burstscope_model::*;

/// What was under way when the request came, and took less than this more, says nothing of how long it takes.
const TELLING_REST: Millis = Millis(200.0);
/// The status that a browser gives a redirect of its own, such as to HTTPS.
const INTERNAL_REDIRECT: f64 = 307.0;

#[derive(Default)]
pub struct Hop {
    pub entry: Entry,
    asked: Time,
    /// When the browser let it go.
    pub began: Option<Time>,
    pub is_frame: bool,
    pub controller: Option<u32>,
    pub connection: Option<u32>,
    awaiting_connection: Span,
    pub awaits_certificate_since: Option<Time>,
    sending: Span,
    answered: Option<Time>,
    last_byte: Option<Time>,
    packed: Option<Bytes>,
    unpacked: Bytes,
    version: Option<HttpVersion>,
    messages: Vec<PushedMessage>,
    pub error: Option<String>,
}

/// What other sources of the log tell of a hop's wait for its connection.
pub struct SetUp<'a> {
    pub choosing_proxy: Span,
    pub awaiting_script: Span,
    pub failing_over: Span,
    pub is_proxied: bool,
    /// Present where this hop was its first user.
    pub connection: Option<&'a Connection>,
}

impl Hop {
    pub fn asked_at(asked: Time) -> Hop {
        Hop { asked, ..Hop::default() }
    }

    /// What a redirect leads to is asked for in the same way.
    pub fn next(&self, at: Time) -> Hop {
        let mut next = Hop::asked_at(at);
        next.entry.priority.0.clone_from(&self.entry.priority.0);
        next.entry.pageref.0.clone_from(&self.entry.pageref.0);
        next
    }

    pub fn hear(&mut self, kind: Kind, event: &mut Event, at: Time) {
        let (begins, ends) = (event.begins(), event.ends());
        match kind {
            Kind::AwaitingConnection => self.awaiting_connection.note(event, at),
            Kind::AwaitingCertificate => self.awaits_certificate_since = begins.then_some(at),
            Kind::Sending => self.sending.note(event, at),
            Kind::Controller => self.controller = self.controller.or(event.names()),
            _ => {}
        }
        let (entry, told) = (&mut self.entry, &mut *event.params);
        match kind {
            Kind::Alive if begins && told.priority.0.is_empty() => {
                entry.request.headers.0 = std::mem::take(&mut told.request_headers.headers.0.headers);
            }
            Kind::Alive if begins => entry.priority = std::mem::take(&mut told.priority),
            Kind::Hop if begins => {
                (entry.request.url, entry.request.method) =
                    (std::mem::take(&mut told.url), std::mem::take(&mut told.method));
                (self.began, self.is_frame) = (Some(at), told.request_type.0 == "subframe");
            }
            Kind::Redirected => {
                entry.response.redirect_url = std::mem::take(&mut told.location);
                entry.response.status.0.get_or_insert(INTERNAL_REDIRECT);
            }
            Kind::Upload if ends => entry.request.body_size = std::mem::take(&mut told.total_size),
            Kind::RequestHead(version) => {
                (self.version, entry.request.headers.0) =
                    (Some(version), std::mem::take(&mut told.headers.0.headers));
            }
            Kind::ResponseHead => {
                let head = std::mem::take(&mut told.headers.0);
                (entry.response.status.0, entry.response.headers.0) = (head.status(), head.headers);
                self.answered = Some(at);
            }
            Kind::PackedBytes => *self.packed.get_or_insert_default() += bytes(&told.byte_count),
            Kind::Bytes => {
                (self.unpacked, self.last_byte) = (self.unpacked + bytes(&told.byte_count), Some(at))
            }
            // Text and binary frames begin a message. The others go on with one, or keep the socket alive.
            Kind::Message { is_sent }
                if matches!(told.opcode.0, Some(1.0 | 2.0)) && self.messages.len() < MOST_MESSAGES =>
            {
                self.messages.push(PushedMessage { at_ms: at - self.asked, is_sent });
            }
            _ => {}
        }
    }

    /// `until` is its end or, if it `is_open`, the log's.
    pub fn convert(
        &mut self,
        converter: &mut Converter,
        set_up: SetUp,
        until: Time,
        is_open: bool,
    ) -> Option<Unplaced> {
        let began = self.began?;
        let is_cached = self.awaiting_connection.began.is_none() && self.error.is_none() && !is_open;
        if is_cached {
            self.entry.response.status.0.get_or_insert(200.0);
        }
        self.entry.response.error.0 = self.error.clone().unwrap_or_default();
        let mut unplaced = converter.convert_at(&self.entry, self.asked)?;
        let request = &mut unplaced.request;
        let is_socket = request.status == Some(101)
            || request.kind == ResourceKind::WebSocket && request.status == Some(200);
        let end = match self.answered {
            Some(answered) if is_socket => answered,
            Some(answered) if self.error.is_none() && !is_open => self.last_byte.unwrap_or(answered),
            _ => until,
        };
        request.outcome = match request.outcome {
            _ if is_socket => RequestOutcome::Answered,
            _ if is_open => RequestOutcome::Unfinished,
            RequestOutcome::Unfinished => RequestOutcome::Failed,
            told => told,
        };
        request.is_proxied = set_up.is_proxied;
        (request.phases, request.proxy) = self.phases(set_up, began, end);
        request.end_ms = (end - self.asked).positive();
        request.served = if is_cached { Served::Cache } else { Served::Network };
        request.kind = if self.is_frame { ResourceKind::Frame } else { request.kind };
        request.content_bytes = request.status.map(|_| self.unpacked);
        // What a 304 leads to is read from the cache.
        let body =
            if request.status == Some(304) { Bytes::ZERO } else { self.packed.unwrap_or(self.unpacked) };
        request.wire_bytes = self.answered.map(|_| body);
        (request.version, request.connection) = (self.version, self.connection);
        request.messages.clone_from(&self.messages);
        Some(unplaced)
    }

    fn phases(&self, set_up: SetUp, began: Time, end: Time) -> (RequestPhases, Option<ProxyWaits>) {
        let seen = |time: Millis| (time > Millis::ZERO).then_some(time);
        let sent = self.sending.began.unwrap_or(end);
        let choosing = set_up.choosing_proxy.within(began, sent);
        let from = set_up.choosing_proxy.ended.unwrap_or(began).max(began);
        let waited_for = |step: fn(&Connection) -> Span| {
            let span = set_up.connection.map(step).unwrap_or_default();
            seen(span.within(from, sent)).filter(|part| Some(*part) == span.length() || *part >= TELLING_REST)
        };
        let (dns_ms, tunnel_ms) = (waited_for(|it| it.looking_up), waited_for(|it| it.tunnel));
        let connect_ms =
            [waited_for(|it| it.connecting), tunnel_ms].into_iter().flatten().reduce(|a, b| a + b);
        let tls_ms = waited_for(|it| it.securing);
        let setting_up: Millis = [dns_ms, connect_ms, tls_ms].into_iter().flatten().sum();
        let phases = RequestPhases {
            queued_ms: seen(began - self.asked),
            stalled_ms: seen(sent - began - choosing - setting_up),
            proxy_ms: seen(choosing),
            dns_ms,
            connect_ms,
            tls_ms,
            send_ms: seen(self.sending.within(sent, end)),
            wait_ms: self.sending.ended.map(|sent| (self.answered.unwrap_or(end) - sent).positive()),
            receive_ms: self.answered.and_then(|answered| seen(end - answered)),
        };
        let script_ms = seen(set_up.awaiting_script.within(began, sent));
        let failover_ms = seen(set_up.failing_over.within(began, sent));
        let waits = ProxyWaits { script_ms, failover_ms, tunnel_ms };
        (phases, (waits != ProxyWaits::default()).then_some(waits))
    }
}
