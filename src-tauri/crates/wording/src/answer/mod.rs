//! The answer that is read in five seconds: the cause, one sentence, one owner, the times, one step and one chart.

mod bars;
mod brief;
mod fix;
mod next_step;
mod notes;
mod proof;
mod rows;
mod scope;
#[cfg(test)]
pub(crate) mod tests;

pub use bars::TimeBar;
pub use fix::FixText;
pub use next_step::{NextStep, OwnerText};
pub use proof::{Proof, ProofKind, ProofRow};

use crate::overview::Lead;
use crate::{Action, Fact, FindingText, SideText, Tone, Words, place, side, story, units};
use burstscope_model::*;

/// The bar that a verdict must clear, which a second fault must clear too.
const NOTICEABLE: Millis = Millis(100.0);
const NOTABLE_SHARE: f64 = 0.15;

records! {
    #[derive(Default)]
    pub struct AnswerText {
        pub headline: String,
        pub sentence: String,
        pub tone: Tone,
        /// The side that the answer is about.
        pub side: u32,
        /// A second fault, or the other side's trouble.
        pub also: Vec<String>,
        pub bars: Vec<TimeBar>,
        pub owner: Option<OwnerText>,
        /// What the main button does, and what it says.
        pub step: NextStep,
        pub step_label: String,
        /// The other things that the advice speaks of, each with what its button says.
        pub further_steps: Vec<(NextStep, String)>,
        /// What `test_request` tests.
        pub request_url: Option<String>,
        /// What a log is searched by.
        pub request: Vec<Fact>,
        pub proof: Option<Proof>,
        /// Whether the fault of `side` is gone in the other, later one.
        pub is_mended: bool,
        /// The reasons at more length, for below the chart.
        pub notes: Vec<String>,
        /// What to do, and what that would save.
        pub advice: Vec<String>,
        /// Where no fault was found: what was not looked at.
        pub unseen: Vec<String>,
        /// Only in words for whoever fixes it.
        pub fix: Option<FixText>,
    }
}

/// One side, with its words.
#[derive(Clone, Copy)]
struct Subject<'a> {
    index: usize,
    side: &'a Side,
    text: &'a SideText,
}

impl<'a> Subject<'a> {
    fn is_measured(self) -> bool {
        self.side.error.is_none() && !side::is_untested(self.side)
    }

    fn worded(self, finding: &Finding) -> Option<&'a FindingText> {
        self.text.findings.iter().find(|found| found.cause == finding.cause)
    }

    /// What came in place of the site.
    fn what_came(self) -> Option<(&'a Finding, &'a FindingText)> {
        let finding = self.side.finding(Cause::NotTested)?;
        Some((finding, self.worded(finding)?))
    }

    /// The finding that the side's title tells, if it tells one.
    fn verdict(self) -> Option<(&'a Finding, &'a FindingText)> {
        let finding = side::told_finding(self.side).filter(|_| self.is_measured())?;
        Some((finding, self.worded(finding)?))
    }

    /// The first side is the one that the user complains of, so nothing outranks its not being measured.
    fn rank(self) -> u8 {
        match self.text.tone {
            _ if !self.is_measured() && self.index == 0 => 6,
            Tone::Fault if self.is_measured() => 5,
            _ if !self.is_measured() => 4,
            Tone::Limit | Tone::Minor => 3,
            Tone::Unsure => 2,
            _ => 0,
        }
    }
}

/// What kind of answer a report gets.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// One side's verdict, its failure, or what came in its stead.
    OfSide,
    Healthy,
    /// The slower side has no fault, only a reason.
    Circumstance(Reason),
    /// The subject is the earlier side, whose fault is gone.
    Mended,
}

struct Topic<'a> {
    report: &'a Report,
    kind: Kind,
    subject: Subject<'a>,
    other: Option<Subject<'a>>,
    words: &'a Words,
}

