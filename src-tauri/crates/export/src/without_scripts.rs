//! The answer as plain markup, for previews in mail programs and on phones, which run no script.

use crate::{Explanation, Fact, Words};
use html_escape::encode_text;

pub fn render(explanation: &Explanation) -> String {
    let (answer, words) = (&explanation.answer, Words::of(explanation.language));
    let element = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>\n", encode_text(text));
    let paragraphs = |lines: &[String]| -> String { lines.iter().map(|line| element("p", line)).collect() };
    let labelled = |label: &str, value: &str| match label {
        "" => element("p", value),
        _ => format!("<p><b>{}</b> {}</p>\n", encode_text(label), encode_text(value)),
    };
    let facts =
        |facts: &[Fact]| -> String { facts.iter().map(|it| labelled(&it.label, &it.value)).collect() };
    let mut page =
        element("h1", &answer.headline) + &element("p", &answer.sentence) + &paragraphs(&answer.also);
    page.extend(answer.bars.iter().map(|bar| labelled(&bar.label, &bar.amount)));
    page.extend(
        answer.owner.iter().map(|owner| labelled(&owner.heading, owner.who.as_deref().unwrap_or(""))),
    );
    page += &(paragraphs(&answer.notes) + &paragraphs(&answer.advice));
    if !answer.request.is_empty() {
        page += &(element("h2", &words.plain("heading-request")) + &facts(&answer.request));
    }
    if let Some(fix) = &answer.fix {
        page += &(element("h2", &words.plain("heading-change")) + &paragraphs(&fix.changes));
        page += &(element("h2", &words.plain("heading-check")) + &element("p", &fix.check));
        page.extend(fix.commands.iter().map(|it| element("h3", &it.label) + &element("pre", &it.value)));
    }
    page + "<hr>\n"
        + &facts(&explanation.addresses)
        + &facts(&explanation.about)
        + &element("p", &words.plain("open-in-browser"))
}
