//! Who may read a file, which each system keeps in its own way.

use std::fs::{File, Metadata};
use std::io;

/// Gives a new file the owner, group and mode of the one that it replaces.
#[cfg(unix)]
pub fn inherit_access(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away, but anyone may choose among their own groups.
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    // File systems without modes, such as FAT, refuse a change but already give both files the same.
    if file.metadata()?.mode() == old.mode() { Ok(()) } else { file.set_permissions(old.permissions()) }
}

/// Access is inherited from the folder.
#[cfg(windows)]
pub fn inherit_access(_file: &File, _old: &Metadata) -> io::Result<()> {
    Ok(())
}
