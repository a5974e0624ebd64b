//! When what the user came for was drawn, or what kept it from coming.

use super::fetch::{Fetch, SLACK, sane};
use super::messages;
use super::needs::{Need, Needs};
use super::page::Page;
use super::triggers::{self, REACTION, Trigger, Triggers};
use burstscope_model::*;

/// A last icon or badge: so small a share of the content is nobody's wait.
const SLIGHT: f64 = 0.02;
/// A script that brings no data adds controls, such as a search box, and up to this share is only those.
const CONTROLS: f64 = 0.1;
/// With this share of the content in view, more counts only if the page asked for it while it loaded. What a
/// timer, a poll or a feed then adds is news.
const MOST_OF_IT: f64 = 0.75;
/// What scripts add this soon after that is there before the eye has found its way.
const FINISHING: f64 = 400.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// There is no screen, so the last request that seems needed decides.
    Estimated,
    Drawn(f64),
    /// The content did not come. The time is the watch's end, unless a needed request that was under way tells it.
    Never(Option<f64>),
}

impl Ending {
    pub fn at(self) -> Option<f64> {
        match self {
            Ending::Estimated => None,
            Ending::Drawn(at) => Some(at),
            Ending::Never(at) => at,
        }
    }
}

/// Corrects the needs by what the screen showed.
pub fn find(page: &mut Page, needs: &mut Needs) -> Ending {
    let Some(screen) = screen_of(page) else { return Ending::Estimated };
    let (triggers, watched) = (Triggers::of(page), sane(screen.watched_ms));
    let is_under_way =
        |request: usize| needs.of[request].is_needed() && page.fetches[request].is_unfinished();
    let is_unparsed = page.content_loaded.is_none() && !page.load.is_action;
    let is_computing = page.idle(watched / 2.0, watched) <= REACTION && screen.fullness != Fullness::Full;
    let is_stuck = page.load.is_cut_short && (is_unparsed || is_computing);
    if is_stuck || screen.is_unready() && page.requests().any(is_under_way) {
        return Ending::Never(None);
    }
    let failure = vital_failure(page, needs, screen);
    let unanswered = page
        .requests()
        .find(|&request| page.is_own(request) && messages::is_listening(&page.fetches[request]));
    let unanswered = unanswered.filter(|_| screen.is_unusable());
    let drawn =
        content_time(page, needs, &triggers, screen).filter(|_| failure.is_none() && unanswered.is_none());
    if drawn.is_none() && page.load.is_action && failure.is_none() {
        return Ending::Estimated;
    }
    let at = drawn.unwrap_or(watched);
    keep_to(page, needs, at);
    match (failure, unanswered) {
        (Some(request), _) => triggers::await_in_vain(
            page,
            needs,
            request,
            at,
            if screen.is_unready() { Need::Sure } else { Need::Likely },
        ),
        (None, Some(socket)) => {
            page.deliver(socket, messages::opened(&page.fetches[socket]).min(at), at);
            needs.add_node(Need::Likely);
        }
        (None, None) => {}
    }
    triggers.trace(page, needs, at, drawn.is_some());
    drawn.map_or(Ending::Never(Some(watched)), Ending::Drawn)
}

/// An error page is not the page.
pub fn screen_of<'a>(page: &Page<'a>) -> Option<&'a Screen> {
    page.load
        .screen
        .as_ref()
        .filter(|_| page.document().is_none_or(|document| !document.request.has_failed()))
}

