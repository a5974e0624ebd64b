//! What set off each thing that led to the drawn content. A page acts at once on what it has been waiting for, so
//! that is what ended just before, however unimportant it looks.

use super::fetch::{Fetch, PROMPTLY, Phase, SLACK, sane};
use super::messages;
use super::needs::{Need, Needs};
use super::page::Page;
use super::repeats::Repeat;
use burstscope_model::*;

/// Idle time between a cause and its effect: a few frames, a picture's decoding, and the pause between two looks.
pub const REACTION: f64 = 250.0;
/// More ends than this within one reaction are a crowd, in which a needed one is among the latest.
const MOST_CONSIDERED: usize = 200;

pub struct Triggers {
    by_end: Vec<(f64, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    /// By its kind, too, the page waits for it.
    Needed(usize),
    /// A response or a message that might have been nobody's concern.
    Other(usize),
    Timer(usize),
}

impl Triggers {
    pub fn of(page: &Page) -> Triggers {
        let mut by_end: Vec<(f64, usize)> = page.fetches.iter().map(|fetch| fetch.end).zip(0..).collect();
        by_end.sort_by(|a, b| a.0.total_cmp(&b.0));
        Triggers { by_end }
    }

    /// A picture or a font can be drawn, but makes the page ask for nothing.
    pub fn before(&self, page: &Page, needs: &Needs, at: f64, is_drawing: bool) -> Option<Trigger> {
        let ended = &self.by_end[..self.by_end.partition_point(|(end, _)| *end <= at + SLACK)];
        let recent =
            ended.iter().rev().take(MOST_CONSIDERED).take_while(|(end, _)| page.idle(*end, at) <= REACTION);
        let (mut other, mut timer) = (None, None);
        for &(_, node) in recent.filter(|(_, node)| page.fetches[*node].start < at) {
            let fetch = &page.fetches[node];
            let is_shown = matches!(fetch.kind(), ResourceKind::Image | ResourceKind::Font);
            match fetch.kind() {
                // What a page does behind a curtain does not lift it.
                _ if page.timers.contains(&node) && at - fetch.end <= PROMPTLY && was_revealed(page, at) => {
                    return Some(Trigger::Timer(node));
                }
                _ if page.timers.contains(&node) => timer = timer.or(Some(Trigger::Timer(node))),
                ResourceKind::Beacon | ResourceKind::Preflight => {}
                // It may be closed after its last message, which is what the page waited for.
                ResourceKind::EventStream if !fetch.request.messages.is_empty() => {}
                _ if fetch.is_unfinished() || is_shown && !is_drawing => {}
                _ if needs.of[node].is_needed() => return Some(Trigger::Needed(node)),
                _ if is_shown && needs.of[node] == Need::Never => {}
                _ => other = other.or(Some(Trigger::Other(node))),
            }
        }
        other.or(timer)
    }

    /// Marks as needed whatever set off the drawing, and whatever set off something needed before it.
    pub fn trace(&self, page: &mut Page, needs: &mut Needs, at: f64, was_drawn: bool) {
        let mut by_start: Vec<usize> = (0..page.fetches.len()).collect();
        by_start.sort_by(|&a, &b| page.fetches[b].start.total_cmp(&page.fetches[a].start).then(b.cmp(&a)));
        if was_drawn {
            self.explain(page, needs, at, true);
        }
        for node in by_start {
            let mut fetch = page.fetches[node];
            if !needs.of[node].is_needed() || page.is_navigation(node) {
                continue;
            }
            if let Some(socket) = page.request_of(node).filter(|request| *request != node) {
                let opened = &page.fetches[socket];
                page.fetches[socket] = Fetch::between(opened.request, opened.start, messages::opened(opened));
                require(page, needs, socket);
                // What the page sent out of the blue was a heartbeat, and no question.
                if self.before(page, needs, fetch.start, false).is_none() && !page.load.is_action {
                    fetch = Fetch::waiting(page.fetches[socket].end.min(fetch.start), fetch.end);
                    page.fetches[node] = fetch;
                }
            } else if fetch.request.served == Served::ServiceWorker
                && self.look_behind_worker(page, needs, node)
            {
                continue;
            }
            match (needs.repeats[node], fetch.initiator_kind(), page.initiator(node)) {
                (Repeat::Retry(earlier), ..) | (_, Some(InitiatorKind::Redirect), Some(earlier)) => {
                    needs.of[earlier] = needs.of[earlier].max(needs.of[node]);
                }
                (_, Some(InitiatorKind::Parser), _) => {}
                _ => self.explain(page, needs, fetch.start, false),
            }
        }
    }

