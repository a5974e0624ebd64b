//! Commands that tell the window what is preset, and apply what the user set. The window keeps the user's settings.

use crate::menu;
use crate::session::{Problem, Session, in_words};
use burstscope_helpdesk::preset::Preset;
use burstscope_model::{Helpdesk, records};
use burstscope_wording::Language;
use burstscope_wording::units::SpeedUnit;
use tauri::{AppHandle, State, WebviewWindow};

const ZOOM_RANGE: std::ops::RangeInclusive<f64> = 0.5..=2.0;

records! {
    pub struct StartUp {
        pub version: String,
        /// The preset's, or else the system's. The user's own choice comes before it.
        pub language: Language,
        pub compare_with: Option<String>,
        pub helpdesk: Option<Helpdesk>,
        /// Why the preset is not used.
        pub warning: Option<Problem>,
    }
}

/// Read each time, so that a host which the administrator takes off the list gets no further ticket.
pub fn preset() -> Preset {
    Preset::read(&Preset::path(), Language::English).unwrap_or_default()
}

pub fn first_language() -> Language {
    preset().language.unwrap_or_else(Language::of_system)
}

#[tauri::command(async)]
pub fn start_up(language: Language) -> StartUp {
    let read = Preset::read(&Preset::path(), language);
    let warning = read.as_ref().err().cloned().map(in_words(language));
    let Preset { compare_with, helpdesk, language, .. } = read.unwrap_or_default();
    StartUp {
        version: env!("CARGO_PKG_VERSION").into(),
        language: language.unwrap_or_else(Language::of_system),
        compare_with,
        helpdesk,
        warning,
    }
}

#[tauri::command(async)]
pub fn apply_settings(unit: SpeedUnit, language: Language, app: AppHandle, session: State<'_, Session>) {
    session.memory().speed_unit = unit;
    let earlier = session.memory().menu_language.replace(language);
    if earlier != Some(language)
        && let Err(error) = menu::build(&app, language).and_then(|menu| app.set_menu(menu))
    {
        tracing::warn!(%error, "the menus keep their language");
    }
}

#[tauri::command]
pub fn set_zoom(factor: f64, window: WebviewWindow) {
    if ZOOM_RANGE.contains(&factor) {
        let _ = window.set_zoom(factor);
    }
}
