//! The pictures of the screen, which stay in memory beside their reports unless the user puts them into one.

use crate::session::{Answer, Session, Shown};
use burstscope_model::{Picture, Report, Side};
use burstscope_wording::Language;
use std::collections::{HashSet, VecDeque};
use tauri::State;

/// About 50 KB each.
const MOST_LOADS: usize = 200;

#[derive(Default)]
pub struct Album {
    /// The latest first.
    loads: VecDeque<(String, Vec<Picture>)>,
    /// The entries of the history that hold their pictures.
    kept: HashSet<String>,
}

/// It stays the same in a comparison, and under a new name.
fn key_of(side: &Side) -> String {
    format!("{:?} {}", side.started, side.source.name)
}

impl Album {
    pub fn add(&mut self, report: &Report, pictures: Vec<Vec<Picture>>) {
        for (side, pictures) in report.sides.iter().zip(pictures).filter(|(_, pictures)| !pictures.is_empty())
        {
            self.loads.retain(|(key, _)| *key != key_of(side));
            self.loads.push_front((key_of(side), pictures));
        }
        self.loads.truncate(MOST_LOADS);
    }

    /// Moves a report's own pictures here, and returns whether it had any.
    pub fn take_from(&mut self, report: &mut Report) -> bool {
        let pictures = report.take_pictures();
        let has_any = pictures.iter().any(|of_side| !of_side.is_empty());
        self.add(report, pictures);
        has_any
    }

    /// A report without private details never gets any.
    pub fn put_into(&self, mut report: Report) -> Report {
        for side in report.sides.iter_mut().filter(|_| !report.redacted) {
            let found = self.loads.iter().find(|(key, _)| *key == key_of(side));
            if let Some((load, (_, pictures))) = side.load.as_mut().zip(found) {
                load.pictures.clone_from(pictures);
            }
        }
        report
    }

    pub fn is_kept(&self, id: &str) -> bool {
        self.kept.contains(id)
    }

    pub fn set_kept(&mut self, id: &str, is_kept: bool) {
        _ = if is_kept { self.kept.insert(id.into()) } else { self.kept.remove(id) };
    }
}

/// Puts the pictures of the report on screen into its entry in the history, or takes them out of it.
#[tauri::command(async)]
pub fn keep_pictures(keeps: bool, language: Language, session: State<'_, Session>) -> Answer<Shown> {
    let (id, report) = session.current(language)?;
    let set_kept = |is_kept| id.iter().for_each(|id| session.memory().album.set_kept(id, is_kept));
    set_kept(keeps);
    let shown = session.replace_and_show(id.clone(), report, language);
    if let Some(problem) = shown.warning {
        set_kept(!keeps);
        return Err(problem);
    }
    Ok(shown)
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::{Load, Millis};
    use burstscope_redact::{PrivateNames, redact};

    #[test]
    fn the_window_is_shown_the_pictures_and_neither_the_report_that_is_passed_on_nor_a_redacted_one_has_them()
    {
        let mut report =
            burstscope_saved::parse(include_bytes!("../../tests/released/format-1.burstscope")).unwrap();
        let pictures = vec![Picture { at_ms: Millis::ZERO, jpeg: "hush".into() }];
        report.sides[0].load = Some(Load { pictures, ..Load::default() });
        let has_them = |report: &Report| burstscope_saved::to_json(report).contains("hush");
        let session = Session::default();
        assert!(has_them(&session.show(None, report.clone(), Language::English).report));
        assert!(!has_them(&session.current(Language::English).unwrap().1));
        let redacted = redact(report, &PrivateNames(Vec::new())).unwrap();
        assert!(!has_them(&session.memory().album.put_into(redacted)));
    }
}
