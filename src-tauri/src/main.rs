//! The desktop shell: a window, and the commands that it may call. It decides nothing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod bindings;
mod checking;
mod experimenting;
mod keeping;
mod opening;
mod platform;
mod session;
mod sharing;
mod testing;

use session::Session;
use tauri::{DragDropEvent, Manager, WindowEvent};

#[tauri::command]
fn system_language() -> burstscope_report::Language {
    burstscope_report::Language::of_system()
}

fn main() -> tauri::Result<()> {
    platform::prepare_webview();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Session::default())
        .invoke_handler(tauri::generate_handler![
            system_language,
            testing::run_test,
            testing::reply,
            testing::cancel,
            testing::compose,
            testing::list_connections,
            testing::show_example,
            checking::named_sites,
            checking::name_sites,
            checking::check_connection,
            experimenting::experiment,
            experimenting::watch,
            opening::choose_files,
            opening::take_opened,
            opening::read_link,
            keeping::list_history,
            keeping::open_kept,
            keeping::delete_kept,
            keeping::annotate,
            keeping::reword,
            keeping::swap_page,
            sharing::preview_export,
            sharing::export,
            sharing::save_picture,
            sharing::make_link,
            sharing::save_request,
        ])
        .on_window_event(|window, event| {
            if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event {
                opening::receive(window.app_handle(), paths.iter().map(Into::into));
            }
        })
        .build(tauri::generate_context!())?;
    // A double click or a link arrives as an argument, except on macOS.
    opening::receive(app.handle(), std::env::args_os().skip(1));
    app.run(opening::on_run_event);
    Ok(())
}
