//! What the screen showed during a load. It may be private, so a report holds it only where its user chose that.

use crate::{Millis, Report, records};

/// Of one load.
pub const MOST_PICTURES: usize = 5;
/// In pixels. It shows which page it is and how much of it has come, and little of its text.
pub const LONGEST_PICTURE_EDGE: u16 = 480;

records! {
    pub struct Picture {
        /// Since when the screen looked like this.
        pub at_ms: Millis,
        /// In Base64.
        pub jpeg: String,
    }
}

impl Report {
    /// One list for each side.
    pub fn take_pictures(&mut self) -> Vec<Vec<Picture>> {
        let loads = self.sides.iter_mut().map(|side| side.load.as_mut());
        loads.map(|load| load.map(|load| std::mem::take(&mut load.pictures)).unwrap_or_default()).collect()
    }
}
