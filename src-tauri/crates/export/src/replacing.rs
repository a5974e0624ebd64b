//! Which files an export may write over: only an earlier export in the same form.

use crate::{Form, csv, html, pcapng, text, watch_csv};
use burstscope_model::{Report, SourceKind};
use burstscope_saved as saved;
use std::path::Path;

pub fn may_write(report: &Report, path: &Path, form: Form) -> bool {
    !saved::holds_data(path) || is_export(path, form) && !is_source(report, path)
}

/// Our own HAR or pcapng can be analysed in its turn. A report keeps only the name of its file.
fn is_source(report: &Report, path: &Path) -> bool {
    let names = [Some(path.to_owned()), path.canonicalize().ok()];
    let is_named = |name: &str| {
        names.iter().flatten().filter_map(|path| path.file_name()).any(|own| own.eq_ignore_ascii_case(name))
    };
    report.sides.iter().any(|side| side.source.kind == SourceKind::File && is_named(&side.source.name))
}

fn is_export(path: &Path, form: Form) -> bool {
    let head = saved::head(path);
    match form {
        Form::Html => head.starts_with("<!doctype html>") && head.contains(html::GENERATOR),
        Form::Text => head.lines().next() == Some(text::FIRST_LINE),
        Form::Csv => [&csv::COLUMNS[..2], &watch_csv::COLUMNS[..3]]
            .iter()
            .any(|first| head.starts_with(&first.join(","))),
        Form::Har => head.contains(r#""creator":{"name":"Burstscope""#),
        Form::Pcapng => head.starts_with("\n\r\r\n") && head.contains(pcapng::APPLICATION),
        // A watch took days to make, and may still be running.
        Form::Saved | Form::Json => {
            head.starts_with('{') && saved::read(path).is_ok_and(|old| old.watch.is_none())
        }
    }
}
