//! Browsers on Linux.

use crate::find::Brand;
use crate::policy::Policies;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const SNAP: &str = "/snap/bin";
/// The browser makes a socket some 70 bytes below this, and a socket's path holds 108.
const LONGEST_PARENT: usize = 32;

pub fn has_display() -> bool {
    ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|set| !set.is_empty()))
}

pub fn usual_programs() -> Vec<PathBuf> {
    // Ubuntu's `chromium-browser` only starts the snap, so it comes after that.
    [
        "google-chrome",
        "google-chrome-stable",
        "microsoft-edge",
        "microsoft-edge-stable",
        "chromium",
        "chromium-browser",
    ]
    .map(Into::into)
    .into()
}

pub fn program_of(named: &Path) -> PathBuf {
    named.into()
}

pub fn profile_parent(program: &Path) -> PathBuf {
    let temporary = std::env::temp_dir();
    match std::env::home_dir() {
        // A snap has a /tmp of its own, where we could not remove anything.
        Some(home) if program.starts_with(SNAP) => {
            let common = home.join("snap").join(program.file_name().unwrap_or_default()).join("common");
            let _ = fs::create_dir_all(&common);
            common
        }
        _ => temporary,
    }
}

/// The browser leaves a folder with its socket in TMPDIR when it is killed.
pub fn keep_files_in(folder: &Path, command: &mut Command) {
    if folder.parent().is_some_and(|parent| parent.as_os_str().len() <= LONGEST_PARENT) {
        command.env("TMPDIR", folder);
    } else {
        // A relative path is short wherever the folder lies.
        command.current_dir(folder).env("TMPDIR", ".");
    }
}

pub fn policies(brand: Brand) -> Policies {
    let roots: &[&str] = match brand {
        Brand::Edge => &["/etc/opt/edge"],
        Brand::Chrome => &["/etc/opt/chrome"],
        Brand::Chromium => &["/etc/chromium-browser", "/etc/chromium"],
    };
    let folders = roots.iter().filter_map(|root| fs::read_dir(Path::new(root).join("policies/managed")).ok());
    let mut files: Vec<PathBuf> = folders.flatten().flatten().map(|file| file.path()).collect();
    // As in the browser, the last by name wins.
    files.sort();
    let read = |file: &PathBuf| serde_json::from_slice::<Policies>(&fs::read(file).ok()?).ok();
    files.iter().filter_map(read).flatten().collect()
}
