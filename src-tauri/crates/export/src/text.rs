//! A short text to paste in a ticket.

use crate::{Locale, Words, explain, inert};
use burstscope_model::Report;

pub const FIRST_LINE: &str = "Burstscope";

pub fn render(report: &Report, locale: Locale) -> String {
    let (text, words) = (explain(report, locale), Words::of(locale));
    let mut lines = vec![FIRST_LINE.to_owned()];
    lines.extend(text.about.iter().map(|fact| format!("{}: {}", fact.label, fact.value)));
    lines.extend([String::new(), text.answer.headline.clone()]);
    lines.extend(
        [&text.answer.sentence].into_iter().chain(&text.answer.also).chain(&text.answer.notes).cloned(),
    );
    for action in &text.actions {
        lines.extend([String::new(), text.who_can_fix(action), action.what.clone()]);
        lines.extend(action.gain.clone());
    }
    lines.extend(text.answer.advice.into_iter().filter(|_| text.actions.is_empty()));
    if !text.answer.request.is_empty() {
        lines.extend([String::new(), words.plain("heading-request")]);
        lines.extend(text.answer.request.iter().map(|fact| format!("   {}: {}", fact.label, fact.value)));
    }
    if let Some(overview) = &text.overview {
        lines.push(String::new());
        let rows = overview.rows.iter().map(|row| &row.cells);
        lines.extend(
            [&overview.columns].into_iter().chain(rows).map(|cells| format!("   {}", cells.join(" | "))),
        );
    }
    for (side, text) in report.sides.iter().zip(&text.sides) {
        let server = side.server.map(|server| format!(" ({server})")).unwrap_or_default();
        let label = side.label.as_ref().map(|label| format!(" ({})", inert(label))).unwrap_or_default();
        let verdict =
            [Some(&text.total), Some(&text.title), text.confidence.as_ref()].into_iter().flatten().cloned();
        let phases = text.phases.iter().map(|phase| format!("{} {}", phase.label, phase.amount));
        let facts = text.key_facts.iter().map(|fact| format!("{} {}", fact.label, fact.value));
        lines
            .extend([String::new(), format!("{}{label}: {}{server}", text.letter, inert(&side.source.name))]);
        let rows: [Vec<String>; 3] = [verdict.collect(), phases.collect(), facts.collect()];
        lines.extend(rows.iter().filter(|row| !row.is_empty()).map(|row| format!("   {}", row.join(" | "))));
        for group in &text.waits {
            lines.push(format!("   {}", group.title));
            lines.extend(group.facts.iter().map(|fact| format!("      {}: {}", fact.label, fact.value)));
        }
        // What a provider asks for.
        if let Some(path) = &text.path {
            lines.extend([String::new(), format!("   {}", path.title)]);
            lines.extend(
                [&path.columns]
                    .into_iter()
                    .chain(&path.rows)
                    .map(|cells| format!("   {}", cells.join(" | "))),
            );
        }
    }
    lines.join("\n") + "\n"
}
