//! The compression that Wireshark reads and writes: gzip, zstd and lz4. A file of each may be several streams
//! joined, and may be cut off.

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, BufReader, Read};

#[derive(Clone, Copy)]
pub enum Packing {
    Gzip,
    Zstd,
    Lz4,
}

impl Packing {
    pub fn of(head: &[u8]) -> Option<Packing> {
        match head {
            [0x1f, 0x8b, ..] => Some(Packing::Gzip),
            // The second is a frame to be skipped, with which pzstd begins.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Packing::Zstd),
            [0x04, 0x22, 0x4d, 0x18, ..] => Some(Packing::Lz4),
            _ => None,
        }
    }

    pub fn unpack<'a>(self, packed: impl Read + 'a) -> Box<dyn Read + 'a> {
        match self {
            Packing::Gzip => Box::new(MultiGzDecoder::new(packed)),
            Packing::Zstd => Box::new(Zstd::new(BufReader::new(packed))),
            Packing::Lz4 => Box::new(Lz4(lz4_flex::frame::FrameDecoder::new(BufReader::new(packed)))),
        }
    }
}

/// The library's reader ends with each frame.
struct Lz4<R: BufRead>(lz4_flex::frame::FrameDecoder<R>);

impl<R: BufRead> Read for Lz4<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            if count > 0 || buffer.is_empty() || self.0.get_mut().fill_buf()?.is_empty() {
                return Ok(count);
            }
        }
    }
}

/// The library's own reader takes one frame, and loses the last megabytes of one that is cut off.
struct Zstd<R> {
    packed: R,
    frame: FrameDecoder,
    /// Told once all that came before it has been read.
    damage: Option<String>,
}

impl<R: BufRead> Zstd<R> {
    /// What `zstd --long` and `--ultra` use. The window is held in memory.
    const LARGEST_WINDOW: u64 = 1 << 27;
    /// An empty last block and room for a checksum, which make the decoder give up the window that it holds back.
    const FORCED_END: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

    fn new(packed: R) -> Zstd<R> {
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(Self::LARGEST_WINDOW);
        Zstd { packed, frame, damage: None }
    }

    /// Whether there was more.
    fn advance(&mut self) -> io::Result<bool> {
        if !self.frame.is_finished() {
            let decoded = self.frame.decode_blocks(&mut self.packed, BlockDecodingStrategy::UptoBlocks(1));
            if decoded.is_err() {
                let _ = self.frame.decode_blocks(&Self::FORCED_END[..], BlockDecodingStrategy::All);
            }
            return decoded.map(|_| true).map_err(io::Error::other);
        }
        if self
            .frame
            .get_checksum_from_data()
            .is_some_and(|sum| Some(sum) != self.frame.get_calculated_checksum())
        {
            return Err(io::Error::other("wrong checksum"));
        }
        if self.packed.fill_buf()?.is_empty() {
            return Ok(false);
        }
        match self.frame.reset(&mut self.packed) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length, ..
            })) => io::copy(&mut self.packed.by_ref().take(length.into()), &mut io::sink()).map(|_| true),
            begun => begun.map(|()| true).map_err(io::Error::other),
        }
    }
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.frame.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if let Some(damage) = &self.damage {
                return Err(io::Error::other(damage.clone()));
            }
            match self.advance() {
                Ok(true) => {}
                Ok(false) => return Ok(0),
                Err(error) => self.damage = Some(error.to_string()),
            }
        }
    }
}
