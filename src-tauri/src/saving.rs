//! Chooses where a file goes, and never replaces one unasked.

use burstscope_model::Failure;
use std::path::{Path, PathBuf};
use tauri::AppHandle;
use tauri_plugin_dialog::DialogExt;

/// The saved file's path, or `None` if the user backed out.
pub fn save(
    app: &AppHandle,
    name: &str,
    extension: &str,
    write: impl FnOnce(&Path) -> Result<(), Failure>,
) -> Result<Option<String>, Failure> {
    let dialog =
        app.dialog().file().set_file_name(format!("{name}.{extension}")).add_filter(extension, &[extension]);
    let Some(chosen) = dialog.blocking_save_file().and_then(|file| file.into_path().ok()) else {
        return Ok(None);
    };
    // Linux's dialog adds no extension. It has not asked about the longer name either, so that must be a new one.
    let is_whole = chosen.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let path = if is_whole { chosen } else { unused(&chosen, extension) };
    write(&path).map(|()| Some(path.display().to_string()))
}

/// `stem` with the extension, and with a number before it where that name is taken.
pub fn unused(stem: &Path, extension: &str) -> PathBuf {
    let (mut path, mut number) = (stem.with_added_extension(extension), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = stem.with_added_extension(format!("{number}.{extension}"));
    }
    path
}
