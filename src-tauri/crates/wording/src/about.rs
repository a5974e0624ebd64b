//! Who ran a test, where and when.

use crate::{Fact, Words, inert};
use burstscope_model::{RanBy, Report, Side, SourceKind};
use burstscope_saved::local_time::local;

/// On the tester's own clock where the report knows it, and otherwise in UTC, which it then says.
pub fn moment(utc: &str, report: &Report) -> String {
    let offset = report.ran_by.as_ref().map(|ran_by| ran_by.utc_offset_minutes);
    let Some(at) = local(utc, offset.unwrap_or(0)) else { return inert(utc) };
    format!("{}{}", at.strftime("%Y-%m-%d %H:%M"), if offset.is_none() { " UTC" } else { "" })
}

pub fn zone(utc_offset_minutes: i32) -> String {
    let (sign, minutes) = (if utc_offset_minutes < 0 { '−' } else { '+' }, utc_offset_minutes.unsigned_abs());
    format!("UTC{sign}{:02}:{:02}", minutes / 60, minutes % 60)
}

/// By name and place, as far as they were given.
pub fn person(ran_by: &RanBy) -> Option<String> {
    match (&ran_by.name, &ran_by.location) {
        (Some(name), Some(location)) => Some(inert(&format!("{name} ({location})"))),
        (name, location) => name.as_deref().or(location.as_deref()).map(inert),
    }
}

pub fn facts(report: &Report, words: &Words) -> Vec<Fact> {
    let ran_by = report.ran_by.as_ref();
    // The reader may be elsewhere, and looks for this moment in a log.
    let zone = ran_by.map(|ran_by| format!(" {}", zone(ran_by.utc_offset_minutes)));
    // A file's report is made when the file is read, which may be days after the test.
    let when = |side: &Side| {
        Some(
            moment(side.started.as_ref().unwrap_or(&report.created), report)
                + zone.as_deref().unwrap_or_default(),
        )
    };
    let typed =
        |side: &Side, part: fn(&RanBy) -> Option<&str>| part(side.ran_by.as_ref().or(ran_by)?).map(inert);
    let mut facts = of_each_side(report, words.plain("about-when"), when);
    facts.extend(crate::user_action::facts(report, words));
    facts
        .extend(of_each_side(report, words.plain("about-name"), |side| typed(side, |it| it.name.as_deref())));
    facts.extend(of_each_side(report, words.plain("about-location"), |side| {
        typed(side, |it| it.location.as_deref())
    }));
    let all = [
        ("heading-ticket", report.ticket.clone()),
        ("heading-note", report.note.as_ref().map(|note| note.replace(['\r', '\n'], " "))),
    ];
    let fact = |(key, value): (&str, Option<String>)| {
        Some(Fact { label: words.plain(key), value: inert(&value?), meaning: None })
    };
    facts.extend(all.into_iter().filter_map(fact));
    facts
}

/// One fact where the sides agree, and otherwise one for each that has it.
pub fn of_each_side(report: &Report, label: String, value_of: impl Fn(&Side) -> Option<String>) -> Vec<Fact> {
    let mut values: Vec<Option<String>> = report.sides.iter().map(value_of).collect();
    values.dedup();
    let is_shared = values.len() == 1;
    let fact = |(index, value): (u32, Option<String>)| {
        let label = if is_shared { label.clone() } else { format!("{label} {}", crate::letter(index)) };
        Some(Fact { label, value: value?, meaning: None })
    };
    (0..).zip(values).filter_map(fact).collect()
}

pub fn addresses(report: &Report, words: &Words) -> Vec<Fact> {
    let fact = |(index, side): (u32, &Side)| {
        let letter = (report.sides.len() > 1).then(|| crate::letter(index));
        let label =
            words.plain(if side.source.kind == SourceKind::Url { "about-address" } else { "about-file" });
        let label = letter.map_or(label.clone(), |letter| format!("{label} {letter}"));
        Fact { label, value: inert(&side.source.name), meaning: side.label.as_deref().map(inert) }
    };
    (0..).zip(&report.sides).map(fact).collect()
}
