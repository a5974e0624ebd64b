//! Looks at a file before it is written, and writes it whole or not at all.

use crate::{decode, platform};
use burstscope_model::{Failure, FailureKind};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

/// How the name of a file that is still being written begins.
pub const UNFINISHED: &str = ".saving-";

/// Enough of a file's beginning to tell what it is. Empty if it cannot be read.
pub fn head(path: &Path) -> String {
    start_of(File::open(path))
}

pub(crate) fn start_of(file: io::Result<impl Read>) -> String {
    let mut head = Vec::new();
    let _ = file.and_then(|file| file.take(16 * 1024).read_to_end(&mut head));
    decode(&head).into()
}

/// Whether writing there would lose something. It would not in a pipe, a device or an empty file.
pub fn holds_data(path: &Path) -> bool {
    std::fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_streamed(path, |out| out.write_all(bytes))
}

/// Either the whole new file is there afterwards, or the old one still is. A file that is replaced keeps its
/// mode, and a link to it stays a link.
pub fn write_streamed(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let old = std::fs::metadata(path).ok();
    // Renaming asks only the folder, so the system would not refuse this.
    if old.as_ref().is_some_and(|old| old.is_file() && old.permissions().readonly()) {
        return Err(FailureKind::NotOurFile.about(path.display()));
    }
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        content(&mut out).and_then(|()| out.flush())
    };
    let write = || {
        // A pipe or a device is written to, never replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fill(&File::create(path)?);
        }
        let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        let path = target.as_deref().unwrap_or(path);
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file =
            tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| platform::inherit_access(file.as_file(), &old))?;
        fill(file.as_file())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| FailureKind::CannotSave.about(format!("{}: {}", path.display(), error.kind())))
}
