//! A page's figures, its longest waits and its hosts, as labelled values.

use super::file;
use crate::facts::{known, own_label};
use crate::{Fact, FactGroup, Words, phases, units};
use burstscope_model::*;
use std::collections::BTreeMap;

/// As many as a ticket has room for.
const MOST_ROWS: usize = 6;
/// A wait of less than this share of the load tells nothing.
const WORTH_A_ROW: f64 = 0.05;

pub fn key_facts(side: &Side, load: &Load, words: &Words) -> Vec<Fact> {
    known(
        words,
        [
            ("size", Some(units::size(load.wire_bytes()))),
            ("requests", Some(load.of_page().len().to_string())),
            ("hosts", Some(load.hosts.len().to_string())),
            ("rtt", side.rtt_ms.map(units::duration)),
        ],
    )
}

pub fn details(load: &Load, words: &Words) -> Vec<Fact> {
    let marks = &load.marks;
    known(
        words,
        [
            ("page", Some(load.url.clone())),
            ("recorded-by", load.recorded_by.clone()),
            ("first-paint", marks.first_paint_ms.map(units::duration)),
            ("largest-paint", marks.largest_paint_ms.map(units::duration)),
            ("parsed", marks.content_loaded_ms.map(units::duration)),
            ("load-event", marks.load_ms.map(units::duration)),
            ("ready", marks.ready_ms.map(units::duration)),
        ],
    )
}

/// What stands in for the waterfall where there is only text.
pub fn text(side: &Side, words: &Words) -> Vec<FactGroup> {
    let Some(load) = &side.load else { return Vec::new() };
    let groups = [
        ("waits", waits(load, side.phases.total_ms, words)),
        ("own-hosts", hosts(load, true, words)),
        ("other-hosts", hosts(load, false, words)),
        ("pages", pages(load)),
    ];
    let filled = groups.into_iter().filter(|(_, facts)| !facts.is_empty());
    filled.map(|(key, facts)| FactGroup { title: words.plain(&format!("heading-{key}")), facts }).collect()
}

/// The chain's time by host and kind of step, so that forty short waits in a row show as one long one.
fn waits(load: &Load, total: Millis, words: &Words) -> Vec<Fact> {
    let mut sums: BTreeMap<(StepKind, &str), (Millis, Vec<u32>)> = BTreeMap::new();
    for step in &load.chain {
        let request = step.request.filter(|_| step.kind != StepKind::Browser);
        let host = request.and_then(|index| load.request(index)).map_or("", |request| &request.host);
        let (sum, requests) = sums.entry((step.kind, host)).or_default();
        *sum += step.duration();
        requests.extend(request.filter(|request| requests.last() != Some(request)));
    }
    let mut rows: Vec<_> = sums.into_iter().filter(|(_, (sum, _))| *sum >= total * WORTH_A_ROW).collect();
    rows.sort_by(|a, b| b.1.0.0.total_cmp(&a.1.0.0));
    rows.truncate(MOST_ROWS);
    let mut times: Vec<Millis> = rows.iter().map(|(_, (sum, _))| *sum).collect();
    let rest = total - times.iter().copied().sum();
    times.extend((rest >= Millis(1.0) && !rows.is_empty()).then_some(rest));
    let label = |((kind, host), (_, requests)): ((StepKind, &str), (Millis, Vec<u32>))| {
        let step = words.plain(&format!("step-{}", kind.code()));
        match requests[..] {
            [] => step,
            [only] => format!("{step} · {host}{}", load.request(only).map(file).unwrap_or_default()),
            _ => phases::summed(format!("{step} · {host}"), requests.len(), words),
        }
    };
    let labels = rows.into_iter().map(label).chain([words.plain("reason-rest")]);
    labels.zip(units::adding_up(&times)).map(|(label, amount)| own_label(&label, &amount)).collect()
}

fn hosts(load: &Load, is_own: bool, words: &Words) -> Vec<Fact> {
    let row = |host: &HostRow| {
        let (waited, bytes) = (units::duration(host.waited_ms), units::size(host.wire_bytes));
        let failed = if host.failed == 0 { "none".into() } else { host.failed.to_string() };
        let values = [("waited", &*waited), ("bytes", &bytes), ("failed", &failed)];
        own_label(&host.host, &words.about("host-row", &Figures::of(Figure::Count, host.requests), &values))
    };
    load.hosts.iter().filter(|host| host.is_own == is_own).take(MOST_ROWS).map(row).collect()
}

/// The slowest few, in the file's order.
fn pages(load: &Load) -> Vec<Fact> {
    let mut pages: Vec<&HarPage> = load.pages.iter().collect();
    pages.sort_by(|a, b| b.total_ms.0.total_cmp(&a.total_ms.0));
    pages.truncate(2 * MOST_ROWS);
    pages.sort_by_key(|page| page.number);
    let row = |page: &HarPage| {
        own_label(&format!("{}. {}", page.number, page.url), &units::duration(page.total_ms))
    };
    pages.into_iter().map(row).collect()
}
