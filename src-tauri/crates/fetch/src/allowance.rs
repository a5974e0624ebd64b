//! How much the relay may take from the socket. It reads far ahead of whoever counts the body, so on a fast path
//! it would otherwise be megabytes past the size limit before that is noticed.

use crate::journal::Journal;
use burstscope_model::Bytes;
use std::time::Duration;
use tokio::sync::Semaphore;

/// A TLS handshake, the headers, and the rest of the record in which the limit falls.
const HEAD_ROOM: Bytes = Bytes(32 * 1024);
/// TLS and HTTP/2 each add under 0.3% at their usual sizes of record and frame.
const FRAMING: f64 = 1.0 / 128.0;
/// Once all was handed over and the count has stood still for this long, the client needs more.
const SETTLED: Duration = Duration::from_millis(20);

pub(crate) struct Allowance {
    size_limit: Bytes,
    left: Bytes,
}

impl Allowance {
    pub fn of(size_limit: Bytes) -> Allowance {
        Allowance { size_limit, left: size_limit + size_limit * FRAMING + HEAD_ROOM }
    }

    pub fn left(&self) -> Bytes {
        self.left
    }

    pub fn spend(&mut self, bytes: Bytes) {
        self.left -= bytes;
    }

    /// Usually the client reaches its limit meanwhile, and ends the relay. It does not where the framing was heavier
    /// than allowed for, as with huge headers or tiny chunks. `room` has `whole` permits when nothing is queued.
    pub async fn renew(&mut self, journal: &Journal, room: &Semaphore, whole: usize) {
        let mut counted = None;
        loop {
            drop(room.acquire_many(whole as u32).await);
            let body = journal.entries().body_bytes;
            if counted.replace(body) == Some(body) {
                return self.left = (self.size_limit - body).max(HEAD_ROOM);
            }
            tokio::time::sleep(SETTLED).await;
        }
    }
}
