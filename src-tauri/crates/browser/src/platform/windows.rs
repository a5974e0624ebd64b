//! Browsers on Windows.
#![allow(unsafe_code)]

use crate::find::Brand;
use crate::policy::Policies;
use serde_json::Value;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use windows_registry::{CURRENT_USER, Key, LOCAL_MACHINE};
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW};

/// Waits for its input to close, which our death does too, and tries for ten seconds; `waitfor` is the pause.
/// The folder's name comes in a variable that is expanded last, so that no character in it is read as a command.
const GUARD: &str = r#"/d /q /v:on /c "set /p line= & for /l %i in (1,1,10) do if exist "!BURSTSCOPE_PROFILE!" (waitfor /t 1 BurstscopeGuard%i & rd /s /q "!BURSTSCOPE_PROFILE!")""#;

pub fn has_display() -> bool {
    std::env::var_os("SSH_CONNECTION").is_none()
}

pub fn is_root() -> bool {
    false
}

/// Edge first: it is always there, and signs in to company sites as the user of Windows.
pub fn usual_programs() -> Vec<PathBuf> {
    let mut programs = Vec::new();
    for (folder, name) in
        [(r"Microsoft\Edge", "msedge.exe"), (r"Google\Chrome", "chrome.exe"), ("Chromium", "chrome.exe")]
    {
        let roots =
            ["ProgramFiles(x86)", "ProgramFiles", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os);
        programs.extend(roots.map(|root| Path::new(&root).join(folder).join("Application").join(name)));
        let key = format!(r"Software\Microsoft\Windows\CurrentVersion\App Paths\{name}");
        let registered = |hive: &Key| hive.open(&key).ok()?.get_string("").ok();
        let paths = [LOCAL_MACHINE, CURRENT_USER].into_iter().filter_map(registered);
        programs.extend(paths.map(|path| PathBuf::from(path.trim_matches('"'))));
    }
    programs
}

pub fn program_of(named: &Path) -> PathBuf {
    if named.extension().is_some() { named.into() } else { named.with_extension("exe") }
}

pub fn profile_parent(_program: &Path) -> PathBuf {
    std::env::temp_dir()
}

/// The temporary folder is the user's own already.
pub fn private<'a, 'b, 'c>(folder: &'c mut tempfile::Builder<'a, 'b>) -> &'c mut tempfile::Builder<'a, 'b> {
    folder
}

pub fn keep_files_in(folder: &Path, command: &mut Command) {
    command.env("TMP", folder).env("TEMP", folder);
}

pub fn policies(brand: Brand) -> Policies {
    let key = match brand {
        Brand::Edge => r"Software\Policies\Microsoft\Edge",
        Brand::Chrome => r"Software\Policies\Google\Chrome",
        Brand::Chromium => r"Software\Policies\Chromium",
    };
    // The computer's win over the user's.
    let keys = [CURRENT_USER, LOCAL_MACHINE].into_iter().filter_map(|hive| hive.open(key).ok());
    keys.flat_map(|key| entries(&key)).collect()
}

/// A key below stands for a dictionary or, if its values are numbered from 1, for a list.
fn entries(key: &Key) -> Vec<(String, Value)> {
    let plain = |name: String| {
        let value = key.get_u32(&name).map(Value::from).or_else(|_| key.get_string(&name).map(Value::from));
        Some((name, value.ok()?))
    };
    let nested = |name: String| {
        let inside = entries(&key.open(&name).ok()?);
        let value = match inside.iter().any(|(name, _)| name == "1") {
            true => inside.into_iter().map(|(_, value)| value).collect(),
            false => Value::Object(inside.into_iter().collect()),
        };
        Some((name, value))
    };
    let values = key.values().into_iter().flatten().filter_map(|(name, _)| plain(name));
    values.chain(key.keys().into_iter().flatten().filter_map(nested)).collect()
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// An inherited handle has the same number in the child.
pub fn spawn(command: &mut Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        // SAFETY: both pipes are open until this function returns.
        checked(unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
    }
    command
        .arg(format!("--remote-debugging-io-pipes={},{}", handles[0] as usize, handles[1] as usize))
        // Started by an administrator, either browser would start itself anew without rights, and without our pipes.
        .args(["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"])
        .creation_flags(CREATE_NEW_PROCESS_GROUP)
        .spawn()
}

/// If we die, the job ends the browser and a shell removes its profile.
pub struct Guard {
    job: OwnedHandle,
    /// A policy may forbid the shell. The next run's sweep then removes what a kill leaves.
    shell: Option<Child>,
}

impl Guard {
    pub fn of(folder: &Path) -> io::Result<Guard> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(std::ptr::null(), std::ptr::null()) };
        checked(i32::from(!job.is_null()))?;
        // SAFETY: the handle is new, and nothing else owns it.
        let job = unsafe { OwnedHandle::from_raw_handle(job) };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (record, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the record is of the kind and size named, and outlives the call.
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), JobObjectExtendedLimitInformation, record, size)
        })?;
        let system =
            Path::new(&std::env::var_os("SystemRoot").unwrap_or(r"C:\Windows".into())).join("System32");
        let shell = Command::new(system.join("cmd.exe"))
            .raw_arg(GUARD)
            .current_dir(&system)
            .env("BURSTSCOPE_PROFILE", folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .creation_flags(CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP)
            .spawn();
        Ok(Guard { job, shell: shell.ok() })
    }

    pub fn bind(&mut self, browser: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.job.as_raw_handle(), browser.as_raw_handle()) })
    }

    pub fn end_browser(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.shell {
            let _ = shell.kill();
            let _ = shell.wait();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn numbers_texts_and_lists_are_read_from_the_registry() {
        let path = format!(r"Software\burstscope-test-{}", std::process::id());
        let key = CURRENT_USER.create(&path).unwrap();
        key.set_u32("BrowserSignin", 2).unwrap();
        key.set_string("ProxyMode", "direct").unwrap();
        key.create("ExtensionInstallForcelist").unwrap().set_string("1", "aaa").unwrap();
        let read = Value::Object(entries(&key).into_iter().collect());
        CURRENT_USER.remove_tree(&path).unwrap();
        assert_eq!(
            read,
            json!({"BrowserSignin": 2, "ProxyMode": "direct", "ExtensionInstallForcelist": ["aaa"]})
        );
    }
}