fn content_time(page: &Page, needs: &Needs, triggers: &Triggers, screen: &Screen) -> Option<f64> {
    let mostly_at = sane(screen.progress.iter().find(|step| step.share >= MOST_OF_IT)?.at_ms);
    let mut whole = 1.0;
    for (index, step) in screen.progress.iter().enumerate().rev() {
        let at = sane(step.at_ms);
        let before = index.checked_sub(1).map_or(0.0, |earlier| screen.progress[earlier].share);
        let trigger = triggers.before(page, needs, at, true);
        let is_script = matches!(trigger, Some(Trigger::Needed(node)) if page.fetches[node].kind() == ResourceKind::Script);
        let is_wanted = match trigger {
            Some(Trigger::Needed(node)) if page.fetches[node].kind() == ResourceKind::Image => true,
            _ if before >= MOST_OF_IT && at - mostly_at <= FINISHING && !page.load.is_action => false,
            Some(Trigger::Needed(_)) => true,
            Some(Trigger::Other(node)) => before < MOST_OF_IT || is_first_answer(page, node),
            _ if page.document().is_some_and(|document| document.end > at) => true,
            // After a click, people also scroll and point at things.
            None if page.load.is_action => page.idle(0.0, at) <= REACTION,
            _ => before < MOST_OF_IT,
        };
        if !is_wanted {
            whole = before;
        } else if whole - before >= if is_script { CONTROLS } else { SLIGHT } || index == 0 {
            return Some(at);
        }
    }
    None
}

/// The first that the site's own socket or stream brought, or its own data that was asked for only once.
fn is_first_answer(page: &Page, node: usize) -> bool {
    let Some(request) = page.request_of(node).filter(|&request| page.is_own(request)) else { return false };
    let fetch = &page.fetches[request];
    let is_repeated = |other: usize| {
        let again = page.fetches[other].request;
        other != request && again.url == fetch.request.url && again.kind != ResourceKind::Preflight
    };
    match node == request {
        true => fetch.kind() == ResourceKind::Data && !page.requests().any(is_repeated),
        false => page.request_of(node - 1) != Some(request) || node - 1 == request,
    }
}

/// What ends after the content was drawn cannot have held it up. A document is drawn while it still arrives.
fn keep_to(page: &Page, needs: &mut Needs, at: f64) {
    for request in page.requests().filter(|&request| !page.is_navigation(request)) {
        let (fetch, need) = (&page.fetches[request], &mut needs.of[request]);
        if need.is_needed() && fetch.end > at + SLACK {
            *need = if fetch.start > at || page.is_own(request) { Need::Later } else { Need::Optional };
        }
    }
}

/// A request that failed for good or never ended, and that a page with so little to show cannot do without.
fn vital_failure(page: &Page, needs: &Needs, screen: &Screen) -> Option<usize> {
    use ResourceKind::*;
    if screen.looks_complete() {
        return None;
    }
    let came: rustc_hash::FxHashSet<&str> = (page.load.of_page().iter())
        .filter(|request| !request.has_failed() && request.status.is_some())
        .map(|request| request.url.as_str())
        .collect();
    // A page that has since fallen back to polling has drawn something.
    let drawn_last = screen.progress.last().map_or(0.0, |step| sane(step.at_ms));
    let has_recovered = |fetch: &Fetch| {
        let is_instead = |other: &Fetch| {
            other.kind() == Data
                && other.start > fetch.start
                && (0.0..=REACTION).contains(&page.idle(other.end, drawn_last))
                && other.end <= drawn_last
        };
        came.contains(fetch.request.url.as_str())
            || !screen.is_unready() && page.fetches.iter().any(is_instead)
    };
    let rank = |request: usize| {
        let fetch = &page.fetches[request];
        let is_broken = fetch.request.has_failed() && fetch.request.outcome != RequestOutcome::Cancelled
            || fetch.is_silent();
        // These answer a question, such as who is signed in.
        let is_an_answer = matches!(fetch.request.status, Some(401 | 404));
        let rank = match fetch.kind() {
            WebSocket if page.is_own(request) => 3,
            Script if needs.of[request].is_needed() => 3,
            Data if needs.of[request].is_needed()
                && !is_an_answer
                && (screen.is_unready() || page.is_own(request)) =>
            {
                2
            }
            Script | Data | WebSocket if screen.fullness == Fullness::Blank => 1,
            _ => return None,
        };
        (is_broken && !has_recovered(fetch)).then_some((rank, std::cmp::Reverse(request)))
    };
    page.requests().filter_map(rank).max().map(|(_, first)| first.0)
}
