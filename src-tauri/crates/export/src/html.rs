//! One self-contained page: the report as data, and the window's own components built to draw it.

use super::without_scripts;
use crate::{Locale, explain_for_fixer, saved};
use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::{Report, Side};
use html_escape::encode_text;
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::io::{self, Write};

/// Built by `npm run generate` and committed, since `cargo install` runs no npm script.
const VIEWER: &str = include_str!("../viewer/viewer.js");
pub const GENERATOR: &str = r#"<meta name="generator" content="Burstscope">"#;

pub fn write(out: &mut dyn Write, report: &Report, locale: Locale) -> io::Result<()> {
    let mut report = Cow::Borrowed(report);
    if report.sides.iter().any(|side| side.packets.is_some() || side.nested().next().is_some()) {
        report.to_mut().sides.iter_mut().for_each(lighten);
    }
    let explanation = explain_for_fixer(&report, locale);
    let summary = without_scripts::render(&explanation);
    page(out, GENERATOR, locale, &explanation.answer.headline, &summary, |out| {
        write!(out, "{}", saved::IN_HTML)?;
        saved::write_as_understood(out, &*report)?;
        writeln!(out, "</script>")?;
        embed(out, "explanation", &explanation)
    })
}

pub fn embed(out: &mut dyn Write, id: &str, value: &impl Serialize) -> io::Result<()> {
    write!(out, r#"<script type="application/json" id="{id}">"#)?;
    saved::write_as_understood(out, value)?;
    writeln!(out, "</script>")
}

/// `summary` is the markup that shows where no script runs.
pub fn page(
    out: &mut dyn Write,
    generator: &str,
    locale: Locale,
    title: &str,
    summary: &str,
    data: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Line ends are what a checkout or a mail program may change, and browsers hash a script with them as LF.
    let viewer = VIEWER.replace("\r\n", "\n");
    let hash = BASE64_STANDARD.encode(Sha256::digest(&viewer));
    write!(
        out,
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{generator}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{hash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<title>{title}</title>
</head>
<body>
<div id="without-scripts">
<style>:root {{ color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }} pre {{ white-space: pre-wrap }}</style>
{summary}</div>
"#,
        language = locale.language.code(),
        title = encode_text(title),
    )?;
    data(out)?;
    write!(out, "<script>{viewer}</script>\n</body>\n</html>\n")
}

/// The page draws neither packets nor a companion's charts, and must stay small enough to mail.
fn lighten(side: &mut Side) {
    side.drop_packets();
    if let Some(other) = side.page.as_mut().and_then(|page| page.companion.as_mut()) {
        (other.series, other.bursts) = Default::default();
    }
}
