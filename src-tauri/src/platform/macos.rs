use crate::opening;
use std::ffi::OsString;
use std::path::Path;
use tauri::{App, AppHandle, Builder, RunEvent, Wry};

pub fn prepare_display() -> bool {
    true
}

pub fn builder() -> Builder<Wry> {
    Builder::default()
}

/// Launch Services starts a bundle only once, and sends it files and links as events.
pub fn hand_over(_app: &App, _arguments: &[OsString]) -> bool {
    false
}

pub fn on_run_event(app: &AppHandle, event: RunEvent) {
    if let RunEvent::Opened { urls } = event {
        opening::receive_from_copy(app, urls.into_iter().map(|url| String::from(url).into()).collect());
    }
}

pub fn open_link(link: &str) -> bool {
    tauri_plugin_opener::open_url(link, None::<&str>).is_ok()
}

pub fn reveal(file: &Path) -> bool {
    tauri_plugin_opener::reveal_item_in_dir(file).is_ok()
}
