//! Which contrasts are worth running, and what follows from them. "Over IPv4 it takes 0.5 s" is true whatever is
//! broken, so one that removes the delay takes the place of every guess at a mechanism.

use crate::candidates::{Candidates, doubt};
use crate::causes::profile;
use crate::verdict;
use burstscope_model::{Cause::*, *};

/// Two runs of one test differ by less, unless chance rules the link.
const CLEARLY: f64 = 1.5;
const BEYOND_DOUBT: f64 = 2.0;
/// QUIC takes two to three times the processor that TCP does, so a busy computer alone slows it by up to this.
const QUIC_ON_A_BUSY_COMPUTER: f64 = 3.0;
/// The same limit gives two downloads about the same speed.
const SAME_SPEED: f64 = 1.3;
/// One quick run may be luck, or a cache that the first has filled. Where chance rules, so may two.
const TURNS: usize = 2;
const TURNS_BY_CHANCE: usize = 4;

/// Whether another address or protocol could spare the time that was lost. The other causes lie before the
/// connection, in this computer, or in the page itself.
pub fn may_depend_on_the_way(side: &Side) -> bool {
    let cause = side.verdict.cause;
    let is_of_the_way = matches!(
        cause,
        LinkCapacity
            | SendWindow
            | NoWindowScaling
            | SenderPacing
            | PacketLoss
            | Policer
            | MtuBlackHole
            | Middlebox
            | ConnectRetry
            | SlowTls
            | ServerWait
            | SlowTransfer
            | HeavyPage
            | FarHost
            | Unexplained
    );
    is_of_the_way && side.finding(cause).is_some() && side.error.is_none() && side.instead.is_none()
}

/// Whether another site's speed could change who is blamed.
pub fn wants_other_site(side: &Side) -> bool {
    let cause = side.verdict.cause;
    let is_blamed = side.verdict.owner == Some(Owner::Site) && profile(cause).limits_speed;
    may_depend_on_the_way(side) && (is_blamed || matches!(cause, LinkCapacity | Policer))
}

/// The quickest usual run over the slowest other one.
fn ratio(contrast: &Contrast) -> Option<(f64, Millis)> {
    let usual = contrast.usual_ms.iter().copied().reduce(Millis::min)?;
    let other = contrast.other_ms.iter().copied().reduce(Millis::max)?;
    Some((usual / other.max(Millis(1.0)), usual - other))
}

fn differs(contrast: &Contrast, side: &Side) -> bool {
    let least = Candidates::bars_of(side).alone.of(side.phases.total_ms);
    let is_busy = side.load.as_ref().is_some_and(|load| load.starved_by().is_some());
    let clearly =
        if contrast.kind == ContrastKind::Quic && is_busy { QUIC_ON_A_BUSY_COMPUTER } else { CLEARLY };
    ratio(contrast).is_some_and(|(ratio, gap)| ratio >= clearly && gap >= least)
}

