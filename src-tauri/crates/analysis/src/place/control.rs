//! The other side of a comparison is a control. What both suffer is on the parts that they share, and what
//! only one suffers is not.

use burstscope_model::*;

/// The same bottleneck gives two downloads about the same speed.
const SAME_SPEED: f64 = 1.3;
/// Causes that any link could have.
const OF_A_LINK: [Cause; 4] = [Cause::LinkCapacity, Cause::PacketLoss, Cause::Policer, Cause::BusyLine];
/// Other traffic may halve one of two downloads over the same link, but not more.
const FAR_FASTER: f64 = 2.0 * SAME_SPEED;

/// Narrows the suspects of a side whose place is open.
pub fn compare_places(sides: &mut [Side]) {
    let [a, b] = sides else { return };
    let (for_a, for_b) = (is_on_shared_part(a, b), is_on_shared_part(b, a));
    for (side, is_on_shared_part) in [(a, for_a), (b, for_b)] {
        if let Some(is_on_shared_part) = is_on_shared_part {
            narrow(side, is_on_shared_part);
        }
    }
}

fn is_on_shared_part(side: &Side, other: &Side) -> Option<bool> {
    let route = |side: &Side| side.path.as_ref().map(|path| (path.end, path.is_tunnelled()));
    let is_control = route(side)? == route(other)? && side.server?.ip() != other.server?.ip();
    if !is_control || side.verdict.place.is_some() || !OF_A_LINK.contains(&side.verdict.cause) {
        return None;
    }
    let ratio = other.transfer.as_ref()?.speed_rate? / side.transfer.as_ref()?.speed_rate?;
    let is_alike = (1.0 / SAME_SPEED..SAME_SPEED).contains(&ratio);
    match other.finding(side.verdict.cause) {
        Some(_) if is_alike => Some(true),
        // A nearer site bears the same loss better, so there it takes a download with none.
        None if side.verdict.cause == Cause::PacketLoss
            && other.transfer.as_ref()?.lost_packets != Some(0) =>
        {
            None
        }
        _ => (ratio > FAR_FASTER).then_some(false),
    }
}

fn narrow(side: &mut Side, is_on_shared_part: bool) {
    let Some(path) = &mut side.path else { return };
    let is_open = |part: &PathPart| matches!(part.state, PartState::Suspect | PartState::Unknown);
    let fits =
        |part: &PathPart| part.place != Place::ThisComputer && part.place.is_shared() == is_on_shared_part;
    if !path.parts.iter().any(|part| is_open(part) && fits(part)) {
        return;
    }
    for part in path.parts.iter_mut().filter(|part| is_open(part)) {
        part.state = if fits(part) { PartState::Suspect } else { PartState::Clear };
    }
    let suspects: Vec<Place> = path.places(PartState::Suspect).collect();
    let [place] = suspects[..] else { return };
    path.parts.iter_mut().filter(|part| part.place == place).for_each(|part| part.state = PartState::AtFault);
    path.place_confidence = Some(Confidence::Medium);
    let verdict = &mut side.verdict;
    (verdict.place, verdict.confidence) = (Some(place), verdict.confidence.min(Confidence::Medium));
    let owner = super::owner::at(verdict.cause, place).unwrap_or(Owner::ItStaff);
    (verdict.owner, verdict.owner_confidence) = (Some(owner), Some(Confidence::Medium));
    for finding in side.findings.iter_mut().filter(|finding| finding.cause == verdict.cause) {
        (finding.owner, finding.owner_confidence) = (owner, verdict.owner_confidence);
    }
}
