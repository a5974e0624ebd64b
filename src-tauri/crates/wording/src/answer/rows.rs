//! The proofs that are a few labelled rows: phases, hosts, hops, a difference, or a trail of addresses.

use super::proof::{self, Proof, ProofKind, ProofRow};
use super::{Subject, Topic};
use crate::{Words, comparison, inert, place, units};
use burstscope_model::*;

/// As many as fit above the fold.
const MOST_ROWS: usize = 7;
/// Spans closer than this share of the axis are less than a pixel apart.
const TOUCHING: f64 = 0.001;

fn proof(title: String, fact: Option<String>, subject: Subject, rows: Vec<ProofRow>) -> Option<Proof> {
    let fact = fact.filter(|_| rows.iter().any(|row| row.is_key));
    let sides = vec![(subject.index as u32, None)];
    (!rows.is_empty()).then(|| Proof { fact, sides, rows, ..Proof::new(ProofKind::Rows, title) })
}

fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { rounded((part / whole).clamp(0.0, 1.0)) } else { 0.0 }
}

/// The phase that a cause makes longer.
fn phase_of(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::SlowDns => "dns",
        Cause::Ipv6Fallback | Cause::DeadAddress => "failed_attempts",
        Cause::Redirects => "redirects",
        Cause::ConnectRetry => "connect",
        Cause::SlowTls => "tls",
        Cause::SlowLogin => "login",
        Cause::ClientWait => "other",
        _ => return None,
    })
}

pub fn phases(subject: Subject, finding: Option<&Finding>, words: &Words) -> Option<Proof> {
    let (Subject { side, text, .. }, total) = (subject, subject.side.phases.total_ms);
    let named = finding.and_then(|finding| phase_of(finding.cause));
    let named = text.phases.iter().position(|phase| Some(&*phase.code) == named);
    let mut start = Millis::ZERO;
    let mut stretches = Vec::new();
    for phase in &text.phases {
        stretches.push((start, start + phase.ms));
        start += phase.ms;
    }
    let overlap = |index: &usize| {
        let (from, to) = stretches[*index];
        finding.map_or(0, |it| (to.min(it.stretch.end_ms) - from.max(it.stretch.start_ms)).0 as i64)
    };
    let key = match &side.error {
        Some(_) => text.phases.iter().rposition(|phase| phase.code != "other"),
        None => finding.and(named.or((0..stretches.len()).max_by_key(overlap))),
    };
    let row = |(index, (phase, (from, to))): (usize, (&crate::PhaseText, &(Millis, Millis)))| ProofRow {
        label: phase.label.clone(),
        spans: vec![(share(from.0, total.0), share(to.0, total.0))],
        amount: phase.amount.clone(),
        is_key: key == Some(index),
    };
    let fact = match finding {
        Some(finding) => fact_of(finding, key.map_or(Millis::ZERO, |key| text.phases[key].ms), words),
        None => words.plain("key-failed"),
    };
    let rows = text.phases.iter().zip(&stretches).enumerate().map(row).collect();
    proof(words.say("proof-phases", &[("total", &text.total)]), Some(fact), subject, rows)
}

/// A finding may span several rows, and then has no figure to write on the one that is `long`.
fn fact_of(finding: &Finding, long: Millis, words: &Words) -> String {
    let fits = |ms: Millis| ms <= long || units::duration(ms) == units::duration(long);
    let has_duration = finding.figures.get(Figure::Duration).is_some_and(|it| fits(Millis(it)));
    let is_one_wait = finding.figures.get(Figure::Count).is_none_or(|count| count <= 1.0);
    match finding.cause {
        Cause::BlockedHost if has_duration => words.about("key-silent", &finding.figures, &[]),
        Cause::ServerWait if has_duration && is_one_wait => words.about("key-waited", &finding.figures, &[]),
        _ if fits(finding.cost_ms) => proof::cost(finding, words),
        _ => words.plain("key-cost.partly"),
    }
}

