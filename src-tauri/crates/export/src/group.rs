//! Who else has it, as one page or as a row for each test.

use crate::csv::as_text;
use crate::{Form, Locale, explain_group, html};
use burstscope_group::{Endpoint, Group};
use burstscope_model::{Failure, FailureKind, rounded};
use burstscope_saved as saved;
use html_escape::encode_text;
use std::io::{self, Write};
use std::path::Path;

/// Not that of a report's page, so that neither replaces the other and this one is never read as a report.
const GENERATOR: &str = r#"<meta name="generator" content="Who else has it, by Burstscope">"#;
const COLUMNS: &str =
    "name,location,utc,site,pace,total_ms,cause,place,error,link,vpn,proxy,server,resolver,file";

/// Only an earlier export of this kind is replaced.
pub fn write_group(group: &Group, path: &Path, locale: Locale) -> Result<(), Failure> {
    let is_html = match Form::of_path(path) {
        Ok(form @ (Form::Html | Form::Csv)) => form == Form::Html,
        _ => return Err(FailureKind::UnknownForm.about(path.display())),
    };
    if saved::holds_data(path) && !saved::head(path).contains(if is_html { GENERATOR } else { COLUMNS }) {
        return Err(FailureKind::NotOurFile.about(path.display()));
    }
    saved::write_streamed(path, |out| if is_html { page(out, group, locale) } else { table(out, group) })
}

fn page(out: &mut dyn Write, group: &Group, locale: Locale) -> io::Result<()> {
    let text = explain_group(group, locale);
    let lines = [&text.sentence].into_iter().chain(&text.notes).chain([&text.advice]);
    let mut summary = format!("<h1>{}</h1>\n", encode_text(&text.headline));
    summary.extend(lines.map(|line| format!("<p>{}</p>\n", encode_text(line))));
    html::page(out, GENERATOR, locale, &text.headline, &summary, |out| html::embed(out, "group-text", &text))
}

fn table(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    writeln!(out, "\u{feff}{COLUMNS}")?;
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    let text = |it: &Option<String>| it.as_deref().map(as_text);
    let used = |uses: Option<bool>, which: Option<Endpoint>| {
        which.map(|it| it.to_string()).or(uses.map(|uses| if uses { "yes" } else { "no" }.into()))
    };
    for member in &group.members {
        table.serialize((
            text(&member.name),
            text(&member.location),
            as_text(&member.started),
            as_text(&member.site),
            member.pace,
            rounded(member.glance.total_ms.0),
            member.glance.cause,
            member.glance.place,
            member.glance.error,
            member.link,
            used(member.uses_vpn, member.vpn),
            used(member.uses_proxy, member.proxy),
            member.server,
            used(None, member.resolver),
            text(&member.file),
        ))?;
    }
    table.flush()
}
