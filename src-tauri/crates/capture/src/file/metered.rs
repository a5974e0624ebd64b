//! Counts what is read, and lets a check end the reading. That works even where a file holds no frames.

use burstscope_model::Failure;
use std::io::{self, Read};

/// Small enough to still be in the processor's cache when it is decoded.
const LARGEST_READ: u64 = 128 * 1024;

struct Meter<R, C> {
    source: R,
    count: u64,
    check: C,
    outcome: Result<(), Failure>,
}

/// `check` gets the count of bytes after each read. Its failure replaces whatever `consume` made of the early end.
pub fn metered<T>(
    source: impl Read,
    check: impl FnMut(u64) -> Result<(), Failure>,
    consume: impl FnOnce(&mut dyn Read) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let mut meter = Meter { source, count: 0, check, outcome: Ok(()) };
    let consumed = consume(&mut meter);
    meter.outcome.and(consumed)
}

impl<R: Read, C: FnMut(u64) -> Result<(), Failure>> Read for Meter<R, C> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.outcome.is_err() {
            return Ok(0);
        }
        let count = self.source.by_ref().take(LARGEST_READ).read(buffer)?;
        self.count += count as u64;
        self.outcome = (self.check)(self.count);
        Ok(count)
    }
}
