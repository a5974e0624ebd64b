//! Quantities as people read them. The units are written the same in both languages.

use burstscope_model::{Bytes, Figure, Millis, Rate, codes};

codes! {
    #[derive(Default)]
    pub enum SpeedUnit {
        /// Mbit/s, in which lines are sold.
        #[default]
        Bits = "bits",
        /// MB/s, in which browsers show downloads.
        Bytes = "bytes",
    }
}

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

/// A time as [`duration`] shows it, with seconds in steps of `coarsest` milliseconds.
fn to_nearest(time: Millis, coarsest: f64) -> Millis {
    let step = match time.0.abs() {
        ..9.95 => 0.1,
        ..999.5 => 1.0,
        _ => coarsest,
    };
    Millis((time.0 / step).round() * step)
}

/// Times as text that adds up to the text of their sum. Where rounding would spoil that, seconds get one more
/// digit, and the largest part takes up what is left over.
pub fn adding_up(parts: &[Millis]) -> Vec<String> {
    let total: Millis = parts.iter().copied().sum();
    let adds_up = |shown: &[Millis]| duration(shown.iter().copied().sum()) == duration(total);
    let rounded = |coarsest: f64| parts.iter().map(|&part| to_nearest(part, coarsest)).collect::<Vec<_>>();
    if adds_up(&rounded(100.0)) {
        return parts.iter().copied().map(duration).collect();
    }
    let mut shown = rounded(10.0);
    let left_over = to_nearest(total, 100.0) - shown.iter().copied().sum();
    if !adds_up(&shown) {
        let largest = shown.iter_mut().max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
        largest.into_iter().for_each(|largest| *largest += left_over);
    }
    let finer = |part: Millis| match part.0.abs() {
        ..999.5 => duration(part),
        _ => format!("{:.2} s", part.0 / 1e3).replace('-', "−"),
    };
    shown.into_iter().map(finer).collect()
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

/// One unit however slow or fast, so that any two speeds compare at a glance.
pub fn speed(rate: Rate, unit: SpeedUnit) -> String {
    let (value, name) = match unit {
        SpeedUnit::Bits => (rate.0 * 8.0 / 1e6, "Mbit/s"),
        SpeedUnit::Bytes => (rate.0 / 1e6, "MB/s"),
    };
    if value <= 0.0 || value >= 1.0 {
        return format!("{} {name}", number(value));
    }
    let digits = format!("{value:.*}", (1.0 - value.log10().floor()) as usize);
    format!("{} {name}", digits.trim_end_matches('0').trim_end_matches('.'))
}

pub fn percent(value: f64) -> String {
    if value < 0.1 { format!("{value:.2}%") } else { format!("{}%", number(value)) }
}

pub fn figure(figure: Figure, value: f64, unit: SpeedUnit) -> String {
    match figure.code().rsplit('_').next() {
        Some("bytes") => size(Bytes(value as i64)),
        Some("ms") => duration(Millis(value)),
        Some("rate") => speed(Rate(value), unit),
        Some("percent") => percent(value),
        _ => number(value),
    }
}
