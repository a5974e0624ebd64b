//! Files and links that are handed to the app: chosen, dropped, double-clicked or clicked.

use crate::session::{Answer, Problem, Session, Shown, in_words};
use burstscope_helpdesk::link;
use burstscope_model::{Failure, Helpdesk, RequestLink, TestRequest, records};
use burstscope_saved::{self as saved, Content};
use burstscope_wording::{GroupText, Language};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use tauri::{AppHandle, Emitter, Manager, State, Url};
use tauri_plugin_dialog::DialogExt;

records! {
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Opened {
        Capture { file: u32, name: String },
        Report { shown: Box<Shown> },
        Group { text: Box<GroupText> },
        Request { request: TestRequest, helpdesk: Option<Helpdesk> },
        Unusable { problem: Problem },
    }
}

pub fn receive(app: &AppHandle, things: impl Iterator<Item = OsString>) {
    app.state::<Session>().memory().waiting.extend(things);
    let _ = app.emit("opened", ());
}

/// From a second copy of the app, which then ends. The user expects a window, even where nothing was given.
pub fn receive_from_copy(app: &AppHandle, things: Vec<OsString>) {
    receive(app, things.into_iter());
    for window in app.webview_windows().values() {
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}

/// The arguments of a copy that was started in `folder`, as any other copy understands them.
pub fn given_in(folder: &Path, arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_link = |text: &str| text.starts_with("burstscope:") || text.starts_with("file:");
    arguments.map(|it| if is_link(&it.to_string_lossy()) { it } else { folder.join(it).into() }).collect()
}

#[tauri::command(async)]
pub fn take_opened(language: Language, session: State<'_, Session>) -> Vec<Opened> {
    let waiting = std::mem::take(&mut session.memory().waiting);
    let told = |opened: Result<Opened, Failure>| {
        opened.unwrap_or_else(|failure| Opened::Unusable { problem: in_words(language)(failure) })
    };
    let paths: Vec<PathBuf> = waiting.iter().filter_map(|thing| path_of(thing)).collect();
    if paths.len() > 2 || paths.iter().any(|path| path.is_dir()) {
        let text = crate::grouping::open(&paths, language, &session);
        return vec![told(text.map(|text| Opened::Group { text: Box::new(text) }))];
    }
    waiting.iter().map(|thing| told(open(thing, language, &session))).collect()
}

/// Every file is offered, since a capture may have any name.
#[tauri::command(async)]
pub fn choose_files(app: AppHandle) {
    let chosen = app.dialog().file().blocking_pick_files().into_iter().flatten();
    receive(&app, chosen.filter_map(|file| Some(file.into_path().ok()?.into())));
}

#[tauri::command]
pub fn read_link(text: String, language: Language) -> Answer<RequestLink> {
    link::read(&text).map_err(in_words(language))
}

/// `None` for a request link.
fn path_of(thing: &OsStr) -> Option<PathBuf> {
    let text = thing.to_string_lossy();
    let from_url =
        Url::parse(&text).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
    (!text.starts_with("burstscope:")).then(|| from_url.unwrap_or_else(|| thing.into()))
}

fn open(thing: &OsStr, language: Language, session: &Session) -> Result<Opened, Failure> {
    let Some(path) = path_of(thing) else { return requested(&thing.to_string_lossy()) };
    Ok(match saved::sniff(&path) {
        Content::Report => Opened::Report {
            shown: Box::new(session.keep_and_show(saved::read_with_pictures(&path)?, language)),
        },
        Content::Request(text) => requested(&text)?,
        Content::Other => {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let captures = &mut session.memory().captures;
            captures.push(path);
            Opened::Capture { file: captures.len() as u32 - 1, name }
        }
    })
}

fn requested(text: &str) -> Result<Opened, Failure> {
    link::read(text).map(|RequestLink { request, helpdesk }| Opened::Request { request, helpdesk })
}
