//! Judges each page of a HAR, a NetLog or a Fiddler archive, and shows the slowest or the one that was asked for.

use crate::Cancel;
use crate::logged::Traffic;
use crate::passes::go_on;
use crate::report::utc;
use burstscope_analysis::{judge_load, split_actions};
use burstscope_har::RecordedPage;
use burstscope_model::*;
use std::path::Path;

/// `source.connection` is the number of the page that is wanted, from 1.
pub(crate) fn analyze(
    path: &Path,
    source: &Source,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<Side, Failure> {
    let go_on = go_on(cancel, progress);
    choose(burstscope_har::read_file(path, go_on)?, source)
}

fn choose(pages: Vec<RecordedPage>, source: &Source) -> Result<Side, Failure> {
    let mut list = Vec::new();
    let mut loads: Vec<(Time, Load)> = Vec::new();
    let mut shown: Option<(usize, Side)> = None;
    let connections = pages.first().map(|page| page.connections.clone()).unwrap_or_default();
    let actions = |RecordedPage { started, load, .. }| {
        split_actions(load).into_iter().map(move |(later, action)| (started + later, action))
    };
    for (index, (started, load)) in pages.into_iter().flat_map(actions).enumerate() {
        let number = index as u32 + 1;
        let judged = judge_load(Source { connection: Some(number), ..source.clone() }, load);
        let mut side = Side { started: utc(started), ..judged };
        let (load, total_ms) = (side.load.take().unwrap_or_default(), side.phases.total_ms);
        let (url, requests) = (load.url.clone(), load.of_page().len() as u32);
        list.push(HarPage { number, url, started: side.started.clone(), requests, total_ms });
        // Beside a page's load, what has no document is mostly another tab's polling.
        let rank = |load: &Load, total_ms: Millis| (!load.is_action, total_ms);
        let is_slower = shown
            .as_ref()
            .is_none_or(|(at, shown)| rank(&load, total_ms) > rank(&loads[*at].1, shown.phases.total_ms));
        loads.push((started, load));
        if source.connection.map_or(is_slower, |wanted| wanted == number) {
            shown = Some((index, side));
        }
    }
    let (index, side) = shown.ok_or_else(|| FailureKind::NoSuchPage.about(list.len()))?;
    let (started, mut load) = loads.remove(index);
    if !loads.is_empty() {
        load.pages = list;
    }
    // A report has a request for each of the HAR's entries.
    for (other_start, other) in loads {
        let later = other_start - started;
        load.requests.extend(other.requests.into_iter().map(|request| LoadRequest {
            start_ms: request.start_ms + later,
            end_ms: request.end_ms + later,
            initiator: None,
            messages: Vec::new(),
            role: Role::OtherPage,
            ..request
        }));
    }
    let of_request = load.of_page().iter().map(|request| request.connection).collect();
    let mut side = Side { load: Some(load), ..side };
    Traffic { connections: &connections, of_request, started }.add_to(&mut side);
    Ok(side)
}
