//! A load made ready for judging: its requests in time, its navigation, its hosts and its marks.

use super::fetch::{Fetch, Phase, SLACK, sane};
use super::hosts::Hosts;
use super::messages;
use burstscope_model::*;
use rustc_hash::FxHashMap;

/// A sign-in page that forwards itself has done so by then. A later document is somebody's click.
const FORWARDED_WITHIN: f64 = 2000.0;
/// A silence this long before DOMContentLoaded is the parser waiting for something.
const TELLING_SILENCE: f64 = 1000.0;
/// How long a busy browser takes to pass an event from one of its processes to another.
const LATE_STAMP: f64 = 250.0;

pub struct Page<'a> {
    pub load: &'a Load,
    /// One for each request, each delivery and each timer, and then the graph's milestones.
    pub fetches: Vec<Fetch<'a>>,
    /// For each message that a socket or a stream delivered, its place in `fetches` and that of its request.
    pub deliveries: Vec<(usize, usize)>,
    /// Where there is no screen: the deliveries that the page seems to have waited for.
    pub awaited_messages: std::ops::Range<usize>,
    pub timers: std::ops::Range<usize>,
    /// Requests that the page waited for until it gave up or our time ran out. Each ends then.
    pub awaited_in_vain: Vec<usize>,
    /// The documents on the way to the page, and last the page itself. Empty for an action.
    pub navigation: Vec<usize>,
    /// When the user left for another page.
    pub left_at: f64,
    pub hosts: Hosts<'a>,
    pub content_loaded: Option<f64>,
    pub loaded: Option<f64>,
    /// For each preflight, the request that it clears.
    pub cleared: FxHashMap<usize, usize>,
    /// In order, and not overlapping.
    long_tasks: Option<Coverage>,
}

impl<'a> Page<'a> {
    pub fn of(load: &'a Load) -> Page<'a> {
        let fetches: Vec<Fetch> = load.of_page().iter().map(Fetch::of).collect();
        let (navigation, left_at) = navigation(load, &fetches);
        let ends = [navigation.first(), navigation.last()].into_iter().flatten();
        let mut page_hosts: Vec<&str> = ends.map(|&index| load.requests[index].host.as_str()).collect();
        if page_hosts.is_empty() {
            page_hosts.extend(host_in(&load.url));
        }
        let began = navigation.last().map_or(0.0, |&document| fetches[document].start);
        let mark = |mark: Option<Millis>| mark.map(sane).filter(|at| *at > began && !load.is_action);
        let tasks = |tasks: &Vec<Stretch>| {
            Coverage::of(tasks.iter().map(|task| (sane(task.start_ms), sane(task.end_ms))).collect())
        };
        let mut page = Page {
            load,
            hosts: Hosts::of(&fetches, &page_hosts),
            cleared: preflights(&fetches),
            fetches,
            deliveries: Vec::new(),
            awaited_messages: 0..0,
            timers: 0..0,
            awaited_in_vain: Vec::new(),
            navigation,
            left_at,
            content_loaded: mark(load.marks.content_loaded_ms),
            loaded: mark(load.marks.load_ms),
            long_tasks: load.long_tasks.as_ref().map(tasks),
        };
        page.end_what_was_given_up();
        page.answer_before_what_it_names();
        for request in page.requests() {
            for (asked, came) in messages::waits(&page.fetches[request]) {
                page.deliver(request, asked, came);
            }
        }
        page.timers = page.fetches.len()..page.fetches.len() + load.timers.len();
        let timer =
            |timer: &Stretch| Fetch::waiting(sane(timer.start_ms.min(timer.end_ms)), sane(timer.end_ms));
        page.fetches.extend(load.timers.iter().map(timer));
        page
    }

    pub fn deliver(&mut self, request: usize, asked: f64, came: f64) {
        self.deliveries.push((self.fetches.len(), request));
        self.fetches.push(Fetch::waiting(asked, came));
    }

    /// The socket or stream of a delivery, and a request itself.
    pub fn request_of(&self, node: usize) -> Option<usize> {
        let delivery = self.deliveries.binary_search_by_key(&node, |(node, _)| *node).ok();
        delivery.map(|at| self.deliveries[at].1).or(self.requests().contains(&node).then_some(node))
    }

    pub fn requests(&self) -> std::ops::Range<usize> {
        0..self.hosts.of_request.len()
    }

    pub fn document(&self) -> Option<&Fetch<'a>> {
        self.navigation.last().map(|&index| &self.fetches[index])
    }

    pub fn is_navigation(&self, request: usize) -> bool {
        self.navigation.binary_search(&request).is_ok()
    }

    pub fn is_own(&self, request: usize) -> bool {
        self.hosts.at(request).is_own
    }

    /// Always an earlier request.
    pub fn initiator(&self, request: usize) -> Option<usize> {
        let initiator = self.fetches[request].request.initiator?.request? as usize;
        (initiator < request).then_some(initiator)
    }

    pub fn has_initiators(&self) -> bool {
        let is_told = |request: &LoadRequest| request.priority.is_some() || request.is_blocking.is_some();
        self.load.of_page().iter().any(|request| request.initiator.is_some() && is_told(request))
    }

    /// The share of a stretch in which the main thread ran long tasks; `None` where that was not watched.
    pub fn computing(&self, from: f64, to: f64) -> Option<f64> {
        self.long_tasks.as_ref().map(|tasks| tasks.share(from, to))
    }

    /// The part of a stretch in which the page is not known to have computed.
    pub fn idle(&self, from: f64, to: f64) -> f64 {
        (to - from).max(0.0) * (1.0 - self.computing(from, to).unwrap_or_default())
    }

