//! The browser's temporary profile. It holds the cookies of a sign-in, so it must not outlast us: it is removed
//! when dropped, by a guard process if we are killed, and by the next run if the computer lost power.

use crate::platform;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const PREFIX: &str = "burstscope-browser-";
/// Locked for as long as its owner lives.
const LOCK: &str = "in-use";
/// A profile this new may not have been locked yet.
const BEING_MADE: Duration = Duration::from_secs(60);
/// The browser's last processes may still write, and on Windows hold files open, for a moment.
const REMOVAL_TRIES: u32 = 40;
const REMOVAL_PAUSE: Duration = Duration::from_millis(50);

/// Nothing that asks the browser's maker about a page, and no offer to keep what is typed. Nor does it connect
/// ahead of a request: the look-up and the handshakes would then show in no request's timings.
fn preferences(may_sign_in: bool) -> serde_json::Value {
    const ALLOW: u8 = 1;
    serde_json::json!({
        "alternate_error_pages": { "enabled": false },
        "autofill": { "credit_card_enabled": false, "profile_enabled": false },
        "credentials_enable_service": false,
        "default_search_provider": { "enabled": false },
        "net": { "network_prediction_options": 2 },
        "profile": {
            "password_manager_leak_detection": false,
            // The user has long since let a public page call its local addresses. A policy still overrules this.
            "default_content_setting_values": {
                "local_network_access": ALLOW, "local_network": ALLOW, "loopback_network": ALLOW
            }
        },
        "safebrowsing": { "enabled": false },
        "search": { "suggest_enabled": false },
        "signin": { "allowed": may_sign_in, "allowed_on_next_startup": may_sign_in },
        "translate": { "enabled": false }
    })
}

/// Off a domain, Chromium on Windows tries to log on with an empty password whenever it does not know that the user
/// has one, and ten tries lock the account. It trusts this for as long as the password is older than the date, which
/// is in microseconds since 1601: here the year 3000.
const LOCAL_STATE: &str = r#"{
  "password_manager": { "os_password_blank": false, "os_password_last_changed": "44148153600000000" }
}"#;

pub(crate) struct Profile {
    pub folder: PathBuf,
    /// Not `Default`: under the policy `DiskCacheDir`, profiles of one name share their cache, and that is the user's.
    pub name: String,
    /// Where that policy puts ours.
    cache: Option<PathBuf>,
    lock: Option<File>,
    guard: Option<platform::Guard>,
}

impl Profile {
    pub fn new(parent: &Path, caches: Option<&Path>, may_sign_in: bool) -> io::Result<Profile> {
        remove_abandoned(parent, caches);
        let mut builder = tempfile::Builder::new();
        let folder = platform::private(builder.prefix(PREFIX)).tempdir_in(parent)?.keep();
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let cache = caches.map(|caches| caches.join(&name));
        let mut profile = Profile { folder, name, cache, lock: None, guard: None };
        profile.guard = Some(platform::Guard::of(&profile.folder)?);
        let lock = File::create(profile.folder.join(LOCK))?;
        // A file system without locks cannot be swept either, so nothing is lost.
        let _ = lock.try_lock();
        profile.lock = Some(lock);
        fs::create_dir_all(profile.data().join(&profile.name))?;
        fs::write(
            profile.data().join(&profile.name).join("Preferences"),
            preferences(may_sign_in).to_string(),
        )?;
        fs::write(profile.data().join("Local State"), LOCAL_STATE)?;
        Ok(profile)
    }

    pub fn data(&self) -> PathBuf {
        self.folder.join("data")
    }

    pub fn has_extension(&self, id: &str) -> bool {
        self.data().join(&self.name).join("Extensions").join(id).exists()
    }

    /// Makes the browser end with us, however we end.
    pub fn bind(&mut self, browser: &std::process::Child) -> io::Result<()> {
        self.guard.as_mut().map_or(Ok(()), |guard| guard.bind(browser))
    }

    /// Ends the browser and all that it started.
    pub fn end_browser(&mut self) {
        self.guard.iter_mut().for_each(platform::Guard::end_browser);
    }
}

impl Drop for Profile {
    fn drop(&mut self) {
        self.lock = None;
        for folder in self.cache.iter().chain([&self.folder]) {
            for _ in 0..REMOVAL_TRIES {
                if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
                    break;
                }
                std::thread::sleep(REMOVAL_PAUSE);
            }
        }
    }
}

fn remove_abandoned(parent: &Path, caches: Option<&Path>) {
    let folders = [parent].into_iter().chain(caches);
    for entry in folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten() {
        let is_profile = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        // A cache goes when its profile has gone.
        let profile = parent.join(entry.file_name());
        if is_profile && (!profile.exists() || is_abandoned(&profile.join(LOCK))) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_abandoned(lock: &Path) -> bool {
    let age =
        || fs::symlink_metadata(lock).ok().filter(|lock| lock.is_file())?.modified().ok()?.elapsed().ok();
    age().is_some_and(|age| age > BEING_MADE) && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::SystemTime;

    #[test]
    fn a_new_profile_knows_that_the_user_has_a_password() {
        const YEAR_2500: u64 = (2500 - 1601) * 366 * 86_400 * 1_000_000;
        let parent = tempfile::tempdir().unwrap();
        let profile = Profile::new(parent.path(), None, false).unwrap();
        let state: serde_json::Value =
            serde_json::from_slice(&fs::read(profile.data().join("Local State")).unwrap()).unwrap();
        let known = &state["password_manager"];
        assert_eq!(known["os_password_blank"], false);
        assert!(known["os_password_last_changed"].as_str().unwrap().parse::<u64>().unwrap() > YEAR_2500);
    }

    #[test]
    fn only_a_profile_that_nobody_holds_is_swept() {
        let parent = tempfile::tempdir().unwrap();
        let old = |name: &str| {
            fs::create_dir(parent.path().join(name)).unwrap();
            let lock = File::create(parent.path().join(name).join(LOCK)).unwrap();
            lock.set_modified(SystemTime::now() - 2 * BEING_MADE).unwrap();
            lock
        };
        let held = old("burstscope-browser-held");
        held.lock().unwrap();
        drop([old("burstscope-browser-left"), old("another-programs")]);
        remove_abandoned(parent.path(), None);
        let mut left: Vec<_> =
            fs::read_dir(&parent).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, ["another-programs", "burstscope-browser-held"]);
    }
}
