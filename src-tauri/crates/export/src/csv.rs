//! The bursts, a row each; or, of a page, its requests.

use crate::{inert, letter};
use burstscope_model::{Report, rounded};

pub const COLUMNS: [&str; 10] =
    ["side", "source", "round", "start_ms", "end_ms", "packets", "bytes", "offered_bytes", "limit", "rounds"];

pub fn render(report: &Report) -> csv::Result<Vec<u8>> {
    // Without the byte-order mark, Excel garbles anything but ASCII.
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from("\u{feff}"));
    if report.sides.iter().any(|side| side.load.is_some()) {
        super::load_csv::write(report, &mut table)?;
        return table.into_inner().map_err(|error| error.into_error().into());
    }
    table.write_record(COLUMNS)?;
    for (index, side) in (0..).zip(&report.sides) {
        let (source, mut round) = (as_text(&side.source.name), 1_u64);
        for burst in &side.bursts {
            let (start, end) = (rounded(burst.start_ms.0), rounded(burst.end_ms.0));
            let (offered, limit) =
                (burst.offered_bytes.map(|bytes| bytes.0), burst.limit.map(|cause| cause.code()));
            table.serialize((
                letter(index),
                &source,
                round,
                start,
                end,
                burst.packets,
                burst.bytes.0,
                offered,
                limit,
                burst.rounds,
            ))?;
            round += u64::from(burst.rounds);
        }
    }
    table.into_inner().map_err(|error| error.into_error().into())
}

/// A spreadsheet runs a cell that begins like a formula, and in some countries a semicolon begins a cell.
pub(super) fn as_text(text: &str) -> String {
    let cells = inert(text);
    let guarded = cells.split(';').map(|cell| {
        let is_formula =
            cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{cell}") } else { cell.into() }
    });
    guarded.collect::<Vec<_>>().join(";")
}
