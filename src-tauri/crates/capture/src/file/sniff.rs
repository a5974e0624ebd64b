//! Tells what a file is from its first bytes, so that one we cannot use is named for what it is.

use super::packing::Packing;
use burstscope_model::{Failure, FailureKind};

pub enum Container {
    Pcap,
    PcapNg,
}

pub fn container(head: &[u8]) -> Result<Container, Failure> {
    let kind = match head {
        [0xa1, 0xb2, 0xc3 | 0x3c | 0xcd, ..] | [_, 0xc3 | 0x3c | 0xcd, 0xb2, 0xa1, ..] => {
            return Ok(Container::Pcap);
        }
        [0x0a, 0x0d, 0x0d, 0x0a, ..] => return Ok(Container::PcapNg),
        [] => FailureKind::FileEmpty,
        [b'G', b'M', b'B', b'U', ..] => FailureKind::FileNetMon,
        _ if is_archive(head) => FailureKind::FileArchive,
        _ if is_har(head) => FailureKind::FileHar,
        _ if is_event_trace(head) => FailureKind::FileEtl,
        _ => FailureKind::FileUnknown,
    };
    Err(kind.about(""))
}

fn is_archive(head: &[u8]) -> bool {
    let magics: [&[u8]; 6] = [b"PK\x03\x04", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ", b"BZh", b"MSCF"];
    // What is still packed here was packed twice.
    Packing::of(head).is_some()
        || magics.iter().any(|magic| head.starts_with(magic))
        || head.get(257..262) == Some(b"ustar")
}

fn is_har(head: &[u8]) -> bool {
    // Keeping only visible ASCII drops byte-order marks, indentation and UTF-16's zeros alike.
    let text: Vec<u8> = head.iter().copied().filter(u8::is_ascii_graphic).take(8).collect();
    text.starts_with(b"{\"log\":")
}

/// An .etl file has no magic number. It opens with its buffer size in whole KiB, and after the 72-byte
/// buffer header comes a system event, whose fourth byte marks it as a trace header.
fn is_event_trace(head: &[u8]) -> bool {
    let buffer_size = head.first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
    let names_itself = head.windows(8).any(|window| window == b".\0e\0t\0l\0");
    names_itself || (buffer_size > 0 && buffer_size.is_multiple_of(1024) && head.get(75) == Some(&0xc0))
}
