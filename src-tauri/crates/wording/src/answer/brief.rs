//! The headline and its one sentence.

use super::{Kind, Subject, Topic, scope};
use crate::{Passage, Words, comparison, contrasts, finding, load, place, units};
use burstscope_model::*;

pub struct Brief {
    pub headline: String,
    pub sentence: String,
    /// Whether the sentence is the first of the summary, which need not be said again.
    pub quotes_summary: bool,
}

impl Brief {
    fn new(headline: String, sentence: String) -> Brief {
        Brief { headline, sentence, quotes_summary: false }
    }

    fn quoting(headline: String, summary: &Passage) -> Brief {
        Brief { headline, sentence: summary.lead().into(), quotes_summary: true }
    }
}

pub fn of(topic: &Topic) -> Brief {
    let Topic { subject, words, .. } = *topic;
    let Subject { side, text, .. } = subject;
    let gap = topic.report.comparison.as_ref().map(|comparison| units::duration(comparison.difference_ms));
    let amount = gap.unwrap_or_default();
    match (topic.kind, topic.other, topic.verdict()) {
        (Kind::Mended, ..) => {
            let reason = words.plain(&format!("cause-{}.phrase", side.verdict.cause.code()));
            Brief::new(
                words.say("headline-fixed", &[("amount", &amount)]),
                words.say("brief-fixed", &[("reason", &reason)]),
            )
        }
        (Kind::Circumstance(reason), Some(other), _) => {
            let phrase = comparison::describe(reason, side, other.side, words);
            let values = [
                ("reason", reason.code()),
                ("slow", &text.name),
                ("fast", &other.text.name),
                ("amount", &amount),
                ("phrase", &phrase),
            ];
            Brief::new(
                words.say("brief-circumstance", &values),
                words.say("brief-circumstance.sentence", &values),
            )
        }
        (Kind::Healthy, other, _) => {
            let is_two = other.is_some_and(|other| other.text.site != text.site);
            let has_delays = topic.report.sides.iter().any(crate::side::has_small_delays);
            let site = text.site.as_deref().unwrap_or(&text.name);
            let values = [("site", site), ("small", if has_delays { "yes" } else { "no" })];
            // A wait of seconds is not headed "no fault".
            let is_long = side.phases.total_ms - side.phases.idle_ms.unwrap_or_default() > Side::LONG_WAIT;
            let key = match is_long {
                _ if is_two => "brief-both-healthy",
                true if went_on_distance(side) => "brief-healthy.far",
                true => "brief-healthy.long",
                false => "brief-healthy",
            };
            Brief::new(
                words.say(key, &values),
                words.say("brief-scope", &[("scope", scope::of(side).code())]),
            )
        }
        (_, _, Some((finding, found))) if let Some(contrast) = contrasts::behind(finding, side) => {
            Brief::quoting(contrasts::headline(contrast, side, words), &found.summary)
        }
        (_, _, Some((finding, _))) if let Some(screen) = undrawn(side) => {
            let headline = words.say("brief-never-drawn", &[("fullness", screen.fullness.code())]);
            let why = of_finding(finding, subject, words).headline;
            let values = [("cause", finding.cause.code()), ("why", &why), ("total", &text.total)];
            Brief::new(headline, words.say("brief-never-drawn.sentence", &values))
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
        _ => Brief::quoting(text.title.clone(), &text.summary),
    }
}

fn undrawn(side: &Side) -> Option<&Screen> {
    side.load.as_ref().filter(|load| load.was_never_drawn())?.screen.as_ref()
}

/// Whether a round trip to it, or to the host that its page waited for longest, takes longer than across an ocean.
fn went_on_distance(side: &Side) -> bool {
    const FAR: Millis = Millis(170.0);
    side.load.as_ref().and_then(|load| load.hosts.first()?.rtt_ms).or(side.rtt_ms) > Some(FAR)
}

pub fn of_finding(finding: &Finding, subject: Subject, words: &Words) -> Brief {
    let Some(found) = subject.worded(finding) else {
        return Brief::new(finding::title(finding.cause, words), String::new());
    };
    let site = finding.host.as_deref().or(subject.text.site.as_deref());
    let (who, site) = (who(finding, subject.side, site, words), site.unwrap_or("none"));
    let values = [("who", &*who), ("site", site), ("host", site)];
    let is_of_page = subject.side.load.is_some() && load::is_told_by_page(finding.cause, words);
    let key = format!("brief-{}{}", if is_of_page { "page-" } else { "" }, finding.cause.code());
    let say = |part: &str| words.find_complete(&format!("{key}{part}"), &finding.figures, &values);
    // A title that names the place says more than any of these.
    let unplaced = |part: &str| say(part).filter(|_| !place::gives_title(finding, subject.side, words));
    let headline = unplaced("").map_or_else(|| found.title.clone(), |it| closed_up(&it));
    match unplaced(".sentence").or_else(|| say(".anywhere")) {
        Some(sentence) => Brief::new(headline, sentence),
        None => Brief::quoting(headline, &found.summary),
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
        Party::Path if is_relayed && finding.cause == Cause::ServerWait => {
            words.say("who-server-or-proxy", &[("site", &site)])
        }
        Party::Path if finding.cause == Cause::ServerWait && side.load.is_some() => site,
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
