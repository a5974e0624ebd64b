//! Who should do what, and what that would save.

use super::*;
use burstscope_model::*;

/// Of a cause's cost. If mending it saves less, another delay hides it.
const MASKED: f64 = 0.25;

pub fn of(report: &Report, texts: &[SideText], words: &Words) -> Vec<Action> {
    let mut actions = Vec::new();
    let mended = story::mended(report);
    for ((index, side), text) in (0..).zip(&report.sides).zip(texts).filter(|((index, side), _)| {
        side.error.is_none() && !newer::has_newer_verdict(side) && mended != Some(*index as usize)
    }) {
        let verdict = &side.verdict;
        for found in text
            .findings
            .iter()
            .filter(|found| found.cause == verdict.cause || Some(found.cause) == verdict.tied_with)
        {
            let finding = side.finding(found.cause);
            if finding.is_some_and(|found| found.owner == Owner::Nobody && found.cause != Cause::Unexplained)
            {
                continue;
            }
            actions.push(Action {
                side: index,
                cause: found.cause,
                who: found.who.clone(),
                what: found.next_step.to_string(),
                gain: gain(side, found.cause, words),
                confidence: if found.cause == verdict.cause {
                    text.confidence.clone()
                } else {
                    Some(found.confidence.clone())
                },
            });
        }
    }
    actions
}

fn total_without(side: &Side, cause: Cause) -> Option<Millis> {
    let is_mendable = cause.has_known_gain() && !side::is_untested(side);
    let by_cost =
        side.finding(cause).filter(|_| is_mendable).map(|found| side.phases.total_ms - found.cost_ms);
    let by_cost =
        side.load.as_ref().and_then(|load| Some(load.warm_trouble(cause)?.total_if_fixed_ms)).or(by_cost);
    let fixed =
        side.verdict.total_if_fixed_ms.filter(|_| is_mendable && cause == side.verdict.cause).or(by_cost);
    // Where no data or no content came, nothing shows how long it would have taken.
    fixed.filter(|_| side.load.as_ref().map_or(side.transfer.is_some(), |load| !load.was_never_drawn()))
}

pub fn time_once_fixed(side: &Side, cause: Cause) -> Option<Millis> {
    total_without(side, cause).filter(|_| !is_masked(side, cause))
}

pub fn gain(side: &Side, cause: Cause, words: &Words) -> Option<String> {
    let total = load::second_visit(side, cause).unwrap_or(side.phases.total_ms);
    let (fixed, total) = (units::duration(total_without(side, cause)?), units::duration(total));
    Some(match is_masked(side, cause) {
        true => words.plain("page-gain-hidden"),
        false => words.say("gain", &[("fixed", &fixed), ("total", &total)]),
    })
}

/// In a page, two delays may run side by side, so that most of one's cost is saved only once the other is gone.
fn is_masked(side: &Side, cause: Cause) -> bool {
    let (Some(load), Some(found)) = (&side.load, side.finding(cause)) else { return false };
    let saved = match side.verdict.total_if_fixed_ms.filter(|_| cause == side.verdict.cause) {
        Some(fixed) => load::second_visit(side, cause).unwrap_or(side.phases.total_ms) - fixed,
        None => load.chain.iter().filter(|step| step.cause == Some(cause)).map(Step::duration).sum(),
    };
    saved < found.cost_ms * MASKED
}
