//! One finding in words: a sentence for anyone, what to do and whom to ask, then the figures.

use super::{Fact, FindingText, Words, fixer, units};
use burstscope_model::{Cause, Finding, Party, Side};

pub fn title(cause: Cause, words: &Words) -> String {
    words.plain(&format!("cause-{}", cause.code()))
}

pub fn explain(finding: &Finding, side: &Side, words: &Words) -> FindingText {
    // A page has no transfer of its own, but the request that was tested alone has.
    let sender = side
        .with_nested()
        .find_map(|it| it.transfer.as_ref())
        .map_or(Party::Server, |transfer| transfer.sender);
    let roles = [("party", finding.party.code()), ("sender", sender.code())];
    let say = |part: &str| {
        words.passage(&format!("cause-{}.{part}", finding.cause.code()), &finding.figures, &roles)
    };
    let figure = |(&figure, &value)| Fact {
        label: words.plain(&format!("figure-{}", burstscope_model::Figure::code(figure))),
        value: units::figure(figure, value, words.locale().speed_unit),
        meaning: None,
    };
    let candidates: Vec<String> = finding
        .candidates
        .iter()
        .map(|&cause| words.plain(&format!("cause-{}.phrase", cause.code())))
        .collect();
    let candidates = candidates.join(&words.plain("list-separator"));
    let (check, commands) = fixer::check(finding, side, say("check").into(), words);
    let doubt = if finding.cause == Cause::Unexplained { "doubt-candidates" } else { "doubt-look-alikes" };
    let is_verdict = finding.cause == side.verdict.cause;
    let confidence = if is_verdict { side.verdict.confidence } else { finding.confidence };
    FindingText {
        cause: finding.cause,
        title: title(finding.cause, words),
        summary: say("summary"),
        cost: units::duration(finding.cost_ms),
        confidence: words.plain(&format!("confidence-{}", confidence.code())),
        who: words.plain(&format!("owner-{}", finding.owner.code())),
        next_step: say("next"),
        remedies: fixer::remedies(finding, side, &roles, words),
        check,
        commands,
        doubt: (!candidates.is_empty()).then(|| words.say(doubt, &[("causes", &candidates)])),
        figures: finding.figures.0.iter().map(figure).collect(),
        stretch: finding.stretch,
    }
}
