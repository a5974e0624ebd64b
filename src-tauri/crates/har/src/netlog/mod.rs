//! Chromium's network log, as `chrome://net-export` and `--log-net-log` write it. It is fed piece by piece, so it
//! can be read while it grows.
//!
//! Each event belongs to a source: a request, a job that finds it a connection, a socket, a session. Sources name
//! one another, and that is followed from a request to its connection.

mod connection;
mod event;
mod request;
mod split;
#[cfg(test)]
mod tests;

pub use connection::Connection;

use crate::log::{BUFFER, as_text, name_of};
use crate::pages::{self, RecordedPage};
use crate::request::{Converter, Unplaced};
use burstscope_model::*;
use connection::Span;
use event::{Constants, Event, Kind};
use request::{Hop, SetUp};
use split::{Item, Splitter};
use std::collections::HashMap;
use std::io::Read;
use std::sync::Arc;

/// Of events that are read, which is about a third of all. It bounds the memory, whatever they are.
const MOST_EVENTS: usize = 20_000_000;
/// Of sources other than requests: a request has up to five.
const MOST_SOURCES: usize = 5 * MOST_REQUESTS;
/// The year 2200 in milliseconds, so that no time overflows.
const LATEST: f64 = 7e12;

/// A source that stands between a request and its connection.
#[derive(Default, Clone, Copy)]
struct Step {
    choosing_proxy: Span,
    awaiting_script: Span,
    failing_over: Span,
    /// Those of its list that have not failed, up to where that says to go direct.
    proxies_left: usize,
    looking_up: Span,
    connection: Option<u32>,
}

#[derive(Default)]
pub struct NetLog {
    splitter: Splitter,
    sources: Sources,
}

#[derive(Default)]
struct Sources {
    constants: Constants,
    kinds: HashMap<u32, Kind>,
    events: usize,
    now: Time,
    converter: Converter,
    open: HashMap<u32, Box<Hop>>,
    done: Vec<Unplaced>,
    steps: HashMap<u32, Step>,
    connections: Vec<Connection>,
    /// The latest page of each site that a tab shows.
    pages: HashMap<String, String>,
    first_script_wait: Span,
}

/// The pages of a whole log, as far as it can be read.
pub fn read_netlog(bytes: impl Read) -> Result<Vec<RecordedPage>, Failure> {
    let (mut log, mut text, mut piece) = (NetLog::default(), as_text(bytes), vec![0; BUFFER]);
    while let Ok(length @ 1..) = text.read(&mut piece) {
        log.feed(&piece[..length])?;
    }
    let mut sources = log.sources;
    let mut requests = sources.under_way();
    requests.append(&mut sources.done);
    if requests.is_empty() {
        let kind = if sources.kinds.is_empty() { FailureKind::LogDamaged } else { FailureKind::LogEmpty };
        return Err(kind.about("netlog"));
    }
    let browser = name_of(&sources.constants.client_info);
    let (count, connections) = (requests.len(), Arc::<[Connection]>::from(sources.connections));
    let pages = pages::sort(requests, count, &HashMap::new(), browser.as_deref());
    Ok(pages.into_iter().map(|page| RecordedPage { connections: connections.clone(), ..page }).collect())
}