/// Each run of the contrast that removed the delay, in the order in which they ran.
pub fn turns(subject: Subject, finding: &Finding, words: &Words) -> Option<Proof> {
    let contrast = crate::contrasts::behind(finding, subject.side)?;
    let ways = crate::contrasts::ways(contrast, words);
    let longest = contrast.usual_ms.iter().copied().fold(subject.side.phases.total_ms, Millis::max);
    // The first is the test itself, whose time the answer gives.
    let usual = [&subject.side.phases.total_ms].into_iter().chain(contrast.usual_ms.iter().skip(1));
    let runs = usual.zip(&contrast.other_ms).flat_map(|(usual, other)| [(0, *usual), (1, *other)]);
    let row = |(way, ms): (usize, Millis)| ProofRow {
        label: ways[way].clone(),
        spans: vec![(0.0, share(ms.0, longest.0))],
        amount: units::duration(ms),
        is_key: way == 0,
    };
    proof(words.plain("proof-turns"), None, subject, runs.take(MOST_ROWS - 1).map(row).collect())
}

/// The chain that the page waited for, with a row for each host on it.
pub fn hosts(subject: Subject, finding: Option<&Finding>, words: &Words) -> Option<Proof> {
    let (load, total) = (subject.side.load.as_ref()?, subject.side.phases.total_ms);
    let (browser, others) = (words.plain("step-browser"), words.plain("row-other-hosts"));
    let culprit = finding.and_then(|finding| match finding.cause {
        Cause::ScriptTime | Cause::PageTimer => Some(&*browser),
        _ => finding.host.as_deref(),
    });
    let longest: Vec<&str> = load.hosts.iter().take(MOST_ROWS - 3).map(|row| &*row.host).collect();
    let mut rows: Vec<(ProofRow, Millis)> = Vec::new();
    for step in &load.chain {
        let request = step.request.filter(|_| step.kind != StepKind::Browser).and_then(|it| load.request(it));
        let label = match request.map(|request| &*request.host) {
            Some(host) if Some(host) == culprit || longest.contains(&host) => host,
            Some(_) => &others,
            None => &browser,
        };
        let (is_key, label) = (Some(label) == culprit, inert(label));
        let at = rows.iter().position(|(row, _)| row.label == label).unwrap_or_else(|| {
            rows.push((ProofRow { label, spans: Vec::new(), amount: String::new(), is_key }, Millis::ZERO));
            rows.len() - 1
        });
        let ((row, sum), (from, to)) = (&mut rows[at], (step.start_ms.0, step.end_ms.0));
        *sum += step.duration();
        match row.spans.last_mut() {
            Some(last) if share(from, total.0) - last.1 <= TOUCHING => last.1 = share(to, total.0),
            _ => row.spans.push((share(from, total.0), share(to, total.0))),
        }
    }
    let long = rows.iter().find(|(row, _)| row.is_key).map_or(Millis::ZERO, |(_, sum)| *sum);
    let amounts = units::adding_up(&rows.iter().map(|(_, sum)| *sum).collect::<Vec<_>>());
    let rows = rows.into_iter().zip(amounts).map(|((row, _), amount)| ProofRow { amount, ..row }).collect();
    let title = words.say("proof-hosts", &[("total", &subject.text.total)]);
    proof(title, finding.map(|finding| fact_of(finding, long, words)), subject, rows)
}

