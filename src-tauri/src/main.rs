//! The desktop shell: a window, and the commands that it may call. It decides nothing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod bindings;
mod checking;
mod details;
mod early;
mod experimenting;
mod grouping;
mod keeping;
mod logging;
mod menu;
mod opening;
mod pictures;
mod platform;
mod samples;
mod saving;
mod secrets;
mod session;
mod settings;
mod sharing;
mod testing;

use burstscope_wording::{Language, Words};
use session::Session;
use std::io::Write;
use std::process::ExitCode;
use tauri::{DragDropEvent, Manager, WindowEvent};
use tauri_plugin_window_state::StateFlags;

fn main() -> ExitCode {
    let has_display = platform::prepare_display();
    let language = settings::first_language();
    let words = Words::of(language);
    let complaint = match has_display.then(|| run(language)) {
        Some(Ok(())) => return ExitCode::SUCCESS,
        Some(Err(error)) => words.say("start-failed", &[("why", &error.to_string())]),
        None => words.plain("start-no-display"),
    };
    tracing::error!(complaint);
    let _ = writeln!(std::io::stderr(), "burstscope: {complaint}");
    ExitCode::FAILURE
}

fn run(language: Language) -> tauri::Result<()> {
    logging::start();
    let session = Session::default();
    session.memory().menu_language = Some(language);
    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    let app = platform::builder()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .manage(session)
        .menu(move |app| menu::build(app, language))
        .on_menu_event(menu::chosen)
        .invoke_handler(tauri::generate_handler![
            settings::start_up,
            settings::apply_settings,
            settings::set_zoom,
            logging::save_log,
            testing::run_test,
            testing::upload,
            secrets::describe_address,
            secrets::list_sign_ins,
            secrets::forget_sign_ins,
            secrets::list_certificates,
            secrets::choose_certificate,
            testing::reply,
            testing::cancel,
            testing::compose,
            testing::list_connections,
            samples::show_example,
            checking::named_sites,
            checking::name_sites,
            checking::check_connection,
            experimenting::experiment,
            experimenting::watch,
            opening::choose_files,
            opening::take_opened,
            opening::read_link,
            grouping::group_kept,
            grouping::reword_group,
            grouping::open_member,
            grouping::export_group,
            keeping::list_history,
            keeping::open_kept,
            keeping::delete_kept,
            keeping::restore_kept,
            keeping::annotate,
            keeping::reword,
            keeping::swap_page,
            pictures::keep_pictures,
            sharing::preview_export,
            sharing::export,
            sharing::save_picture,
            sharing::make_link,
            sharing::save_request,
            sharing::send_back,
            sharing::show_sent,
        ])
        .on_window_event(|window, event| {
            if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event {
                opening::receive(window.app_handle(), paths.iter().map(Into::into));
            }
        })
        .build(tauri::generate_context!())?;
    // A double click or a link arrives as an argument, except on macOS.
    let given = opening::given_in(&std::env::current_dir().unwrap_or_default(), std::env::args_os().skip(1));
    if !platform::hand_over(&app, &given) {
        opening::receive(app.handle(), given.into_iter());
        app.run(platform::on_run_event);
    }
    Ok(())
}
