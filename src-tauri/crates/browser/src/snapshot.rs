//! A recording as a load: in order, linked up, and without secrets.

use crate::request::{Asker, Request};
use crate::{Recording, STUCK};
use burstscope_model::*;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::time::Instant;

/// Scripts see a coarse clock, so a click may seem to come this much after the request that it made.
const SCRIPT_CLOCK_ERROR: Millis = Millis(5.0);

pub struct Snapshot {
    pub load: Load,
    pub started: Time,
    /// The time of the look that shows the page to have been free, on the load's clock.
    pub looked_ms: Option<Millis>,
    /// When the page's timers are or were due, on that clock too.
    pub timers_due_ms: Vec<Millis>,
    /// On the browser's clock, like `until`, which is the next click.
    pub(crate) origin: Millis,
    pub(crate) until: Millis,
    /// For each of the load's requests, its place in the recording.
    pub(crate) places: Vec<usize>,
}

impl Snapshot {
    /// For one that outlives its recording.
    pub fn detached(self) -> Snapshot {
        Snapshot { places: Vec::new(), ..self }
    }
}

impl Recording {
    /// From the start of the navigation until now.
    pub fn page(&self) -> Snapshot {
        let now = self.clock.at(Instant::now());
        let document = self.requests.iter().find(|request| request.known.kind == ResourceKind::Document);
        let origin = document.map_or(now, |document| document.known.start_ms);
        let waited = self.start_up_wait.filter(|_| document.is_some());
        let mut snapshot = self.snapshot(origin - waited.unwrap_or_default()..Millis(f64::INFINITY));
        let document =
            snapshot.load.requests.first_mut().filter(|first| first.kind == ResourceKind::Document);
        if let Some((document, waited)) = document.zip(waited) {
            document.start_ms = Millis::ZERO;
            *document.phases.proxy_ms.get_or_insert_default() += waited;
            document.proxy = Some(ProxyWaits { script_ms: Some(waited), ..ProxyWaits::default() });
        }
        snapshot
    }

    /// The same, for a page that is given up on. A script that is still running has not been told of yet.
    pub fn page_cut_short(&self) -> Snapshot {
        let mut snapshot = self.page();
        let origin = snapshot.origin;
        let (now, unanswered) = (Instant::now(), self.open_look.map(|(_, asked)| asked));
        // The browser also holds a look back while a navigation is under way.
        let is_navigating = self
            .requests
            .iter()
            .any(|one| one.known.kind == ResourceKind::Document && one.known.status.is_none());
        if let Some(asked) = unanswered.filter(|asked| now - *asked > STUCK && !is_navigating) {
            let [start_ms, end_ms] = [asked, now].map(|time| (self.clock.at(time) - origin).positive());
            // The page's own thread reports responses, so one that came since then only seems not to have.
            let open =
                snapshot.load.requests.iter_mut().filter(|one| one.outcome == RequestOutcome::Unfinished);
            open.for_each(|one| one.end_ms = one.end_ms.min(start_ms).max(one.start_ms));
            snapshot.load.long_tasks.get_or_insert_default().push(Stretch { start_ms, end_ms });
        }
        snapshot
    }

    /// Whether the response to one of a snapshot's requests said that its host speaks HTTP/3.
    pub fn offers_http3(&self, snapshot: &Snapshot, index: usize) -> bool {
        snapshot.places.get(index).is_some_and(|&place| self.requests[place].offers_http3)
    }

    /// One for each click or Enter, with what began before the next. Where there was none, one for it all.
    pub fn actions(&self) -> Vec<Snapshot> {
        let mut starts: Vec<Millis> =
            self.inputs.iter().map(|&input| self.clock.of_calendar(input) - SCRIPT_CLOCK_ERROR).collect();
        if starts.is_empty() {
            let asked = self.requests.iter().filter(|request| !request.is_listening());
            starts.extend(asked.map(|request| request.known.start_ms).reduce(Millis::min));
        }
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ends = starts.iter().skip(1).copied().chain([Millis(f64::INFINITY)]);
        let action = |(&start, end)| {
            let mut snapshot = self.snapshot(start..end);
            snapshot.load.is_action = true;
            let is_its = |(at, _): &&(Millis, String)| (start..end).contains(&self.clock.of_calendar(*at));
            let control =
                self.controls.iter().rev().filter(is_its).find_map(|(_, label)| UserAction::name_from(label));
            snapshot.load.action = Some(UserAction { control, ..UserAction::default() });
            // A click may rightly change little. If it changes nothing, only its requests can tell its time.
            let screen = snapshot
                .load
                .screen
                .take()
                .filter(|screen| !screen.progress.is_empty() && !self.inputs.is_empty());
            snapshot.load.screen = screen.map(|screen| Screen { fullness: Fullness::Full, ..screen });
            snapshot
        };
        let did_something = |action: &Snapshot| {
            let Load { requests, long_tasks, screen, .. } = &action.load;
            !requests.is_empty() || screen.is_some() || long_tasks.iter().flatten().next().is_some()
        };
        starts.iter().zip(ends).map(action).filter(did_something).collect()
    }

