//! Reads a capture file as a stream, whatever its name.

mod container;
mod metered;
mod packing;
mod sniff;

use crate::Frame;
use burstscope_model::{Failure, FailureKind};
use metered::metered;
use packing::Packing;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::Path;

/// Enough of a file's start to tell what it is.
const SNIFFED: u64 = 4096;
pub const GIGABYTE: u64 = 1_000_000_000;
/// Four minutes of a full gigabit line, with every byte kept.
pub const LARGEST_FILE: u64 = 32 * GIGABYTE;
/// Lower, since a small file can unpack to this, and it shows only by unpacking.
const LARGEST_UNPACKED: u64 = 8 * GIGABYTE;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FileSummary {
    pub frames: u64,
    /// The file ended, or became unreadable, in the middle of a frame.
    pub cut_off: bool,
    /// The link type of frames that we cannot decode.
    pub foreign_link: Option<u32>,
}

/// Calls `each` with every frame, and `progress` with the fraction of the file read so far, until either fails.
pub fn read_file(
    path: &Path,
    mut progress: impl FnMut(f64) -> Result<(), Failure>,
    each: impl FnMut(&Frame) -> Result<(), Failure>,
) -> Result<FileSummary, Failure> {
    // Asked before opening, which for a pipe may wait for ever.
    let facts = fs::metadata(path).map_err(unreadable)?;
    if !facts.is_file() {
        return Err(FailureKind::NotAFile.about(""));
    }
    if facts.len() > LARGEST_FILE {
        return Err(FailureKind::FileTooLarge.about(LARGEST_FILE / GIGABYTE));
    }
    let file = File::open(path).map_err(unreadable)?;
    metered(
        file,
        |read| progress(read as f64 / facts.len().max(1) as f64),
        |file| read_stream(file, LARGEST_UNPACKED, each),
    )
}

/// The same for a capture that is not a file. If compressed, it may unpack to `largest_unpacked` bytes.
pub fn read_stream(
    source: impl Read,
    largest_unpacked: u64,
    each: impl FnMut(&Frame) -> Result<(), Failure>,
) -> Result<FileSummary, Failure> {
    let (head, whole) = peek(source).map_err(unreadable)?;
    let Some(packing) = Packing::of(&head) else {
        return container::read(sniff::container(&head)?, whole, each);
    };
    let within_limit = |unpacked| match unpacked > largest_unpacked {
        true => Err(FailureKind::UnpackedTooLarge.about(largest_unpacked / GIGABYTE)),
        false => Ok(()),
    };
    metered(packing.unpack(whole), within_limit, |unpacked| {
        let (head, whole) = peek(unpacked).map_err(|error| FailureKind::FileDamaged.about(error))?;
        container::read(sniff::container(&head)?, whole, each)
    })
}

fn peek<R: Read>(mut source: R) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut head = Vec::new();
    match source.by_ref().take(SNIFFED).read_to_end(&mut head) {
        Err(error) if head.is_empty() => Err(error),
        _ => Ok((head.clone(), Cursor::new(head).chain(source))),
    }
}

fn unreadable(error: io::Error) -> Failure {
    FailureKind::FileUnreadable.about(error)
}

#[cfg(test)]
mod tests;
