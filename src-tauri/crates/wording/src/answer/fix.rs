//! What the exported page leads with: the setting to change, and commands that check the finding.

use super::{Kind, Topic, next_step};
use crate::{Fact, fixer};
use burstscope_model::*;

records! {
    pub struct FixText {
        /// Null where the site was not measured.
        pub cause: Option<Cause>,
        pub changes: Vec<String>,
        pub gain: Option<String>,
        pub check: String,
        pub commands: Vec<Fact>,
    }
}

pub fn of(topic: &Topic) -> Option<FixText> {
    let (side, words) = (topic.subject.side, topic.words);
    if !topic.subject.is_measured() && next_step::owner_of(topic) != Some(Owner::You) {
        let commands = Some(fixer::to_repeat(side, words)).filter(|commands| !commands.is_empty())?;
        let changes = topic.subject.what_came().map(|(_, found)| found.remedies.clone()).unwrap_or_default();
        return Some(FixText {
            cause: None,
            changes,
            gain: None,
            check: words.plain("check-again"),
            commands,
        });
    }
    let (finding, found) = topic.verdict()?;
    Some(FixText {
        cause: Some(finding.cause),
        changes: found.remedies.clone(),
        gain: crate::actions::gain(side, finding.cause, words),
        check: found.check.clone(),
        commands: found.commands.clone(),
    })
}

/// Of the request that the answer is about, where somebody else may look it up.
pub fn request(topic: &Topic) -> Vec<Fact> {
    let side = topic.subject.side;
    let is_own_affair = next_step::owner_of(topic) == Some(Owner::You);
    match topic.kind == Kind::OfSide && !is_own_affair {
        true => fixer::Request::of(side, side.verdict.cause).facts(topic.report.ran_by.as_ref(), topic.words),
        false => Vec::new(),
    }
}
