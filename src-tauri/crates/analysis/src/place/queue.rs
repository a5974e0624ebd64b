//! Delay that rises only under our own load marks the narrowest link.
//!
//! A router that gives each flow a queue of its own lets the probes past ours, so no rise excludes nothing.

use super::onset::{self, Onset, Shown};
use super::reading::{Reading, Way, answers, level};
use super::symptoms;
use crate::candidates::{Candidates, HOLD_THE_RATE};
use crate::stats::{MOST, TOP_DECILE, UPPER_QUARTILE};
use burstscope_model::*;

/// Less than this is within what a busy computer adds to its own timing.
const LEAST_QUEUE: Millis = Millis(4.0);
const CLEAR_QUEUE: Millis = Millis(10.0);
/// A process that is short of processor time hears replies late, by less than it takes to be called stopped.
const BEYOND_STARVATION: Millis = Millis(35.0);
/// With fewer, one burst can put a hop's quartile on either side.
const SURE_SAMPLES: usize = 10;
/// A cable's payload is 94% of its speed, and a radio's seldom over 60% of its rate.
const FULL_CABLE: f64 = 0.85;
const FULL_RADIO: f64 = 0.45;
/// As a share of the idle RTT.
const JITTER: f64 = 0.2;
/// The share of the time for which a sender that probes for speed keeps a queue.
const AT_TIMES: f64 = 0.25;
/// A page's files fill a link at this share of its speed: their slow start and their requests leave gaps.
const FILLED_BY_A_PAGE: f64 = 0.6;

/// The same quantile is taken of both, so that jitter cancels.
pub fn rise(hop: &Reading, share: f64) -> Option<f64> {
    Some((level(&hop.loaded, share)? - level(&hop.idle, share)?).0)
}

fn onset(way: &Way, share: f64, least: Millis) -> Option<Onset> {
    onset::find(way, PathSign::Queue, |hop| rise(hop, share)).filter(|onset| onset.amount >= least.0)
}

pub fn locate(way: &Way) -> Option<Shown> {
    // BBR keeps a queue only while it looks for more speed, a small part of the time.
    let (onset, is_lasting) = match onset(way, UPPER_QUARTILE, LEAST_QUEUE) {
        Some(onset) => (onset, true),
        None => (onset(way, TOP_DECILE, LEAST_QUEUE)?, false),
    };
    let is_sure = is_lasting && is_well_sampled(way, &onset) && onset.amount >= CLEAR_QUEUE.0;
    Some(onset.shown.sure_if(is_sure))
}

fn is_well_sampled(way: &Way, onset: &Onset) -> bool {
    let either_side = &way.hops[onset.hop.saturating_sub(1)..=onset.hop];
    either_side.iter().all(|hop| answers(&hop.loaded).count() >= SURE_SAMPLES)
}

/// The queue that our own load kept up for this share of the time, if it is beyond doubt.
pub fn kept_up(side: &Side, way: &Way, share: f64) -> Option<Millis> {
    let least = if side.has_caveat(CaveatKind::Interrupted) { BEYOND_STARVATION } else { CLEAR_QUEUE };
    let onset = onset(way, 1.0 - share, least.max(way.idle_rtt().unwrap_or_default() * JITTER))?;
    is_well_sampled(way, &onset).then_some(Millis(onset.amount))
}

/// The speed of the link that our downloads filled, if the page's files came about as fast.
pub fn filled_by_page(way: &Way) -> Option<Rate> {
    way.loaded_rate.filter(|line| way.speed >= Some(*line * FILLED_BY_A_PAGE))
}

/// A page was not probed while it loaded, so it takes both a queue under our load and the same speed.
fn offer_for_page(candidates: &mut Candidates, way: &Way) {
    let Some((line, queue)) = filled_by_page(way).zip(kept_up(candidates.side, way, AT_TIMES)) else {
        return;
    };
    if candidates.get(Cause::HeavyPage).is_none() {
        let mimics =
            [&HOLD_THE_RATE[..], &symptoms::of(Cause::LinkCapacity, queue, candidates, way)].concat();
        let figures = Figures::of(Figure::Line, line).and(Figure::Queue, queue);
        let cost = symptoms::cost(&mimics, candidates, way);
        candidates.offer_of_path(&mimics, Cause::LinkCapacity, cost, Confidence::Medium, figures);
    }
}

/// A link that has a queue half of the time is full, whatever else the bursts resembled.
pub fn offer(candidates: &mut Candidates, way: &Way, is_busy_further_out: bool) {
    let (side, leader) = (candidates.side, candidates.leading_cause());
    if side.load.is_some() {
        return offer_for_page(candidates, way);
    }
    let queue = kept_up(side, way, MOST);
    let speed = way.speed;
    // One connection takes its own queue, or a full link further out, for other traffic on the line.
    let was_not_busy =
        leader == Cause::BusyLine && (is_busy_further_out || kept_up(side, way, AT_TIMES).is_some());
    let passed_for_another = queue.is_some() && HOLD_THE_RATE.contains(&leader);
    if let Some(speed) =
        speed.filter(|_| leader != Cause::LinkCapacity && (passed_for_another || was_not_busy))
    {
        let figures = Figures::of(Figure::Line, speed).and_known(Figure::Queue, queue);
        let cost = candidates.cost_of(&HOLD_THE_RATE);
        candidates.offer_of_path(&HOLD_THE_RATE, Cause::LinkCapacity, cost, Confidence::Medium, figures);
    }
}

pub fn by_link_rate(leader: &Finding, way: &Way) -> Option<Shown> {
    let (link, speed) = (way.link.as_ref()?, leader.figures.get(Figure::Line)?);
    let full = if link.kind == InterfaceKind::Wireless { FULL_RADIO } else { FULL_CABLE };
    (full..=1.0)
        .contains(&(speed / link.rate?.0))
        .then(|| Shown::at(Place::LocalNetwork, PathSign::LinkRate, Confidence::Medium))
}
