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
    origin: Millis,
    /// For each of the load's requests, its place in the recording.
    pub(crate) places: Vec<usize>,
}

impl Recording {
    /// From the start of the navigation until now.
    pub fn page(&self) -> Snapshot {
        let now = self.clock.at(Instant::now());
        let document = self.requests.iter().find(|request| request.known.kind == ResourceKind::Document);
        let origin = document.map_or(now, |document| document.known.start_ms);
        self.snapshot(origin..Millis(f64::INFINITY))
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

    /// One for each click or Enter, with what began before the next. Where there was none, one for it all.
    pub fn actions(&self) -> Vec<Snapshot> {
        let mut starts: Vec<Millis> =
            self.inputs.iter().map(|&input| self.clock.of_calendar(input) - SCRIPT_CLOCK_ERROR).collect();
        if starts.is_empty() {
            starts.extend(self.requests.iter().map(|request| request.known.start_ms).reduce(Millis::min));
        }
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ends = starts.iter().skip(1).copied().chain([Millis(f64::INFINITY)]);
        let action = |(&start, end)| {
            let mut snapshot = self.snapshot(start..end);
            snapshot.load.is_action = true;
            snapshot
        };
        let did_something = |action: &Snapshot| {
            !action.load.requests.is_empty() || action.load.long_tasks.iter().flatten().next().is_some()
        };
        starts.iter().zip(ends).map(action).filter(did_something).collect()
    }

    fn snapshot(&self, span: Range<Millis>) -> Snapshot {
        let (origin, now) = (span.start, self.clock.at(Instant::now()));
        let inside =
            self.requests.iter().enumerate().filter(|(_, request)| span.contains(&request.known.start_ms));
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
        let long_task = |task: &Stretch| {
            let [start, end] = [task.start_ms, task.end_ms].map(|time| self.clock.of_calendar(time));
            (end > origin && start < span.end)
                .then(|| Stretch { start_ms: (start - origin).positive(), end_ms: end - origin })
        };
        let long_tasks = Some(self.long_tasks.iter().filter_map(long_task).collect());
        let url = document.map(|document| document.url.clone()).unwrap_or_default();
        Snapshot {
            load: Load { url, requests, marks, long_tasks, ..Load::default() },
            started: Time(0) + self.clock.calendar_of(origin),
            looked_ms: self.look.as_ref().map(|look| self.clock.at(look.asked) - origin),
            origin,
            places,
        }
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
