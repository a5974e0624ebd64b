//! "Is it just me?" Several sites are each other's controls. This only sums up what was concluded of each.

use crate::other_side::OF_A_LINK;
use burstscope_model::*;

/// 25 Mbit/s. A line that is full at more than this is only being used.
const AMPLE: Rate = Rate(3_125_000.0);

/// An answer that only the site itself gives, and that a sound site does not.
fn is_down(side: &Side) -> bool {
    match &side.instead {
        Some(instead) => matches!(instead.kind, InsteadKind::ServerError | InsteadKind::Busy),
        None => side.response().is_some_and(|response| response.status >= 500),
    }
}

/// Nothing was sent, so it says nothing of any connection.
fn is_mistyped(side: &Side) -> bool {
    use FailureKind::*;
    side.error
        .as_ref()
        .is_some_and(|error| matches!(error.code, BadAddress | UnsupportedScheme | BadPaste | NotAGet))
}

fn is_troubled(side: &Side) -> bool {
    let line = side.finding(Cause::LinkCapacity).and_then(|finding| finding.figures.get(Figure::Line));
    match side.verdict.cause {
        _ if side.error.is_some() || side.remark(RemarkKind::CaptivePortal).is_some() => true,
        _ if is_down(side) => true,
        // A sign-in form or a refusal that came promptly is the site's own answer, over a connection that works.
        Cause::NotTested => side.instead.as_ref().is_some_and(|instead| {
            matches!(
                instead.kind,
                InsteadKind::CaptivePortal | InsteadKind::ProxyBlock | InsteadKind::ProxyError
            )
        }),
        Cause::RoundTrips => false,
        Cause::LinkCapacity => line.is_none_or(|line| line < AMPLE.0),
        _ => true,
    }
}

/// Also returns the side that shows the answer best. `None` of no sides.
pub fn check_up(sides: &[Side]) -> Option<(Checkup, usize)> {
    let cost = |index: &usize| {
        let side = &sides[*index];
        side.finding(side.verdict.cause).map_or(0.0, |finding| finding.cost_ms.0)
    };
    let worst = |among: &[usize]| among.iter().copied().max_by(|a, b| cost(a).total_cmp(&cost(b)));
    let are_all_mistyped = sides.iter().all(is_mistyped);
    let tested = (0..sides.len()).filter(|index| are_all_mistyped || !is_mistyped(&sides[*index]));
    let (troubled, fine): (Vec<usize>, Vec<usize>) = tested.partition(|index| is_troubled(&sides[*index]));
    let place = |index: usize| sides[index].verdict.place.or(is_down(&sides[index]).then_some(Place::Site));
    let is_at = |index: &usize, shared: bool| place(*index).is_some_and(|it| it.is_shared() == shared);
    let near: Vec<usize> = troubled.iter().copied().filter(|index| is_at(index, true)).collect();
    let outcome = |index: &usize| Glance::of(&sides[*index]).outcome();
    // Two addresses of one server are not each other's controls.
    let server = |index: &usize| sides[*index].server.map(|server| server.ip());
    let is_one_server = troubled.iter().all(|it| server(it).is_some() && server(it) == server(&troubled[0]));
    let all_alike = troubled.len() > 1
        && !is_one_server
        && !are_all_mistyped
        && fine.is_empty()
        && troubled.iter().all(|it| outcome(it) == outcome(&troubled[0]));
    // A small file says little about the path.
    let has_proof = fine.iter().any(|index| !sides[*index].has_caveat(CaveatKind::TooSmall));
    let sure_if = |is_sure: bool| if is_sure { Confidence::High } else { Confidence::Medium };
    let impairment = |index: usize| sides[index].path.as_ref()?.impaired_nearby.as_deref();
    let impaired: Vec<usize> = (0..sides.len()).filter(|index| impairment(*index).is_some()).collect();
    // A site that is near, or sent little, bears a bad link well, so it clears the line only by crossing it unharmed.
    let clears_the_line = |index: &usize| {
        let side = &sides[*index];
        let has_lost = side.transfer.as_ref().is_some_and(|transfer| transfer.lost_packets > Some(0));
        !has_lost && !side.has_caveat(CaveatKind::TooSmall)
    };
    let may_be_the_line = troubled
        .iter()
        .any(|index| place(*index).is_none() && OF_A_LINK.contains(&sides[*index].verdict.cause))
        && !fine.iter().any(clears_the_line);
    let (answer, confidence, shown) = if let Some(shown) = worst(&near) {
        (CheckupAnswer::JustYou, sides[shown].verdict.confidence, shown)
    } else if let Some(shown) = worst(&impaired) {
        (CheckupAnswer::JustYou, Confidence::Medium, shown)
    } else if troubled.is_empty() {
        (CheckupAnswer::AllFine, sure_if(has_proof), worst(&fine)?)
    } else if troubled.iter().all(|index| is_at(index, false)) {
        let shown = worst(&troubled)?;
        (CheckupAnswer::NotYou, sides[shown].verdict.confidence.max(sure_if(has_proof)), shown)
    } else if all_alike {
        (CheckupAnswer::JustYou, Confidence::Medium, worst(&troubled)?)
    } else if !fine.is_empty() && !may_be_the_line {
        (CheckupAnswer::NotYou, Confidence::Medium, worst(&troubled)?)
    } else {
        (CheckupAnswer::Open, Confidence::Low, worst(&troubled)?)
    };
    let site = |side: &Side| CheckedSite { name: side.source.name.clone(), glance: Glance::of(side) };
    let place = match impairment(shown).filter(|_| near.is_empty()) {
        Some([place]) => Some(*place),
        Some(_) => None,
        None => place(shown).filter(|_| answer != CheckupAnswer::AllFine),
    };
    Some((Checkup { answer, confidence, place, sites: sides.iter().map(site).collect() }, shown))
}