impl NetLog {
    /// An event that makes no sense is skipped. It fails once it is past its limits, and then takes no more.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let sources = &mut self.sources;
        let is_full = |it: &Sources| {
            it.events > MOST_EVENTS
                || it.done.len() + it.open.len() > MOST_REQUESTS
                || it.steps.len() > MOST_SOURCES
                || it.connections.len() > MOST_REQUESTS
        };
        if !is_full(sources) {
            self.splitter.feed(bytes, |item, json| sources.take(item, json));
        }
        if is_full(sources) { Err(FailureKind::TooManyRequests.about(MOST_REQUESTS)) } else { Ok(()) }
    }

    /// A request's `connection` in a page of this log is an index into these.
    pub fn connections(&self) -> &[Connection] {
        &self.sources.connections
    }

    /// How long the browser waited for its PAC script when it started, up to this time.
    pub fn script_wait_until(&self, time: Time) -> Millis {
        self.sources.first_script_wait.within(Time(0), time)
    }

    pub fn has_events(&self) -> bool {
        self.sources.events > 0
    }

    /// The whole address of a request that has waited for longer than this for a client certificate to be chosen.
    pub fn awaiting_certificate(&self, longer_than: Millis) -> Option<&str> {
        let is_overdue = |since: Time| self.sources.now - since > longer_than;
        let hop =
            self.sources.open.values().find(|hop| hop.awaits_certificate_since.is_some_and(is_overdue))?;
        Some(&hop.entry.request.url.0)
    }

    /// For a load that was recorded in another way meanwhile: adds each request's waits for the proxy, and gives
    /// the connection of each.
    pub fn annotate(&mut self, load: &mut Load, started: Time) -> Vec<Option<u32>> {
        let under_way = self.sources.under_way();
        let mut by_address: HashMap<&str, Vec<&Unplaced>> = HashMap::new();
        for logged in
            under_way.iter().chain(&self.sources.done).filter(|it| it.at + it.request.end_ms >= started)
        {
            by_address.entry(&logged.request.url).or_default().push(logged);
        }
        let annotate = |request: &mut LoadRequest| {
            let (start, end) = (started + request.start_ms, started + request.end_ms);
            let distance =
                |it: &Unplaced| (it.at - start).abs().0 + (it.at + it.request.end_ms - end).abs().0;
            let same = by_address
                .get(request.url.as_str())?
                .iter()
                .filter(|it| it.at <= end && it.request.method == request.method);
            let logged = &same.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.request;
            let script_ms =
                [request.proxy, logged.proxy].into_iter().filter_map(|it| it?.script_ms).reduce(|a, b| a + b);
            request.proxy = logged.proxy.or(request.proxy).map(|waits| ProxyWaits { script_ms, ..waits });
            // DevTools calls the wait for a dead proxy a stall.
            let failover = logged.proxy.and_then(|waits| waits.failover_ms);
            if let Some((stalled, failover)) = request.phases.stalled_ms.as_mut().zip(failover) {
                let moved = failover.min(*stalled);
                *stalled -= moved;
                *request.phases.proxy_ms.get_or_insert_default() += moved;
            }
            request.is_proxied = logged.is_proxied;
            logged.connection.filter(|_| request.served == Served::Network)
        };
        load.requests.iter_mut().map(annotate).collect()
    }
}

