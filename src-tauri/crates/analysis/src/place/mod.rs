//! Where on the way the trouble is, and so whose it is.
//!
//! Delay or loss belongs to the first hop from which it persists to the end. What a router does to probes
//! that are meant for itself, and not to those that it forwards, does not persist.

mod amend;
mod busy;
mod checkup;
mod control;
mod detour;
mod filter;
mod layout;
mod loss;
mod onset;
mod owner;
mod parts;
mod queue;
mod reading;
mod recurrence;
mod stalls;
#[cfg(test)]
mod tests;

pub use checkup::check_up;
pub use control::compare_places;
pub use recurrence::weigh_repeats;

use crate::is_untested;
use burstscope_model::*;
use onset::Shown;
use reading::Way;

/// A queue needs about this long to build, and to be met by a few dozen probes to each hop.
const ENOUGH_LOAD: Millis = Millis(2_000.0);

/// What more the probes should be given, now that the cause is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wanted {
    pub load: bool,
    /// Losses and stalls are rare events, which only time can show.
    pub patience: bool,
}

pub fn still_wanted(side: &Side) -> Wanted {
    let mut judged = Side { packets: None, ..side.clone() };
    find_place(&mut judged);
    let (cause, Some(path), false) = (judged.verdict.cause, judged.path, is_untested(side)) else {
        return Wanted { load: false, patience: false };
    };
    let is_settled = path.place_confidence == Some(Confidence::High);
    let loaded: Millis = path.loaded.iter().map(|stretch| stretch.end_ms - stretch.start_ms).sum();
    let is_sporadic = matches!(cause, Cause::PacketLoss | Cause::Outage | Cause::ConnectRetry);
    let needs_queue = matches!(cause, Cause::LinkCapacity | Cause::Policer | Cause::HeavyPage);
    // A few losses may be a queue's overflow, which only load can show.
    let may_overflow = cause == Cause::PacketLoss
        && side.finding(cause).is_some_and(|finding| finding.candidates.contains(&Cause::LinkCapacity));
    Wanted {
        load: (!is_sporadic || may_overflow)
            && cause != Cause::BusyLine
            && (loaded < ENOUGH_LOAD || needs_queue && path.place_confidence.is_none()),
        patience: (is_sporadic || matches!(cause, Cause::Unexplained | Cause::BusyLine)) && !is_settled,
    }
}

/// Concludes the place and the owner from `side.path`. Where the probes show a cause that one connection
/// cannot, such as other traffic, it takes the place of the causes that it had passed for.
pub fn find_place(side: &mut Side) {
    let Some(mut path) = side.path.take() else { return };
    let way = Way::of(side, &mut path);
    let mut shown = Shown::default();
    if !is_untested(side) && (side.error.is_none() || !side.findings.is_empty()) {
        let (busy, stalls) = (busy::find(&way), stalls::find(side, &way));
        // A thin uplink that is full holds replies back in bunches too.
        let stalls = stalls.filter(|_| busy.as_ref().is_none_or(|busy| !busy.is_unbroken));
        match (&stalls, &busy) {
            (Some(stalls), _) => stalls::amend(side, stalls),
            (None, Some(busy)) if busy.is_on_own_line() => busy::amend(side, &way, busy),
            (None, _) => {
                queue::amend(side, &way, busy.is_some());
                loss::amend(side, &way);
                filter::amend(side, &way);
            }
        }
        let detour = detour::amend(side, &way);
        let (busy, stalls) = (busy.map(|busy| busy.shown), stalls.map(|stalls| stalls.shown));
        let by_queue = || queue::locate(&way);
        shown = match side.verdict.cause {
            Cause::RoundTrips => None,
            Cause::Unexplained => filter::locate(side, &way),
            Cause::BusyLine => busy,
            Cause::VpnDetour => detour,
            Cause::Outage => stalls.or_else(|| stalls::during_finding(side, &way)),
            Cause::LinkCapacity | Cause::HeavyPage | Cause::SlowTransfer => {
                busy.or_else(by_queue).or_else(|| queue::by_link_rate(side, &way))
            }
            Cause::PacketLoss | Cause::Policer | Cause::ConnectRetry => {
                busy.or_else(|| loss::locate(side, &way))
            }
            // Other traffic on the way can pass for either end's slowness.
            _ => owner::by_role(side, &way).map(|shown| shown.sure_if(busy.is_none())),
        }
        .unwrap_or_default();
    }
    path.parts = parts::all(side, &way, &shown);
    (path.sign, path.place_confidence) = (shown.sign, shown.place().map(|_| shown.confidence));
    owner::conclude(side, &way, &shown);
    side.path = Some(path);
}