    fn snapshot(&self, span: Range<Millis>) -> Snapshot {
        let (origin, now) = (span.start, self.clock.at(Instant::now()));
        let is_inside = |LoadRequest { start_ms, messages, .. }: &LoadRequest| {
            span.contains(start_ms) || messages.iter().any(|message| span.contains(&message.at_ms))
        };
        let inside = self.requests.iter().enumerate().filter(|(_, request)| is_inside(&request.known));
        let mut placed: Vec<(usize, LoadRequest)> =
            inside.map(|(place, request)| (place, request.as_of(now, origin))).collect();
        placed.sort_by(|(_, a), (_, b)| a.start_ms.0.total_cmp(&b.start_ms.0));
        let (places, mut requests): (Vec<usize>, Vec<LoadRequest>) = placed.into_iter().unzip();
        self.link(&places, &mut requests);

        let document = requests.iter().find(|request| request.kind == ResourceKind::Document);
        let mark = |time: Option<Millis>| {
            time.filter(|time| document.is_some() && span.contains(time)).map(|time| time - origin)
        };
        let paint = |time: Option<Millis>| mark(time.map(|time| self.clock.of_calendar(time)));
        let marks = Marks {
            first_paint_ms: paint(self.first_paint),
            largest_paint_ms: paint(self.largest_paint),
            content_loaded_ms: mark(self.content_loaded),
            load_ms: mark(self.loaded),
            ready_ms: None,
        };
        let steady = |stretch: &Stretch| {
            let [start_ms, end_ms] =
                [stretch.start_ms, stretch.end_ms].map(|time| self.clock.of_calendar(time));
            Stretch { start_ms, end_ms }
        };
        let within = |Stretch { start_ms, end_ms }| {
            (end_ms > origin && start_ms < span.end)
                .then(|| Stretch { start_ms: (start_ms - origin).positive(), end_ms: end_ms - origin })
        };
        let computing = self.long_tasks.iter().map(steady).chain(self.processor.busy.iter().copied());
        let timers = self.timers.iter().map(steady).filter(|timer| span.contains(&timer.start_ms));
        let load = Load {
            url: document.map(|document| document.url.clone()).unwrap_or_default(),
            long_tasks: Some(computing.filter_map(within).collect()),
            processor_share: self.processor.share(),
            timers: timers.filter_map(within).collect(),
            screen: self.screen(origin..span.end.min(now)),
            requests,
            marks,
            ..Load::default()
        };
        Snapshot {
            load,
            started: Time(0) + self.clock.calendar_of(origin),
            looked_ms: self.look.as_ref().map(|look| self.clock.at(look.asked) - origin),
            timers_due_ms: self.set_timers.iter().map(|timer| steady(timer).end_ms - origin).collect(),
            origin,
            until: span.end,
            places,
        }
    }

    /// The last state of the screen that began in this time.
    fn screen(&self, span: Range<Millis>) -> Option<Screen> {
        let since_origin = |calendar: f64| (self.clock.of_calendar(Millis(calendar)) - span.start).positive();
        let (since, state) =
            self.screens.iter().rfind(|(since, _)| self.clock.of_calendar(*since) < span.end)?;
        // A document's own clock begins a little before its request does.
        let is_earlier = self.clock.of_calendar(*since) < span.start && !self.inputs.is_empty();
        if state.is_unread || is_earlier {
            return None;
        }
        let coverage: f64 = state.gains.iter().map(|(_, gain)| gain).sum();
        let drawn = |sum: &mut f64, &(at, gain): &(f64, f64)| {
            *sum += gain;
            Some(Drawn { at_ms: since_origin(at), share: rounded(*sum / coverage) })
        };
        let watched_ms = span.end - span.start;
        Some(Screen {
            progress: state.gains.iter().scan(0.0, drawn).collect(),
            coverage: rounded(coverage),
            fullness: state.fullness,
            shows_loading: state.shows_loading,
            hidden_until_ms: state.is_hidden.then_some(watched_ms).or(state.hidden_until.map(since_origin)),
            offers_sign_in: state.offers_sign_in,
            watched_ms,
            content_ms: None,
        })
    }

    /// Fills in who asked for each request, and which share a connection.
    fn link(&self, places: &[usize], requests: &mut [LoadRequest]) {
        let raw = || places.iter().map(|&place| &self.requests[place]);
        let by_place: HashMap<usize, u32> = places.iter().copied().zip(0..).collect();
        let by_id: HashMap<&str, u32> = raw().map(|request| request.id.as_str()).zip(0..).collect();
        let is_pages = |request: &&Request| !request.is_service_workers;
        let pages_own: HashSet<u32> =
            raw().filter(is_pages).map(|request| request.known.address_id).collect();
        let (mut by_url, mut connections) = (HashMap::new(), HashMap::new());
        for ((index, request), raw) in (0..).zip(requests).zip(raw()) {
            request.initiator = raw.asker.as_ref().map(|asker| {
                let (kind, request) = match asker {
                    Asker::Address(kind, url) => (*kind, by_url.get(url.as_str())),
                    Asker::Redirect(place) => (InitiatorKind::Redirect, by_place.get(place)),
                    Asker::Preflight(id) => (InitiatorKind::Preflight, by_id.get(id.as_str())),
                };
                Initiator { kind, request: request.copied() }
            });
            by_url.insert(raw.whole_url.as_str(), index);
            let next = connections.len() as u32;
            request.connection = raw.connection.map(|id| *connections.entry(id).or_insert(next));
            // What a service worker fetches unasked is for a later visit.
            if raw.is_service_workers && !pages_own.contains(&request.address_id) {
                request.kind = ResourceKind::Prefetch;
            }
        }
    }
}
