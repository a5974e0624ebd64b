//! Quantities as people read them. The units are written the same in both languages.

use burstscope_model::{Bytes, Figure, Millis, Rate};

/// Two significant digits at least, and no more decimals than that takes.
fn number(value: f64) -> String {
    let text = if value.abs() >= 9.95 { format!("{value:.0}") } else { format!("{value:.1}") };
    text.strip_suffix(".0").unwrap_or(&text).replace('-', "−")
}

pub fn duration(time: Millis) -> String {
    match time.0.abs() {
        ..0.05 => "0 ms".into(),
        ..999.5 => format!("{} ms", number(time.0)),
        _ => format!("{:.1} s", time.0 / 1e3).replace('-', "−"),
    }
}

/// A KB is 1,024 bytes, since administrators know a window of 65,535 as 64 KB. An MB is a million.
pub fn size(bytes: Bytes) -> String {
    match bytes.0 {
        ..2000 => format!("{} B", bytes.0),
        2000..1_000_000 => format!("{} KB", number(bytes.0 as f64 / 1024.0)),
        1_000_000..1_000_000_000 => format!("{} MB", number(bytes.0 as f64 / 1e6)),
        _ => format!("{} GB", number(bytes.0 as f64 / 1e9)),
    }
}

pub fn speed(rate: Rate) -> String {
    if rate.0 < 999_500.0 {
        format!("{} kB/s", number(rate.0 / 1e3))
    } else {
        format!("{} MB/s", number(rate.0 / 1e6))
    }
}

/// Lines are sold in bits.
pub fn line_speed(rate: Rate) -> String {
    format!("{} Mbit/s", number(rate.0 * 8.0 / 1e6))
}

pub fn figure(figure: Figure, value: f64) -> String {
    match figure.code().rsplit('_').next() {
        _ if figure == Figure::Line => line_speed(Rate(value)),
        Some("bytes") => size(Bytes(value as i64)),
        Some("ms") => duration(Millis(value)),
        Some("rate") => speed(Rate(value)),
        Some("percent") if value < 0.1 => format!("{value:.2}%"),
        Some("percent") => format!("{}%", number(value)),
        _ => number(value),
    }
}
