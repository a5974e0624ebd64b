//! Three clocks meet here: ours, the browser's steady one, and the calendar time that a page's scripts see.

use crate::protocol::Event;
use burstscope_model::Millis;
use std::time::Instant;

/// Gives all of them as times on the browser's steady clock.
pub(crate) struct Clock {
    began: Instant,
    /// The browser's time when ours was `began`. The event that reached us soonest gives it best.
    offset: Option<Millis>,
    /// Calendar time less the browser's.
    calendar: Option<Millis>,
}

impl Clock {
    pub fn new() -> Clock {
        Clock { began: Instant::now(), offset: None, calendar: None }
    }

    /// The time of an event, which also sets the clocks.
    pub fn time_of(&mut self, event: &Event, arrived: Instant) -> Millis {
        let Some(stamp) = event.steady_time() else { return self.at(arrived) };
        let offset = stamp - self.since_beginning(arrived);
        self.offset = Some(self.offset.map_or(offset, |known| known.max(offset)));
        if let Event::Asked(asked) = event {
            self.calendar = self.calendar.or(asked.wall_time.map(|calendar| Millis::from(calendar) - stamp));
        }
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
