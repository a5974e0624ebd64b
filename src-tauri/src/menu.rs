//! The native menus. The window acts on most items, since it knows what is on screen.

use burstscope_model::codes;
use burstscope_wording::{Language, Words};
use tauri::menu::{Menu, MenuEvent, MenuItemBuilder, SubmenuBuilder};
use tauri::{AppHandle, Emitter, Wry};

codes! {
    pub enum MenuItem {
        NewTest = "new_test",
        Open = "open",
        Export = "export",
        RunAgain = "run_again",
        Ask = "ask",
        Upload = "upload",
        JustMe = "just_me",
        Search = "search",
        Settings = "settings",
        ZoomIn = "zoom_in",
        ZoomOut = "zoom_out",
        ZoomReset = "zoom_reset",
        Help = "help",
        SaveLog = "save_log",
        About = "about",
    }
}

/// Our own, since GTK has no predefined one.
const QUIT: &str = "quit";

impl MenuItem {
    fn shortcut(self) -> Option<&'static str> {
        Some(match self {
            Self::NewTest => "CmdOrCtrl+N",
            Self::Open => "CmdOrCtrl+O",
            Self::Export => "CmdOrCtrl+S",
            Self::RunAgain => "CmdOrCtrl+R",
            Self::Search => "CmdOrCtrl+F",
            Self::Settings => "CmdOrCtrl+,",
            Self::ZoomIn => "CmdOrCtrl+=",
            Self::ZoomOut => "CmdOrCtrl+-",
            Self::ZoomReset => "CmdOrCtrl+0",
            Self::Help => "F1",
            Self::Ask | Self::Upload | Self::JustMe | Self::SaveLog | Self::About => return None,
        })
    }
}

pub fn build(app: &AppHandle, language: Language) -> tauri::Result<Menu<Wry>> {
    use MenuItem::*;
    let text = |name: &str| Words::of(language).plain(&format!("menu-{name}"));
    let entry = |name: &str, shortcut: Option<&str>| {
        let entry = MenuItemBuilder::with_id(name, text(name));
        shortcut.into_iter().fold(entry, MenuItemBuilder::accelerator).build(app)
    };
    let item = |item: MenuItem| entry(item.code(), item.shortcut());
    let titled = |name: &str| SubmenuBuilder::new(app, text(name));

    let file =
        titled("file").items(&[&item(NewTest)?, &item(Open)?, &item(Export)?, &item(Ask)?]).separator();
    let edit = (titled("edit").undo_with_text(text("undo")).redo_with_text(text("redo")).separator())
        .cut_with_text(text("cut"))
        .copy_with_text(text("copy"))
        .paste_with_text(text("paste"))
        .select_all_with_text(text("select_all"))
        .separator()
        .item(&item(Search)?)
        .build()?;
    let test = titled("test").items(&[&item(RunAgain)?, &item(Upload)?, &item(JustMe)?]).build()?;
    let view = titled("view").items(&[&item(ZoomIn)?, &item(ZoomOut)?, &item(ZoomReset)?]).build()?;
    let help = titled("help-menu").items(&[&item(Help)?, &item(SaveLog)?]);
    let (about, settings, quit) = (item(About)?, item(Settings)?, entry(QUIT, Some("CmdOrCtrl+Q"))?);

    // A Mac keeps those three in a first menu that bears the app's name.
    if std::env::consts::OS == "macos" {
        let own = SubmenuBuilder::new(app, "Burstscope").items(&[&about, &settings]).separator();
        let own = own.hide_with_text(text("hide")).separator().item(&quit).build()?;
        let file = file.close_window_with_text(text("close")).build()?;
        let window = titled("window").minimize_with_text(text("minimize")).build()?;
        return Menu::with_items(app, &[&own, &file, &edit, &test, &view, &window, &help.build()?]);
    }
    let (file, help) = (file.items(&[&settings, &quit]).build()?, help.separator().item(&about).build()?);
    Menu::with_items(app, &[&file, &edit, &test, &view, &help])
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    if event.id() == QUIT {
        app.exit(0);
    } else if let Some(item) = MenuItem::ALL.iter().find(|item| event.id() == item.code()) {
        let _ = app.emit("menu", item);
    }
}
