//! Finds the HAR, the NetLog or the Fiddler archive in a file that may be gzipped or zipped, whatever its name.

use crate::fiddler::sessions_in;
use crate::log::{self, as_text};
use crate::{RecordedPage, read_fiddler, read_netlog};
use burstscope_model::{Failure, FailureKind};
use flate2::read::MultiGzDecoder;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use zip::ZipArchive;

const GIGABYTE: u64 = 1_000_000_000;
/// Eight times what a browser can write, since a JavaScript string ends at half a gigabyte.
const LARGEST: u64 = 4 * GIGABYTE;
/// Enough of a file's start to get past blank lines, or to hold the name of a zip's first file.
const SNIFFED: u64 = 1024;

enum Container {
    Plain,
    Gzip,
    Zip,
}

/// Whether the file is for [`read_file`], which says so if it is JSON of some other kind.
pub fn is_har(path: &Path) -> bool {
    let Ok((file, container, head)) = open(path) else { return false };
    match container {
        Container::Plain => is_json(file),
        Container::Gzip => is_json(MultiGzDecoder::new(file)),
        Container::Zip => match ZipArchive::new(BufReader::new(file)) {
            Ok(mut archive) => !hars_in(&mut archive).is_empty() || is_fiddlers(&archive),
            // A zip's index is at its end, so one that is cut off tells only its first file's name.
            Err(_) => {
                head.to_ascii_lowercase().windows(4).any(|name| name == b".har") || is_fiddlers_start(&head)
            }
        },
    }
}

/// Calls `progress` with the fraction of the file read so far, and stops if that fails.
pub fn read_file(
    path: &Path,
    mut progress: impl FnMut(f64) -> Result<(), Failure>,
) -> Result<Vec<RecordedPage>, Failure> {
    let (mut file, container, head) = open(path)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > LARGEST {
        return Err(FailureKind::HarTooLarge.about(LARGEST / GIGABYTE));
    }
    if let Container::Zip = container
        && ZipArchive::new(BufReader::new(&file))
            .map_or(is_fiddlers_start(&head), |archive| is_fiddlers(&archive))
    {
        return read_fiddler(BufReader::new(file), progress);
    }
    let mut position = file.try_clone().map_err(unreadable)?;
    let check = |unpacked: u64| match unpacked > LARGEST {
        true => Err(FailureKind::HarTooLarge.about(LARGEST / GIGABYTE)),
        false => progress(position.stream_position().map_err(unreadable)? as f64 / size.max(1) as f64),
    };
    match container {
        Container::Plain => read_checked(&mut file, check),
        Container::Gzip => read_checked(&mut MultiGzDecoder::new(file), check),
        Container::Zip => {
            let mut archive = ZipArchive::new(BufReader::new(file))
                .map_err(|_| FailureKind::HarCutOff.about(log::count(0)))?;
            match hars_in(&mut archive)[..] {
                [] => Err(FailureKind::NotAHar.about("")),
                [only] => {
                    let mut har = archive.by_index(only).map_err(|_| FailureKind::NotAHar.about("locked"))?;
                    read_checked(&mut har, check)
                }
                ref several => Err(FailureKind::SeveralHars.about(several.len())),
            }
        }
    }
}

fn open(path: &Path) -> Result<(File, Container, Vec<u8>), Failure> {
    // Asked before opening, which for a pipe may wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(FailureKind::NotAFile.about(""));
    }
    let mut file = File::open(path).map_err(unreadable)?;
    let head = head_of(&mut file);
    file.rewind().map_err(unreadable)?;
    let container = match head[..] {
        [0x1f, 0x8b, ..] => Container::Gzip,
        [b'P', b'K', 3, 4, ..] => Container::Zip,
        _ => Container::Plain,
    };
    Ok((file, container, head))
}

/// As much as can be read: an error is met again by whoever reads the whole.
fn head_of(bytes: impl Read) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = bytes.take(SNIFFED).read_to_end(&mut head);
    head
}

fn is_json(bytes: impl Read) -> bool {
    let text = head_of(as_text(&head_of(bytes)[..]));
    let opened = text.trim_ascii_start().strip_prefix(b"{");
    opened.is_some_and(|rest| matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]))
}

fn is_netlog(head: &[u8]) -> bool {
    let text = head_of(as_text(head));
    text.trim_ascii_start()
        .strip_prefix(b"{")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(br#""constants""#))
}

/// One without sessions still has its index page.
fn is_fiddlers(archive: &ZipArchive<impl Read + Seek>) -> bool {
    !sessions_in(archive).is_empty() || archive.index_for_name("_index.htm").is_some()
}

/// The name of a zip's first file follows its header of 30 bytes.
fn is_fiddlers_start(head: &[u8]) -> bool {
    head.get(30..34) == Some(b"raw/")
}

/// The files named .har, or else the NetLogs or, in a zip of one file, that one if it is JSON. Playwright puts bodies beside its HAR.
fn hars_in(archive: &mut ZipArchive<BufReader<File>>) -> Vec<usize> {
    let name = |index| Some((index, archive.name_for_index(index)?.ok()?.to_ascii_lowercase()));
    // macOS adds a twin of each file, which holds its attributes.
    let is_file = |(_, name): &(usize, String)| {
        name.rsplit(['/', '\\']).next().is_some_and(|last| !last.is_empty() && !last.starts_with("._"))
    };
    let files: Vec<(usize, String)> = (0..archive.len()).filter_map(name).filter(is_file).collect();
    let named = |ending: &'static str| {
        files.iter().filter(move |(_, name)| name.ends_with(ending)).map(|(index, _)| *index)
    };
    match files[..] {
        [(only, _)] if archive.by_index(only).is_ok_and(is_json) => vec![only],
        _ if named(".har").next().is_some() => named(".har").collect(),
        _ => named(".json")
            .filter(|&index| archive.by_index(index).is_ok_and(|it| is_netlog(&head_of(it))))
            .collect(),
    }
}

struct Checked<'a, C> {
    bytes: &'a mut dyn Read,
    count: u64,
    check: C,
    refusal: Option<Failure>,
}

/// `check` gets the count of bytes after each read. Its failure replaces whatever the parser made of the early end.
fn read_checked(
    bytes: &mut dyn Read,
    check: impl FnMut(u64) -> Result<(), Failure>,
) -> Result<Vec<RecordedPage>, Failure> {
    let mut checked = Checked { bytes, count: 0, check, refusal: None };
    let head = head_of(&mut checked);
    let whole: &mut dyn Read = &mut head.chain(&mut checked);
    let pages = if is_netlog(&head) { read_netlog(whole) } else { log::read(whole) };
    checked.refusal.map_or(pages, Err)
}

impl<C: FnMut(u64) -> Result<(), Failure>> Read for Checked<'_, C> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.refusal.is_some() {
            return Ok(0);
        }
        let count = self.bytes.read(buffer)?;
        self.count += count as u64;
        self.refusal = (self.check)(self.count).err();
        Ok(count)
    }
}

fn unreadable(error: io::Error) -> Failure {
    FailureKind::FileUnreadable.about(error)
}
