//! Starting and ending a browser on Linux and macOS.
#![allow(unsafe_code)]

use std::fs::Permissions;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Where the browser reads commands, and where it writes.
const DESCRIPTORS: [libc::c_int; 2] = [3, 4];

/// Reads the browser's process group, and waits for its input to close, which our death does too.
const GUARD: &str = r#"trap '' HUP INT TERM
read -r group && { read -r _; kill -s KILL -- "-$group"; }
for try in 1 2 3 4 5; do rm -rf -- "$1"; sleep 0.2; [ -e "$1" ] || break; done"#;

pub fn is_root() -> bool {
    // SAFETY: takes nothing, and cannot fail.
    unsafe { libc::geteuid() == 0 }
}

pub fn private<'a, 'b, 'c>(folder: &'c mut tempfile::Builder<'a, 'b>) -> &'c mut tempfile::Builder<'a, 'b> {
    folder.permissions(Permissions::from_mode(0o700))
}

/// A copy that lies above both [`DESCRIPTORS`], so that putting one in place cannot overwrite the other.
fn out_of_the_way(pipe: impl AsFd) -> io::Result<OwnedFd> {
    // SAFETY: takes only numbers.
    let copy = unsafe { libc::fcntl(pipe.as_fd().as_raw_fd(), libc::F_DUPFD_CLOEXEC, DESCRIPTORS[1] + 1) };
    if copy < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(copy) })
}

/// In a process group of its own, which Ctrl-C does not reach and which can be ended as a whole.
pub fn spawn(command: &mut Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    let ends = [out_of_the_way(&input)?, out_of_the_way(&output)?];
    let numbers = ends.each_ref().map(AsRawFd::as_raw_fd);
    let put_in_place = move || {
        for (from, to) in numbers.into_iter().zip(DESCRIPTORS) {
            // SAFETY: takes only numbers.
            if unsafe { libc::dup2(from, to) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: between fork and exec it calls only `dup2`, which is safe there.
    unsafe { command.pre_exec(put_in_place) }.process_group(0).spawn()
}

/// A shell that ends the browser and removes its profile if we die without doing so.
pub struct Guard {
    shell: Child,
    group: Option<libc::pid_t>,
}

impl Guard {
    pub fn of(folder: &Path) -> io::Result<Guard> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", GUARD, "burstscope-guard"]).arg(folder).env("PATH", guard_path());
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Guard { shell: command.process_group(0).spawn()?, group: None })
    }

    pub fn bind(&mut self, browser: &Child) -> io::Result<()> {
        self.group = browser.id().try_into().ok();
        self.shell.stdin.as_mut().map_or(Ok(()), |input| writeln!(input, "{}", browser.id()))
    }

    pub fn end_browser(&mut self) {
        if let Some(group) = self.group.take() {
            // SAFETY: takes only numbers.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
    }
}

/// The guard must find `rm` even where we were given a PATH without it.
fn guard_path() -> std::ffi::OsString {
    let mut path = std::ffi::OsString::from("/usr/bin:/bin:");
    path.push(std::env::var_os("PATH").unwrap_or("/bin".into()));
    path
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}
