//! The browser's process, which ends when this is dropped.

use crate::find::Brand;
use crate::pipe::Pipe;
use crate::profile::Profile;
use crate::{Installed, Launch, platform, policy};
use burstscope_model::{Failure, FailureKind};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const LOG: &str = "errors.log";
const NET_LOG: &str = "net-log.json";
/// What the browser prints under a policy that it has from its maker's cloud, where we cannot read it.
const REFUSAL: &str = "remote debugging is disallowed";
const LONGEST_DETAIL: usize = 200;
/// How long a browser that has closed its pipe may take to exit.
const EXIT_TRIES: u32 = 100;
const EXIT_PAUSE: Duration = Duration::from_millis(20);

pub(crate) struct Process {
    child: Child,
    pub profile: Profile,
    pub brand: Brand,
}

impl Process {
    pub fn start(installed: &Installed, launch: &Launch) -> io::Result<(Process, Pipe)> {
        let (parent, brand) = (platform::profile_parent(&installed.program), installed.brand);
        let caches = policy::cache_folder(&installed.policies);
        let mut profile = Profile::new(&parent, caches.as_deref(), launch.is_shown)?;
        let mut command = Command::new(&installed.program);
        command
            .args(launch.flags(brand, platform::is_root()))
            .arg(path_flag("--user-data-dir=", profile.data()))
            .arg(path_flag("--log-net-log=", profile.folder.join(NET_LOG)))
            .arg(format!("--profile-directory={}", profile.name))
            // Crash reports would otherwise go beside the user's own profile.
            .env("BREAKPAD_DUMP_LOCATION", profile.folder.join("crashes"))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(profile.folder.join(LOG))?);
        platform::keep_files_in(&profile.folder, &mut command);
        let (its_input, commands) = io::pipe()?;
        let (messages, its_output) = io::pipe()?;
        let child = platform::spawn(command.arg("about:blank"), its_input, its_output)?;
        let bound = profile.bind(&child);
        let process = Process { child, profile, brand };
        bound.map(|()| (process, Pipe::new(messages, commands)))
    }

    /// It holds whole addresses, and goes with the profile.
    pub fn net_log(&self) -> PathBuf {
        self.profile.folder.join(NET_LOG)
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.profile.folder.join(LOG)).unwrap_or_default()).into_owned()
    }

    pub fn refusal(&self) -> Option<Failure> {
        self.log().contains(REFUSAL).then(|| self.brand.forbidden_by(policy::REMOTE_DEBUGGING))
    }

    /// Why its pipe has closed. Its log is quoted only if it has not seen a page, whose addresses it may hold.
    pub async fn why_ended(&mut self, has_started: bool) -> Failure {
        let mut status = None;
        for _ in 0..EXIT_TRIES {
            status = self.child.try_wait().ok().flatten();
            if status.is_some() {
                break;
            }
            tokio::time::sleep(EXIT_PAUSE).await;
        }
        if has_started && status.is_none_or(|status| status.success()) {
            return FailureKind::BrowserClosed.about("");
        }
        let log = if has_started { String::new() } else { self.log() };
        let last_words = log.lines().rev().find(|line| !line.trim().is_empty()).map(|line| {
            line.rsplit("] ").next().unwrap_or(line).trim().chars().take(LONGEST_DETAIL).collect::<String>()
        });
        let detail: Vec<String> =
            status.map(|status| status.to_string()).into_iter().chain(last_words).collect();
        self.refusal().unwrap_or_else(|| FailureKind::BrowserFailed.about(detail.join(": ")))
    }
}

fn path_flag(name: &str, path: PathBuf) -> OsString {
    OsString::from_iter([name.into(), path.into_os_string()])
}

/// It has nothing to save, so it is not asked politely.
impl Drop for Process {
    fn drop(&mut self) {
        self.profile.end_browser();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
