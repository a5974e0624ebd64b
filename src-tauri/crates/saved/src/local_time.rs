//! Times as the person who tested saw them. Reports hold UTC, and the offset that applied.

use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{Timestamp, Zoned};

pub fn utc_offset_minutes() -> i32 {
    Zoned::now().offset().seconds() / 60
}

pub fn local(utc: &str, offset_minutes: i32) -> Option<DateTime> {
    let offset = Offset::from_seconds(offset_minutes.checked_mul(60)?).ok()?;
    Some(offset.to_datetime(utc.parse::<Timestamp>().ok()?))
}
