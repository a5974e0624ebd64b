//! Writes JSON as pure ASCII without angle brackets, so that it survives any editor's idea of an encoding, and any page.

use crate::newer;
use burstscope_model::{Report, Side};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

const ALWAYS_JSON: &str = "reports hold only text and numbers";

struct Ascii;

impl Formatter for Ascii {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, letter)) =
            text.char_indices().find(|(_, it)| !it.is_ascii() || "<>&".contains(*it))
        {
            out.write_all(&text.as_bytes()[..at])?;
            letter.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
            text = &text[at + letter.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

/// For the exported page, whose script must meet no unknown code. What was set aside rides along, and
/// [`parse`](crate::parse) puts it back.
pub fn write_as_understood(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Ascii))?)
}

/// With a line's end, and without holding the text: that of the largest pages takes 200 MB.
pub fn write_report(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    match has_parts_aside(report) {
        true => out.write_all(to_json(report).as_bytes())?,
        false => write_as_understood(out, report)?,
    }
    writeln!(out)
}

fn has_parts_aside(report: &Report) -> bool {
    !report.newer.is_empty()
        || report.sides.iter().flat_map(Side::with_nested).any(|side| !side.newer.is_empty())
}

/// With the parts that were set aside in their places again.
pub fn to_json(report: &Report) -> String {
    if !has_parts_aside(report) {
        return in_ascii(report);
    }
    let mut whole = serde_json::to_value(report).expect(ALWAYS_JSON);
    newer::put_back(&mut whole);
    // A file is told to be a report by its start, and a tree's fields are in the order of the alphabet.
    match whole.as_object_mut().and_then(|fields| fields.remove("format")) {
        Some(format) => format!("{{\"format\":{format},{}", &in_ascii(&whole)[1..]),
        None => in_ascii(&whole),
    }
}

/// For anything but a report.
pub fn in_ascii(value: &impl Serialize) -> String {
    let mut json = Vec::new();
    write_as_understood(&mut json, value).expect(ALWAYS_JSON);
    String::from_utf8(json).expect(ALWAYS_JSON)
}
