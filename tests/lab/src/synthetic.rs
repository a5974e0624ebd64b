//! Captures of exactly a given size, which kernel TCP cannot be made to give. They are for measuring how the
//! work grows and where it is refused, never for judging a verdict.

use std::io::{self, Write};

const SEGMENT: u32 = 1448;
const WINDOW_SEGMENTS: u32 = 44;
const ROUND_TRIP_MICROSECONDS: u64 = 26_000;
const SYN: u8 = 0x02;
const ACK: u8 = 0x10;

/// Downloads of a fixed window a round trip, one after the other, as the client would capture their headers.
#[derive(Debug, Clone, Copy)]
pub struct Synthetic {
    pub connections: u32,
    /// Of each connection. Every second one is acknowledged.
    pub segments: u32,
    /// One in this many is lost, and repaired a round later.
    pub lose_every: Option<u32>,
}

struct Wire<W> {
    out: W,
    microseconds: u64,
    client: u32,
}

impl Synthetic {
    /// A pcap of raw IP.
    pub const HEADER: [u8; 24] = *b"\xd4\xc3\xb2\xa1\x02\0\x04\0\0\0\0\0\0\0\0\0\xff\xff\0\0\x65\0\0\0";

    pub fn write(self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&Self::HEADER)?;
        let mut wire = Wire { out, microseconds: 1_700_000_000_000_000, client: 0 };
        for client in 0..self.connections {
            wire.client = client;
            self.download(&mut wire)?;
        }
        wire.out.flush()
    }

    fn download(self, wire: &mut Wire<impl Write>) -> io::Result<()> {
        const REQUEST: u32 = 100;
        let start_of = |segment: u32| segment.wrapping_mul(SEGMENT).wrapping_add(1);
        wire.packet(true, SYN, [0, 0], 0)?;
        wire.microseconds += ROUND_TRIP_MICROSECONDS;
        wire.packet(false, SYN | ACK, [0, 1], 0)?;
        wire.packet(true, ACK, [1, 1], REQUEST)?;
        let (mut next, mut lost) = (0, Vec::new());
        while next < self.segments || !lost.is_empty() {
            wire.microseconds += ROUND_TRIP_MICROSECONDS;
            for repaired in lost.drain(..) {
                wire.packet(false, ACK, [start_of(repaired), 1 + REQUEST], SEGMENT)?;
            }
            let round = next..self.segments.min(next + WINDOW_SEGMENTS);
            next = round.end;
            for segment in round {
                match self.lose_every.is_some_and(|every| segment % every == every / 2) {
                    true => lost.push(segment),
                    false => wire.packet(false, ACK, [start_of(segment), 1 + REQUEST], SEGMENT)?,
                }
                if segment % 2 == 1 {
                    wire.packet(
                        true,
                        ACK,
                        [1 + REQUEST, start_of(*lost.first().unwrap_or(&(segment + 1)))],
                        0,
                    )?;
                }
            }
        }
        Ok(())
    }
}

impl<W: Write> Wire<W> {
    fn packet(&mut self, from_client: bool, flags: u8, numbers: [u32; 2], payload: u32) -> io::Result<()> {
        /// The segment size, and a window scale of 7.
        const SYN_OPTIONS: [u8; 8] = [2, 4, (SEGMENT >> 8) as u8, SEGMENT as u8, 1, 3, 3, 7];
        let options = if flags & SYN == 0 { &[][..] } else { &SYN_OPTIONS };
        let headers = 40 + options.len() as u32;
        let mut ends = [((10 << 24) + self.client, 50_000_u16), (0xc000_0202, 80)];
        ends.rotate_left(usize::from(!from_client));
        self.microseconds += 10;
        let (seconds, microseconds) = (self.microseconds / 1_000_000, self.microseconds % 1_000_000);
        let record = [seconds as u32, microseconds as u32, headers, headers + payload].map(u32::to_le_bytes);
        let ip = [0x4500_0000 | (headers + payload), 0, 0x4006_0000, ends[0].0, ends[1].0];
        let ports = u32::from(ends[0].1) << 16 | u32::from(ends[1].1);
        let tcp = [ports, numbers[0], numbers[1], (headers - 20) << 26 | u32::from(flags) << 16 | 0xffff, 0];
        let (ip, tcp) = (ip.map(u32::to_be_bytes), tcp.map(u32::to_be_bytes));
        [record.as_flattened(), ip.as_flattened(), tcp.as_flattened(), options]
            .iter()
            .try_for_each(|part| self.out.write_all(part))
    }
}
