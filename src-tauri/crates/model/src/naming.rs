//! What a user says about a report: the sides' names, and who ran it where.

use crate::{RanBy, Report};

/// Each stands in one line of a heading.
const LONGEST: usize = 80;

fn one_line(typed: &str) -> Option<String> {
    let words = typed.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    Some(line.chars().take(LONGEST).collect()).filter(|_| !line.is_empty())
}

impl Report {
    /// What is left blank is absent afterwards. A report keeps the time zone that it was first given.
    pub fn named(mut self, labels: &[String], ran_by: RanBy) -> Report {
        for (side, label) in self.sides.iter_mut().zip(labels) {
            side.label = one_line(label);
        }
        let [name, location] = [&ran_by.name, &ran_by.location].map(|it| it.as_deref().and_then(one_line));
        let utc_offset_minutes = self.ran_by.as_ref().unwrap_or(&ran_by).utc_offset_minutes;
        self.ran_by =
            (name.is_some() || location.is_some()).then_some(RanBy { name, location, utc_offset_minutes });
        self
    }
}
