//! Order statistics, which one stray packet cannot move.

use std::cmp::Ordering;

/// More than this share is the larger part, and so names what the whole is put down to.
pub const MOST: f64 = 0.5;
pub const BOTTOM_DECILE: f64 = 0.1;
pub const LOWER_QUARTILE: f64 = 0.25;
pub const MEDIAN: f64 = 0.5;
pub const UPPER_QUARTILE: f64 = 0.75;
pub const TOP_DECILE: f64 = 0.9;
/// The least and the greatest, but for one stray sample in twenty.
pub const NEAR_LEAST: f64 = 0.05;
pub const NEAR_GREATEST: f64 = 0.95;

fn order<T: PartialOrd>(a: &T, b: &T) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

pub fn quantile<T: Copy + PartialOrd>(values: impl IntoIterator<Item = T>, share: f64) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    let rank = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(rank, order).1)
}

pub fn median<T: Copy + PartialOrd>(values: impl IntoIterator<Item = T>) -> Option<T> {
    quantile(values, MEDIAN)
}

pub fn least<T: PartialOrd>(values: impl IntoIterator<Item = T>) -> Option<T> {
    values.into_iter().min_by(order)
}

pub fn greatest<T: PartialOrd>(values: impl IntoIterator<Item = T>) -> Option<T> {
    values.into_iter().max_by(order)
}

/// The share of the answers that are yes; 0 of none.
pub fn share(answers: impl IntoIterator<Item = bool>) -> f64 {
    let (yes, all) =
        answers.into_iter().fold((0, 0), |(yes, all), answer| (yes + u32::from(answer), all + 1));
    f64::from(yes) / f64::from(all.max(1))
}
