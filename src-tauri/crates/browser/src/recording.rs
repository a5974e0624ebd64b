//! What a tab, its frames and its workers did since the recording began. It reads events, and does no I/O.

use crate::clock::Clock;
use crate::processor::Processor;
use crate::protocol::{self, Asked, Event, Frame, Observation, ScreenState};
use crate::request::{Asker, Request, Sent};
use burstscope_har::Addresses;
use burstscope_model::*;
use std::collections::HashMap;
use std::time::{Duration, Instant};
use url::Url;

/// Of long tasks, of timers, and of clicks.
const MOST_NOTED: usize = 10_000;

/// A page that takes this long to answer a look is running a script.
pub const STUCK: Duration = Duration::from_millis(500);

/// What the tab showed when it was last asked.
#[derive(Clone)]
pub struct Look {
    /// When it was asked. All that the page did before then has been told.
    pub asked: Instant,
    pub answered: Instant,
    pub url: Option<Url>,
    pub is_parsed: bool,
    /// A field for a password or a one-time code is in view.
    pub asks_secret: bool,
    /// Some field or button is.
    pub asks_anything: bool,
}

/// Where an event comes from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub session: &'a str,
    /// The id of the top frame, if the session is a tab's.
    pub top_frame: Option<&'a str>,
    pub is_service_worker: bool,
}

pub struct Recording {
    pub(crate) clock: Clock,
    pub(crate) requests: Vec<Request>,
    /// The latest hop of each.
    by_id: HashMap<String, usize>,
    /// The network service's news can overtake the page's.
    sent_early: HashMap<String, Sent>,
    addresses: Addresses,
    pub(crate) content_loaded: Option<Millis>,
    pub(crate) loaded: Option<Millis>,
    /// These, down to the screens, are in calendar time.
    pub(crate) first_paint: Option<Millis>,
    pub(crate) largest_paint: Option<Millis>,
    pub(crate) long_tasks: Vec<Stretch>,
    pub(crate) inputs: Vec<Millis>,
    /// The label of the control that each used.
    pub(crate) controls: Vec<(Millis, String)>,
    pub(crate) timers: Vec<Stretch>,
    /// Those that do not repeat and were not cleared, each until it is due.
    pub(crate) set_timers: Vec<Stretch>,
    /// The last state of each document, and of what followed each click, with when that began.
    pub(crate) screens: Vec<(Millis, ScreenState)>,
    screen_changes: u32,
    pub(crate) processor: Processor,
    /// The id of the question for the processor's totals, until it is answered.
    pub(crate) open_metrics: Option<u64>,
    /// For the proxy script, before the page was opened.
    pub(crate) start_up_wait: Option<Millis>,
    pub look: Option<Look>,
    /// The id of the look that the page has not answered yet, and when it was asked.
    pub(crate) open_look: Option<(u64, Instant)>,
    pub dialogs: u32,
    pub pop_ups: u32,
    pub downloads: u32,
}

impl Recording {
    pub(crate) fn new() -> Recording {
        Recording {
            clock: Clock::new(),
            requests: Vec::new(),
            by_id: HashMap::new(),
            sent_early: HashMap::new(),
            addresses: Addresses::default(),
            content_loaded: None,
            loaded: None,
            first_paint: None,
            largest_paint: None,
            long_tasks: Vec::new(),
            inputs: Vec::new(),
            controls: Vec::new(),
            timers: Vec::new(),
            set_timers: Vec::new(),
            screens: Vec::new(),
            screen_changes: 0,
            processor: Processor::default(),
            open_metrics: None,
            start_up_wait: None,
            look: None,
            open_look: None,
            dialogs: 0,
            pop_ups: 0,
            downloads: 0,
        }
    }

    pub(crate) fn continued(self) -> Recording {
        let requests: Vec<Request> =
            self.requests.into_iter().filter(Request::is_listening).map(Request::continued).collect();
        let by_id = requests.iter().map(|request| request.id.clone()).zip(0..).collect();
        Recording { requests, by_id, clock: self.clock, addresses: self.addresses, ..Recording::new() }
    }

    /// It grows whenever the content in view, or a sign of loading, has changed.
    pub fn screen_changes(&self) -> u32 {
        self.screen_changes
    }

    /// Where the page was last loaded from, with its secrets.
    pub fn document_url(&self) -> Option<Url> {
        self.requests
            .iter()
            .rfind(|request| request.known.kind == ResourceKind::Document)?
            .whole_url
            .parse()
            .ok()
    }

    pub fn is_full(&self) -> bool {
        self.requests.len() >= MOST_REQUESTS
    }

