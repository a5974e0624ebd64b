//! Whether a page whose screen was not watched waited for its own socket or stream. Most only listen on theirs, so
//! this is inferred only of an app's shell that got its content in no other way.

use super::fetch::{Fetch, PROMPTLY};
use super::messages;
use super::needs::{QUIET, has_content_of_its_own, may_fill_the_screen};
use super::page::Page;
use super::telemetry::{is_push, shows_nothing};
use super::triggers::REACTION;
use burstscope_model::*;

/// People give up on an empty page sooner, and a later message is news.
const LONGEST_WAIT: f64 = 30_000.0;
/// A heartbeat or a notification comes alone, or with its acknowledgement.
const SEVERAL: usize = 3;

/// Marks the socket as a trigger, and notes the messages that the page waited for.
pub fn infer_wait(page: &mut Page) {
    let is_own_socket = |&request: &usize| {
        matches!(page.fetches[request].kind(), ResourceKind::WebSocket | ResourceKind::EventStream)
            && page.is_own(request)
    };
    let sockets: Vec<usize> = page.requests().filter(is_own_socket).collect();
    if page.load.screen.is_some() || page.load.is_action || has_content_of_its_own(page) {
        return;
    }
    let heard = sockets.iter().copied().find(|socket| page.deliveries.iter().any(|(_, of)| of == socket));
    let (socket, until, awaited) = match (heard, &sockets[..]) {
        (Some(socket), _) => {
            let awaited = awaited_messages(page, socket);
            let Some(last) = awaited.clone().last() else { return };
            (socket, page.fetches[last].end, awaited)
        }
        // It was refused, and the page kept trying.
        (None, &[first, .., last]) if sockets.iter().all(|&it| page.fetches[it].request.has_failed()) => {
            (first, page.fetches[last].end, 0..0)
        }
        _ => return,
    };
    let is_content = |request: usize| {
        let fetch = &page.fetches[request];
        let has_come =
            fetch.kind() == ResourceKind::Data && !fetch.is_silent() && !fetch.request.has_failed();
        let may_be = if is_push(fetch) { awaited.is_empty() } else { may_fill_the_screen(fetch) };
        has_come && may_be && fetch.start < until && !page.hosts.at(request).is_tracker
    };
    let fetch = page.fetches[socket];
    if page.requests().any(is_content)
        || fetch.start > page.loaded.or(page.content_loaded).unwrap_or_default() + LONGEST_WAIT
    {
        return;
    }
    let end = if awaited.is_empty() { until } else { messages::opened(&fetch) };
    page.fetches[socket] =
        Fetch { is_trigger: true, ..Fetch::between(fetch.request, fetch.start, end.max(fetch.start)) };
    page.awaited_in_vain.extend(awaited.is_empty().then_some(socket));
    page.awaited_messages = awaited;
}

/// The answers to its greeting and, if those set nothing off, the first that came after a silence and did.
fn awaited_messages(page: &Page, socket: usize) -> std::ops::Range<usize> {
    let nodes: Vec<usize> =
        page.deliveries.iter().filter(|(_, of)| *of == socket).map(|(node, _)| *node).collect();
    let (first, began) = (nodes[0], page.fetches[socket].start);
    let sets_off = |burst: &[usize]| {
        let follows = |fetch: &Fetch| {
            burst.iter().any(|&node| (0.0..=PROMPTLY).contains(&(fetch.start - page.fetches[node].end)))
        };
        page.requests()
            .map(|request| &page.fetches[request])
            .any(|it| follows(it) && !shows_nothing(it, false))
    };
    // A burst ends where its messages no longer follow closely, as those of a ticker do not.
    let burst_from = |from: usize| {
        let is_close = |pair: &&[usize]| page.fetches[pair[1]].end - page.fetches[pair[0]].end <= REACTION;
        let last = page.fetches[nodes[from]].end + QUIET;
        let rest = &nodes[from..nodes.partition_point(|&node| page.fetches[node].end <= last)];
        &rest[..1 + rest.windows(2).take_while(is_close).count()]
    };
    let greeted = if page.fetches[first].end <= began + QUIET { burst_from(0).len() } else { 0 };
    let Some(next) = nodes.get(greeted).map(|&node| &page.fetches[node]) else {
        return first..first + greeted;
    };
    let before = greeted
        .checked_sub(1)
        .map_or(messages::opened(&page.fetches[socket]), |last| page.fetches[nodes[last]].end);
    let burst = burst_from(greeted);
    // What was asked for after a silence was asked for by a click or a timer.
    let was_awaited =
        next.start <= before + QUIET && next.end - began <= LONGEST_WAIT && !sets_off(&nodes[..greeted]);
    match was_awaited && (burst.len() >= SEVERAL || sets_off(burst)) {
        true => first..first + greeted + burst.len(),
        false => first..first + greeted,
    }
}
