//! The window always keeps a log, so that it is there once something has gone wrong.

use crate::saving::save;
use crate::session::{Answer, in_words};
use burstscope_model::FailureKind;
use burstscope_saved as saved;
use burstscope_wording::Language;
use std::path::{Path, PathBuf};
use tauri::AppHandle;

fn folder() -> PathBuf {
    dirs::data_local_dir().unwrap_or_default().join("burstscope")
}

const FILE: &str = "burstscope.log";

/// The app works without one.
pub fn start() {
    let _ = std::fs::create_dir_all(folder())
        .and_then(|()| burstscope_log::start(&folder().join(FILE), env!("CARGO_BIN_NAME")));
}

#[tauri::command(async)]
pub fn save_log(language: Language, app: AppHandle) -> Answer<Option<String>> {
    let copy = |to: &Path| {
        let log =
            std::fs::read(folder().join(FILE)).map_err(|error| FailureKind::FileUnreadable.about(error))?;
        saved::write_atomically(to, &log)
    };
    save(&app, "burstscope-log", "txt", copy).map_err(in_words(language))
}
