//! The other side of a test is a control: both share this user's line.

use crate::candidates::Candidates;
use crate::verdict;
use burstscope_model::*;

/// Less cannot show what a line carries, since it ends within slow start.
const ENOUGH_TO_FILL_A_LINE: Bytes = Bytes(1_000_000);
/// Two downloads over one full line differ by less.
const FAR_FASTER: f64 = 2.0;
/// More than two runs of one download differ by.
const CLEARLY_FASTER: f64 = 1.2;
/// The same bottleneck gives two downloads about the same speed.
const SAME_SPEED: f64 = 1.3;
/// Causes that any link could have.
pub const OF_A_LINK: [Cause; 4] = [Cause::LinkCapacity, Cause::PacketLoss, Cause::Policer, Cause::BusyLine];

/// What a side shows of the way out of this computer.
struct Egress {
    client: std::net::IpAddr,
    is_public: bool,
    speed: Option<Rate>,
}

fn egress(side: &Side) -> Option<Egress> {
    let is_direct = !side.has_caveat(CaveatKind::ViaProxy) && !side.has_caveat(CaveatKind::BoxBetween);
    let transfer = side.transfer.as_ref().filter(|transfer| transfer.bytes > ENOUGH_TO_FILL_A_LINE);
    is_direct.then_some(Egress {
        client: side.client?.ip(),
        is_public: !is_private(side.server?.ip()),
        speed: transfer.and_then(|transfer| transfer.speed_rate),
    })
}

/// Notes in each side what the other shows of it, and concludes again.
pub fn cross_check(sides: &mut [Side]) {
    let [a, b] = sides else { return };
    let seen = |side, other| (faster_line(side, other), is_shared(side, other), is_control(side, other));
    let (of_a, of_b) = (seen(a, b), seen(b, a));
    for (side, (faster_line, is_shared, is_control)) in [(a, of_a), (b, of_b)] {
        if let Some(line) = faster_line.filter(|_| side.remark(RemarkKind::OwnLineIsFaster).is_none()) {
            side.remarks.push(RemarkKind::OwnLineIsFaster.with(Figures::of(Figure::Line, line)));
        }
        let basis = verdict::basis_of(side);
        (basis.is_shared_with_other_side, basis.is_control) = (is_shared, is_control);
        verdict::conclude(side);
    }
}

fn speed(side: &Side) -> Option<Rate> {
    side.transfer.as_ref()?.speed_rate
}

fn lies_beyond(found: &Finding, line: f64) -> bool {
    let limit = found.figures.get(Figure::Line).or(found.figures.get(Figure::Speed));
    matches!(found.cause, Cause::LinkCapacity | Cause::Policer)
        && limit.is_some_and(|limit| line > limit * FAR_FASTER)
}

/// What the other side got through the user's line, if that is far more than this side's narrow link or policer allows.
fn faster_line(side: &Side, other: &Side) -> Option<Rate> {
    let (own, other) = (egress(side)?, egress(other)?);
    // The way to an intranet site does not cross the line to the internet, nor the other way round.
    let line = other.speed.filter(|_| (own.client, own.is_public) == (other.client, other.is_public))?;
    side.findings.iter().any(|found| lies_beyond(found, line.0)).then_some(line)
}

/// What both suffer is on the parts that they share, and what only one suffers is not.
fn is_shared(side: &Side, other: &Side) -> Option<bool> {
    let route = |side: &Side| side.path.as_ref().map(|path| (path.end, path.is_tunnelled()));
    let is_comparable = route(side)? == route(other)? && side.server?.ip() != other.server?.ip();
    let cause = Some(side.verdict.cause).filter(|cause| is_comparable && OF_A_LINK.contains(cause))?;
    let ratio = speed(other)? / speed(side)?;
    match other.finding(cause) {
        Some(_) if (1.0 / SAME_SPEED..SAME_SPEED).contains(&ratio) => Some(true),
        // A nearer site bears the same loss better, so there it takes a download with none.
        None if cause == Cause::PacketLoss && other.transfer.as_ref()?.lost_packets != Some(0) => None,
        // Other traffic may halve one of two downloads over the same link, but not more.
        _ => (ratio > FAR_FASTER * SAME_SPEED).then_some(false),
    }
}

fn is_control(side: &Side, other: &Side) -> bool {
    let is_clearly_faster = speed(side) > speed(other).map(|rate| rate * CLEARLY_FASTER);
    let other_is_troubled = other.error.is_some()
        || other.verdict.cause.is_fault()
        || other.verdict.cause != Cause::RoundTrips && is_clearly_faster;
    speed(side) > speed(other) && other_is_troubled
}

pub fn weigh(candidates: &mut Candidates) {
    let remark = candidates.side.remark(RemarkKind::OwnLineIsFaster);
    let line = remark.and_then(|remark| remark.figures.get(Figure::Line));
    // The quicker side, if it only ran at its line's speed, leaves nobody anything to do.
    let is_released = candidates.basis.is_control && candidates.leading_cause() == Cause::LinkCapacity;
    for found in &mut candidates.basis.candidates {
        if is_released {
            (found.owner, found.owner_confidence) = (Owner::Nobody, None);
        } else if line.is_some_and(|line| lies_beyond(found, line)) {
            // It may still be anywhere between the provider and the site.
            (found.party, found.owner, found.owner_confidence) =
                (Party::Server, Owner::Site, Some(Confidence::Medium));
        }
    }
}
