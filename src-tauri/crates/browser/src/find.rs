//! Which browser to use.

use crate::{platform, policy};
use burstscope_model::{Failure, FailureKind};
use std::path::{Path, PathBuf};

/// Names the browser's program, where the first that is found is not the one wanted.
pub const BROWSER_VARIABLE: &str = "BURSTSCOPE_BROWSER";

/// Each has policies of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Brand {
    Edge,
    Chrome,
    Chromium,
}

impl Brand {
    fn of_program(program: &Path) -> Brand {
        let path = program.to_string_lossy().to_lowercase();
        if ["msedge", "microsoft-edge", "microsoft edge"].iter().any(|name| path.contains(name)) {
            Brand::Edge
        } else if path.contains("chromium") {
            Brand::Chromium
        } else {
            Brand::Chrome
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Brand::Edge => "Edge",
            Brand::Chrome => "Chrome",
            Brand::Chromium => "Chromium",
        }
    }
}

/// A browser that is there, and that no policy of this computer forbids us to drive.
#[derive(Debug, Clone)]
pub struct Installed {
    pub(crate) program: PathBuf,
    pub(crate) brand: Brand,
    pub(crate) must_be_shown: bool,
    pub(crate) cache_folder: Option<PathBuf>,
}

impl Installed {
    /// The one named here or in [`BROWSER_VARIABLE`], or else the first of this system's that may be used.
    pub fn find(named: Option<&Path>) -> Result<Installed, Failure> {
        let in_variable = std::env::var_os(BROWSER_VARIABLE).filter(|name| !name.is_empty());
        let named = named.map(Path::to_owned).or(in_variable.map(PathBuf::from));
        let candidates = named.clone().map_or_else(platform::usual_programs, |named| vec![named]);
        let mut forbidden = None;
        for program in candidates.iter().filter_map(|candidate| located(candidate)) {
            let brand = Brand::of_program(&program);
            let policy = platform::policies(brand);
            match policy::forbidding(&policy) {
                None => {
                    let (must_be_shown, cache_folder) =
                        (policy::forbids_hiding(&policy), policy::cache_folder(&policy));
                    return Ok(Installed { program, brand, must_be_shown, cache_folder });
                }
                Some(name) => forbidden = forbidden.or(Some(format!("{name} ({})", brand.name()))),
            }
        }
        Err(match (forbidden, named) {
            (Some(policy), _) => FailureKind::BrowserForbidden.about(policy),
            (None, Some(named)) => FailureKind::NoBrowser.about(named.display()),
            (None, None) => FailureKind::NoBrowser.about("Microsoft Edge, Google Chrome, Chromium"),
        })
    }
}

/// A bare name is looked for on the PATH, and never in the current folder.
fn located(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        return Some(platform::program_of(program)).filter(|program| program.is_file());
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders)
        .filter(|folder| folder.is_absolute())
        .map(|folder| platform::program_of(&folder.join(program)))
        .find(|program| program.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_path_tells_whose_policies_apply() {
        for (path, brand) in [
            (r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe", Brand::Edge),
            ("/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge", Brand::Edge),
            (r"C:\Users\sedge\AppData\Local\Chromium\Application\chrome.exe", Brand::Chromium),
            ("/home/knowledge/bin/google-chrome", Brand::Chrome),
        ] {
            assert_eq!(Brand::of_program(Path::new(path)), brand, "{path}");
        }
    }

    #[test]
    fn a_named_browser_that_is_missing_is_not_replaced_by_another() {
        let failure = Installed::find(Some(Path::new("no-such-browser"))).unwrap_err();
        assert_eq!(failure, FailureKind::NoBrowser.about("no-such-browser"));
    }
}
