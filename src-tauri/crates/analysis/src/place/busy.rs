//! Delay that stands while we are idle is a queue of other traffic, in either direction.
//!
//! Easily mistaken for a radio's jitter, which jumps from probe to probe where a queue drifts; and for a
//! long line, since a queue that never drains hides its own floor.

use super::onset::{self, Shown};
use super::reading::{Reading, Way, answers, level, lost};
use super::{queue, symptoms};
use crate::candidates::{Candidates, HOLD_THE_RATE, OF_THE_PATH};
use crate::stats::{BOTTOM_DECILE, LOWER_QUARTILE, MEDIAN, MOST, TOP_DECILE, median};
use crate::tcp::JITTER_SHARE;
use burstscope_model::*;

const LEAST_STANDING: Millis = Millis(8.0);
/// More than the jitter of a mobile network, so that it is a queue however it moves.
const BEYOND_JITTER: Millis = Millis(30.0);
/// Independent jitter moves by over half its height between two probes.
const DRIFT: f64 = 0.35;
/// Cable, fibre and DSL take about this for a round trip, and interleaved DSL twice as much.
const USUAL_LINE: Millis = Millis(20.0);
/// No line on the ground takes this long, and none over a geostationary satellite less than the next.
const LONGEST_LINE: Millis = Millis(80.0);
const SATELLITE: Millis = Millis(480.0);
/// An empty line's delay is level to within a millisecond or two.
const WANDER: Millis = Millis(3.0);
/// A queue that is always full is level too, but turns probes away.
const OVERFLOW: f64 = 0.03;
/// The share of its usual height that a queue keeps in its lower quartile, if it never drains.
const STILL_STANDING: f64 = 0.3;
/// The line's delay includes the local network's, so it must wander by clearly more.
const BEYOND_THE_LOCAL_WANDER: f64 = 2.0;
const INTERLEAVED_LINE: Millis = Millis(2.0 * USUAL_LINE.0);
/// TCP shares a line evenly, and ours shares it with at least one other flow.
const FLOWS_ON_A_BUSY_LINE: f64 = 2.0;

pub struct Busy {
    pub standing: Millis,
    /// Whether the queue was there at least three quarters of the time.
    pub is_unbroken: bool,
    pub shown: Shown,
}

impl Busy {
    pub fn is_felt(&self) -> bool {
        self.standing >= BEYOND_JITTER
    }

    pub fn is_on_own_line(&self) -> bool {
        self.shown.suspects.iter().any(|place| matches!(place, Place::LocalNetwork | Place::Line))
    }
}

pub fn standing(hop: &Reading) -> Option<f64> {
    Some((level(&hop.idle, MEDIAN)? - hop.least?).0)
}

fn drifts(hop: &Reading, height: Millis) -> bool {
    let rtts: Vec<Millis> = answers(&hop.idle).collect();
    median(rtts.windows(2).map(|pair| (pair[1] - pair[0]).abs())).is_some_and(|step| step < height * DRIFT)
}

pub fn find(way: &Way) -> Option<Busy> {
    let mut busy = match (above_the_least(way), too_long_for_a_line(way)) {
        (Some(seen), Some(long)) if seen.shown.suspects == long.shown.suspects => {
            Busy { standing: seen.standing.max(long.standing), is_unbroken: true, shown: seen.shown }
        }
        (seen, long) => long.or(seen)?,
    };
    // The tunnel runs over the line, and either may hold the queue.
    if busy.shown.suspects == [Place::Vpn] {
        busy.shown.suspects.insert(0, Place::Line);
    }
    Some(busy)
}

fn above_the_least(way: &Way) -> Option<Busy> {
    let onset = onset::find(way, PathSign::Standing, standing)?;
    let (hop, standing) = (&way.hops[onset.hop], Millis(onset.amount));
    let is_high = standing >= BEYOND_JITTER.max(hop.least? * JITTER_SHARE);
    let is_queue = standing >= LEAST_STANDING && drifts(hop, standing);
    let is_unbroken = level(&hop.idle, LOWER_QUARTILE)? - hop.least? > standing * STILL_STANDING;
    (is_high || is_queue).then(|| Busy {
        standing,
        is_unbroken,
        shown: onset.shown.sure_if(is_high && is_queue),
    })
}