impl Sources {
    fn take(&mut self, item: Item, json: &[u8]) {
        if item == Item::Constants {
            self.constants = serde_json::from_slice(json).unwrap_or_default();
            self.kinds = self.constants.kinds();
        } else if Event::type_at_the_end(json).is_none_or(|number| self.kinds.contains_key(&number))
            && let Ok(mut event) = serde_json::from_slice::<Event>(json)
            && let Some(&kind) = self.kinds.get(&event.r#type)
            && let Some(time) = event.time.0
        {
            let calendar = (time + self.constants.time_tick_offset.0.unwrap_or_default()).min(LATEST);
            let at = Time(calendar as i64 * 1_000_000);
            (self.events, self.now) = (self.events + 1, self.now.max(at));
            self.hear(kind, &mut event, at);
        }
    }

    fn hear(&mut self, kind: Kind, event: &mut Event, at: Time) {
        use Kind::*;
        let source = event.source.id;
        match kind {
            Connecting | Tunnel | Securing | Read | QuicSession | QuicPacket | QuicData => {
                let number = self.connection_of(source);
                self.connections[number as usize].hear(kind, event, at);
            }
            ChoosingProxy => self.step(source).choosing_proxy.note(event, at),
            ChoseProxy => {
                let list = event.params.proxy_info.0.split(';');
                self.step(source).proxies_left =
                    list.take_while(|it| !["", "DIRECT"].contains(&it.trim())).count();
            }
            NextProxy => {
                let step = self.step(source);
                step.proxies_left = step.proxies_left.saturating_sub(1);
                step.failing_over =
                    Span { began: step.failing_over.began.or(step.choosing_proxy.ended), ended: Some(at) };
                step.choosing_proxy.ended = Some(at);
            }
            AwaitingScript => {
                self.step(source).awaiting_script.note(event, at);
                if self.first_script_wait.ended.is_none() {
                    self.first_script_wait.note(event, at);
                }
            }
            SettingUp if event.begins() => self.step(source).looking_up.began = Some(at),
            SettingUp => {}
            LookedUp if event.begins() => {}
            LookedUp | Attempt => {
                self.steps
                    .get_mut(&source)
                    .into_iter()
                    .for_each(|step| step.looking_up.ended = step.looking_up.ended.or(Some(at)));
            }
            Made => {
                let looking_up = self.step(source).looking_up;
                let Some(number) = event.names().map(|made| self.connection_of(made)) else { return };
                let connection = &mut self.connections[number as usize];
                connection.looking_up =
                    if looking_up.ended.is_some() { looking_up } else { connection.looking_up };
                // Attempts that failed, at other addresses, were part of connecting.
                connection.connecting.began = looking_up.ended.or(connection.connecting.began);
            }
            Uses => {
                let connection = event.names().map(|used| self.connection_of(used));
                match self.open.contains_key(&source) {
                    true => self.use_connection(source, connection),
                    false => self.step(source).connection = connection,
                }
            }
            Job => {
                let connection = event.names().and_then(|job| self.steps.get(&job)?.connection);
                self.use_connection(source, connection);
            }
            _ => self.hear_request(kind, event, at),
        }
    }

    fn hear_request(&mut self, kind: Kind, event: &mut Event, at: Time) {
        let source = event.source.id;
        if kind == Kind::Alive && event.begins() {
            self.open.entry(source).or_insert_with(|| Box::new(Hop::asked_at(at)));
        }
        if kind == Kind::Hop && event.begins() && !self.begin_hop(event, at) {
            self.open.remove(&source);
        }
        let Some(hop) = self.open.get_mut(&source) else { return };
        hop.hear(kind, event, at);
        let code = event.params.net_error;
        if code < 0 && matches!(kind, Kind::Alive | Kind::Hop | Kind::Cancelled) {
            let name =
                self.constants.net_error.iter().find(|(_, known)| **known == code).map(|(name, _)| name);
            hop.error.get_or_insert(format!("net::{}", name.map_or("ERR_FAILED", |name| name)));
        } else if kind == Kind::Cancelled {
            hop.error.get_or_insert("net::ERR_ABORTED".into());
        }
        if kind == Kind::Alive
            && event.ends()
            && let Some(mut hop) = self.open.remove(&source)
        {
            let done = self.convert(source, &mut hop, at, false);
            self.done.extend(done);
        }
    }

    /// Ends the hop before it, and finds its page. False for what the browser or an extension asks for itself.
    fn begin_hop(&mut self, event: &Event, at: Time) -> bool {
        let (source, told) = (event.source.id, &event.params);
        let Some(mut hop) = self.open.remove(&source) else { return false };
        if hop.began.is_some() {
            let done = self.convert(source, &mut hop, at, false);
            self.done.extend(done);
            *hop = hop.next(at);
        }
        // The key's first part is the site in the tab's address bar.
        let site: String =
            told.network_isolation_key.0.chars().take_while(|letter| *letter != ' ').take(300).collect();
        let (page, is_top) = (&mut hop.entry.pageref.0, told.request_type.0 == "main frame");
        if is_top {
            hop.entry.resource_type.0 = "document".into();
            if page.is_empty() {
                *page = source.to_string();
            }
            self.pages.insert(site.clone(), page.clone());
        } else if page.is_empty() {
            page.clone_from(self.pages.get(&site).unwrap_or(&site));
        }
        let is_of_a_page = told.initiator.0.starts_with("http") || ["null", ""].contains(&&*told.initiator.0);
        self.open.insert(source, hop);
        (is_top || is_of_a_page) && (site.starts_with("http") || site.is_empty())
    }

    fn step(&mut self, source: u32) -> &mut Step {
        self.steps.entry(source).or_default()
    }

    /// One that was open before the log began is known only by its reads.
    fn connection_of(&mut self, source: u32) -> u32 {
        let next = self.connections.len() as u32;
        let number = *self.step(source).connection.get_or_insert(next);
        if number == next {
            self.connections.push(Connection::default());
        }
        number
    }

    fn use_connection(&mut self, request: u32, number: Option<u32>) {
        if let Some((hop, number)) = self.open.get_mut(&request).zip(number) {
            hop.connection = Some(number);
            self.connections[number as usize].first_user.get_or_insert(request);
        }
    }

    fn convert(&mut self, source: u32, hop: &mut Hop, until: Time, is_open: bool) -> Option<Unplaced> {
        let controller = hop.controller.and_then(|it| self.steps.get(&it)).copied().unwrap_or_default();
        let connection = hop.connection.map(|number| &self.connections[number as usize]);
        let set_up = SetUp {
            choosing_proxy: controller.choosing_proxy,
            awaiting_script: controller.awaiting_script,
            failing_over: controller.failing_over,
            is_proxied: controller.proxies_left > 0,
            connection: connection.filter(|connection| connection.first_user == Some(source)),
        };
        hop.convert(&mut self.converter, set_up, until, is_open)
    }

    /// As they stand, in the order in which they were made.
    fn under_way(&mut self) -> Vec<Unplaced> {
        let mut open: Vec<_> = self.open.drain().collect();
        open.sort_by_key(|(source, _)| *source);
        let now = self.now;
        let requests =
            open.iter_mut().filter_map(|(source, hop)| self.convert(*source, hop, now, true)).collect();
        self.open.extend(open);
        requests
    }
}
