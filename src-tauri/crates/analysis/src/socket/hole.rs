//! Data that has arrived behind a missing segment, and cannot be read yet.
//!
//! The kernel's count is asked just before each read. If it has risen, the read either released that data, which
//! was only overtaken, or came before a hole that is still open. A read too short to hold that data,
//! or more data behind the hole, shows that it is open.

use burstscope_model::{Bytes, Time};
use std::collections::VecDeque;

#[derive(Debug)]
pub struct Hole {
    pub opened: Time,
    /// What waits behind it, and when that arrived.
    arrivals: VecDeque<(Time, Bytes)>,
    pub held: Bytes,
    /// The part of `held` that may have been read already.
    pub doubtful: Bytes,
}

impl Hole {
    pub fn new(opened: Time) -> Hole {
        Hole { opened, arrivals: VecDeque::new(), held: Bytes::ZERO, doubtful: Bytes::ZERO }
    }

    pub fn is_in_doubt(&self) -> bool {
        self.held == self.doubtful
    }

    pub fn hold(&mut self, at: Time, bytes: Bytes) {
        self.arrivals.push_back((at, bytes));
        self.held += bytes;
    }

    /// When the first segment that is still missing would have arrived: just before the data behind it.
    pub fn missing_since(&self) -> Time {
        self.arrivals.front().map_or(self.opened, |(at, _)| *at)
    }

    /// Takes the doubtful data as read, so that the hole dates from what came after. Returns how much that was.
    pub fn drop_doubtful(&mut self) -> Bytes {
        let doubtful = std::mem::take(&mut self.doubtful);
        self.release(doubtful);
        self.opened = self.missing_since();
        doubtful
    }

    /// The oldest data goes first.
    pub fn release(&mut self, mut bytes: Bytes) {
        self.held -= bytes;
        while let Some((_, waiting)) = self.arrivals.pop_front_if(|(_, waiting)| *waiting <= bytes) {
            bytes -= waiting;
        }
        if let Some((_, waiting)) = self.arrivals.front_mut() {
            *waiting -= bytes;
        }
    }
}
