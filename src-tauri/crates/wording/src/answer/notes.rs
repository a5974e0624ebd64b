//! The reasons at more length. Which statements are made is decided first, and each is then put into words once.

use super::{Kind, Subject, Topic};
use crate::fixer::Request;
use crate::overview::{self, Lead};
use crate::{Passage, Tone, comparison, experiments, load, newer, place, side, story, units};
use burstscope_model::*;

enum Statement<'a> {
    /// Why the subject has its verdict, or what came in its place.
    Reasons(&'a Passage),
    Doubt(&'a str),
    Outcome(&'a Comparison),
    Incomparable,
    /// What the watch saw in all its runs.
    OfWatch(&'a Lead),
    /// Where the difference comes from.
    Difference(&'a Comparison),
    /// A side's summary: beside a comparison, with its own time, or with its failure.
    Compared(Subject<'a>),
    Measured(Subject<'a>),
    Failed(Subject<'a>),
    BothHealthy,
    /// The test of one side that found nothing.
    Healthy,
    /// What further evidence showed of a side.
    News(Subject<'a>),
    NeedsNewer,
}

fn choose<'a>(topic: &Topic<'a>, lead: Option<&'a Lead>) -> Vec<Statement<'a>> {
    use Statement::*;
    let (report, subject) = (topic.report, topic.subject);
    let mut chosen = Vec::new();
    if let Some((_, found)) = topic.verdict() {
        chosen.push(Reasons(&found.summary));
        chosen.extend(found.doubt.as_deref().map(Doubt));
    }
    chosen.extend(subject.what_came().map(|_| Reasons(&subject.text.summary)));
    if report.checkup.as_ref().is_some_and(|checkup| checkup.answer == CheckupAnswer::AllFine) {
        chosen.push(NeedsNewer);
        return chosen;
    }
    let mut sides: Vec<Subject> = [subject].into_iter().chain(topic.other).collect();
    sides.sort_by_key(|side| side.index);
    let are_measured = topic.other.is_some() && sides.iter().all(|side| side.is_measured());
    let comparison = report.comparison.as_ref().filter(|_| are_measured);
    if are_measured && lead.is_none() && topic.kind != Kind::Mended {
        chosen.push(comparison.map_or(Incomparable, Outcome));
    }
    chosen.extend(lead.map(OfWatch));
    let is_untold = |side: &&Subject| side.index != subject.index || topic.kind == Kind::Healthy;
    match (topic.other, comparison) {
        (None, _) => chosen.extend((topic.kind == Kind::Healthy).then_some(Healthy)),
        (_, Some(comparison)) => {
            chosen.push(Difference(comparison));
            let is_troubled =
                |it: &&Subject| it.text.tone != Tone::Good && story::mended(report) != Some(it.index);
            chosen.extend(sides.iter().filter(is_untold).filter(is_troubled).copied().map(Compared));
            chosen.extend(sides.iter().all(|side| side.text.tone == Tone::Good).then_some(BothHealthy));
        }
        (_, None) => {
            let told = |side: &Subject<'a>| if side.is_measured() { Measured(*side) } else { Failed(*side) };
            chosen.extend(sides.iter().filter(is_untold).map(told));
        }
    }
    chosen.extend(sides.into_iter().map(News).chain([NeedsNewer]));
    chosen
}

/// `is_quoted` says that the answer's sentence is the first of the subject's reasons.
pub fn of(topic: &Topic, names: &[String], is_quoted: bool, lead: Option<&Lead>) -> Vec<String> {
    let Topic { report, words, .. } = *topic;
    let of_side = |key: &str, Subject { index, text, .. }: Subject| {
        let summary = &*text.summary;
        let values = [("name", &*names[index]), ("title", &text.title), ("total", &text.total)];
        vec![words.say(key, &[&values[..], &[("summary", summary), ("sentence", summary)]].concat())]
    };
    let say = |statement| match statement {
        Statement::Reasons(summary) if is_quoted => vec![words.joined(summary.after_lead())],
        Statement::Reasons(summary) => vec![summary.to_string()],
        Statement::Doubt(text) => vec![text.into()],
        Statement::Outcome(it) => vec![comparison::outcome(report, it, names, words)],
        Statement::Incomparable => vec![words.ended(&words.plain("headline-incomparable"))],
        Statement::OfWatch(lead) => lead.notes.clone(),
        Statement::Difference(it) => {
            let size =
                it.for_bytes.map(|bytes| words.say("compared-by-speed", &[("size", &units::size(bytes))]));
            let story = size.into_iter().chain(story::before_and_after(report, words));
            let ways = comparison::ways_apart(report, names, words).into_iter().filter(|_| !it.alike);
            story.chain(comparison::reasons(report, it, names, words)).chain(ways).collect()
        }
        Statement::Compared(side) => of_side("about-side", side),
        Statement::Measured(side) => of_side("side-measured", side),
        Statement::Failed(side) => of_side("side-failed", side),
        Statement::BothHealthy => {
            let has_delays = report.sides.iter().any(side::has_small_delays);
            vec![words.plain(if has_delays { "both-healthy.small" } else { "both-healthy" })]
        }
        Statement::Healthy => vec![topic.subject.text.summary.to_string()],
        Statement::News(side) => news(topic, side.side, &side.text.name),
        Statement::NeedsNewer => newer::notice(report, words).into_iter().collect(),
    };
    choose(topic, lead).into_iter().flat_map(say).filter(|line: &String| !line.is_empty()).collect()
}

fn news(topic: &Topic, side: &Side, name: &str) -> Vec<String> {
    let Topic { report, words, .. } = *topic;
    let named = |sentence: String| words.say("about-side", &[("name", name), ("sentence", &sentence)]);
    let caveat = |kind: CaveatKind| named(words.plain(&format!("caveat-{}", kind.code())));
    let partial =
        side::not_the_whole_page(side).filter(|_| side.verdict.cause.is_fault() && side.instead.is_none());
    let mut lines: Vec<String> = partial.map(caveat).into_iter().collect();
    lines.extend(story::page_and_file(side, name, words).filter(|_| story::mended(report).is_none()));
    let wait = side.finding(Cause::ServerWait).and_then(|found| found.figures.get(Figure::Duration));
    let news = (place::news(side, words).into_iter())
        .chain(wait.and_then(|wait| Request::of(side, Cause::ServerWait).slowest_step(Millis(wait), words)))
        .chain(overview::usual(side, &report.created, words))
        .chain(crate::contrasts::news(side, words))
        .chain(experiments::news(side, words))
        .chain(crate::user_action::news(side, words))
        .chain(load::news(side, words));
    lines.extend(news.map(|line| if topic.other.is_some() { named(line) } else { line }));
    lines.extend(
        Some(CaveatKind::ViaProxy).filter(|kind| side.has_caveat(*kind) && side.path.is_none()).map(caveat),
    );
    lines
}