fn has_had_its_turns(contrast: &Contrast) -> bool {
    let turns = match contrast.symptom {
        _ if contrast.kind == ContrastKind::Site => 1,
        PacketLoss | ConnectRetry => TURNS_BY_CHANCE,
        _ => TURNS,
    };
    contrast.other_ms.len().min(contrast.usual_ms.len()) >= turns
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Turn {
    Usual,
    Other,
}

/// Which way to run next. It ends as soon as the two overlap.
pub fn next_turn(contrast: &Contrast, side: &Side) -> Option<Turn> {
    let goes_on = contrast.other_ms.is_empty() || differs(contrast, side) && !has_had_its_turns(contrast);
    goes_on.then_some(if contrast.other_ms.len() < contrast.usual_ms.len() {
        Turn::Other
    } else {
        Turn::Usual
    })
}

/// Keeps a contrast in its side, and concludes again. One that was stopped before it could tell is left out.
pub fn add_contrast(side: &mut Side, contrast: Contrast) {
    if next_turn(&contrast, side).is_none() {
        side.contrasts.push(Contrast { is_quicker: differs(&contrast, side), ..contrast });
        verdict::conclude(side);
    }
}

pub fn weigh(candidates: &mut Candidates) {
    let side = candidates.side;
    if let Some((contrast, cause)) = side.decisive_contrast().and_then(|it| Some((it, it.cause()?))) {
        return lead(candidates, contrast, cause);
    }
    let other_site = side.contrasts.iter().find(|contrast| contrast.kind == ContrastKind::Site);
    let Some(((ratio, _), leader)) = other_site.and_then(ratio).zip(candidates.leader_mut()) else { return };
    if leader.owner == Owner::Site && (1.0 / SAME_SPEED..SAME_SPEED).contains(&ratio) {
        // Two sites would hardly choose the same limit, so it lies on the way that they share.
        (leader.party, leader.owner) = (Party::Path, Owner::ItStaff);
        doubt(leader, Middlebox);
        leader.owner_confidence = Some(leader.confidence);
    } else if matches!(leader.cause, LinkCapacity | Policer) && ratio >= BEYOND_DOUBT {
        // The user's own line carries more. It may still be anywhere between the provider and the site.
        (leader.party, leader.owner, leader.owner_confidence) =
            (Party::Server, Owner::Site, Some(Confidence::Medium));
    }
}

fn lead(candidates: &mut Candidates, contrast: &Contrast, cause: Cause) {
    let (total, other) = (candidates.side.phases.total_ms, contrast.other_total());
    let is_sure = ratio(contrast).is_some_and(|(ratio, _)| ratio >= BEYOND_DOUBT);
    let confidence = if is_sure { Confidence::High } else { Confidence::Medium };
    // A narrow way can pass for a cap or a pace, but not for a server that thinks.
    let (party, owner, owner_confidence) = match (contrast.kind, contrast.symptom) {
        (ContrastKind::Address | ContrastKind::Family, ServerWait) => {
            (Party::Server, Owner::Site, confidence)
        }
        // The way to two addresses of one family parts near the site.
        (ContrastKind::Address, _) => (Party::Server, Owner::Site, Confidence::Medium),
        // Either end's network may carry a family or UDP badly, but IT staff can turn it off.
        _ => (Party::Path, Owner::ItStaff, Confidence::Medium),
    };
    // What costs more than the other way takes in all was not met there.
    let is_gone = |found: &&Finding| found.cause == contrast.symptom || found.cost_ms > other;
    let gone: Vec<Cause> = candidates.all().iter().filter(is_gone).map(|found| found.cause).collect();
    let finding = Finding {
        cause,
        cost_ms: (total - other).positive(),
        confidence,
        party,
        owner,
        figures: Figures::of(Figure::Duration, total).and(Figure::Expected, other),
        stretch: Stretch { start_ms: Millis::ZERO, end_ms: total },
        candidates: Vec::new(),
        owner_confidence: Some(owner_confidence),
        host: candidates.side.load.as_ref().map(|_| contrast.host.clone()),
    };
    candidates.put(&gone, finding);
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::prelude::*;

    fn slowed_by(cause: Cause, owner: Owner) -> Side {
        crate::slowed::slowed_by(cause, Party::Path, owner)
    }

    fn after(mut side: Side, kind: ContrastKind, mut time: impl FnMut(Turn) -> f64) -> Side {
        let mut contrast = Contrast::new(kind, "site.test", side.verdict.cause, Millis(time(Turn::Usual)));
        while let Some(turn) = next_turn(&contrast, &side) {
            if turn == Turn::Usual { &mut contrast.usual_ms } else { &mut contrast.other_ms }
                .push(Millis(time(turn)));
        }
        add_contrast(&mut side, contrast);
        side
    }

    #[test]
    fn a_way_that_removes_the_delay_leads_and_names_the_owner() {
        let told = |symptom, kind| {
            let quicker = |turn| if turn == Turn::Usual { 2600.0 } else { 500.0 };
            let Verdict { cause, confidence, owner, total_if_fixed_ms, .. } =
                after(slowed_by(symptom, Owner::Provider), kind, quicker).verdict;
            assert_eq!((confidence, total_if_fixed_ms), (Confidence::High, Some(Millis(500.0))));
            (cause, owner.unwrap())
        };
        assert_eq!(told(LinkCapacity, ContrastKind::Family), (SlowAddress, Owner::ItStaff));
        assert_eq!(told(SenderPacing, ContrastKind::Family), (SlowAddress, Owner::ItStaff));
        assert_eq!(told(ServerWait, ContrastKind::Address), (SlowAddress, Owner::Site));
        assert_eq!(told(SlowTransfer, ContrastKind::Quic), (SlowQuic, Owner::ItStaff));
    }

    #[test]
    fn on_a_busy_computer_quic_may_be_slower_by_itself() {
        let cause = |processor_share| {
            let load = Some(Load { processor_share, ..Load::default() });
            let side = Side { load, ..slowed_by(LinkCapacity, Owner::Provider) };
            after(side, ContrastKind::Quic, |turn| if turn == Turn::Usual { 2600.0 } else { 1200.0 })
                .verdict
                .cause
        };
        assert_eq!([None, Some(0.2)].map(cause), [SlowQuic, LinkCapacity]);
    }

    #[test]
    fn a_cache_that_the_first_run_filled_is_no_difference() {
        let mut times = [2600.0, 300.0, 310.0].into_iter();
        let side =
            after(slowed_by(ServerWait, Owner::Site), ContrastKind::Address, |_| times.next().unwrap());
        assert_eq!((side.verdict.cause, side.contrasts[0].is_quicker), (ServerWait, false));
    }

    #[test]
    fn chance_on_a_lossy_link_is_hardly_ever_a_difference() {
        let mut random = StdRng::seed_from_u64(1);
        let is_misled = |_: &u32| {
            let side = after(slowed_by(PacketLoss, Owner::You), ContrastKind::Family, |_| {
                random.random_range(1000.0..5000.0)
            });
            side.verdict.cause == SlowAddress
        };
        assert!((0..1000).filter(is_misled).count() <= 5);
    }

    #[test]
    fn a_site_is_not_blamed_for_a_limit_that_another_site_meets_too() {
        let owner = |other| {
            let time = |turn| if turn == Turn::Usual { 2600.0 } else { other };
            after(slowed_by(SenderPacing, Owner::Site), ContrastKind::Site, time).verdict.owner.unwrap()
        };
        assert_eq!([2500.0, 400.0].map(owner), [Owner::ItStaff, Owner::Site]);
    }
}
