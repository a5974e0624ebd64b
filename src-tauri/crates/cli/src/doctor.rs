//! `burstscope doctor`.

use crate::arguments::Output;
use crate::output::{Finished, print};
use burstscope_doctor::{Check, Examination, Status, examine};
use burstscope_history::History;
use burstscope_wording::{Words, inert};
use comfy_table::{Table, presets};
use std::process::ExitCode;

pub fn run(output: &Output) -> Finished {
    let examination = examine(History::of_user().folder());
    if output.json {
        print(&serde_json::to_string_pretty(&examination).map_err(std::io::Error::other)?)?;
    } else {
        print(&text(&examination, Words::of(output.language())))?;
    }
    Ok(if examination.has_failure() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn text(examination: &Examination, words: &Words) -> String {
    let Examination { version, os, architecture, checks } = examination;
    let key = |check: &Check| format!("doctor-{}", check.facility.code());
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(checks.iter().map(|check| {
        [
            words.plain(&format!("doctor-{}", check.status.code())),
            words.plain(&key(check)),
            inert(&check.detail),
        ]
    }));
    let lacking = checks.iter().filter(|check| check.status != Status::Works);
    let consequences: String =
        lacking.map(|check| format!("- {}\n", words.plain(&(key(check) + ".without")))).collect();
    let ending =
        words.plain(if examination.has_failure() { "doctor-some-failed" } else { "doctor-none-failed" });
    let heading = format!("Burstscope {version}, {}, {architecture}\n", inert(os));
    let blocks = [heading, table.trim_fmt() + "\n", consequences, ending];
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_doctor::Facility;
    use burstscope_wording::Language;

    #[test]
    fn every_facility_and_status_has_words_in_both_languages() {
        for (&language, &status) in
            Language::ALL.iter().flat_map(|it| Status::ALL.iter().map(move |status| (it, status)))
        {
            let checks =
                Facility::ALL.iter().map(|&facility| Check { facility, status, detail: "\x1b[2J".into() });
            let [version, os, architecture] = Default::default();
            let text = text(
                &Examination { version, os, architecture, checks: checks.collect() },
                Words::of(language),
            );
            assert!(!text.contains("doctor-") && !text.contains('\x1b'), "{text}");
        }
    }
}
