//! Bytes, durations, rates, instants and sequence numbers, and the arithmetic that makes sense between them.
//! That is marked inline, since other crates do it for every packet.

use serde::{Deserialize, Serialize, Serializer};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};
use std::time::Duration;
use ts_rs::TS;

/// A size, or an offset in a byte stream. Signed, so that offsets can be subtracted freely.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    TS,
    schemars::JsonSchema,
)]
pub struct Bytes(#[ts(type = "number")] pub i64);

/// A length of time, or an offset from the start of a test.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Deserialize, TS, schemars::JsonSchema)]
pub struct Millis(pub f64);

/// Bytes per second.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Deserialize, TS, schemars::JsonSchema)]
pub struct Rate(pub f64);

/// An instant, in nanoseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub i64);

/// A TCP sequence number or timestamp. It wraps, so it has distances but no order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seq(pub u32);

impl Seq {
    /// The signed distance by the shorter way round.
    #[inline]
    pub fn since(self, earlier: Seq) -> i64 {
        i64::from(self.0.wrapping_sub(earlier.0) as i32)
    }

    #[inline]
    pub fn plus(self, distance: i64) -> Seq {
        Seq(self.0.wrapping_add(distance as u32))
    }
}

impl Bytes {
    pub const ZERO: Bytes = Bytes(0);

    #[inline]
    pub fn of(length: usize) -> Bytes {
        Bytes(length as i64)
    }
}

impl Millis {
    pub const ZERO: Millis = Millis(0.0);

    #[inline]
    fn of_nanoseconds(count: i64) -> Millis {
        Millis(count as f64 / 1e6)
    }

    #[inline]
    fn nanoseconds(self) -> i64 {
        (self.0 * 1e6) as i64
    }

    #[inline]
    pub fn abs(self) -> Millis {
        Millis(self.0.abs())
    }

    #[inline]
    pub fn positive(self) -> Millis {
        self.max(Millis::ZERO)
    }
}

/// Three decimals: a microsecond is finer than any of our clocks is true.
pub fn rounded(value: f64) -> f64 {
    let thousandths = (value * 1e3).round();
    if thousandths.is_finite() { thousandths / 1e3 + 0.0 } else { 0.0 }
}

macro_rules! additive {
    ($($name:ident: $add:ident $sub:ident),*) => {$(
        impl Add for $name {
            type Output = $name;
            #[inline]
            fn add(self, other: $name) -> $name { $name(self.0.$add(other.0)) }
        }
        impl Sub for $name {
            type Output = $name;
            #[inline]
            fn sub(self, other: $name) -> $name { $name(self.0.$sub(other.0)) }
        }
        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: $name) { *self = *self + other }
        }
        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: $name) { *self = *self - other }
        }
        impl Sum for $name {
            fn sum<I: Iterator<Item = $name>>(items: I) -> $name { items.fold($name::default(), Add::add) }
        }
        impl Mul<f64> for $name {
            type Output = $name;
            // Held to where it can still be added to and saved.
            #[inline]
            fn mul(self, factor: f64) -> $name { $name((self.0 as f64 * factor).clamp(-1e17, 1e17) as _) }
        }
        impl Div for $name {
            type Output = f64;
            #[inline]
            fn div(self, other: $name) -> f64 { self.0 as f64 / other.0 as f64 }
        }
        impl From<$name> for f64 {
            fn from(quantity: $name) -> f64 { quantity.0 as f64 }
        }
    )*};
}
// A damaged report can hold any size, so sizes stop at their limits.
additive!(Bytes: saturating_add saturating_sub, Millis: add sub, Rate: add sub);

macro_rules! fractional {
    ($($name:ident)*) => {$(
        impl $name {
            #[inline]
            pub fn max(self, other: $name) -> $name { $name(self.0.max(other.0)) }
            #[inline]
            pub fn min(self, other: $name) -> $name { $name(self.0.min(other.0)) }
        }
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_f64(rounded(self.0))
            }
        }
    )*};
}
fractional!(Millis Rate);

impl Div<Millis> for Bytes {
    type Output = Rate;
    /// No capture resolves less than a microsecond, so no rate is infinite.
    #[inline]
    fn div(self, duration: Millis) -> Rate {
        Rate(self.0 as f64 * 1e3 / duration.0.max(1e-3))
    }
}

impl Div<Rate> for Bytes {
    type Output = Millis;
    #[inline]
    fn div(self, rate: Rate) -> Millis {
        Millis(self.0 as f64 * 1e3 / rate.0.max(1e-3))
    }
}

impl Mul<Millis> for Rate {
    type Output = Bytes;
    #[inline]
    fn mul(self, duration: Millis) -> Bytes {
        Bytes(1) * (self.0 * duration.0 / 1e3)
    }
}

impl Sub for Time {
    type Output = Millis;
    #[inline]
    fn sub(self, earlier: Time) -> Millis {
        Millis::of_nanoseconds(self.0.saturating_sub(earlier.0))
    }
}

impl Add<Millis> for Time {
    type Output = Time;
    #[inline]
    fn add(self, duration: Millis) -> Time {
        Time(self.0.saturating_add(duration.nanoseconds()))
    }
}

impl Sub<Millis> for Time {
    type Output = Time;
    #[inline]
    fn sub(self, duration: Millis) -> Time {
        self + duration * -1.0
    }
}

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Millis {
        Millis(duration.as_secs_f64() * 1e3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sequence_distances_cross_the_wrap() {
        assert_eq!(Seq(10).since(Seq(u32::MAX - 9)), 20);
        assert_eq!(Seq(u32::MAX - 9).since(Seq(10)), -20);
    }

    #[test]
    fn a_window_per_round_trip_is_a_rate() {
        assert_eq!(Bytes(65_000) / Millis(26.0), Rate(2_500_000.0));
        assert_eq!(Bytes(65_000) / Rate(2_500_000.0), Millis(26.0));
    }

    #[test]
    fn durations_are_saved_as_plain_numbers() {
        let saved = serde_json::to_string(&[1.23456, f64::NAN, -0.0, f64::MAX].map(Millis)).unwrap();
        assert_eq!(saved, "[1.235,0.0,0.0,0.0]");
    }
}
