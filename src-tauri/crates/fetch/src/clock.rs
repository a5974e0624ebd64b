//! A clock that reads like the wall clock, as packets' timestamps do, but never steps.

use burstscope_model::{Millis, Time};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

#[derive(Debug, Clone, Copy)]
pub struct Clock {
    wall: Time,
    steady: Instant,
}

fn wall_time() -> Time {
    Time(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64))
}

impl Clock {
    pub fn start() -> Clock {
        Clock { wall: wall_time(), steady: Instant::now() }
    }

    pub fn now(&self) -> Time {
        self.wall + Millis::from(self.steady.elapsed())
    }

    /// How far the wall clock has been set since this one started. A sleeping laptop shows here too.
    pub fn step(&self) -> Millis {
        wall_time() - self.now()
    }
}
