//! What the user did in the browser: whether they were signed in, and which step was timed.

use crate::about::of_each_side;
use crate::{Fact, Words, units};
use burstscope_model::*;

/// Unknown where the page gave no sign of a sign-in.
fn is_signed_in(side: &Side) -> Option<bool> {
    let offers = side.load.iter().flat_map(|load| &load.screen).any(|screen| screen.offers_sign_in);
    let has = side.has_caveat(CaveatKind::SignedIn);
    (has || offers).then_some(has)
}

fn timed(side: &Side, words: &Words) -> Option<String> {
    let load = side.load.as_ref()?;
    let action = load.action.as_ref()?;
    let name = action.name.as_ref().or(action.control.as_ref()).and_then(|name| UserAction::name_from(name));
    let sent =
        Some(load.sent_bytes()).filter(|bytes| action.kind == ActionKind::Saving && *bytes > Bytes::ZERO);
    let size = sent.map_or("none".into(), units::size);
    let values = [("kind", action.kind.code()), ("name", name.as_deref().unwrap_or("none")), ("size", &size)];
    Some(words.say("about-action.value", &values))
}

pub fn facts(report: &Report, words: &Words) -> Vec<Fact> {
    let sign_in = |side: &Side| {
        Some(words.plain(if is_signed_in(side)? { "about-sign-in.yes" } else { "about-sign-in.no" }))
    };
    let mut facts = of_each_side(report, words.plain("about-action"), |side| timed(side, words));
    facts.extend(of_each_side(report, words.plain("about-sign-in"), sign_in));
    facts
}

pub fn news(side: &Side, words: &Words) -> Option<String> {
    let is_offered = is_signed_in(side) == Some(false) && !crate::side::is_untested(side);
    (is_offered && !words.is_for_fixer()).then(|| words.plain("action-offered-sign-in"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    fn told(change: impl Fn(&mut Side, &mut Load)) -> Vec<String> {
        let saved = include_bytes!("../../../../tests/released/format-1.burstscope");
        let (mut report, mut load) = (burstscope_saved::parse(saved).unwrap(), Load::default());
        report.sides.truncate(1);
        change(&mut report.sides[0], &mut load);
        report.sides[0].load = Some(load);
        facts(&report, Words::of(Language::English)).into_iter().map(|fact| fact.value).collect()
    }

    #[test]
    fn an_action_is_named_in_the_users_words_or_else_by_its_control() {
        for (kind, name, control, expected) in [
            (ActionKind::Clicking, Some("Find"), Some("Go"), "A click on “Find”"),
            (ActionKind::Clicking, None, Some("Go"), "A click on “Go”"),
            (ActionKind::Saving, None, None, "Saving, which sent 2.5 MB"),
        ] {
            let said = told(|_, load| {
                load.action =
                    Some(UserAction { kind, name: name.map(Into::into), control: control.map(Into::into) });
                load.requests
                    .push(LoadRequest { sent_bytes: Some(Bytes(2_500_000)), ..LoadRequest::default() });
            });
            assert_eq!(said, [expected]);
        }
    }

    #[test]
    fn a_sign_in_is_told_of_only_where_one_was_made_or_offered() {
        assert_eq!(told(|_, _| ()), [""; 0]);
        assert_eq!(told(|side, _| side.caveats.push(CaveatKind::SignedIn.plain())), ["Signed in"]);
        let offer = Screen { offers_sign_in: true, ..Screen::default() };
        assert_eq!(told(|_, load| load.screen = Some(offer.clone())), ["Not signed in"]);
    }
}
