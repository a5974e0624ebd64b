//! The user's own certificates, whose keys never leave the system's store.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "macos")]
pub(super) use macos::stored;
#[cfg(windows)]
pub(super) use windows::stored;

/// Linux has no store that its programs share.
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) fn stored(_: super::Chains) -> Result<Vec<super::Stored>, String> {
    Err("no_store".into())
}
