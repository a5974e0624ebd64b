//! The answer at the top: which side was slower, why, and who should do what.

use super::*;
use burstscope_model::*;

/// A part smaller than this share of the largest is left to the table.
const WORTH_A_SENTENCE: f64 = 0.25;

pub fn answer(report: &Report, texts: &[SideText], words: &Words) -> (String, Tone, Vec<String>) {
    let names = names(texts);
    let mut summary = Vec::new();
    // The time of a sign-in form or an error page compares with nothing.
    let untested = report.sides.iter().position(side::is_untested);
    let (headline, tone) = match (texts, report.comparison.as_ref().filter(|_| untested.is_none())) {
        ([only], _) => {
            let key = if only.error.is_some() || untested.is_some() {
                "headline-failed"
            } else {
                "headline-single"
            };
            summary.push(only.summary.clone());
            // A HAR's name says less than that of the page in it.
            let page =
                report.sides[0].load.as_ref().filter(|_| report.sides[0].source.kind == SourceKind::File);
            let host = page.and_then(|load| url::Url::parse(&load.url).ok()?.host_str().map(str::to_owned));
            let name = host.as_ref().unwrap_or(&names[0]);
            (words.say(key, &[("name", name), ("total", &only.total), ("title", &only.title)]), only.tone)
        }
        ([_, _], Some(comparison)) => {
            let slower = comparison.slower.min(1) as usize;
            let amount = units::duration(comparison.difference_ms);
            let speeds = [slower, 1 - slower].map(|index| {
                report.sides[index]
                    .transfer
                    .as_ref()
                    .and_then(|transfer| transfer.speed_rate)
                    .map_or("?".into(), units::speed)
            });
            let values = [
                ("slow", &*names[slower]),
                ("fast", &names[1 - slower]),
                ("amount", &amount),
                ("slow-speed", &speeds[0]),
                ("fast-speed", &speeds[1]),
            ];
            summary.extend(
                comparison
                    .for_bytes
                    .map(|bytes| words.say("compared-by-speed", &[("size", &units::size(bytes))])),
            );
            summary.extend(story::before_and_after(report, words));
            summary.extend(reasons(report, comparison, &names, words));
            // Each side that has something wrong is told, the slower first; a fault may sit on the faster.
            let worth_telling =
                [slower, 1 - slower].into_iter().filter(|&index| texts[index].tone != Tone::Good);
            let told: Vec<usize> =
                worth_telling.filter(|index| story::mended(report) != Some(*index)).collect();
            summary.extend(told.iter().map(|&index| about_side(&names[index], &texts[index].summary, words)));
            summary.extend(texts.iter().all(|text| text.tone == Tone::Good).then(|| {
                let has_delays = report.sides.iter().any(side::has_small_delays);
                words.plain(if has_delays { "both-healthy.small" } else { "both-healthy" })
            }));
            let key = match comparison.for_bytes {
                _ if comparison.alike => "headline-alike",
                Some(_) => "headline-by-speed",
                None => "headline-slower",
            };
            match story::mended(report) {
                Some(before) if before == slower => {
                    (words.say("headline-fixed", &values), texts[1 - before].tone)
                }
                _ => (words.say(key, &values), told.first().map_or(Tone::Good, |&index| texts[index].tone)),
            }
        }
        _ => {
            let line = |((name, text), side): ((&String, &SideText), &Side)| {
                let is_measured = text.error.is_none() && !side::is_untested(side);
                let key = if is_measured { "side-measured" } else { "side-failed" };
                words.say(
                    key,
                    &[
                        ("name", name),
                        ("title", &text.title),
                        ("total", &text.total),
                        ("summary", &text.summary),
                    ],
                )
            };
            summary.extend(names.iter().zip(texts).zip(&report.sides).map(line));
            let failed: Vec<&String> = names
                .iter()
                .zip(texts)
                .filter(|(_, text)| text.error.is_some())
                .map(|(name, _)| name)
                .collect();
            match failed[..] {
                [name] => (words.say("headline-one-failed", &[("name", name)]), Tone::Failed),
                [] => match untested {
                    Some(index) => (about_side(&names[index], &texts[index].title, words), Tone::Unsure),
                    None => (words.plain("headline-incomparable"), Tone::Unsure),
                },
                _ => (words.plain("headline-both-failed"), Tone::Failed),
            }
        }
    };
    for (side, name) in report.sides.iter().zip(&names) {
        let partial = super::side::not_the_whole_page(side)
            .filter(|_| side.verdict.cause.is_fault() && side.instead.is_none());
        summary.extend(
            partial.map(|kind| about_side(name, &words.plain(&format!("caveat-{}", kind.code())), words)),
        );
        summary.extend(story::page_and_file(side, name, words).filter(|_| story::mended(report).is_none()));
        let news = experiments::news(side, words).into_iter().chain(load::news(side, words));
        let news = place::news(side, words)
            .into_iter()
            .chain(overview::usual(side, &report.created, words))
            .chain(news);
        summary.extend(news.map(|line| if texts.len() > 1 { about_side(name, &line, words) } else { line }));
        let tie = side.verdict.tied_with.filter(|_| side.error.is_none());
        summary.extend(
            tie.map(|cause| {
                words.say("near-tie", &[("name", name), ("title", &finding::title(cause, words))])
            }),
        );
        summary.extend(
            (side.has_caveat(CaveatKind::ViaProxy) && side.path.is_none())
                .then(|| about_side(name, &words.plain("caveat-via_proxy"), words)),
        );
    }
    (headline, tone, summary)
}

