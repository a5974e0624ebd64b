//! A report in words, in one language. The window, the command line and the exports all show this.

mod catalogue;
mod commands;
mod experiments;
mod facts;
mod finding;
mod headline;
mod load;
mod newer;
mod overview;
mod path;
mod place;
mod side;
mod story;
pub mod units;

pub use catalogue::{Language, Words, inert};
pub use overview::{OverviewRow, OverviewText};
pub use path::{PathPartText, PathText};
pub use side::{PHASES, explain_failure, explain_side, letter};

use burstscope_model::{Cause, Millis, Reason, Report, Stretch, codes, records};

codes! {
    /// How the answer should look, besides what it says.
    pub enum Tone {
        Good = "good",
        Limit = "limit",
        Fault = "fault",
        Unsure = "unsure",
        Failed = "failed",
    }
}

records! {
    pub struct Explanation {
        pub language: Language,
        pub headline: String,
        pub tone: Tone,
        /// Sentences that anyone understands.
        pub summary: Vec<String>,
        /// Who should do what, for each side that needs something done.
        pub actions: Vec<Action>,
        pub parts: Vec<PartText>,
        pub sides: Vec<SideText>,
        /// For a watch or a checkup.
        pub overview: Option<OverviewText>,
    }

    pub struct Action {
        pub side: u32,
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
        /// The host or the file.
        pub name: String,
        pub total: String,
        pub title: String,
        pub tone: Tone,
        pub summary: String,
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
        pub advice: String,
    }

    pub struct FindingText {
        pub cause: Cause,
        pub title: String,
        pub summary: String,
        pub cost: String,
        pub confidence: String,
        pub who: String,
        /// For the reader who is no expert.
        pub next_step: String,
        /// For whoever fixes it: one line for each system.
        pub remedies: Vec<String>,
        /// How to confirm it, and the result that would prove us wrong.
        pub check: String,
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

pub fn explain(report: &Report, language: Language) -> Explanation {
    let words = Words::of(language);
    let sides: Vec<SideText> =
        (0..).zip(&report.sides).map(|(index, side)| explain_side(side, index, language)).collect();
    let (headline, tone, summary) = headline::answer(report, &sides, words);
    let (actions, parts) = (headline::actions(report, &sides, words), headline::parts(report, words));
    let mut explanation =
        Explanation { language, headline, tone, summary, actions, parts, sides, overview: None };
    overview::amend(report, &mut explanation, words);
    newer::amend(report, &mut explanation, words);
    explanation
}

#[cfg(test)]
mod answer_tests;
#[cfg(test)]
mod path_tests;
#[cfg(test)]
mod tests;
