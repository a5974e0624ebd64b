//! Reads a capture file as a stream, whatever its name.

mod container;
mod sniff;

use crate::Frame;
use burstscope_model::{Failure, FailureKind};
use flate2::read::MultiGzDecoder;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

/// Enough of a file's start to tell what it is.
const SNIFFED: u64 = 4096;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FileSummary {
    pub frames: u64,
    /// The file ended, or became unreadable, in the middle of a frame.
    pub cut_off: bool,
    /// The link type of frames that we cannot decode.
    pub foreign_link: Option<u32>,
}

/// Calls `each` with every frame and the fraction of the file read so far, until it breaks.
pub fn read_file(
    path: &Path,
    mut each: impl FnMut(&Frame, f64) -> ControlFlow<Failure>,
) -> Result<FileSummary, Failure> {
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len().max(1) as f64;
    let position = AtomicU64::new(0);
    read_stream(Counted { file, position: &position }, |frame| {
        each(frame, position.load(Ordering::Relaxed) as f64 / size)
    })
}

/// The same for a capture that is not a file.
pub fn read_stream(
    source: impl Read + Send,
    each: impl FnMut(&Frame) -> ControlFlow<Failure>,
) -> Result<FileSummary, Failure> {
    let (head, whole) = peek(source).map_err(unreadable)?;
    if !sniff::is_gzip(&head) {
        return container::read(sniff::container(&head)?, whole, each);
    }
    let (head, whole) =
        peek(MultiGzDecoder::new(whole)).map_err(|error| FailureKind::FileDamaged.about(error))?;
    container::read(sniff::container(&head)?, whole, each)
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

struct Counted<'a> {
    file: File,
    position: &'a AtomicU64,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.position.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

#[cfg(test)]
mod tests;
