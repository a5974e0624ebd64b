//! Browsers on macOS.

use crate::find::Brand;
use crate::policy::Policies;
use std::path::{Path, PathBuf};
use std::process::Command;

const MANAGED: &str = "/Library/Managed Preferences";

/// Only a login over SSH is taken to have none.
pub fn has_display() -> bool {
    std::env::var_os("SSH_CONNECTION").is_none()
}

pub fn usual_programs() -> Vec<PathBuf> {
    let folders = [Some("/Applications".into()), std::env::home_dir().map(|home| home.join("Applications"))];
    ["Google Chrome.app", "Microsoft Edge.app", "Chromium.app"]
        .iter()
        .flat_map(|app| folders.iter().flatten().map(move |folder| folder.join(app)))
        .collect()
}

/// An app's bundle holds a program of the same name.
pub fn program_of(named: &Path) -> PathBuf {
    match (named.file_stem(), named.extension()) {
        (Some(name), Some(extension)) if extension == "app" => named.join("Contents/MacOS").join(name),
        _ => named.into(),
    }
}

pub fn profile_parent(_program: &Path) -> PathBuf {
    std::env::temp_dir()
}

/// Its socket stays in the system's temporary folder: below ours, the path would be too long for one.
pub fn keep_files_in(_folder: &Path, _command: &mut Command) {}

pub fn policies(brand: Brand) -> Policies {
    let file = match brand {
        Brand::Edge => "com.microsoft.Edge.plist",
        Brand::Chrome => "com.google.Chrome.plist",
        Brand::Chromium => "org.chromium.Chromium.plist",
    };
    // The browser also obeys `UserDataDir` where it is only a preference. The managed ones win, so they come last.
    let folders = [
        Some("/Library/Preferences".into()),
        std::env::home_dir().map(|home| home.join("Library/Preferences")),
        Some(MANAGED.into()),
        std::env::var_os("USER").map(|user| Path::new(MANAGED).join(user)),
    ];
    let read = |folder: &PathBuf| plist::Value::from_file(folder.join(file)).ok()?.into_dictionary();
    let as_json = |(name, value): (String, plist::Value)| Some((name, serde_json::to_value(value).ok()?));
    folders.iter().flatten().filter_map(read).flatten().filter_map(as_json).collect()
}
