//! Shortens the long strings of a JSON stream before the parser sees them. Bodies are most of a HAR: this skips
//! them at the speed of `memchr`, and keeps a huge `data:` address from being held.

use memchr::{memchr, memchr2};
use std::io::{self, BufRead, Read};

/// Longer than the addresses that servers accept.
const LONGEST_STRING: usize = 8192;

#[derive(Clone, Copy)]
enum Place {
    Outside,
    /// With the count of bytes passed on.
    InString(usize),
    /// Just after a backslash.
    Escaped(usize),
    /// So many bytes past the limit, in search of a place that is inside neither an escape nor a letter.
    Ending(usize),
    Skipping,
    SkippingEscaped,
}

/// So many bytes after a backslash, an escape is over.
const LONGEST_ESCAPE: usize = 5;

pub struct Clipped<R> {
    source: R,
    place: Place,
}

impl<R> Clipped<R> {
    pub fn new(source: R) -> Self {
        Clipped { source, place: Place::Outside }
    }
}

impl Place {
    /// How many of these bytes to consume, whether to pass them on, and where that leaves us.
    fn step(self, bytes: &[u8]) -> (usize, bool, Place) {
        match self {
            Place::Outside => match memchr(b'"', bytes) {
                Some(at) => (at + 1, true, Place::InString(0)),
                None => (bytes.len(), true, self),
            },
            Place::InString(passed) if passed >= LONGEST_STRING => (0, true, Place::Ending(0)),
            Place::InString(passed) => {
                let bytes = &bytes[..bytes.len().min(LONGEST_STRING - passed)];
                match memchr2(b'"', b'\\', bytes) {
                    Some(at) if bytes[at] == b'"' => (at + 1, true, Place::Outside),
                    Some(at) => (at + 1, true, Place::Escaped(passed + at + 1)),
                    None => (bytes.len(), true, Place::InString(passed + bytes.len())),
                }
            }
            Place::Escaped(passed) => (1, true, Place::InString(passed + 1)),
            Place::Ending(past) => match bytes[0] {
                b'"' => (1, true, Place::Outside),
                b'\\' => (0, true, Place::Skipping),
                byte if past > LONGEST_ESCAPE && byte & 0xc0 != 0x80 => (0, true, Place::Skipping),
                _ => (1, true, Place::Ending(past + 1)),
            },
            Place::Skipping => match memchr2(b'"', b'\\', bytes) {
                Some(0) if bytes[0] == b'"' => (1, true, Place::Outside),
                Some(at) if bytes[at] == b'"' => (at, false, self),
                Some(at) => (at + 1, false, Place::SkippingEscaped),
                None => (bytes.len(), false, self),
            },
            Place::SkippingEscaped => (1, false, Place::Skipping),
        }
    }
}

impl<R: BufRead> Read for Clipped<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while written == 0 && !out.is_empty() {
            let bytes = self.source.fill_buf()?;
            let bytes = &bytes[..bytes.len().min(out.len())];
            if bytes.is_empty() {
                break;
            }
            // What is passed on is copied a whole run at a time, not a string at a time.
            let (mut at, mut run) = (0, 0);
            while at < bytes.len() {
                let (length, is_passed, place) = self.place.step(&bytes[at..]);
                if !is_passed {
                    out[written..written + at - run].copy_from_slice(&bytes[run..at]);
                    (written, run) = (written + at - run, at + length);
                }
                (at, self.place) = (at + length, place);
            }
            out[written..written + at - run].copy_from_slice(&bytes[run..at]);
            written += at - run;
            self.source.consume(at);
        }
        Ok(written)
    }
}
