//! The parts of the way, each with what it adds and whether it is at fault.

use super::onset::{self, Shown};
use super::reading::{Reading, Way, level};
use super::{Signs, busy, loss, queue};
use crate::stats::{LOWER_QUARTILE, UPPER_QUARTILE};
use burstscope_model::*;

/// With fewer probes, a loss of one in fifty goes unseen more often than not.
const ENOUGH_TO_SEE_LOSS: usize = 35;

pub fn places(way: &Way, shown: &Shown) -> Vec<Place> {
    let mut places = onset::places(way, 0..way.hops.len());
    places.extend([Place::ThisComputer, Place::Site].iter().chain(&shown.suspects));
    places.extend(
        way.is_tunnelled().then_some([Place::LocalNetwork, Place::Line, Place::Vpn]).into_iter().flatten(),
    );
    places.extend((way.end != PathEnd::Site && !way.ends_here).then_some(Place::Proxy));
    places.sort();
    places.dedup();
    // A proxy may be on the far side of the internet.
    if way.end == PathEnd::Proxy && !way.ends_here {
        places.sort_by_key(|place| (*place == Place::Site, *place == Place::Proxy));
    }
    places
}

/// What a part adds to a figure, if answering hops bound it on both sides.
fn added(way: &Way, place: Place, figure: impl Fn(&Reading) -> Option<f64>) -> Option<f64> {
    let is_within = |span: &super::layout::Span| span.places.contains(&place);
    let (first, last) = (way.spans.iter().position(is_within)?, way.spans.iter().rposition(is_within)?);
    if way.spans[first..=last].iter().any(|span| span.places != [place]) {
        return None;
    }
    let figures = onset::persisting(way, figure);
    Some(figures[last]? - first.checked_sub(1).map_or(Some(0.0), |before| figures[before])?)
}

pub fn all(way: &Way, shown: &Shown, signs: &Signs, is_healthy: bool) -> Vec<PathPart> {
    let loss = |hop: &Reading| {
        let (lost, sent) = loss::counts(way, hop).filter(|(_, sent)| *sent >= ENOUGH_TO_SEE_LOSS)?;
        Some(lost as f64 * 100.0 / sent as f64)
    };
    // What the verdict is about is shown at its own place.
    let impairments = || signs.impairments().filter(|it| it.sign != shown.sign);
    let part = |place| {
        let delay_ms =
            added(way, place, |hop| Some(level(&hop.idle, LOWER_QUARTILE).or(hop.least)?.0)).map(Millis);
        let is_under_tunnel = way.is_tunnelled() && place == Place::Line;
        let was_seen = delay_ms.is_some() || place == Place::ThisComputer;
        let queue_ms = added(way, place, |hop| queue::rise(hop, UPPER_QUARTILE)).map(Millis);
        let standing_ms = added(way, place, busy::standing).map(Millis);
        let loss_percent = added(way, place, loss).map(rounded);
        let holds_a_queue =
            [queue_ms, standing_ms].into_iter().any(|queue| queue >= Some(PathPart::LONG_QUEUE));
        // Too few were lost to tell this part from the next, or from a router that drops its own replies.
        let may_lose = loss_percent > Some(0.0) && shown.sign != Some(PathSign::Loss);
        let state = match place {
            _ if shown.place() == Some(place) => PartState::AtFault,
            _ if shown.suspects.contains(&place) => PartState::Suspect,
            _ if holds_a_queue || impairments().any(|it| it.place() == Some(place)) => PartState::Impaired,
            _ if may_lose || impairments().any(|it| it.suspects.contains(&place)) => PartState::Unknown,
            _ if is_healthy => PartState::Clear,
            // The tunnel runs over them, so what is blamed on it may be theirs.
            _ if shown.suspects.contains(&Place::Vpn) && (is_under_tunnel || !was_seen) => PartState::Unknown,
            _ if shown.suspects.is_empty() || shown.confidence == Confidence::Low => PartState::Unknown,
            _ => PartState::Clear,
        };
        PathPart { place, state, delay_ms, queue_ms, standing_ms, loss_percent }
    };
    let mut parts: Vec<PathPart> = places(way, shown).into_iter().map(part).collect();
    // Counts differ from hop to hop by chance, so a loss that was located is shown there and nowhere else.
    if shown.sign == Some(PathSign::Loss) {
        let beyond = way
            .hops
            .iter()
            .zip(&way.spans)
            .skip_while(|(_, span)| !span.places.iter().any(|it| Some(*it) == shown.place()));
        let located = crate::stats::median(beyond.filter_map(|(hop, _)| loss(hop))).map(rounded);
        for part in &mut parts {
            part.loss_percent = located.filter(|_| part.state == PartState::AtFault);
        }
    }
    parts
}