impl<'a> Topic<'a> {
    fn of(report: &'a Report, texts: &'a [SideText], words: &'a Words) -> Option<Topic<'a>> {
        let sides = report.sides.iter().zip(texts).enumerate().take(2);
        let mut sides: Vec<Subject> =
            sides.map(|(index, (side, text))| Subject { index, side, text }).collect();
        let time = |subject: &Subject| subject.side.phases.total_ms.0;
        sides.sort_by(|a, b| b.rank().cmp(&a.rank()).then(time(b).total_cmp(&time(a))));
        let find = |index: usize| sides.iter().find(|subject| subject.index == index).copied();
        let gap = report.comparison.as_ref().filter(|comparison| !comparison.alike);
        let slower = gap.and_then(|gap| find(gap.slower as usize));
        let is_reason = |part: &&Part| {
            part.ms > Millis::ZERO
                && matches!(part.reason, Reason::Circumstance(it) if it != Circumstance::Rest)
        };
        let reason = gap.and_then(|gap| gap.parts.first().filter(is_reason));
        let first = *sides.first()?;
        let (kind, subject) = match (story::mended(report).and_then(find), slower.zip(reason)) {
            (Some(before), _) if slower.is_some_and(|it| it.index == before.index) => (Kind::Mended, before),
            (_, Some((slower, part))) if slower.rank() == 0 && first.rank() <= 3 => {
                (Kind::Circumstance(part.reason), slower)
            }
            _ if first.rank() == 0 => (Kind::Healthy, first),
            _ => (Kind::OfSide, first),
        };
        let other = sides.iter().find(|other| other.index != subject.index).copied();
        Some(Topic { report, kind, subject, other, words })
    }

    /// The verdict, where the answer is one.
    fn verdict(&self) -> Option<(&'a Finding, &'a FindingText)> {
        self.subject.verdict().filter(|_| self.kind == Kind::OfSide)
    }

    fn also(&self) -> Vec<String> {
        let (subject, words) = (self.subject, self.words);
        let (verdict, total) = (&subject.side.verdict, subject.side.phases.total_ms);
        let told = self.verdict().map(|(finding, _)| finding.cause);
        let is_second = |found: &&Finding| {
            let matters = found.cost_ms >= NOTICEABLE.max(total * NOTABLE_SHARE);
            found.cause.is_fault()
                && ![told, Some(Cause::NotTested)].contains(&Some(found.cause))
                && (matters || verdict.tied_with == Some(found.cause))
        };
        let is_told_by_side = self.kind == Kind::OfSide && subject.side.error.is_none();
        let second = subject.side.findings.iter().find(is_second).filter(|_| is_told_by_side).map(|found| {
            let key = if subject.is_measured() { "brief-second" } else { "brief-on-the-way" };
            let headline = brief::of_finding(found, subject, words).headline;
            words.say(key, &[("cost", &units::duration(found.cost_ms)), ("headline", &headline)])
        });
        let small = self.verdict().filter(|_| subject.text.tone == Tone::Minor && second.is_none());
        let small = small.map(|(_, found)| words.say("brief-minor", &[("cost", &found.cost)]));
        let other = self.other.filter(|other| other.rank() >= 3).map(|other| {
            words.say("brief-other-side", &[("name", &other.text.name), ("title", &other.text.title)])
        });
        // A capture cannot tell a finished download from one whose server stopped sending.
        let left_open = subject.side.caveats.iter().find(|caveat| caveat.kind == CaveatKind::LeftOpen);
        let left_open = left_open.filter(|_| self.kind == Kind::Healthy);
        let left_open = left_open.map(|caveat| words.about("brief-left-open", &caveat.figures, &[]));
        let impaired = place::impairments(subject.side, words).into_iter().next();
        [second, small, other, left_open, impaired].into_iter().flatten().collect()
    }
}

/// `names` tell two tests of one site apart by their letters.
pub fn of(
    report: &Report,
    sides: &[SideText],
    names: &[String],
    actions: &[Action],
    lead: Option<Lead>,
    words: &Words,
) -> AnswerText {
    let Some(topic) = Topic::of(report, sides, words) else { return AnswerText::default() };
    let brief = brief::of(&topic);
    let (step, step_label) = next_step::choose(&topic);
    let tone = match (topic.kind, topic.other) {
        (Kind::Mended, Some(after)) => after.text.tone,
        _ => topic.subject.text.tone,
    };
    let answer = AnswerText {
        notes: notes::of(&topic, names, brief.quotes_summary && lead.is_none(), lead.as_ref()),
        headline: match side::is_upload(topic.subject.side) {
            true => words.say("brief-upload", &[("headline", &brief.headline)]),
            false => brief.headline,
        },
        sentence: brief.sentence,
        tone,
        side: topic.subject.index as u32,
        also: topic.also(),
        bars: bars::of(&topic),
        owner: next_step::owner(&topic, step),
        step,
        step_label,
        further_steps: next_step::further(&topic, step),
        request_url: next_step::request_to_test(&topic),
        request: fix::request(&topic),
        proof: proof::of(&topic).map(|proof| proof.named_for(&topic)),
        is_mended: topic.kind == Kind::Mended,
        advice: next_step::advice(&topic, actions),
        unseen: scope::unseen(&topic),
        fix: fix::of(&topic).filter(|_| words.is_for_fixer()),
    };
    match lead {
        Some(lead) => led_by(lead, answer, &topic, !actions.is_empty()),
        None => answer,
    }
}

fn led_by(lead: Lead, of_example: AnswerText, topic: &Topic, has_actions: bool) -> AnswerText {
    // The site may have borne a bad link well. That link is then the news.
    let impaired = place::impairments(topic.subject.side, topic.words).into_iter().next();
    let (example, tone) = match impaired.filter(|_| topic.kind == Kind::Healthy) {
        Some(impaired) => (impaired, Tone::Minor),
        // Its headline would not say for whom it waits.
        None if topic.subject.side.load.as_ref().is_some_and(Load::was_never_drawn) => {
            (of_example.sentence, of_example.tone)
        }
        None => (of_example.headline, of_example.tone),
    };
    // A watch's headline has only the cause.
    let names_host =
        topic.verdict().is_some_and(|(finding, _)| finding.host.is_some()) && tone == Tone::Fault;
    AnswerText {
        headline: lead.headline,
        sentence: lead.sentence,
        tone: lead.tone.unwrap_or(tone),
        also: (lead.tone.is_none() || names_host).then_some(example).into_iter().collect(),
        proof: Some(Proof::new(ProofKind::Overview, String::new())),
        owner: of_example.owner.filter(|_| has_actions),
        fix: of_example.fix.filter(|_| has_actions),
        ..of_example
    }
}