    pub(crate) fn hear(&mut self, event: Event, origin: Origin, arrived: Instant) {
        let at = self.clock.time_of(&event, arrived);
        let is_top = origin.top_frame.is_some();
        match event {
            Event::Asked(asked) => self.begin(&asked, origin, at),
            Event::SocketCreated { request_id, url, initiator } => {
                let (request, initiator) =
                    (protocol::Request { url, ..Default::default() }, initiator.unwrap_or_default());
                let asked =
                    Asked { request_id, r#type: "WebSocket".into(), request, initiator, ..Asked::default() };
                self.begin(&asked, origin, at);
            }
            Event::Sent(sent) => self.note_sent(&sent.request_id, Sent::new(&sent, at)),
            Event::TrueStatus { request_id, status_code: 304 } => self
                .by_id
                .get(&request_id)
                .into_iter()
                .for_each(|&index| self.requests[index].known.status = Some(304)),
            Event::ContentLoaded { .. } if is_top => self.content_loaded = Some(at),
            Event::Loaded { .. } if is_top => self.loaded = Some(at),
            Event::Navigated { frame } => self.replace_document(&frame, origin, at),
            Event::FrameDetached { frame_id, reason } if reason == "remove" => {
                self.give_up(at, |request| request.frame == frame_id);
            }
            Event::Detached { session_id } => self.give_up(at, |request| request.session == session_id),
            Event::Observed { payload } => {
                serde_json::from_str(&payload).into_iter().for_each(|told| self.observe(told))
            }
            other => self.advance(&other, at),
        }
    }

    fn begin(&mut self, event: &Asked, origin: Origin, at: Millis) {
        let (id, url) = (event.request_id.as_str(), event.request.url.as_str());
        let earlier = self.by_id.get(id).copied();
        match (earlier, &event.redirect_response) {
            (Some(earlier), Some(response)) => self.requests[earlier].redirect(response, at),
            // A worker's script is announced by the page and by the worker.
            (Some(earlier), None) if self.requests[earlier].is_open() => return,
            _ => {}
        }
        // `data:` and `blob:` addresses are content, and never on the network.
        if self.is_full() || !["http:", "https:", "ws:", "wss:"].iter().any(|scheme| url.starts_with(scheme))
        {
            self.by_id.remove(id);
            return;
        }
        let mut request = Request::new(event, origin.session, self.addresses.clean(url), at);
        request.is_service_workers = origin.is_service_worker;
        if let Some(earlier) = earlier.filter(|_| event.redirect_response.is_some()) {
            request.asker = Some(Asker::Redirect(earlier));
        }
        if request.known.kind == ResourceKind::Document && origin.top_frame != Some(&request.frame) {
            request.known.kind = ResourceKind::Frame;
        }
        self.by_id.insert(id.into(), self.requests.len());
        self.requests.push(request);
        if let Some(sent) = self.sent_early.remove(id) {
            self.note_sent(id, sent);
        }
    }

    fn note_sent(&mut self, id: &str, sent: Sent) {
        let unclaimed = match self.by_id.get(id) {
            Some(&index) => self.requests[index].was_sent(sent),
            None => Some(sent),
        };
        if let Some(sent) = unclaimed.filter(|_| self.sent_early.len() < MOST_REQUESTS) {
            self.sent_early.insert(id.into(), sent);
        }
    }

    fn advance(&mut self, event: &Event, at: Millis) {
        let index = event.step().and_then(|step| self.by_id.get(&step.request_id));
        let Some(request) = index.map(|&index| &mut self.requests[index]) else { return };
        match event {
            Event::MessageSent(_) => request.note_message(at, true),
            Event::MessageCame(step) => request.receive_message(step, at),
            Event::SocketClosed(_) => request.close_socket(at),
            _ if !request.is_open() => {}
            Event::FromCache(_) => request.known.served = Served::Cache,
            Event::Answered(step) => request.answer(&step.response, at),
            Event::Data(step) => request.receive(step, at),
            Event::Finished(step) => request.finish(step, at),
            Event::Failed(step) => request.fail(step, at),
            Event::SocketAsked(_) => drop(request.was_sent(Sent { began: None, at, headers: Vec::new() })),
            Event::SocketFailed(step) => request.fail_socket(&step.error_text, at),
            Event::SocketOpened(step) => {
                request.answer(&step.response, at);
                request.end(RequestOutcome::Answered, at);
            }
            _ => {}
        }
    }

    /// The requests of the document that was there end without a word.
    fn replace_document(&mut self, frame: &Frame, origin: Origin, at: Millis) {
        let (id, loader) = (frame.id.as_str(), frame.loader_id.as_str());
        let is_top = origin.top_frame == Some(id);
        self.give_up(at, |request| {
            let is_inside = request.frame == id || is_top && request.session == origin.session;
            // The next navigation may have begun before this one is told of.
            is_inside && request.loader != loader && request.known.kind != ResourceKind::Document
        });
        if is_top {
            (self.content_loaded, self.loaded, self.first_paint, self.largest_paint) =
                (None, None, None, None);
            self.look = None;
            self.set_timers.clear();
            self.note_screen(
                self.clock.calendar_of(at),
                ScreenState { fullness: Fullness::Blank, ..ScreenState::default() },
            );
        }
    }

    fn give_up(&mut self, at: Millis, is_gone: impl Fn(&Request) -> bool) {
        for request in self.requests.iter_mut().filter(|request| request.is_open() && is_gone(request)) {
            request.end(RequestOutcome::Cancelled, at);
        }
    }

    fn observe(&mut self, told: Observation) {
        let (start_ms, end_ms) = (Millis(told.start), Millis(told.start + told.duration));
        match told.kind.as_str() {
            "first-contentful-paint" => self.first_paint = Some(start_ms),
            "largest-contentful-paint" => self.largest_paint = Some(start_ms),
            "longtask" if self.long_tasks.len() < MOST_NOTED => {
                self.long_tasks.push(Stretch { start_ms, end_ms })
            }
            "input" if self.inputs.len() < MOST_NOTED => {
                self.inputs.push(start_ms);
                self.controls.push((start_ms, told.label));
            }
            "timer-set" if self.set_timers.len() < MOST_NOTED => {
                self.set_timers.push(Stretch { start_ms, end_ms })
            }
            "timer-cleared" => self.set_timers.retain(|timer| *timer != Stretch { start_ms, end_ms }),
            "timer-ran" if self.timers.len() < MOST_NOTED => self.timers.push(Stretch { start_ms, end_ms }),
            "screen" => self.note_screen(start_ms, told.screen),
            _ => {}
        }
    }

    fn note_screen(&mut self, since: Millis, screen: ScreenState) {
        self.screens.pop_if(|(earlier, _)| *earlier >= since);
        self.screens.extend((self.screens.len() < MOST_NOTED).then_some((since, screen)));
        self.screen_changes += 1;
    }
}

#[cfg(test)]
mod tests;
