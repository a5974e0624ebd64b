//! Where on the way the trouble is, and so whose it is.
//!
//! Delay or loss belongs to the first hop from which it persists to the end. What a router does to probes
//! that are meant for itself, and not to those that it forwards, does not persist.

mod busy;
mod detour;
mod filter;
mod layout;
mod loss;
mod onset;
mod owner;
mod parts;
mod queue;
mod reading;
mod stalls;
mod symptoms;
#[cfg(test)]
mod tests;

pub use reading::Way;

use crate::candidates::Candidates;
use crate::other_side::OF_A_LINK;
use crate::{find_place, is_untested};
use burstscope_model::*;
use onset::Shown;

/// A queue needs about this long to build, and to be met by a few dozen probes to each hop.
const ENOUGH_LOAD: Millis = Millis(2_000.0);

/// What more the probes should be given, now that the cause is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wanted {
    pub load: bool,
    /// Losses and stalls are rare events, which only time can show.
    pub idle_time: bool,
}

pub fn still_wanted(side: &Side) -> Wanted {
    let mut judged = Side { packets: None, ..side.clone() };
    find_place(&mut judged);
    let (cause, Some(mut path), false) = (judged.verdict.cause, judged.path, is_untested(side)) else {
        return Wanted { load: false, idle_time: false };
    };
    let is_settled = path.place_confidence == Some(Confidence::High);
    let loaded: Millis = path.loaded.iter().map(|stretch| stretch.end_ms - stretch.start_ms).sum();
    let may_be_lossy = loss::is_suspected(&Way::of(side, &mut path));
    // A download's own connection tells whether it met that loss; a page's does not.
    let is_sporadic = matches!(cause, Cause::PacketLoss | Cause::Outage | Cause::ConnectRetry)
        || may_be_lossy && side.load.is_some();
    let is_vague = matches!(cause, Cause::Unexplained | Cause::BusyLine | Cause::SlowTransfer);
    let needs_queue = matches!(cause, Cause::LinkCapacity | Cause::Policer | Cause::HeavyPage);
    // A few losses may be a queue's overflow, which only load can show.
    let may_overflow = cause == Cause::PacketLoss
        && !may_be_lossy
        && side.finding(cause).is_some_and(|finding| finding.candidates.contains(&Cause::LinkCapacity));
    Wanted {
        load: (!is_sporadic || may_overflow)
            && cause != Cause::BusyLine
            && (loaded < ENOUGH_LOAD || needs_queue && path.place_confidence.is_none()),
        idle_time: (is_sporadic || is_vague || may_be_lossy) && !is_settled,
    }
}

/// What the probes met while the line was idle, whatever the verdict.
pub struct Signs {
    busy: Option<busy::Busy>,
    stalls: Option<stalls::Stalls>,
    loss: Option<Shown>,
}

impl Signs {
    /// Those that are large enough for a user to feel.
    fn impairments(&self) -> impl Iterator<Item = &Shown> {
        let busy = self.busy.iter().filter(|busy| busy.is_felt()).map(|busy| &busy.shown);
        self.stalls.iter().map(|stalls| &stalls.shown).chain(busy).chain(&self.loss)
    }
}

/// Offers the causes that the probes show. Each takes the place of those that it had passed for, since trouble near
/// the user makes all that lies beyond it look slow.
pub fn weigh(candidates: &mut Candidates, way: &Way) -> Signs {
    let busy = busy::find(way);
    // A thin uplink that is full holds replies back in bunches too.
    let stalls = stalls::find(candidates, way).filter(|_| busy.as_ref().is_none_or(|busy| !busy.is_unbroken));
    let signs = Signs { busy, stalls, loss: loss::when_idle(way) };
    if is_judged(candidates) {
        match (&signs.stalls, &signs.busy) {
            (Some(stalls), _) => stalls::offer(candidates, way, stalls),
            (None, Some(busy)) if busy.is_on_own_line() => busy::offer(candidates, way, busy),
            (None, busy) => {
                queue::offer(candidates, way, busy.is_some());
                loss::offer(candidates, way);
                filter::offer(candidates, way);
            }
        }
        filter::doubt_the_server(candidates, way);
        detour::offer(candidates, way);
    }
    signs
}