    fn explain(&self, page: &mut Page, needs: &mut Needs, at: f64, is_drawing: bool) {
        let is_being_parsed = page.document().is_some_and(|document| document.end > at);
        match self.before(page, needs, at, is_drawing) {
            Some(Trigger::Needed(node)) if is_drawing => needs.of[node] = Need::Sure,
            Some(Trigger::Needed(node)) if at - page.fetches[node].end <= PROMPTLY => {
                needs.of[node] = Need::Sure
            }
            Some(Trigger::Needed(_)) => {}
            _ if is_being_parsed => {}
            Some(Trigger::Other(node)) => require(page, needs, node),
            Some(Trigger::Timer(timer)) => match timed_out(page, at, Some(timer)) {
                Some(request) => await_in_vain(page, needs, request, page.fetches[timer].end, Need::Sure),
                None => require(page, needs, timer),
            },
            None => {
                if let Some(request) = timed_out(page, at, None) {
                    await_in_vain(page, needs, request, at, Need::Likely);
                }
            }
        }
    }

    /// A service worker's answer takes as long as the request that it makes for it, which then stands in its place.
    fn look_behind_worker(&self, page: &mut Page, needs: &mut Needs, node: usize) -> bool {
        let outer = page.fetches[node];
        let answered = outer.after(Phase::Wait);
        let is_inner = |&inner: &usize| {
            let fetch = &page.fetches[inner];
            fetch.is_from_network()
                && (outer.start - SLACK..outer.start + REACTION).contains(&fetch.start)
                && [fetch.after(Phase::Wait), fetch.end].iter().any(|at| (answered - at).abs() <= PROMPTLY)
        };
        let is_same = |inner: &usize| page.fetches[*inner].request.address_id == outer.request.address_id;
        let inner = page.requests().skip(node + 1).take(MOST_CONSIDERED).filter(is_inner).max_by_key(is_same);
        let Some(inner) = inner.filter(|_| outer.duration() > REACTION) else { return false };
        page.fetches[node] = Fetch::between(outer.request, page.fetches[inner].end.min(outer.end), outer.end);
        (page.fetches[inner].is_trigger, needs.of[inner]) = (true, needs.of[node]);
        self.explain(page, needs, outer.start, false);
        true
    }
}

fn require(page: &mut Page, needs: &mut Needs, node: usize) {
    let fetch = &mut page.fetches[node];
    fetch.is_trigger |= !matches!(fetch.kind(), ResourceKind::Image | ResourceKind::Font);
    needs.of[node] = Need::Sure;
}

pub fn await_in_vain(page: &mut Page, needs: &mut Needs, request: usize, until: f64, need: Need) {
    let fetch = page.fetches[request];
    page.fetches[request] =
        Fetch { is_trigger: true, ..Fetch::between(fetch.request, fetch.start, until.max(fetch.start)) };
    page.awaited_in_vain.push(request);
    needs.of[request] = need;
}

fn was_revealed(page: &Page, at: f64) -> bool {
    let hidden_until = page.load.screen.as_ref().and_then(|screen| screen.hidden_until_ms);
    hidden_until.is_some_and(|until| (sane(until) - at).abs() <= REACTION)
}

/// The request whose time-out a wait was, if the page went on at this time without it. A page hides itself until a
/// script has come, and a script sets a time-out as it makes its request.
fn timed_out(page: &Page, at: f64, timer: Option<usize>) -> Option<usize> {
    let was_hidden = was_revealed(page, at);
    let set_at = timer.map(|timer| page.fetches[timer].start);
    if !was_hidden && set_at.is_none() {
        return None;
    }
    let is_missed = |&request: &usize| {
        let fetch = &page.fetches[request];
        let is_set_with_it = set_at.is_some_and(|set| (set - fetch.start).abs() <= PROMPTLY);
        let is_awaited = match fetch.kind() {
            ResourceKind::Script => was_hidden,
            ResourceKind::WebSocket => is_set_with_it && fetch.end > at,
            ResourceKind::Data => is_set_with_it && fetch.end > at && page.is_own(request),
            _ => false,
        };
        is_awaited && fetch.start + REACTION < at && (fetch.end > at || fetch.request.has_failed())
    };
    page.requests().find(is_missed)
}