fn about_side(name: &str, sentence: &str, words: &Words) -> String {
    words.say("about-side", &[("name", name), ("sentence", sentence)])
}

/// Two tests of one site are told apart by their letters.
fn names(texts: &[SideText]) -> Vec<String> {
    let name = |text: &SideText| match texts.iter().filter(|other| other.name == text.name).count() {
        _ if text.name.is_empty() => text.letter.clone(),
        1 => text.name.clone(),
        _ => format!("{} ({})", text.letter, text.name),
    };
    texts.iter().map(name).collect()
}

/// Gives two sides of one name each a name of its own: before and after, or its letter.
pub fn tell_apart(report: &Report, texts: &mut [SideText], words: &Words) {
    let (occasions, names) = (story::two_occasions(report), names(texts));
    for (index, ((text, name), side)) in texts.iter_mut().zip(names).zip(&report.sides).enumerate() {
        text.name = match occasions.filter(|_| side.label.is_none()) {
            Some((before, _)) => words.plain(if index == before { "bar-before" } else { "bar-after" }),
            None => name,
        };
    }
}

fn reasons(report: &Report, comparison: &Comparison, names: &[String], words: &Words) -> Vec<String> {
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
    let is_compared = !report.sides.iter().any(side::is_untested);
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

pub fn actions(report: &Report, texts: &[SideText], words: &Words) -> Vec<Action> {
    let mut actions = Vec::new();
    let mended = story::mended(report);
    for ((index, side), text) in (0..)
        .zip(&report.sides)
        .zip(texts)
        .filter(|((index, side), _)| side.error.is_none() && mended != Some(*index as usize))
    {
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
                who: found.who.clone(),
                what: found.next_step.clone(),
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
    let is_mendable = cause.is_fault() && !side::is_untested(side);
    let by_cost =
        side.finding(cause).filter(|_| is_mendable).map(|found| side.phases.total_ms - found.cost_ms);
    let fixed =
        side.verdict.total_if_fixed_ms.filter(|_| is_mendable && cause == side.verdict.cause).or(by_cost);
    // Where no data came, nothing shows how long it would have taken.
    fixed.filter(|_| side.transfer.is_some() || side.load.is_some())
}

pub fn time_once_fixed(side: &Side, cause: Cause) -> Option<Millis> {
    total_without(side, cause).filter(|_| !is_masked(side, cause))
}

pub fn gain(side: &Side, cause: Cause, words: &Words) -> Option<String> {
    let (fixed, total) =
        (units::duration(total_without(side, cause)?), units::duration(side.phases.total_ms));
    Some(match is_masked(side, cause) {
        true => words.plain("page-gain-hidden"),
        false => words.say("gain", &[("fixed", &fixed), ("total", &total)]),
    })
}

/// In a page, two delays may run side by side, so that most of one's cost is saved only once the other is gone.
fn is_masked(side: &Side, cause: Cause) -> bool {
    let (Some(load), Some(found)) = (&side.load, side.finding(cause)) else { return false };
    let saved = match side.verdict.total_if_fixed_ms.filter(|_| cause == side.verdict.cause) {
        Some(fixed) => side.phases.total_ms - fixed,
        None => load.chain.iter().filter(|step| step.cause == Some(cause)).map(Step::duration).sum(),
    };
    saved < found.cost_ms * WORTH_A_SENTENCE
}
