//! One finding in words: a sentence for anyone, what to do and whom to ask, then the figures.

use super::{Fact, FindingText, Words, units};
use burstscope_model::{Cause, Finding, Party, Side};

pub fn title(cause: Cause, words: &Words) -> String {
    words.plain(&format!("cause-{}", cause.code()))
}

pub fn explain(finding: &Finding, side: &Side, words: &Words) -> FindingText {
    let sender = side.transfer.as_ref().map_or(Party::Server, |transfer| transfer.sender);
    let roles = [("party", finding.party.code()), ("sender", sender.code())];
    let say = |part: &str| {
        words.passage(&format!("cause-{}.{part}", finding.cause.code()), &finding.figures, &roles)
    };
    let figure = |(&figure, &value)| Fact {
        label: words.plain(&format!("figure-{}", burstscope_model::Figure::code(figure))),
        value: units::figure(figure, value, words.locale().speed_unit),
        meaning: None,
    };
    let candidates: Vec<String> =
        finding.candidates.iter().map(|&cause| title(cause, words).to_lowercase()).collect();
    let candidates = candidates.join(&words.plain("list-separator"));
    let doubt = if finding.cause == Cause::Unexplained { "doubt-candidates" } else { "doubt-look-alikes" };
    FindingText {
        cause: finding.cause,
        title: title(finding.cause, words),
        summary: say("summary"),
        cost: units::duration(finding.cost_ms),
        confidence: words.plain(&format!("confidence-{}", finding.confidence.code())),
        who: words.plain(&format!("owner-{}", finding.owner.code())),
        next_step: say("next"),
        remedies: say("remedy").lines().map(str::to_owned).collect(),
        check: say("check").into(),
        doubt: (!candidates.is_empty())
            .then(|| words.say(doubt, &[("causes", &candidates), ("evidence", side.evidence.code())])),
        figures: finding.figures.0.iter().map(figure).collect(),
        stretch: finding.stretch,
    }
}