/// The figure that showed the place, hop by hop.
pub fn hops(subject: Subject, words: &Words) -> Option<Proof> {
    let (path, place) = (subject.side.path.as_ref()?, subject.side.verdict.place?);
    let sign = path.sign?;
    let value = |hop: &PathHop| {
        let HopFigures { least_ms, idle_ms, loaded_ms, loss_percent, .. } = hop.figures;
        match sign {
            PathSign::Loss => loss_percent,
            PathSign::Queue => Some((loaded_ms? - idle_ms.or(least_ms)?).positive().0),
            PathSign::Standing => Some((idle_ms? - least_ms?).positive().0),
            PathSign::Distance => Some(least_ms?.0),
            _ => None,
        }
    };
    let hops = path
        .gateway
        .iter()
        .chain(&path.hops)
        .filter(|hop| sign != PathSign::Loss || !hop.figures.drops_replies);
    let hops: Vec<(&PathHop, f64)> = hops.filter_map(|hop| Some((hop, value(hop)?))).collect();
    // A part may have several hops, and the trouble begins at the first that has most of the part's figure.
    let in_part = || hops.iter().enumerate().filter(|(_, (hop, _))| hop.place == Some(place));
    let worst = in_part().map(|(_, (_, value))| *value).fold(0.0, f64::max);
    let (key, _) = in_part().find(|(_, (_, value))| *value > worst / 2.0)?;
    // The finding has the one figure for the queue or the loss. The rows have only what the probes counted and timed.
    let drawn = |(hop, value): (&PathHop, f64)| match sign {
        PathSign::Queue => hop.figures.loaded_ms.map_or(value, f64::from),
        PathSign::Standing => hop.figures.idle_ms.map_or(value, f64::from),
        _ => value,
    };
    let top = hops.iter().copied().map(drawn).fold(0.0, f64::max);
    let row = |index: usize| {
        let (hop, value) = (hops[index].0, drawn(hops[index]));
        let part = hop.place.map(|it| words.plain(&format!("place-{}", place::key(it, path.link.as_ref()))));
        let part = part.unwrap_or_default();
        ProofRow {
            label: hop.distance.map_or(part.clone(), |number| {
                words.say("row-hop", &[("hop", &number.to_string()), ("part", &part)])
            }),
            spans: vec![(0.0, share(value, top))],
            amount: match sign {
                PathSign::Loss => crate::path::lost_probes(hop, words),
                _ => units::duration(Millis(value)),
            },
            is_key: index == key,
        }
    };
    // Both ends, and the hops nearest to the one where it begins.
    let mut shown: Vec<usize> = (0..hops.len()).collect();
    shown.sort_by_key(|&index| if index == 0 || index == hops.len() - 1 { 0 } else { index.abs_diff(key) });
    shown.truncate(MOST_ROWS);
    shown.sort();
    let (title, fact) =
        (format!("proof-hops-{}", sign.code()), words.say("key-hop", &[("sign", sign.code())]));
    proof(words.plain(&title), Some(fact), subject, shown.into_iter().map(row).collect())
}

pub fn difference(topic: &Topic) -> Option<Proof> {
    let (comparison, parts) =
        (topic.report.comparison.as_ref()?, comparison::parts(topic.report, topic.words));
    let below = parts.iter().map(|part| -part.ms.0).fold(0.0, f64::max);
    let span = below + parts.iter().map(|part| part.ms.0).fold(0.0, f64::max);
    let row = |(index, part): (usize, crate::PartText)| ProofRow {
        spans: vec![(share(below + part.ms.0.min(0.0), span), share(below + part.ms.0.max(0.0), span))],
        label: part.label,
        amount: part.amount,
        is_key: index == 0,
    };
    let title = topic.words.say("proof-difference", &[("total", &units::duration(comparison.difference_ms))]);
    proof(title, None, topic.subject, parts.into_iter().enumerate().map(row).collect())
}

/// Each row's amount is an address, without its query.
pub fn trail(subject: Subject, words: &Words) -> Proof {
    let side = subject.side;
    let documents = side.load.iter().flat_map(Load::of_page).filter(|it| it.kind == ResourceKind::Document);
    let mut addresses: Vec<String> = (side.hops.iter().filter_map(|hop| hop.url.as_deref()))
        .chain(documents.map(|request| &*request.url))
        .map(|url| inert(url.split(['?', '#']).next().unwrap_or(url)))
        .collect();
    addresses.dedup();
    if addresses.is_empty() {
        addresses.push(subject.text.name.clone());
    }
    // The first, and the last two of a long chain.
    addresses.drain(1..addresses.len().saturating_sub(2).max(1));
    let row = |label: String, amount: String, is_key| ProofRow { label, spans: Vec::new(), amount, is_key };
    let label = |index: usize| words.plain(if index == 0 { "row-asked" } else { "row-redirected" });
    let mut rows: Vec<ProofRow> =
        addresses.into_iter().enumerate().map(|(index, address)| row(label(index), address, false)).collect();
    let status = side.instead.as_ref().and_then(|it| it.status).or(side.response().map(|it| it.status));
    let came =
        words.about("row-came", &Figures::default().and_known(Figure::Status, status.map(f64::from)), &[]);
    let kind = crate::side::what_came(side).map_or("refused", InsteadKind::code);
    rows.push(row(came, words.say("row-came.what", &[("kind", kind)]), true));
    Proof { rows, ..Proof::new(ProofKind::Trail, words.plain("proof-trail")) }
}
