//! A recording without a document holds whatever its user did meanwhile. Each of those actions is judged by itself.

use super::needs::QUIET;
use super::page::Page;
use super::repeats::{self, Repeat};
use super::telemetry::{is_tracker, shows_nothing};
use burstscope_model::*;

/// Each action with its start, in order. Any other load is given back whole.
pub fn split_actions(load: Load) -> Vec<(Millis, Load)> {
    let (firsts, repeats) = first_requests(&load);
    if firsts.is_empty() || firsts == [0] {
        return vec![(Millis::ZERO, load)];
    }
    let requests = &load.requests;
    let action = |(number, &first): (usize, &usize)| {
        let (from, to) =
            (if number == 0 { 0 } else { first }, firsts.get(number + 1).map_or(requests.len(), |at| *at));
        let start = requests[first].start_ms;
        // By itself a poll would pass for a request that is waited for.
        let (own, others): (Vec<usize>, Vec<usize>) =
            (from..to).partition(|&at| at >= first && repeats[at] != Repeat::Poll);
        let moved = |&at: &usize| {
            let mut request = requests[at].clone();
            (request.start_ms, request.end_ms) = (request.start_ms - start, request.end_ms - start);
            request.messages.iter_mut().for_each(|message| message.at_ms -= start);
            let place = |asker: u32| Some(own.binary_search(&(asker as usize)).ok()? as u32);
            request.initiator.iter_mut().for_each(|by| by.request = by.request.and_then(place));
            request
        };
        let others = others.iter().map(|at| LoadRequest { role: Role::OtherPage, ..moved(at) });
        let action = Load {
            url: requests[first].url.clone(),
            recorded_by: load.recorded_by.clone(),
            is_action: true,
            has_unread_entries: load.has_unread_entries,
            unread_entries: load.unread_entries,
            requests: own.iter().map(moved).chain(others).collect(),
            ..Load::default()
        };
        (start, action)
    };
    firsts.iter().enumerate().map(action).collect()
}

/// The requests that end a silence.
fn first_requests(load: &Load) -> (Vec<usize>, Vec<Repeat>) {
    if !load.is_action {
        return Default::default();
    }
    let page = Page::of(load);
    let (repeats, mut firsts, mut busy_until) = (repeats::find(&page), Vec::new(), f64::MIN);
    for (request, fetch) in page.fetches.iter().enumerate() {
        if repeats[request] == Repeat::Poll || shows_nothing(fetch, true) || is_tracker(&fetch.request.host) {
            continue;
        }
        if fetch.start - busy_until > QUIET && !matches!(repeats[request], Repeat::Retry(_)) {
            firsts.push(request);
        }
        busy_until = busy_until.max(fetch.end);
    }
    (firsts, repeats)
}
