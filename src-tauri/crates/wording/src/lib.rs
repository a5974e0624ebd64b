//! A report in words, in one language. The window, the command line and the exports all show this.

mod about;
mod actions;
mod answer;
mod catalogue;
mod comparison;
mod contrasts;
mod experiments;
mod facts;
mod finding;
mod fixer;
mod group;
mod load;
mod newer;
mod not_tested;
mod overview;
mod passage;
mod path;
mod phases;
mod place;
mod side;
mod story;
pub mod units;
mod user_action;

pub use answer::{AnswerText, FixText, NextStep, OwnerText, Proof, ProofKind, ProofRow, TimeBar};
pub use catalogue::{Language, Locale, Words, inert};
pub use group::{GroupRow, GroupText, explain_group};
pub use overview::{OverviewRow, OverviewText};
pub use passage::Passage;
pub use path::{PathPartText, PathText};
pub use phases::PHASES;
pub use side::{explain_failure, explain_side, letter};

use burstscope_model::{Cause, CheckupAnswer, Millis, Reason, Report, Stretch, codes, records};

codes! {
    /// How the answer should look, besides what it says.
    #[derive(Default)]
    pub enum Tone {
        Good = "good",
        Limit = "limit",
        Fault = "fault",
        /// A fault that costs too little to be alarming.
        Minor = "minor",
        #[default]
        Unsure = "unsure",
        Failed = "failed",
    }
}

records! {
    pub struct Explanation {
        pub language: Language,
        /// Who should do what, for each side that needs something done.
        pub actions: Vec<Action>,
        pub parts: Vec<PartText>,
        pub sides: Vec<SideText>,
        /// For a watch or a checkup.
        pub overview: Option<OverviewText>,
        /// What the window and the exported page lead with.
        pub answer: AnswerText,
        /// Each side's address or file, under its name.
        pub addresses: Vec<Fact>,
        /// When it was run, and then by whom, where, and for which ticket.
        pub about: Vec<Fact>,
        pub speed_unit: units::SpeedUnit,
    }

    pub struct Action {
        pub side: u32,
        pub cause: Cause,
        pub who: String,
        pub what: String,
        /// What fixing it would save.
        pub gain: Option<String>,
        pub confidence: Option<String>,
    }

    pub struct PartText {
        pub reason: Reason,
        pub label: String,
        pub ms: Millis,
        pub amount: String,
    }

    pub struct SideText {
        /// "A" or "B".
        pub letter: String,
        /// The user's name for it, or else the host or the file.
        pub name: String,
        /// The host, as a headline names it. A capture may not tell it.
        pub site: Option<String>,
        pub total: String,
        pub title: String,
        pub tone: Tone,
        #[ts(as = "String")]
        #[schemars(with = "String")]
        pub summary: Passage,
        pub confidence: Option<String>,
        pub error: Option<FailureText>,
        pub findings: Vec<FindingText>,
        pub ruled_out: Vec<String>,
        pub remarks: Vec<String>,
        pub caveats: Vec<String>,
        pub phases: Vec<PhaseText>,
        /// The few figures that sum the transfer up.
        pub key_facts: Vec<Fact>,
        pub details: Vec<FactGroup>,
        /// What limited a burst, for each cause that this side's bursts name.
        pub limits: Vec<(Cause, String)>,
        /// For the administrator to run on their own side.
        pub commands: Vec<Fact>,
        /// The page's largest files, by address and size.
        pub resources: Vec<Fact>,
        /// How many runs there were, and how far apart.
        pub repeats: Option<String>,
        pub experiments: Vec<ExperimentText>,
        pub host_delay: Vec<HistogramText>,
        /// For a whole page: its longest waits, its hosts, and the other pages of its HAR.
        pub waits: Vec<FactGroup>,
        pub path: Option<PathText>,
    }

    pub struct ExperimentText {
        pub title: String,
        pub prediction: Option<String>,
        pub result: String,
        pub trials: Vec<Fact>,
    }

    pub struct HistogramText {
        pub title: String,
        pub percentiles: String,
        /// Where each begins, and its count.
        pub buckets: Vec<(String, u32)>,
    }

    pub struct FailureText {
        pub title: String,
        #[ts(as = "String")]
        #[schemars(with = "String")]
        pub advice: Passage,
    }

    pub struct FindingText {
        pub cause: Cause,
        pub title: String,
        #[ts(as = "String")]
        #[schemars(with = "String")]
        pub summary: Passage,
        pub cost: String,
        pub confidence: String,
        pub who: String,
        /// For the reader who is no expert.
        #[ts(as = "String")]
        #[schemars(with = "String")]
        pub next_step: Passage,
        /// For whoever fixes it: one line for each system.
        pub remedies: Vec<String>,
        /// How to confirm it, and the result that would prove us wrong.
        pub check: String,
        pub commands: Vec<Fact>,
        pub doubt: Option<String>,
        pub figures: Vec<Fact>,
        pub stretch: Stretch,
    }

    pub struct PhaseText {
        pub code: String,
        pub label: String,
        pub meaning: String,
        pub ms: Millis,
        pub amount: String,
    }

    pub struct Fact {
        pub label: String,
        pub value: String,
        /// The term, explained in place.
        pub meaning: Option<String>,
    }

    pub struct FactGroup {
        pub title: String,
        pub facts: Vec<Fact>,
    }
}

impl Explanation {
    /// A line of plain text. One site needs no letter.
    pub fn who_can_fix(&self, action: &Action) -> String {
        let letter = if self.sides.len() > 1 { letter(action.side) } else { "none".into() };
        Words::of(self.language).say("who-can-fix", &[("letter", &letter), ("who", &action.who)])
    }
}

/// For the person who ran the test.
pub fn explain(report: &Report, locale: impl Into<Locale>) -> Explanation {
    explain_in(report, Words::of(locale))
}

/// For whoever gets the report and can fix it: with what to change, and without whom to ask.
pub fn explain_for_fixer(report: &Report, locale: impl Into<Locale>) -> Explanation {
    let mut explanation = explain_in(report, Words::for_fixer(locale));
    explanation.actions.clear();
    explanation
        .sides
        .iter_mut()
        .flat_map(|side| &mut side.findings)
        .for_each(|found| found.next_step = Passage::default());
    explanation
}

fn explain_in(report: &Report, words: &Words) -> Explanation {
    let mut sides: Vec<SideText> =
        (0..).zip(&report.sides).map(|(index, side)| side::explain_in(side, index, words)).collect();
    let (overview, lead) = overview::of(report, &sides, words).unzip();
    let is_all_fine = report.checkup.as_ref().is_some_and(|checkup| checkup.answer == CheckupAnswer::AllFine);
    let actions = if is_all_fine { Vec::new() } else { actions::of(report, &sides, words) };
    let names = comparison::names(report, &sides);
    comparison::tell_apart(report, &mut sides, words);
    Explanation {
        language: words.language(),
        answer: answer::of(report, &sides, &names, &actions, lead, words),
        actions,
        parts: comparison::parts(report, words),
        sides,
        overview,
        addresses: about::addresses(report, words),
        about: about::facts(report, words),
        speed_unit: words.locale().speed_unit,
    }
}

#[cfg(test)]
mod answer_tests;
#[cfg(test)]
mod path_tests;
#[cfg(test)]
mod tests;
