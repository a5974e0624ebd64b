#![allow(unsafe_code)]

use crate::opening;
use gtk::gio::{self, prelude::*};
use std::ffi::OsString;
use std::path::Path;
use tauri::{App, AppHandle, Builder, RunEvent, Wry};

/// Returns whether there is a display. Call it first: it changes the environment.
pub fn prepare_display() -> bool {
    const PAINT_DIRECTLY: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    // Without a graphics card, as on a virtual desktop, WebKitGTK would emulate one. That takes most of a
    // processor from the test, and draws half as often as painting directly does.
    if !Path::new("/dev/dri").exists() && std::env::var_os(PAINT_DIRECTLY).is_none() {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::set_var(PAINT_DIRECTLY, "1") };
    }
    gtk::init().is_ok()
}

pub fn builder() -> Builder<Wry> {
    Builder::default()
}

/// Returns whether a copy that is running already took the arguments. Without a session bus, each copy runs alone.
pub fn hand_over(app: &App, arguments: &[OsString]) -> bool {
    const RECEIVE: &str = "receive";
    let unique = gio::Application::new(Some(&app.config().identifier), gio::ApplicationFlags::empty());
    let receive = gio::SimpleAction::new(RECEIVE, Some(&Vec::<OsString>::static_variant_type()));
    let app = app.handle().clone();
    receive.connect_activate(move |_, given| {
        opening::receive_from_copy(&app, given.and_then(|given| given.get()).unwrap_or_default())
    });
    unique.add_action(&receive);
    if unique.register(gio::Cancellable::NONE).is_ok() && unique.is_remote() {
        unique.activate_action(RECEIVE, Some(&arguments.to_variant()));
        return unique.dbus_connection().is_some_and(|bus| bus.flush_sync(gio::Cancellable::NONE).is_ok());
    }
    // It holds the name on the bus until the process ends.
    std::mem::forget(unique);
    false
}

pub fn on_run_event(_app: &AppHandle, _event: RunEvent) {}

pub fn open_link(link: &str) -> bool {
    gio::AppInfo::launch_default_for_uri(link, gio::AppLaunchContext::NONE).is_ok()
}

/// Opens its folder.
pub fn reveal(file: &Path) -> bool {
    file.parent().is_some_and(|folder| open_link(&gio::File::for_path(folder).uri()))
}
