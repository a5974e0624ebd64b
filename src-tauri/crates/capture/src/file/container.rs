//! Walks the blocks of pcap and pcapng.

use super::FileSummary;
use super::sniff::Container;
use crate::{Frame, LinkType};
use burstscope_model::{Failure, FailureKind, Time};
use pcap_parser::traits::PcapReaderIterator;
use pcap_parser::{Block, LegacyPcapReader, PcapBlockOwned, PcapError, PcapNGReader};
use std::io::Read;

/// Holds the largest block that capture programs write, an offloaded frame of 512 KiB, twice over.
const BUFFER: usize = 2 << 20;
/// Far more than a machine has; a damaged file must not grow the list without end.
const MOST_INTERFACES: usize = 1 << 16;
/// A quarter of an hour of a full gigabit line.
const MOST_FRAMES: u64 = 100_000_000;
const NANOSECOND: i128 = 1_000_000_000;

struct Interface {
    link: LinkType,
    ticks_per_second: i128,
    offset_seconds: i128,
}

impl Interface {
    #[inline]
    fn frame<'a>(&self, ticks: i128, wire_length: u32, data: &'a [u8]) -> Frame<'a> {
        let nanoseconds = match self.ticks_per_second {
            1_000_000 => ticks * 1000,
            per_second => ticks * NANOSECOND / per_second,
        };
        let at = (nanoseconds + self.offset_seconds * NANOSECOND).clamp(0, i64::MAX.into());
        Frame { at: Time(at as i64), link: self.link, wire_length: wire_length as usize, data }
    }
}

pub fn read(
    container: Container,
    source: impl Read,
    each: impl FnMut(&Frame) -> Result<(), Failure>,
) -> Result<FileSummary, Failure> {
    let damaged = |_| FailureKind::FileDamaged.about("its header is incomplete");
    match container {
        Container::Pcap => walk(LegacyPcapReader::new(BUFFER, source).map_err(damaged)?, |_| false, each),
        Container::PcapNg => {
            walk(PcapNGReader::new(BUFFER, source).map_err(damaged)?, is_short_process_block, each)
        }
    }
}

/// No block is under 12 bytes long. For Apple's process block alone, pcap-parser subtracts them unchecked.
fn is_short_process_block(next: &[u8]) -> bool {
    matches!(next, [1, 0, 0, 0x80, 0..12, 0, 0, 0, ..] | [0x80, 0, 0, 1, 0, 0, 0, 0..12, ..])
}

fn walk(
    mut reader: impl PcapReaderIterator,
    is_damaged: impl Fn(&[u8]) -> bool,
    mut each: impl FnMut(&Frame) -> Result<(), Failure>,
) -> Result<FileSummary, Failure> {
    let mut summary = FileSummary::default();
    let mut interfaces = Vec::new();
    while !is_damaged(reader.data()) {
        match reader.next() {
            // Borrowed where it lies: a block is large, and copying one that was just written stalls the processor.
            Ok((length, ref block)) => {
                if let Some(frame) = frame_in(block, &mut interfaces) {
                    summary.frames += 1;
                    if !frame.link.is_supported() {
                        summary.foreign_link = Some(frame.link.0);
                    }
                    if summary.frames > MOST_FRAMES {
                        return Err(FailureKind::TooManyPackets.about(MOST_FRAMES / 1_000_000));
                    }
                    each(&frame)?;
                }
                reader.consume_noshift(length);
            }
            Err(PcapError::Eof) => return Ok(summary),
            Err(PcapError::Incomplete(_)) => {
                if reader.refill().is_err() {
                    break;
                }
            }
            Err(_) => break,
        }
    }
    if reader.reader_exhausted() && reader.data().is_empty() {
        return Ok(summary);
    }
    if summary.frames == 0 {
        return Err(FailureKind::FileDamaged.about("its first packet is incomplete"));
    }
    Ok(FileSummary { cut_off: true, ..summary })
}

#[inline(always)]
fn frame_in<'a>(block: &PcapBlockOwned<'a>, interfaces: &mut Vec<Interface>) -> Option<Frame<'a>> {
    match block {
        PcapBlockOwned::LegacyHeader(header) => interfaces.push(Interface {
            // The upper bits say whether frames end in a checksum.
            link: LinkType(header.network.0 as u32 & 0xffff),
            ticks_per_second: if header.is_nanosecond_precision() { NANOSECOND } else { 1_000_000 },
            offset_seconds: 0,
        }),
        PcapBlockOwned::Legacy(packet) => {
            let interface = interfaces.first()?;
            let ticks = i128::from(packet.ts_sec) * interface.ticks_per_second + i128::from(packet.ts_usec);
            return Some(interface.frame(ticks, packet.origlen, packet.data));
        }
        PcapBlockOwned::NG(Block::SectionHeader(_)) => interfaces.clear(),
        PcapBlockOwned::NG(Block::InterfaceDescription(description))
            if interfaces.len() < MOST_INTERFACES =>
        {
            let exponent = u32::from(description.if_tsresol & 0x7f);
            let base: i128 = if description.if_tsresol & 0x80 == 0 { 10 } else { 2 };
            interfaces.push(Interface {
                link: LinkType(description.linktype.0 as u32),
                ticks_per_second: base.saturating_pow(exponent),
                offset_seconds: description.if_tsoffset.into(),
            });
        }
        PcapBlockOwned::NG(Block::EnhancedPacket(packet)) => {
            let ticks = i128::from(packet.ts_high) << 32 | i128::from(packet.ts_low);
            let data = packet.data.get(..packet.caplen as usize)?;
            return Some(interfaces.get(packet.if_id as usize)?.frame(ticks, packet.origlen, data));
        }
        PcapBlockOwned::NG(Block::SimplePacket(packet)) => {
            return Some(interfaces.first()?.frame(0, packet.origlen, packet.data));
        }
        PcapBlockOwned::NG(_) => {}
    }
    None
}
