//! Puts a report's codes and figures into words.

mod wording;

pub use wording::*;
