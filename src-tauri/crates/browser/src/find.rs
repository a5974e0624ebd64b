//! Which browser to use.

use crate::platform;
use crate::policy::{self, Policies};
use burstscope_model::{BrowserPolicy, Failure, FailureKind};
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

    pub fn forbidden_by(self, policy: &str) -> Failure {
        FailureKind::BrowserForbidden.about(format!("{policy} ({})", self.name()))
    }
}

/// A browser that is there, with the policies that this computer holds for it.
#[derive(Debug, Clone)]
pub struct Installed {
    pub program: PathBuf,
    pub(crate) brand: Brand,
    pub(crate) policies: Policies,
}

impl Installed {
    /// The one named here or in [`BROWSER_VARIABLE`], or else all of this system's that may be used, in the order to
    /// try them. Never empty.
    pub fn find(named: Option<&Path>) -> Result<Vec<Installed>, Failure> {
        let named = named_program(named);
        let (usable, forbidden): (Vec<_>, Vec<_>) =
            present(named.clone()).into_iter().partition(|browser| browser.refusal().is_none());
        if !usable.is_empty() {
            return Ok(usable);
        }
        Err(match (forbidden.iter().find_map(Installed::refusal), named) {
            (Some(refusal), _) => refusal,
            (None, Some(named)) => FailureKind::NoBrowser.about(named.display()),
            (None, None) => FailureKind::NoBrowser.about("Microsoft Edge, Google Chrome, Chromium"),
        })
    }

    fn refusal(&self) -> Option<Failure> {
        policy::forbidding(&self.policies, platform::has_display()).map(|name| self.brand.forbidden_by(name))
    }

    pub fn must_be_shown(&self) -> bool {
        policy::forbidding_to_hide(&self.policies).is_some()
    }

    pub fn policy(&self) -> BrowserPolicy {
        policy::for_downloads(&self.policies)
    }

    /// Whether it may reach a site that a download cannot, by a proxy, a resolver or a root that only it has.
    pub fn may_have_own_way(&self) -> bool {
        policy::may_give_own_way(&self.policies)
    }
}

/// That of the browser which would be used for a page or, if all are forbidden, of the first.
pub fn browser_policy(named: Option<&Path>) -> BrowserPolicy {
    let browsers = present(named_program(named));
    let first = browsers.iter().find(|browser| browser.refusal().is_none()).or(browsers.first());
    first.map(Installed::policy).unwrap_or_default()
}

fn named_program(named: Option<&Path>) -> Option<PathBuf> {
    let in_variable = std::env::var_os(BROWSER_VARIABLE).filter(|name| !name.is_empty());
    named.map(Path::to_owned).or(in_variable.map(PathBuf::from))
}

/// One of each brand, since a browser has several names.
fn present(named: Option<PathBuf>) -> Vec<Installed> {
    let candidates = named.map_or_else(platform::usual_programs, |named| vec![named]);
    let mut browsers: Vec<Installed> = Vec::new();
    for program in candidates.iter().filter_map(|candidate| located(candidate)) {
        let brand = Brand::of_program(&program);
        if browsers.iter().all(|browser| browser.brand != brand) {
            browsers.push(Installed { program, brand, policies: platform::policies(brand) });
        }
    }
    browsers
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
