//! A page says little about the path, so one of its large files is tested as well.

use crate::{Bytes, Side, records};

/// A cap shows only as several equal rounds after slow start has reached it. Reaching the commonest,
/// 64 KB, and repeating it four times takes this much.
pub const ENOUGH_TO_TEST_THE_PATH: Bytes = Bytes(400_000);

records! {
    pub struct Page {
        /// The page's address, whichever of the two the side itself shows.
        pub url: String,
        /// The site's own files on it, the largest first.
        pub resources: Vec<Resource>,
        /// The other of the two tests: the page's where the side shows the file, and the file's otherwise.
        pub companion: Option<Box<Side>>,
    }

    pub struct Resource {
        pub url: String,
        pub bytes: Bytes,
    }
}

impl Side {
    /// The address that the person typed.
    pub fn typed(&self) -> &str {
        self.page.as_ref().map_or(&self.source.name, |page| &page.url)
    }

    pub fn companion(&self) -> Option<&Side> {
        self.page.as_ref()?.companion.as_deref()
    }

    /// Shows the page instead of its file, or the other way round.
    pub fn swapped(mut self) -> Side {
        let Some(mut page) = self.page.take() else { return self };
        match page.companion.take() {
            Some(other) => Side { page: Some(Page { companion: Some(Box::new(self)), ..page }), ..*other },
            None => Side { page: Some(page), ..self },
        }
    }
}
