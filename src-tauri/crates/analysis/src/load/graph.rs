//! What each request had to wait for: before it was asked for, and before the browser sent it.
//!
//! An initiator names the script that asked, but not what that script was waiting for. So a request is taken to
//! wait for all the needed code and data that had come before it. That can only understate what a fix saves.

use super::fetch::{Fetch, PROMPTLY, Phase, SLACK};
use super::needs::{Need, Needs};
use super::page::Page;
use super::repeats::Repeat;
use burstscope_model::*;
use rustc_hash::FxHashMap;

/// Every browser opens this many HTTP/1.1 connections to a host.
pub const CONNECTIONS: u32 = 6;
/// The preload scanner has found what a document names this soon after it came.
const DISCOVERY: f64 = 250.0;
/// A shorter queue is the browser's own book-keeping.
const QUEUED: f64 = 20.0;

/// A moment in the life of a request: the end of one of its phases, or a share of the way through it.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    pub request: usize,
    pub phase: Phase,
    pub share: f64,
    pub at: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gate {
    /// That moment alone.
    One,
    /// All needed code and data that had come, of which the moment is the last.
    Code,
    /// All that is needed and had come, as the load event waits for.
    Everything,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hold {
    Preflight,
    /// Another request was setting up the connection.
    Connection,
    /// All of HTTP/1.1's connections were in use.
    Limit,
    /// The browser holds pictures back while something more urgent loads.
    Scheduler,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Asked,
    Sent,
    Connected,
    Ended,
}

pub struct Graph {
    /// Every request's stages, such that whatever one waits for comes before it.
    pub order: Vec<(usize, Stage)>,
    /// No moment stands for the start of the load.
    pub asked_after: Vec<(Gate, Option<Moment>)>,
    pub held_until: Vec<Option<(Hold, Moment)>>,
    /// The moment of drawing, or else the needed request that ended last.
    pub last: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct HostState {
    in_service: u32,
    full_at: Option<f64>,
    connected: Option<Moment>,
    ended: Option<Moment>,
}

#[derive(Default)]
struct Sweep {
    hosts: Vec<HostState>,
    is_sent: Vec<bool>,
    code: Option<Moment>,
    everything: Option<Moment>,
    any: Option<Moment>,
    freed: FxHashMap<u32, Moment>,
    preflights: FxHashMap<usize, Moment>,
}

/// Adds the milestones to the page and the needs, and sets each request's lead.
pub fn build(page: &mut Page, needs: &mut Needs, ending: Option<f64>) -> Graph {
    let last = ending.map(|at| add_milestone(page, needs, at));
    match last {
        Some(last) => drop(needs.after_everything.insert(last)),
        None => estimate_milestones(page, needs),
    }
    let count = page.fetches.len();
    let (mut asked_after, mut held_until) = (vec![(Gate::One, None); count], vec![None; count]);
    let hosts = vec![HostState::default(); page.hosts.all.len()];
    let mut sweep = Sweep { hosts, is_sent: vec![false; count], ..Sweep::default() };
    let order = order(page);
    for &(request, stage) in &order {
        match stage {
            Stage::Asked => asked_after[request] = sweep.asked(page, needs, request),
            Stage::Sent => held_until[request] = sweep.sent(page, request),
            Stage::Connected => {
                sweep.hosts[page.hosts.of_request[request]].connected =
                    Some(moment(page, request, Phase::Tls));
            }
            Stage::Ended => sweep.ended(page, needs, request),
        }
    }
    for (fetch, (_, after)) in page.fetches.iter_mut().zip(&asked_after) {
        fetch.timing[Phase::Lead] = fetch.start - after.map_or(0.0, |moment| moment.at);
    }
    Graph { order, asked_after, held_until, last: last.or(sweep.everything.map(|moment| moment.request)) }
}

fn add_milestone(page: &mut Page, needs: &mut Needs, at: f64) -> usize {
    page.fetches.push(Fetch { is_trigger: false, ..Fetch::waiting(at, at) });
    needs.add_node(Need::Sure);
    page.fetches.len() - 1
}

/// The page is not ready before it is parsed, nor while it is still busy drawing the last that came.
fn estimate_milestones(page: &mut Page, needs: &mut Needs) {
    let needed = (0..page.fetches.len()).filter(|&node| needs.of[node].is_needed());
    let last = needed.map(|request| page.fetches[request].end).chain(page.content_loaded).fold(0.0, f64::max);
    let follow = |until: f64, &(from, to): &(f64, f64)| {
        // A script that never ends is timed only from the first look that it left unanswered, which may be late.
        let is_stuck = page.load.is_cut_short && to - from > from - until;
        if from <= until + PROMPTLY || is_stuck { until.max(to) } else { until }
    };
    let drawn = Some(page.long_tasks().iter().fold(last, follow)).filter(|drawn| *drawn > last);
    for at in [page.content_loaded, drawn].into_iter().flatten() {
        add_milestone(page, needs, at);
    }
    needs.after_everything.extend(drawn.map(|_| page.fetches.len() - 1));
}

fn order(page: &Page) -> Vec<(usize, Stage)> {
    let mut events = Vec::with_capacity(page.fetches.len() * 3);
    for (request, fetch) in page.fetches.iter().enumerate() {
        // What waits is put a little later, since its stamp may lie just before that of what it waited for.
        let sent = fetch.after(Phase::Queue) + SLACK;
        events.extend([(fetch.start + SLACK, request, Stage::Asked), (sent, request, Stage::Sent)]);
        let connected = fetch.after(Phase::Tls).max(sent);
        if fetch.timing.between(Phase::Queue, Phase::Tls) > 0.0 {
            events.push((connected, request, Stage::Connected));
        }
        events.push((fetch.end.max(connected), request, Stage::Ended));
    }
    events.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    events.into_iter().map(|(_, request, stage)| (request, stage)).collect()
}

fn moment(page: &Page, request: usize, phase: Phase) -> Moment {
    Moment { request, phase, share: 1.0, at: page.fetches[request].after(phase) }
}

fn keep_latest(latest: &mut Option<Moment>, moment: Moment) {
    *latest = Some(latest.filter(|latest| latest.at > moment.at).unwrap_or(moment));
}

impl Sweep {
    fn asked(&self, page: &Page, needs: &Needs, request: usize) -> (Gate, Option<Moment>) {
        let fetch = &page.fetches[request];
        let is_sent = |other: &usize| self.is_sent[*other];
        let initiator = page.initiator(request).filter(is_sent);
        let document = page.navigation.last().copied().filter(is_sent);
        let is_named_in_markup = !matches!(fetch.kind(), ResourceKind::Data | ResourceKind::Other);
        let parent = match (needs.repeats[request], fetch.initiator_kind()) {
            (Repeat::Retry(failed), _) if is_sent(&failed) => {
                return (Gate::One, Some(moment(page, failed, Phase::Rest)));
            }
            _ if needs.after_everything.contains(&request) => {
                let is_recent = |last: Moment| page.idle(last.at, fetch.start) <= PROMPTLY;
                let arriving = document.filter(|&document| page.fetches[document].end > fetch.start);
                match arriving.filter(|_| !self.everything.is_some_and(is_recent)) {
                    None => return (Gate::Everything, self.everything),
                    arriving => arriving,
                }
            }
            (_, Some(InitiatorKind::Redirect | InitiatorKind::Parser)) => initiator.or(document),
            (_, None) if is_named_in_markup => document,
            // An inline script, while the document still arrives.
            _ => document
                .filter(|&document| self.code.is_none_or(|code| code.at <= page.fetches[document].start)),
        };
        match parent.and_then(|parent| found_in(page, parent, fetch.start)) {
            Some(found) => (Gate::One, Some(found)),
            None => (Gate::Code, self.code),
        }
    }

    fn sent(&mut self, page: &Page, request: usize) -> Option<(Hold, Moment)> {
        self.is_sent[request] = true;
        let fetch = &page.fetches[request];
        let host = &mut self.hosts[*page.hosts.of_request.get(request)?];
        host.in_service += u32::from(takes_a_connection(fetch));
        if fetch.timing[Phase::Queue] < QUEUED {
            return None;
        }
        let sent = fetch.after(Phase::Queue);
        let is_release = |moment: &Moment| moment.at > fetch.start && sent - moment.at <= PROMPTLY;
        let was_full = takes_a_connection(fetch) && host.full_at.is_some_and(|at| sent - at <= DISCOVERY);
        let freed = fetch.request.connection.and_then(|connection| self.freed.get(&connection)).copied();
        let freed = freed.filter(is_release).or(host.ended);
        let is_delayable =
            fetch.kind() == ResourceKind::Image || fetch.request.priority == Some(Priority::Low);
        let reuses = fetch.timing.between(Phase::Proxy, Phase::Tls) == 0.0;
        let holds = [
            (Hold::Preflight, self.preflights.get(&request).copied()),
            (Hold::Limit, freed.filter(|_| was_full)),
            (Hold::Connection, host.connected.filter(|_| reuses)),
            (Hold::Scheduler, self.any.filter(|_| is_delayable)),
            (Hold::Connection, freed.filter(|_| reuses && !fetch.is_multiplexed())),
        ];
        holds.into_iter().find_map(|(hold, moment)| Some((hold, moment.filter(is_release)?)))
    }

    fn ended(&mut self, page: &Page, needs: &Needs, request: usize) {
        let (fetch, end) = (&page.fetches[request], moment(page, request, Phase::Rest));
        if needs.of[request].is_needed() {
            keep_latest(&mut self.everything, end);
            if fetch.is_code() {
                keep_latest(&mut self.code, end);
            }
        }
        let Some(&host) = page.hosts.of_request.get(request) else { return };
        let host = &mut self.hosts[host];
        if takes_a_connection(fetch) {
            host.full_at = if host.in_service >= CONNECTIONS { Some(end.at) } else { host.full_at };
            host.in_service -= 1;
            host.ended = Some(end);
        }
        self.any = Some(end);
        self.freed.extend(fetch.request.connection.map(|connection| (connection, end)));
        self.preflights.extend(page.cleared.get(&request).map(|&cleared| (cleared, end)));
    }
}

fn takes_a_connection(fetch: &Fetch) -> bool {
    fetch.is_from_network() && !fetch.is_multiplexed() && fetch.kind() != ResourceKind::WebSocket
}

/// Where in its parent a request that started at this time was found: a document is parsed as it arrives.
fn found_in(page: &Page, parent: usize, start: f64) -> Option<Moment> {
    let fetch = &page.fetches[parent];
    let (answered, received) = (fetch.after(Phase::Wait), fetch.after(Phase::Receive));
    if start >= received {
        (start <= fetch.end + DISCOVERY)
            .then(|| moment(page, parent, Phase::Rest))
            .filter(|end| end.at <= start + SLACK)
    } else if start + SLACK >= answered {
        let share = ((start - answered) / (received - answered)).max(0.0);
        Some(Moment {
            request: parent,
            phase: Phase::Receive,
            share,
            at: answered + share * (received - answered),
        })
    } else {
        None
    }
}
