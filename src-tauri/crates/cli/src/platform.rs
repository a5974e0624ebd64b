//! What differs between systems: how a program is asked to end, and who can read its temporary files.

use std::io;

/// Listens from the moment it is called, inside a runtime. The future gives the status with which a shell
/// reports such an end.
#[cfg(unix)]
pub fn interruption() -> io::Result<impl Future<Output = i32>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        let kind = tokio::select! {
            _ = interrupt.recv() => SignalKind::interrupt(),
            _ = terminate.recv() => SignalKind::terminate(),
        };
        128 + kind.as_raw_value()
    })
}

/// Ctrl-Break is what one Windows program can send to another.
#[cfg(windows)]
pub fn interruption() -> io::Result<impl Future<Output = i32>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c};
    const STATUS_CONTROL_C_EXIT: i32 = 0xc000_013a_u32.cast_signed();
    let (mut interrupt, mut terminate) = (ctrl_c()?, ctrl_break()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
        STATUS_CONTROL_C_EXIT
    })
}

/// A temporary folder that other users cannot look into.
#[cfg(unix)]
pub fn private_folder() -> io::Result<tempfile::TempDir> {
    use std::os::unix::fs::PermissionsExt;
    tempfile::Builder::new().permissions(std::fs::Permissions::from_mode(0o700)).tempdir()
}

/// Each user has a temporary folder of their own.
#[cfg(windows)]
pub fn private_folder() -> io::Result<tempfile::TempDir> {
    tempfile::tempdir()
}
