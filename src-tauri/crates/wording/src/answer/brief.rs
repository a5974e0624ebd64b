//! The headline and its one sentence.

use super::{Case, Kind, Subject, scope};
use crate::{Words, finding, headline, load, units};
use burstscope_model::*;

pub struct Brief {
    pub headline: String,
    pub sentence: String,
}

/// A text's first sentence, and the rest. A full stop inside a name or a number has no space after it.
pub fn split_sentence(text: &str) -> (&str, &str) {
    let ends = [". ", "。"].map(|stop| text.find(stop).map(|at| at + stop.trim_end().len()));
    let (first, rest) = text.split_at(ends.into_iter().flatten().min().unwrap_or(text.len()));
    (first, rest.trim_start())
}

pub fn of(case: &Case) -> Brief {
    let Case { subject, words, .. } = *case;
    let Subject { side, text, .. } = subject;
    let gap = case.report.comparison.as_ref().map(|comparison| units::duration(comparison.difference_ms));
    let amount = gap.unwrap_or_default();
    match (case.kind, case.other, case.verdict()) {
        (Kind::Mended, ..) => {
            let reason = words.plain(&format!("cause-{}.phrase", side.verdict.cause.code()));
            Brief {
                headline: words.say("headline-fixed", &[("amount", &amount)]),
                sentence: words.say("brief-fixed", &[("reason", &reason)]),
            }
        }
        (Kind::Circumstance(reason), Some(other), _) => {
            let phrase = headline::describe(reason, side, other.side, words);
            let values = [
                ("reason", reason.code()),
                ("slow", &text.name),
                ("fast", &other.text.name),
                ("amount", &amount),
                ("phrase", &phrase),
            ];
            Brief {
                headline: words.say("brief-circumstance", &values),
                sentence: words.say("brief-circumstance.sentence", &values),
            }
        }
        (Kind::Healthy, other, _) => {
            let is_two = other.is_some_and(|other| other.text.site != text.site);
            let has_delays = case.report.sides.iter().any(crate::side::has_small_delays);
            let site = text.site.as_deref().unwrap_or(&text.name);
            let values = [("site", site), ("small", if has_delays { "yes" } else { "no" })];
            Brief {
                headline: words.say(if is_two { "brief-both-healthy" } else { "brief-healthy" }, &values),
                sentence: words.say("brief-scope", &[("scope", scope::of(side).code())]),
            }
        }
        (_, _, Some((finding, _))) => {
            let brief = of_finding(finding, subject, words);
            let is_guess = side.verdict.confidence == Confidence::Low && finding.cause != Cause::Unexplained;
            match is_guess {
                true => {
                    Brief { headline: words.say("brief-possibly", &[("headline", &brief.headline)]), ..brief }
                }
                false => brief,
            }
        }
        _ => Brief { headline: text.title.clone(), sentence: split_sentence(&text.summary).0.into() },
    }
}

pub fn of_finding(finding: &Finding, subject: Subject, words: &Words) -> Brief {
    let plain_title = finding::title(finding.cause, words);
    let Some(found) = subject.worded(finding) else {
        return Brief { headline: plain_title, sentence: String::new() };
    };
    let site = finding.host.as_deref().or(subject.text.site.as_deref());
    let (who, site) = (who(finding, subject.side, site, words), site.unwrap_or("none"));
    let values = [("who", &*who), ("site", site), ("host", site)];
    let is_of_page = subject.side.load.is_some() && load::is_told_by_page(finding.cause, words);
    let key = format!("brief-{}{}", if is_of_page { "page-" } else { "" }, finding.cause.code());
    // A title that names the place says more than any of these, and "none" is a figure or name that is not known.
    let say = |part: &str| {
        let text = words.find(&format!("{key}{part}"), &finding.figures, &values)?;
        ((found.title == plain_title || part == ".anywhere") && !text.contains("none")).then_some(text)
    };
    Brief {
        headline: say("").map(|it| closed_up(&it)).unwrap_or_else(|| found.title.clone()),
        sentence: say(".sentence")
            .or(say(".anywhere"))
            .unwrap_or_else(|| split_sentence(&found.summary).0.into()),
    }
}

/// The site is named alone only where nothing between could be the real sender.
fn who(finding: &Finding, side: &Side, site: Option<&str>, words: &Words) -> String {
    let site = site.map_or_else(|| words.plain("who-server"), crate::inert);
    let is_relayed = [CaveatKind::ViaProxy, CaveatKind::BoxBetween].iter().any(|kind| side.has_caveat(*kind));
    let is_doubted = finding.owner != Owner::Site || finding.owner_confidence == Some(Confidence::Low);
    match finding.party {
        Party::Client => words.plain("who-client"),
        Party::Server if is_relayed && is_doubted => words.say("who-server-or-proxy", &[("site", &site)]),
        Party::Server => site,
        Party::Path | Party::Unknown => words.plain("who-unknown"),
    }
}

/// Chinese has a space beside a Latin name, and none where a Chinese word stands in for that name.
fn closed_up(text: &str) -> String {
    let is_han = |letter: Option<char>| letter.is_some_and(|it| ('\u{4e00}'..='\u{9fff}').contains(&it));
    text.split(' ').fold(String::new(), |done, word| {
        let joins = done.is_empty() || is_han(done.chars().last()) && is_han(word.chars().next());
        done + if joins { "" } else { " " } + word
    })
}
