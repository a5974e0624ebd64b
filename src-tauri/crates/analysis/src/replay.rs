//! The one model of a transfer: slow start from a first window, over a round trip, up to the path's limits.
//! A cost is the difference between what happened and a replay with the cause taken out.

use crate::trace::USUAL_MSS;
use burstscope_model::{Bytes, Millis, Rate};

/// RFC 6928.
pub const USUAL_FIRST_WINDOW: Bytes = Bytes(USUAL_MSS.0 * 10);

/// Slow start doubles (RFC 5681), less a little: the receive window is opening at the same time.
const GROWTH: f64 = 1.9;
/// From the second round on, senders spread a window over about half of the round trip.
const SPREAD: f64 = 0.5;

#[derive(Debug, Clone, Copy)]
pub struct Path {
    pub rtt: Millis,
    pub first_window: Bytes,
    /// `None` for a line without limit.
    pub line: Option<Rate>,
    /// A window that the receiver cannot exceed.
    pub window_limit: Option<Bytes>,
}

impl Path {
    /// From the first byte's arrival to the last's.
    pub fn replay(&self, bytes: Bytes) -> Millis {
        let on_the_line = |bytes: Bytes| self.line.map_or(Millis::ZERO, |line| bytes / line);
        let limit = self.window_limit.unwrap_or(Bytes(i64::MAX)).max(Bytes(1));
        let (mut left, mut window, mut time) =
            (bytes, self.first_window.max(Bytes(100)).min(limit), Millis::ZERO);
        let mut spread = 0.0;
        while left > window {
            if on_the_line(window) >= self.rtt || window == limit {
                let rounds = ((left - Bytes(1)) / window).floor();
                time += self.rtt.max(on_the_line(window)) * rounds;
                left -= window * rounds;
                break;
            }
            time += self.rtt;
            left -= window;
            window = (window * GROWTH).min(limit);
            spread = SPREAD;
        }
        time + on_the_line(left).max(self.rtt * (spread * (left / window)))
    }
}
