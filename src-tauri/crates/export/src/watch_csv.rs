//! A watch's runs, a row for each side of each.

use super::csv::as_text;
use crate::letter;
use burstscope_model::{Report, WatchLog, rounded};

pub const COLUMNS: [&str; 9] =
    ["utc", "side", "source", "total_ms", "rtt_ms", "cause", "place", "error", "status"];

pub fn render(report: &Report, log: &WatchLog) -> csv::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    table.write_record(COLUMNS)?;
    for run in &log.runs {
        for ((index, glance), side) in (0..).zip(&run.sides).zip(&report.sides) {
            table.serialize((
                as_text(&run.at),
                letter(index),
                as_text(&side.source.name),
                rounded(glance.total_ms.0),
                glance.rtt_ms.map(|rtt| rounded(rtt.0)),
                glance.cause.code(),
                glance.place.map(|place| place.code()),
                glance.error.map(|error| error.code()),
                glance.status,
            ))?;
        }
    }
    table.into_inner().map_err(|error| error.into_error().into())
}
