//! Which side was slower, and why.

use super::*;
use burstscope_model::*;

/// A part smaller than this share of the largest is left to the table.
const WORTH_A_SENTENCE: f64 = 0.25;

/// By how much the slower side was slower.
pub fn outcome(report: &Report, comparison: &Comparison, names: &[String], words: &Words) -> String {
    let slower = comparison.slower.min(1) as usize;
    let speeds = [slower, 1 - slower].map(|index| {
        let transfer = report.sides[index].transfer.as_ref();
        transfer.and_then(|transfer| transfer.speed_rate).map_or("?".into(), |rate| words.speed(rate))
    });
    let values = [
        ("slow", &*names[slower]),
        ("fast", &names[1 - slower]),
        ("amount", &units::duration(comparison.difference_ms)),
        ("slow-speed", &speeds[0]),
        ("fast-speed", &speeds[1]),
    ];
    let key = match comparison.for_bytes {
        _ if comparison.alike => "headline-alike",
        Some(_) => "headline-by-speed",
        None => "headline-slower",
    };
    words.ended(&words.say(key, &values))
}

/// Two tests of one site are told apart by who ran them, or else by their letters.
pub fn names(report: &Report, texts: &[SideText]) -> Vec<String> {
    let people: Vec<Option<String>> =
        report.sides.iter().map(|side| about::person(side.ran_by.as_ref()?)).collect();
    let name = |(text, person): (&SideText, &Option<String>)| {
        let is_shared = texts.iter().filter(|other| other.name == text.name).count() > 1;
        let is_own = |_: &String| people.iter().filter(|other| *other == person).count() == 1;
        match person.clone().filter(is_own) {
            Some(person) if is_shared => person,
            _ if text.name.is_empty() => text.letter.clone(),
            _ if is_shared => format!("{} ({})", text.letter, text.name),
            _ => text.name.clone(),
        }
    };
    texts.iter().zip(&people).map(name).collect()
}

/// Gives two sides of one name each a name of its own: before and after, or as in [`names`].
pub fn tell_apart(report: &Report, texts: &mut [SideText], words: &Words) {
    let (occasions, names) = (story::two_occasions(report), names(report, texts));
    for (index, ((text, name), side)) in texts.iter_mut().zip(names).zip(&report.sides).enumerate() {
        text.name = match occasions.filter(|_| side.label.is_none()) {
            Some((before, _)) => words.plain(if index == before { "bar-before" } else { "bar-after" }),
            None => name,
        };
    }
}

pub fn reasons(report: &Report, comparison: &Comparison, names: &[String], words: &Words) -> Vec<String> {
    let named =
        || comparison.parts.iter().filter(|part| part.reason != Reason::Circumstance(Circumstance::Rest));
    let largest = named().map(|part| part.ms.abs()).fold(Millis::ZERO, Millis::max);
    let slower = comparison.slower.min(1) as usize;
    let noise = report.sides[slower].phases.total_ms * 0.1;
    // Where both are healthy, what the model makes of a difference within the noise is noise too.
    if comparison.alike && (largest < noise || report.sides.iter().all(|side| !side.verdict.cause.is_fault()))
    {
        return Vec::new();
    }
    let mut told: Vec<&Part> =
        named().filter(|part| part.ms.abs() >= largest * WORTH_A_SENTENCE).take(3).collect();
    told.sort_by_key(|part| part.ms < Millis::ZERO);
    let sentence = |part: &Part| {
        // The side that the part counts against comes first in its description.
        let (loser, winner) =
            if part.ms > Millis::ZERO { (slower, 1 - slower) } else { (1 - slower, slower) };
        let key = match part.ms {
            ms if ms < Millis::ZERO => "part-against",
            ms if ms > comparison.difference_ms * 1.2 => "part-exceeds",
            ms if ms > comparison.difference_ms * 0.95 => "part-all",
            _ => "part-of",
        };
        let reason = describe(part.reason, &report.sides[loser], &report.sides[winner], words);
        words.say(
            key,
            &[("amount", &units::duration(part.ms.abs())), ("reason", &reason), ("name", &names[loser])],
        )
    };
    told.into_iter().map(sentence).collect()
}

/// Where only one of two tests went through a proxy or a VPN, any delay of its own may be there.
pub fn ways_apart(report: &Report, names: &[String], words: &Words) -> Vec<String> {
    let [a, b] = &report.sides[..] else { return Vec::new() };
    let told = |key: &str, uses: fn(&Side) -> Option<bool>| {
        let with = usize::from(uses(b)?);
        let values = [("with", &*names[with]), ("without", &names[1 - with])];
        (uses(a)? != uses(b)?).then(|| words.say(key, &values))
    };
    [told("only-one-by.proxy", Side::known_to_use_proxy), told("only-one-by.vpn", Side::uses_vpn)]
        .into_iter()
        .flatten()
        .collect()
}

pub fn describe(reason: Reason, loser: &Side, winner: &Side, words: &Words) -> String {
    let circumstance = match reason {
        Reason::Cause(cause) => return words.plain(&format!("cause-{}.phrase", cause.code())),
        Reason::Circumstance(circumstance) => circumstance,
    };
    let value = |side: &Side| {
        let transfer = side.transfer.as_ref();
        Some(match circumstance {
            Circumstance::Size => units::size(transfer?.bytes),
            Circumstance::Distance => units::duration(side.rtt_ms?),
            Circumstance::FirstWindow => units::size(transfer?.first_window_bytes.unwrap_or(transfer?.bytes)),
            Circumstance::Handshakes => transfer?.setup_round_trips.to_string(),
            Circumstance::Idle | Circumstance::Rest => String::new(),
        })
    };
    let (own, other) = (value(loser).unwrap_or_default(), value(winner).unwrap_or_default());
    words.say(&format!("reason-{}.phrase", circumstance.code()), &[("own", &own), ("other", &other)])
}

pub fn parts(report: &Report, words: &Words) -> Vec<PartText> {
    let is_compared = !report.sides.iter().any(side::is_untested) && !newer::breaks_comparison(report);
    let parts = report.comparison.as_ref().filter(|_| is_compared).map_or(&[][..], |it| &it.parts);
    let amounts = units::adding_up(&parts.iter().map(|part| part.ms).collect::<Vec<_>>());
    let text = |(part, amount): (&Part, String)| PartText {
        reason: part.reason,
        label: match part.reason {
            Reason::Cause(cause) => finding::title(cause, words),
            Reason::Circumstance(circumstance) => words.plain(&format!("reason-{}", circumstance.code())),
        },
        ms: part.ms,
        amount: format!("{}{amount}", if part.ms > Millis::ZERO { "+" } else { "" }),
    };
    parts.iter().zip(amounts).map(text).collect()
}
