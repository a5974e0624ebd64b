//! Reports from the lab, for someone who has nothing slow at hand.

use crate::session::{Answer, Session, Shown, in_words};
use burstscope_model::{Report, codes};
use burstscope_saved as saved;
use burstscope_wording::Language;
use tauri::State;

codes! {
    pub enum Example {
        Page = "page",
        Path = "path",
        Download = "download",
    }
}

#[tauri::command(async)]
pub fn show_example(example: Example, language: Language, session: State<'_, Session>) -> Answer<Shown> {
    let json: &[u8] = match example {
        Example::Page => include_bytes!("../../static/samples/page.json"),
        Example::Path => include_bytes!("../../static/samples/path.json"),
        Example::Download => include_bytes!("../../static/samples/download.json"),
    };
    let report = saved::parse(json).map_err(in_words(language))?;
    // Without its options it cannot be run again: its sites exist only in the lab.
    Ok(session.show(None, Report { options: None, ..report }, language))
}
