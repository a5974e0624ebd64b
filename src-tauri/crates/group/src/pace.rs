//! Which tests count, and which of those are slow.

use crate::{Member, Pace};
use burstscope_model::*;
use std::collections::BTreeMap;

/// Healthy tests from different towns differ by less than this.
const SLOWER: f64 = 2.0;

pub fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count)
}

/// An error page of the server's and a timeout are the trouble itself. A sign-in form says nothing of it.
fn counts(member: &Member) -> bool {
    match member.glance.outcome() {
        Finish::ErrorPage(status) => status >= 500 || status == 429,
        Finish::Failed(failure) => failure != FailureKind::Cancelled,
        Finish::Judged(cause, _) => cause != Cause::NotTested,
    }
}

/// `quick` is the time of the quickest tenth, which holds where nearly all are slow.
fn is_slow(member: &Member, quick: Millis) -> bool {
    let Glance { total_ms, cause, place, .. } = member.glance;
    // A full line is the user's lot, unless it is one that others depend on too.
    let is_fault = cause.is_fault() || matches!(place, Some(Place::Vpn | Place::Proxy | Place::Site));
    let margin = if cause == Cause::RoundTrips { Member::FELT * 2.0 } else { Member::FELT };
    !member.glance.is_measured()
        || is_fault && member.lost_ms >= Member::FELT
        || total_ms > (quick * SLOWER).max(quick + margin)
}

/// Sets each member's pace, and returns the site. A report's side of another site is only its control, and goes.
pub fn classify(members: &mut Vec<Member>) -> String {
    members.iter_mut().for_each(|member| member.pace = Pace::Uncounted);
    let test = |member: &Member| (member.site.clone(), member.kind.clone());
    // A first side is the one that its user complains of.
    let firsts = members.chunk_by(|a, b| a.report == b.report).map(|sides| test(&sides[0]));
    let Some((meant, _)) = commonest(firsts) else { return String::new() };
    let kept = |sides: &[Member]| -> Vec<Member> {
        let of_site: Vec<Member> = sides.iter().filter(|side| test(side) == meant).cloned().collect();
        if of_site.is_empty() { sides[..1].into() } else { of_site }
    };
    *members = members.chunk_by(|a, b| a.report == b.report).flat_map(kept).collect();

    let is_counted = |member: &Member| test(member) == meant && counts(member);
    let mut times: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for member in members.iter().filter(|it| is_counted(it) && it.glance.is_measured()) {
        times.entry(member.address.clone()).or_default().push(member.glance.total_ms.0);
    }
    times.values_mut().for_each(|times| times.sort_by(f64::total_cmp));
    for member in members.iter_mut().filter(|it| is_counted(it)) {
        let quick = times.get(&member.address).map_or(0.0, |times| times[(times.len() - 1) / 10]);
        member.pace = if is_slow(member, Millis(quick)) { Pace::Slow } else { Pace::Quick };
    }
    // That all wait equally long does not make it quick.
    let waits_long = |it: &Member| it.pace != Pace::Slow && it.glance.total_ms > Side::LONG_WAIT;
    if members.iter().filter(|it| is_counted(it)).all(waits_long) {
        members.iter_mut().filter(|it| is_counted(it)).for_each(|member| member.pace = Pace::Slow);
    }
    meant.0
}
