//! A link that stops now and then, as a radio does while it scans or roams.
//!
//! Easily mistaken for a queue, through which replies keep coming, only later. After a stall, replies to
//! probes that were sent apart arrive together, or none of them does.

use super::onset::{self, Shown};
use super::reading::{FEWEST_SAMPLES, Reading, Sample, Way, during, level};
use super::symptoms;
use crate::candidates::Candidates;
use crate::stats::{LOWER_QUARTILE, MOST, greatest, share};
use crate::tcp::JITTER_SHARE;
use burstscope_model::*;

/// Beyond a radio's retries, and what a busy computer adds.
const HELD: Millis = Millis(40.0);
/// Of the time. Less costs a download nothing that anyone notices.
const LEAST_SHARE: f64 = 0.04;
/// Each loss of one in twenty has its neighbours lost too once in eight thousand.
const RUN: usize = 4;
/// Replies are together if they come this much closer than their probes went.
const TOGETHER: f64 = 0.3;
const SURE_SAMPLES: usize = 4;
/// A lost probe is weaker evidence than a late one, so a blackout must last longer.
const SHORTEST_BLACKOUT: Millis = Millis(2.0 * HELD.0);
/// One stall may be a hiccup of this computer's.
const RECURRING: usize = 2;
const HELD_TO_BE_SURE: usize = 3 * SURE_SAMPLES;
/// Stalls vary in length, so the download need only have met this share of the longest: to confirm a lone stall, and
/// to be slowed by several.
const LIKE_THE_LONGEST: f64 = 0.5;
const NEARLY_LIKE_THE_LONGEST: f64 = 0.4;
/// In RTTs. A shorter gap in the data is the wait between two flights.
const LONGEST_WAIT_FOR_ACKS: f64 = 1.5;
/// Our own queue holds some probes too.
const LEAST_SHARE_UNDER_LOAD: f64 = 2.0 * LEAST_SHARE;

pub struct Stalls {
    /// Of the time.
    share: f64,
    longest: Millis,
    pub shown: Shown,
}

/// The times at which every probe to the hops from some point on was lost.
fn blackouts(way: &Way, samples: impl Fn(&Reading) -> &[Sample]) -> Vec<Stretch> {
    let from = |first: usize| {
        let hops = way.hops[first..].iter().enumerate();
        let mut merged: Vec<(Sample, usize)> =
            hops.flat_map(|(index, hop)| samples(hop).iter().map(move |sample| (*sample, index))).collect();
        merged.sort_by(|a, b| a.0.0.0.total_cmp(&b.0.0.0));
        // One hop alone may only be dropping its own replies.
        let runs = merged.split(|((_, rtt), _)| rtt.is_some());
        let runs = runs.filter(|run| run.len() >= RUN && run.iter().any(|(_, hop)| *hop != run[0].1));
        let stretches = runs.map(|run| Stretch { start_ms: run[0].0.0, end_ms: run[run.len() - 1].0.0 });
        stretches.filter(|stretch| stretch.end_ms - stretch.start_ms >= SHORTEST_BLACKOUT).collect::<Vec<_>>()
    };
    let lasting =
        |stretches: &Vec<Stretch>| stretches.iter().map(|it| (it.end_ms - it.start_ms).0).sum::<f64>();
    (0..way.hops.len()).map(from).max_by(|a, b| lasting(a).total_cmp(&lasting(b))).unwrap_or_default()
}

/// For each sample, how long it was held, if it was.
fn holds(hop: &Reading, samples: &[Sample], blackouts: &[Stretch]) -> Vec<Option<Millis>> {
    let usual = level(&hop.idle, LOWER_QUARTILE).or(hop.least).unwrap_or_default();
    let hold = |&(at, rtt): &Sample| match rtt {
        Some(rtt) => Some(rtt - usual).filter(|late| *late >= HELD.max(usual * JITTER_SHARE)),
        None => (blackouts.iter().find(|it| (it.start_ms..=it.end_ms).contains(&at)))
            .map(|it| it.end_ms - it.start_ms),
    };
    samples.iter().map(hold).collect()
}

fn held_share(hop: &Reading, samples: &[Sample], blackouts: &[Stretch]) -> Option<f64> {
    (samples.len() >= FEWEST_SAMPLES)
        .then(|| share(holds(hop, samples, blackouts).iter().map(Option::is_some)))
}

