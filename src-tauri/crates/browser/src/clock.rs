//! Three clocks meet here: ours, the browser's steady one, and the calendar time that a page's scripts see.

use burstscope_model::Millis;
use serde_json::Value;
use std::time::Instant;

/// Gives all of them as times on the browser's steady clock.
pub(crate) struct Clock {
    began: Instant,
    /// The browser's time when ours was `began`. The event that reached us soonest gives it best.
    offset: Option<Millis>,
    /// Calendar time less the browser's.
    calendar: Option<Millis>,
}

pub(crate) fn seconds(value: &Value) -> Option<Millis> {
    value.as_f64().map(|seconds| Millis(seconds * 1e3))
}

impl Clock {
    pub fn new() -> Clock {
        Clock { began: Instant::now(), offset: None, calendar: None }
    }

    /// The time of an event, which also sets the clocks. Only two domains stamp theirs with the steady clock: the
    /// console's and an exception's are in calendar milliseconds.
    pub fn time_of(&mut self, method: &str, event: &Value, arrived: Instant) -> Millis {
        let is_steady = method.starts_with("Network.") || method.starts_with("Page.");
        let Some(stamp) = seconds(&event["timestamp"]).filter(|_| is_steady) else { return self.at(arrived) };
        let offset = stamp - self.since_beginning(arrived);
        self.offset = Some(self.offset.map_or(offset, |known| known.max(offset)));
        self.calendar = self.calendar.or(seconds(&event["wallTime"]).map(|calendar| calendar - stamp));
        stamp
    }

    fn since_beginning(&self, instant: Instant) -> Millis {
        instant.saturating_duration_since(self.began).into()
    }

    pub fn at(&self, instant: Instant) -> Millis {
        self.offset.unwrap_or_default() + self.since_beginning(instant)
    }

    /// With no request to set the clocks by, calendar times are only compared with each other.
    pub fn of_calendar(&self, time: Millis) -> Millis {
        time - self.calendar.unwrap_or_default()
    }

    pub fn calendar_of(&self, time: Millis) -> Millis {
        time + self.calendar.unwrap_or_default()
    }
}
