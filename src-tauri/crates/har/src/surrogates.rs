//! JavaScript writes half of a surrogate pair as it finds it, and Python does so for a byte that is no UTF-8. JSON
//! parsers refuse that. Here each such escape becomes that of U+FFFD, which is just as long.

use memchr::memchr;
use std::io::{self, Read};
use std::ops::Range;

/// `\ud83d\ude00`
const PAIR: usize = 12;
const ESCAPE: usize = PAIR / 2;

const CHUNK: u64 = 64 * 1024;

pub struct Mended<R> {
    source: R,
    /// Past `mended` it holds what may be the start of a pair.
    text: Vec<u8>,
    mended: Range<usize>,
}

impl<R> Mended<R> {
    pub fn new(source: R) -> Self {
        Mended { source, text: Vec::new(), mended: 0..0 }
    }
}

/// `Some(true)` for the escape of a first half, and `Some(false)` for that of a second.
fn half(text: &[u8]) -> Option<bool> {
    match text {
        [b'\\', b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', _, _, ..] => Some(true),
        [b'\\', b'u', b'd' | b'D', b'c'..=b'f' | b'C'..=b'F', _, _, ..] => Some(false),
        _ => None,
    }
}

/// Gives how much of the text is done: all of it, unless more follows and an escape is too near its end to judge.
pub fn mend(text: &mut [u8], is_last: bool) -> usize {
    let mut at = 0;
    while let Some(found) = text.get(at..).and_then(|rest| memchr(b'\\', rest)) {
        at += found;
        if !is_last && text.len() - at < PAIR {
            return at;
        }
        at += match half(&text[at..]) {
            Some(true) if half(&text[at + ESCAPE..]) == Some(false) => PAIR,
            Some(_) => {
                text[at..at + ESCAPE].copy_from_slice(br"\ufffd");
                ESCAPE
            }
            None => 2,
        };
    }
    text.len()
}

impl<R: Read> Read for Mended<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.mended.is_empty() {
            self.text.drain(..self.mended.end);
            self.mended = 0..0;
            // What came before an error is passed on first. The next read meets it again.
            let held = self.text.len();
            match (&mut self.source).take(CHUNK).read_to_end(&mut self.text) {
                Err(error) if self.text.len() == held => return Err(error),
                read => self.mended.end = mend(&mut self.text, !read.is_ok_and(|new| new as u64 == CHUNK)),
            }
        }
        let count = (&self.text[self.mended.clone()]).read(out)?;
        self.mended.start += count;
        Ok(count)
    }
}