pub fn find(candidates: &Candidates, way: &Way) -> Option<Stalls> {
    let (side, met_outage) = (candidates.side, candidates.get(Cause::Outage).is_some());
    let blackouts = blackouts(way, |hop| &hop.idle);
    let onset = onset::find(way, PathSign::Stalls, |hop| held_share(hop, &hop.idle, &blackouts))?;
    let (mut held, mut together, mut count, mut longest) = (0, Vec::new(), 0, Millis::ZERO);
    for hop in &way.hops[onset.hop..] {
        let holds = holds(hop, &hop.idle, &blackouts);
        held += holds.iter().flatten().count();
        count = count.max(holds.split(Option::is_none).filter(|run| !run.is_empty()).count());
        longest = longest.max(greatest(holds.iter().flatten().copied()).unwrap_or_default());
        for (pair, holds) in hop.idle.windows(2).zip(holds.windows(2)) {
            if let ([(first, Some(early)), (second, Some(late))], [Some(_), Some(_)]) = (pair, holds) {
                together.push(((*second + *late) - (*first + *early)).abs() < (*second - *first) * TOGETHER);
            }
        }
    }
    // Holds too short to meet two probes are no queue either: that would take longer to drain.
    let is_stall = together.is_empty() || share(together) >= MOST;
    // A single hiccup while we were idle explains nothing, unless the download met one too.
    let recurs = count >= RECURRING || met_outage || has_silence(side, longest * LIKE_THE_LONGEST);
    (onset.amount >= LEAST_SHARE && held >= SURE_SAMPLES && is_stall && recurs).then(|| Stalls {
        share: onset.amount,
        longest,
        shown: onset.shown.sure_if(count >= RECURRING && held >= HELD_TO_BE_SURE),
    })
}

/// Whether the data paused for this long, beyond the wait for a round trip.
fn has_silence(side: &Side, length: Millis) -> bool {
    let series = &side.series.throughput;
    let mut silences =
        series.bytes.split(|bytes| *bytes > Bytes::ZERO).map(|run| series.step_ms * run.len() as f64);
    silences.any(|silence| silence >= length.max(side.rtt_ms.unwrap_or_default() * LONGEST_WAIT_FOR_ACKS))
}

pub fn offer(candidates: &mut Candidates, way: &Way, stalls: &Stalls) {
    let side = candidates.side;
    if side.load.is_none()
        && candidates.get(Cause::Outage).is_none()
        && !has_silence(side, stalls.longest * NEARLY_LIKE_THE_LONGEST)
    {
        return;
    }
    // Each stall also makes TCP start again, which then passes for loss or for a sender that pauses.
    let mimics = [
        Cause::Outage,
        Cause::BusyLine,
        Cause::PacketLoss,
        Cause::Policer,
        Cause::SenderPacing,
        Cause::Unexplained,
    ];
    let mimics = [&mimics[..], &symptoms::of(Cause::Outage, stalls.longest, candidates, way)].concat();
    let stopped = side.phases.total_ms * stalls.share;
    let cost = candidates.cost_of(&mimics).max(stopped);
    // The link's speed was reckoned with its stalls in.
    if let Some(line) = candidates.get_mut(Cause::LinkCapacity) {
        line.cost_ms = line.cost_ms * (1.0 - stalls.share);
    }
    let own = candidates.get(Cause::Outage).map(|finding| finding.figures.clone());
    let figures = own.unwrap_or(
        Figures::of(Figure::Duration, stopped).and(Figure::Count, (stopped / stalls.longest).ceil()),
    );
    candidates.offer_of_path(&mimics, Cause::Outage, cost, stalls.shown.confidence, figures);
}

/// For an outage that did not come again: which hops went on answering meanwhile.
pub fn during_finding(outage: &Finding, way: &Way) -> Option<Shown> {
    let stretch = [outage.stretch];
    let blackouts = blackouts(way, |hop| &hop.all);
    let onset =
        onset::find(way, PathSign::Stalls, |hop| held_share(hop, &during(&hop.all, &stretch), &blackouts))?;
    // Our own queue holds probes too, so only a blackout is sure.
    (onset.amount >= LEAST_SHARE_UNDER_LOAD).then(|| onset.shown.sure_if(!blackouts.is_empty()))
}
