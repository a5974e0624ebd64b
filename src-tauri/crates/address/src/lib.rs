//! Tells the secrets in a web address, and takes them out. Every address that is shown or saved passes through here.

mod cleaning;
mod signs;
#[cfg(test)]
mod tests;

pub use cleaning::{GAP, clean_found, clean_path, clean_typed, has_gap, shareable};
pub use signs::Secrecy;
