//! Requests that the page makes again: because one failed, or because it polls.

use super::fetch::{Fetch, SLACK};
use super::page::Page;
use burstscope_model::*;
use rustc_hash::FxHashMap;

/// The longest pause that libraries leave between two tries by default.
const LONGEST_BACKOFF: f64 = 30_000.0;
/// A script that goes straight on to its next request does not pause this long.
const TIMER: f64 = 200.0;
/// A server that holds one and the same address this long, time after time, waits for news.
const HELD: f64 = 1000.0;
/// Where the addresses differ, they may be the pages of a slow list, unless each is held this long.
const HELD_LONG: f64 = 10_000.0;
/// How far the beats of a timer differ.
const JITTER: f64 = 0.25;
/// Shorter numbers count the pages of a list.
const DIGITS_OF_A_TIME: usize = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Repeat {
    #[default]
    No,
    /// Of this request, which failed.
    Retry(usize),
    /// Later ones repeat it. It may bring what the page first shows.
    FirstPoll,
    Poll,
}

pub fn find(page: &Page) -> Vec<Repeat> {
    let fetches = &page.fetches;
    let mut repeats = vec![Repeat::No; fetches.len()];
    let mut last_of_path: FxHashMap<(&str, &str), usize> = FxHashMap::default();
    let mut failures: FxHashMap<(u32, &str), usize> = FxHashMap::default();
    for (index, fetch) in
        fetches.iter().enumerate().filter(|(_, fetch)| fetch.kind() != ResourceKind::Preflight)
    {
        let request = fetch.request;
        let same_path = last_of_path.insert((&request.url, &request.method), index);
        // A retry may carry a new number in its query, to get past caches.
        let failed = failures.remove(&(request.address_id, &request.method)).or(same_path);
        if let Some(failed) = failed.filter(|&earlier| is_retry(&fetches[earlier], fetch)) {
            repeats[index] = Repeat::Retry(failed);
        }
        if is_worth_retrying(request) {
            failures.insert((request.address_id, &request.method), index);
        }
    }
    let mut polls: FxHashMap<(&str, &str), Vec<usize>> = FxHashMap::default();
    for (index, fetch) in fetches.iter().enumerate() {
        if matches!(fetch.kind(), ResourceKind::Data | ResourceKind::Image) {
            polls.entry((without_time(&fetch.request.url), &fetch.request.method)).or_default().push(index);
        }
    }
    polls.values().for_each(|series| mark_polls(fetches, series, &mut repeats));
    repeats
}

/// A poll may end its path with the time, to get past caches.
fn without_time(url: &str) -> &str {
    let stem = url.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if url.len() - stem.len() >= DIGITS_OF_A_TIME { stem } else { url }
}

fn is_worth_retrying(request: &LoadRequest) -> bool {
    match request.status {
        Some(status) if request.outcome == RequestOutcome::Answered => {
            matches!(status, 401 | 408 | 429 | 500..)
        }
        _ => request.has_failed() && request.outcome != RequestOutcome::Blocked,
    }
}

fn is_retry(earlier: &Fetch, later: &Fetch) -> bool {
    is_worth_retrying(earlier.request) && (-SLACK..=LONGEST_BACKOFF).contains(&(later.start - earlier.end))
}

fn mark_polls(fetches: &[Fetch], series: &[usize], repeats: &mut [Repeat]) {
    let is_same =
        |a: &Fetch, b: &Fetch| a.request.address_id == b.request.address_id && a.request.method == "GET";
    for (place, pair) in series.windows(2).enumerate() {
        let (earlier, later) = (&fetches[pair[0]], &fetches[pair[1]]);
        let pause = later.start - earlier.end;
        if matches!(repeats[pair[1]], Repeat::Retry(_)) || pause < -SLACK {
            continue;
        }
        let held = if is_same(earlier, later) { HELD } else { HELD_LONG };
        let is_held_again = later.duration() >= held || later.request.outcome != RequestOutcome::Answered;
        let beat = later.start - earlier.start;
        let keeps_the_beat = |other: Option<&[usize]>| {
            other.is_some_and(|other| {
                (fetches[other[1]].start - fetches[other[0]].start - beat).abs() <= beat * JITTER
            })
        };
        let is_regular = keeps_the_beat(series.get(place + 1..place + 3))
            || keeps_the_beat(place.checked_sub(1).and_then(|before| series.get(before..=place)));
        // A long poll is asked again at once. After a pause it is a person who tries something slow again.
        if earlier.duration() >= held && is_held_again && pause < HELD {
            (repeats[pair[0]], repeats[pair[1]]) = (Repeat::Poll, Repeat::Poll);
        } else if pause >= TIMER && (is_same(earlier, later) || is_regular) {
            repeats[pair[1]] = Repeat::Poll;
            if repeats[pair[0]] == Repeat::No {
                repeats[pair[0]] = Repeat::FirstPoll;
            }
        }
    }
}
