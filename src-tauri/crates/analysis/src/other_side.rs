//! The other side of a test is a control: both share this user's line.

use crate::stats::greatest;
use crate::verdict;
use burstscope_model::*;

/// Less cannot show what a line carries, since it ends within slow start.
const ENOUGH_TO_FILL_A_LINE: Bytes = Bytes(1_000_000);
/// Two downloads over one full line differ by less.
const FAR_FASTER: f64 = 2.0;
/// More than two runs of one download differ by.
const CLEARLY_FASTER: f64 = 1.2;

/// What a side shows of the way out of this computer.
struct Witness {
    client: std::net::IpAddr,
    is_public: bool,
    speed: Option<Rate>,
}

fn witness(side: &Side) -> Option<Witness> {
    let is_direct = !side.has_caveat(CaveatKind::ViaProxy) && !side.has_caveat(CaveatKind::BoxBetween);
    let transfer = side.transfer.as_ref().filter(|transfer| transfer.bytes > ENOUGH_TO_FILL_A_LINE);
    is_direct.then_some(Witness {
        client: side.client?.ip(),
        is_public: !is_private(side.server?.ip()),
        speed: transfer.and_then(|transfer| transfer.speed_rate),
    })
}

/// If one side got far more through the user's line, the other's narrow link or policer lies beyond it. And the
/// quicker side, if it only ran at its line's speed, leaves nobody anything to do.
pub fn cross_check(sides: &mut [Side]) {
    let witnesses: Vec<Witness> = sides.iter().filter_map(witness).collect();
    for side in sides.iter_mut() {
        let Some(own) = witness(side) else { continue };
        // The way to an intranet site does not cross the line to the internet, nor the other way round.
        let same_way =
            witnesses.iter().filter(|other| other.client == own.client && other.is_public == own.is_public);
        let Some(reached) = greatest(same_way.filter_map(|other| other.speed)) else { continue };
        let limit = |found: &Finding| found.figures.get(Figure::Line).or(found.figures.get(Figure::Speed));
        let is_beyond = |found: &&mut Finding| {
            matches!(found.cause, Cause::LinkCapacity | Cause::Policer)
                && limit(found).is_some_and(|limit| reached.0 > limit * FAR_FASTER)
        };
        if let Some(found) = side.findings.iter_mut().find(is_beyond) {
            // It may still be anywhere between the provider and the site.
            (found.party, found.owner, found.owner_confidence) =
                (Party::Server, Owner::Site, Some(Confidence::Medium));
            side.remarks.push(RemarkKind::OwnLineIsFaster.with(Figures::of(Figure::Line, reached)));
        }
        verdict::name_owner(side);
    }
    release_the_healthy(sides);
}

fn release_the_healthy(sides: &mut [Side]) {
    let [a, b] = sides else { return };
    let speed = |side: &Side| side.transfer.as_ref().and_then(|transfer| transfer.speed_rate);
    let (quicker, other) = if speed(a) > speed(b) { (a, b) } else { (b, a) };
    let is_the_control = other.error.is_some()
        || other.verdict.cause != Cause::RoundTrips
            && speed(quicker) > speed(other).map(|rate| rate * CLEARLY_FASTER)
        || other.verdict.cause.is_fault();
    if quicker.verdict.cause == Cause::LinkCapacity && is_the_control {
        quicker
            .findings
            .iter_mut()
            .for_each(|found| (found.owner, found.owner_confidence) = (Owner::Nobody, None));
        verdict::name_owner(quicker);
    }
}
