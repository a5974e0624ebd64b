use crate::opening;
use std::ffi::OsString;
use std::path::Path;
use tauri::{App, AppHandle, Builder, RunEvent, Wry};

pub fn prepare_display() -> bool {
    true
}

/// The plugin must come first, since it ends a second copy while the app is built.
pub fn builder() -> Builder<Wry> {
    Builder::default().plugin(tauri_plugin_single_instance::init(|app, arguments, folder| {
        let arguments = arguments.into_iter().skip(1).map(OsString::from);
        opening::receive_from_copy(app, opening::given_in(Path::new(&folder), arguments));
    }))
}

/// A second copy never gets this far.
pub fn hand_over(_app: &App, _arguments: &[OsString]) -> bool {
    false
}

pub fn on_run_event(_app: &AppHandle, _event: RunEvent) {}

pub fn open_link(link: &str) -> bool {
    tauri_plugin_opener::open_url(link, None::<&str>).is_ok()
}

pub fn reveal(file: &Path) -> bool {
    tauri_plugin_opener::reveal_item_in_dir(file).is_ok()
}
