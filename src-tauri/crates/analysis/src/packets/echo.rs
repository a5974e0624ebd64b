//! What TCP timestamps (RFC 7323) tell: round trips from their echoes, and delay from their drift.

use burstscope_model::{Millis, Seq, Time};
use std::collections::VecDeque;

/// Ticks that systems use, in milliseconds. Linux can be set to microseconds.
const TICKS: [f64; 5] = [0.001, 1.0, 4.0, 10.0, 100.0];
/// Over a minute of distinct ticks; more means that nothing echoes them.
const MOST_UNECHOED: usize = 1 << 16;
/// A queue can stretch the measured tick, but the known ones are at least 2.5 times apart.
const SAME_TICK: std::ops::Range<f64> = 0.8..1.9;

/// One end's timestamp clock.
#[derive(Debug, Default)]
pub struct Clock {
    first: Option<(Time, Seq)>,
    /// When each value was first seen, until a later one is echoed.
    unechoed: VecDeque<(Seq, Time)>,
    /// Arrival and ticks since `first`, for each new value on a data segment.
    readings: Vec<(Time, i64)>,
}

impl Clock {
    pub fn sent(&mut self, value: Seq, at: Time, on_data: bool) {
        let (_, first) = *self.first.get_or_insert((at, value));
        let is_new = self.unechoed.back().is_none_or(|(last, _)| value.since(*last) > 0);
        if is_new && self.unechoed.len() < MOST_UNECHOED {
            self.unechoed.push_back((value, at));
        }
        if on_data && self.readings.last().is_none_or(|(_, ticks)| *ticks < value.since(first)) {
            self.readings.push((at, value.since(first)));
        }
    }

    /// How long ago this value first passed. It includes any time for which the peer was idle.
    pub fn echoed(&mut self, value: Seq, at: Time) -> Option<Millis> {
        while self.unechoed.front().is_some_and(|(oldest, _)| value.since(*oldest) > 0) {
            self.unechoed.pop_front();
        }
        self.unechoed.front().filter(|(oldest, _)| *oldest == value).map(|(_, sent)| at - *sent)
    }

    /// How long ago the value after the one last echoed first passed.
    pub fn unechoed(&self, at: Time) -> Option<Millis> {
        self.unechoed.get(1).map(|(_, sent)| at - *sent)
    }

    /// Arrival time less the sender's own time: the one-way delay up to a constant, free of idle time.
    pub fn delays(&self) -> Vec<(Time, Millis)> {
        let (Some((origin, _)), Some(&(last, ticks))) = (self.first, self.readings.last()) else {
            return vec![];
        };
        let measured = (last - origin).0 / ticks as f64;
        let Some(tick) = TICKS.into_iter().find(|tick| SAME_TICK.contains(&(measured / tick))) else {
            return vec![];
        };
        self.readings.iter().map(|&(at, ticks)| (at, at - origin - Millis(ticks as f64 * tick))).collect()
    }
}