    pub fn long_tasks(&self) -> &[(f64, f64)] {
        self.long_tasks.as_ref().map_or(&[], |tasks| &tasks.stretches)
    }

    /// A document's first byte is stamped in another process than the requests that it leads to, and may be stamped
    /// after them. Much earlier ones were named by an early hint.
    fn answer_before_what_it_names(&mut self) {
        let Some(&document) = self.navigation.last() else { return };
        let (sent, answered) =
            (self.fetches[document].after(Phase::Send), self.fetches[document].after(Phase::Wait));
        let starts = self.fetches[document + 1..].iter().map(|fetch| fetch.start);
        let first = starts.filter(|start| *start > sent.max(answered - LATE_STAMP)).fold(answered, f64::min);
        let timing = &mut self.fetches[document].timing;
        timing[Phase::Wait] -= answered - first;
        timing[Phase::Receive] += answered - first;
    }

    /// Firefox records no time for a request that it gave up. If that was a script or a style sheet, and the
    /// parser stood still for long, it ended when the silence did.
    fn end_what_was_given_up(&mut self) {
        let Some(content_loaded) = self.content_loaded else { return };
        let is_timeless = |fetch: &Fetch| {
            fetch.is_unfinished()
                && fetch.is_silent()
                && fetch.request.priority.is_none_or(|priority| priority >= Priority::Medium)
                && matches!(fetch.kind(), ResourceKind::Script | ResourceKind::Stylesheet)
                && fetch.start < content_loaded
        };
        if self.long_tasks.is_some() || !self.fetches.iter().any(is_timeless) {
            return;
        }
        let finished =
            self.fetches.iter().filter(|fetch| !fetch.is_unfinished() && fetch.start < content_loaded);
        let active = finished.map(|fetch| (fetch.start, fetch.end)).chain([(content_loaded, content_loaded)]);
        let active = Coverage::of(active.collect()).stretches;
        let silences = active.windows(2).map(|pair| (pair[0].1, pair[1].0));
        let longest = silences.max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)));
        let Some((from, to)) = longest.filter(|(from, to)| to - from >= TELLING_SILENCE) else { return };
        for fetch in self.fetches.iter_mut().filter(|fetch| is_timeless(fetch) && fetch.start <= from) {
            *fetch = Fetch::between(fetch.request, fetch.start, to - SLACK);
        }
    }
}

fn host_in(url: &str) -> Option<&str> {
    let authority = url.split_once("://")?.1.split('/').next()?;
    let has_port = |(_, port): &(&str, &str)| port.bytes().all(|byte| byte.is_ascii_digit());
    Some(authority.rsplit_once(':').filter(has_port).map_or(authority, |(host, _)| host))
}

fn navigation(load: &Load, fetches: &[Fetch]) -> (Vec<usize>, f64) {
    let mut hops: Vec<usize> = Vec::new();
    let parsed = load.marks.content_loaded_ms.map_or(0.0, sane);
    for (index, fetch) in
        fetches.iter().enumerate().filter(|(_, fetch)| fetch.kind() == ResourceKind::Document)
    {
        if hops.last().is_some_and(|&last| fetch.start > (fetches[last].end + FORWARDED_WITHIN).max(parsed)) {
            return (hops, fetch.start);
        }
        hops.push(index);
    }
    (hops, f64::INFINITY)
}

/// Chrome lists a preflight just after its request, and Firefox just before.
fn preflights(fetches: &[Fetch]) -> FxHashMap<usize, usize> {
    let mut cleared = FxHashMap::default();
    let (mut last_request, mut waiting) = (FxHashMap::<u32, usize>::default(), FxHashMap::default());
    for (index, fetch) in fetches.iter().enumerate() {
        let address = fetch.request.address_id;
        if fetch.kind() != ResourceKind::Preflight {
            cleared.extend(waiting.remove(&address).map(|preflight| (preflight, index)));
            last_request.insert(address, index);
        } else if let Some(request) =
            last_request.remove(&address).filter(|&at| fetches[at].end > fetch.start)
        {
            cleared.insert(index, request);
        } else {
            waiting.insert(address, index);
        }
    }
    cleared
}

/// The union of some stretches of time.
#[derive(Default)]
pub struct Coverage {
    stretches: Vec<(f64, f64)>,
    /// The time covered before each.
    before: Vec<f64>,
}

impl Coverage {
    pub fn of(mut all: Vec<(f64, f64)>) -> Coverage {
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut stretches: Vec<(f64, f64)> = Vec::new();
        for (from, to) in all {
            match stretches.last_mut() {
                Some(last) if from <= last.1 => last.1 = last.1.max(to),
                _ => stretches.push((from, to.max(from))),
            }
        }
        let running = |sum: &mut f64, (from, to): &(f64, f64)| Some(std::mem::replace(sum, *sum + to - from));
        Coverage { before: stretches.iter().scan(0.0, running).collect(), stretches }
    }

    fn until(&self, time: f64) -> f64 {
        let begun = self.stretches.partition_point(|(from, _)| *from < time);
        begun.checked_sub(1).map_or(0.0, |last| {
            let (from, to) = self.stretches[last];
            self.before[last] + to.min(time) - from
        })
    }

    pub fn length(&self) -> f64 {
        self.until(f64::MAX)
    }

    pub fn share(&self, from: f64, to: f64) -> f64 {
        if to > from { (self.until(to) - self.until(from)) / (to - from) } else { 0.0 }
    }
}
