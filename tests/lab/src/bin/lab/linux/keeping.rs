//! Writes a draw into a folder of kept ones.

use anyhow::{Result, anyhow};
use burstscope_verdicts::{Kept, Probe};
use flate2::{Compression, write::GzEncoder};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

const FILE_HEADER: usize = 24;
const RECORD_HEADER: usize = 16;
/// Enough for any handshake.
const WHOLE_RECORDS: usize = 60;
/// Larger packets after those are the body, which is ciphertext and does not pack.
const BULK: u32 = 600;

/// What one run left.
#[derive(Default)]
pub struct Visit {
    pub took_ms: f64,
    pub untimed: bool,
    pub capture: Option<Vec<u8>>,
    pub probe: Option<Probe>,
    /// As the program printed it, since it may be of another version than this one.
    pub report: Option<Vec<u8>>,
}

/// Replaces any earlier draw of the same name.
pub fn keep(kept: &Kept, visit: Visit) -> Result<()> {
    let events = visit.probe.as_ref().map(serde_json::to_vec).transpose()?;
    let files = [
        (kept.capture(), visit.capture.map(with_blank_body)),
        (kept.events(), events),
        (kept.report(), visit.report),
    ];
    for (path, bytes) in files {
        bytes.map_or(Ok(()), |bytes| pack(&path, &bytes))?;
    }
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().map_err(|_| anyhow!("another draw panicked"))?;
    let truths = kept.folder.join(Kept::TRUTHS);
    let (earlier, row) =
        (std::fs::read_to_string(&truths).unwrap_or_default(), serde_json::to_string(&kept.truth)?);
    let own = format!("\"{}\"", kept.truth.file);
    let mut rows: Vec<&str> = earlier.lines().filter(|row| !row.contains(&own)).chain([&*row]).collect();
    rows.sort();
    Ok(std::fs::write(truths, rows.join("\n") + "\n")?)
}

fn pack(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut packed = GzEncoder::new(File::create(path)?, Compression::default());
    packed.write_all(bytes)?;
    Ok(packed.try_finish()?)
}

/// Zeroes the body's bytes in tcpdump's file, but for a TLS record's header where a packet begins with one.
fn with_blank_body(mut capture: Vec<u8>) -> Vec<u8> {
    let number = |bytes: &[u8], at: usize| u32::from_ne_bytes([0, 1, 2, 3].map(|index| bytes[at + index]));
    const ETHERNET: u32 = 1;
    let link_header = if number(&capture, 20) == ETHERNET { 14 } else { 0 };
    let (mut at, mut count) = (FILE_HEADER, 0);
    while at + RECORD_HEADER <= capture.len() {
        let (kept, on_the_wire) = (number(&capture, at + 8) as usize, number(&capture, at + 12));
        let start = at + RECORD_HEADER;
        (at, count) = (start + kept, count + 1);
        if count > WHOLE_RECORDS && on_the_wire > BULK {
            let packet = &mut capture[start + link_header..at];
            let ip_header = if packet[0] >> 4 == 6 { 40 } else { 20 };
            let headers = ip_header + usize::from(packet[ip_header + 12] >> 4) * 4;
            let payload = &mut packet[headers..];
            let record_header = if matches!(payload, [20..=23, 3, ..]) { 5 } else { 0 };
            payload[record_header..].fill(0);
        }
    }
    capture
}
