//! What the exported page leads with: the setting to change, and commands that check the finding.

use super::{Topic, next_step};
use crate::{Fact, commands};
use burstscope_model::*;

/// A longer stretch before a colon is part of a sentence, and no system's name.
const LONGEST_SYSTEM: usize = 32;

records! {
    pub struct FixText {
        /// Null where the site was not measured.
        pub cause: Option<Cause>,
        /// Each under the system that it is for, if it is for one. That of the site's own server comes first.
        pub changes: Vec<Fact>,
        pub gain: Option<String>,
        pub check: String,
        pub commands: Vec<Fact>,
    }
}

pub fn of(topic: &Topic) -> Option<FixText> {
    let (side, words) = (topic.subject.side, topic.words);
    if !topic.subject.is_measured() && next_step::owner_of(topic) != Some(Owner::You) {
        let commands = Some(commands::to_repeat(side, words)).filter(|commands| !commands.is_empty())?;
        let check = words.plain("check-again");
        let remedies = topic.subject.what_came().into_iter().flat_map(|(_, found)| &found.remedies);
        let changes = remedies.map(|line| by_system(line)).collect();
        return Some(FixText { cause: None, changes, gain: None, check, commands });
    }
    let (finding, found) = topic.verdict()?;
    let mut changes: Vec<Fact> = found.remedies.iter().map(|line| by_system(line)).collect();
    let server =
        side.response().and_then(|response| response.header("server")).unwrap_or_default().to_lowercase();
    changes.sort_by_key(|change| change.label.is_empty() || !server.contains(&change.label.to_lowercase()));
    let (check, commands) = commands::to_check(finding, side, words);
    let gain = crate::actions::gain(side, finding.cause, words);
    Some(FixText {
        cause: Some(finding.cause),
        changes,
        gain,
        check: check.unwrap_or(found.check.clone()),
        commands,
    })
}

fn by_system(line: &str) -> Fact {
    let is_system =
        |name: &str| name.chars().count() <= LONGEST_SYSTEM && !name.contains(['(', '（', '.', '。', '，']);
    let split = line.split_once(": ").or(line.split_once('：')).filter(|(name, _)| is_system(name));
    let (label, value) = split.unwrap_or(("", line));
    Fact { label: label.into(), value: value.into(), meaning: None }
}