/// Otherwise its time is that of something else than was meant, or of a failure.
fn is_judged(candidates: &Candidates) -> bool {
    !is_untested(candidates.side) && (candidates.side.error.is_none() || !candidates.all().is_empty())
}

#[derive(Clone, Copy)]
pub struct Located {
    pub place: Option<Place>,
    /// An answer that names a place is no surer than that, and "no fault" is never sure over an impaired path.
    pub confidence_limit: Confidence,
}

/// Finds the place of the leading candidate and gives it its owner, and notes each part's state in `path`.
pub fn locate(candidates: &mut Candidates, way: &Way, signs: &Signs, path: &mut Path) -> Located {
    let leader = candidates.leader().filter(|_| is_judged(candidates));
    let mut shown =
        leader.and_then(|leader| place_of(leader, candidates.side, way, signs)).unwrap_or_default();
    if let Some(is_shared) = candidates.basis.is_shared_with_other_side
        && leader.is_some_and(|leader| OF_A_LINK.contains(&leader.cause))
    {
        shown = narrowed(shown, way, is_shared);
    }
    let is_healthy = candidates.side.error.is_none() && candidates.leading_cause() == Cause::RoundTrips;
    path.parts = parts::all(way, &shown, signs, is_healthy);
    (path.sign, path.place_confidence) = (shown.sign, shown.place().map(|_| shown.confidence));
    let is_nearby =
        |it: &&Shown| !it.suspects.is_empty() && it.suspects.iter().all(|place| place.is_shared());
    path.impaired_nearby = signs.impairments().find(is_nearby).map(|nearby| nearby.suspects.clone());
    let is_control = candidates.basis.is_control && candidates.leading_cause() == Cause::LinkCapacity;
    if let Some(leader) = candidates.leader_mut().filter(|_| !is_control) {
        owner::name(leader, way, &shown);
    }
    let is_impaired = is_healthy && signs.impairments().next().is_some();
    let otherwise = if is_impaired { Confidence::Medium } else { Confidence::High };
    Located { place: shown.place(), confidence_limit: path.place_confidence.unwrap_or(otherwise) }
}

fn place_of(leader: &Finding, side: &Side, way: &Way, signs: &Signs) -> Option<Shown> {
    let busy = signs.busy.as_ref().map(|busy| busy.shown.clone());
    match leader.cause {
        Cause::Unexplained => filter::locate(leader, way),
        Cause::BusyLine => busy,
        Cause::VpnDetour => Some(detour::locate(side)),
        Cause::Outage => (signs.stalls.as_ref().map(|stalls| stalls.shown.clone()))
            .or_else(|| stalls::during_finding(leader, way)),
        // Our own load shows the narrowest link, which a file that came far more slowly never reached.
        Cause::SlowTransfer => busy.or_else(|| queue::filled_by_page(way).and(queue::locate(way))),
        Cause::LinkCapacity | Cause::HeavyPage => {
            busy.or_else(|| queue::locate(way)).or_else(|| queue::by_link_rate(leader, way))
        }
        Cause::PacketLoss | Cause::Policer | Cause::ConnectRetry => {
            busy.or_else(|| loss::locate(leader, way))
        }
        // Trouble on the way can pass for either end's slowness.
        _ => owner::by_role(leader, way)
            .map(|shown| shown.sure_if(busy.is_none() && signs.impairments().next().is_none())),
    }
}

/// An open place keeps those suspects that fit what the other side of the test met.
fn narrowed(shown: Shown, way: &Way, is_shared: bool) -> Shown {
    let clears_others = !shown.suspects.is_empty() && shown.confidence > Confidence::Low;
    let mut suspects = if clears_others { shown.suspects.clone() } else { parts::places(way, &shown) };
    suspects.retain(|place| *place != Place::ThisComputer && place.is_shared() == is_shared);
    if shown.place().is_some() || suspects.is_empty() {
        return shown;
    }
    Shown { suspects, confidence: Confidence::Medium, ..shown }
}