fn too_long_for_a_line(way: &Way) -> Option<Busy> {
    let is_mobile = way.link.as_ref().is_some_and(|link| link.kind == InterfaceKind::Mobile);
    let index = way.spans.iter().rposition(|span| span.places == [Place::Line]).filter(|_| !is_mobile)?;
    let usual = onset::persisting(way, |hop| Some(level(&hop.idle, LOWER_QUARTILE)?.0));
    let local = way.spans.iter().position(|span| span.places == [Place::LocalNetwork])?;
    let (hop, delay) = (&way.hops[index], Millis(usual[index]? - usual[local]?));
    let spread = |hop: &Reading| Some(level(&hop.idle, TOP_DECILE)? - level(&hop.idle, BOTTOM_DECILE)?);
    let wander = Millis(onset::persisting(way, |hop| Some(spread(hop)?.0))[index]?);
    let loss =
        |hop: &Reading| hop.counts_losses.then(|| lost(&hop.idle) as f64 / hop.idle.len().max(1) as f64);
    let overflows = onset::persisting(way, loss)[index].is_some_and(|loss| loss >= OVERFLOW);
    let wanders = wander >= WANDER && wander > spread(&way.hops[local])? * BEYOND_THE_LOCAL_WANDER;
    // A sender that is held by its own buffer keeps a queue level, but distance is never shorter for a moment.
    let dips = onset::persisting(way, standing);
    let has_dipped =
        dips[index].zip(dips[local]).is_some_and(|(line, local)| line - local >= BEYOND_JITTER.0);
    let is_queue = match delay {
        _ if delay >= LONGEST_LINE && delay < SATELLITE => wanders || overflows || has_dipped,
        _ => delay >= INTERLEAVED_LINE && wanders && drifts(hop, wander * 0.5),
    };
    let shown = Shown::at(Place::Line, PathSign::Standing, Confidence::Medium);
    is_queue.then_some(Busy { standing: delay - USUAL_LINE, is_unbroken: true, shown })
}

/// The queue lengthens every round trip, and the other traffic takes its share of the line.
pub fn offer(candidates: &mut Candidates, way: &Way, busy: &Busy) {
    let side = candidates.side;
    let Some(rtt) = way.idle_rtt() else { return };
    // A window that was the limit would still be one on a quiet line. It was none if our load lengthened the
    // queue, and flat rounds do not show one where other traffic makes up most of each round trip.
    let is_no_window = queue::kept_up(side, way, MOST).is_some() || busy.standing > rtt * MOST;
    let mimics = if is_no_window { HOLD_THE_RATE.len() } else { OF_THE_PATH };
    // A slight queue delays no step by as much as it takes to be a candidate.
    let symptoms = busy.is_felt().then(|| symptoms::of(Cause::BusyLine, Millis::ZERO, candidates, way));
    let causes = [&HOLD_THE_RATE[..mimics], &[Cause::Outage], &symptoms.unwrap_or_default()].concat();
    let round_trips = (side.phases.total_ms - candidates.cost_of(Cause::ALL)).positive();
    let speed = way.speed;
    let line = side.transfer.as_ref().and_then(|transfer| transfer.line_rate);
    let on_quiet_line = (side.transfer.as_ref().zip(speed)).map_or(Millis::ZERO, |(transfer, speed)| {
        transfer.bytes / (speed * FLOWS_ON_A_BUSY_LINE).max(line.unwrap_or_default())
    });
    let own_estimate = candidates.get(Cause::BusyLine).map_or(Millis::ZERO, |finding| finding.cost_ms);
    let crowded_out = (candidates.cost_of(&causes) - on_quiet_line).positive();
    let cost = (round_trips * (busy.standing / rtt).min(1.0) + crowded_out).max(own_estimate);
    let figures = Figures::of(Figure::Queue, busy.standing)
        .and(Figure::Rtt, rtt)
        .and_known(Figure::Speed, speed)
        .and_known(Figure::Line, line);
    candidates.offer_of_path(&causes, Cause::BusyLine, cost, busy.shown.confidence, figures);
}
