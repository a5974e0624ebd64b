//! How a page is tested: in a browser or, without one, by a download of one of its large files as well.

use crate::{Bytes, Side, codes, records};

codes! {
    #[derive(Default)]
    pub enum PageMode {
        /// In a hidden browser, which is shown only if the site wants a sign-in.
        #[default]
        Load = "load",
        /// The browser is shown first, whether or not a sign-in is seen.
        SignIn = "sign_in",
        /// What a click sets off, in a browser that is shown.
        Action = "action",
    }

    /// What the person answers when a page's test waits for them.
    pub enum Reply {
        GoOn = "go_on",
        /// To the notice: only download the address.
        WithoutBrowser = "without_browser",
    }
}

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
        let pages_newer = self.newer.take("/page");
        let label = self.label.take();
        let mut shown = match page.companion.take() {
            Some(other) => Side { page: Some(Page { companion: Some(Box::new(self)), ..page }), ..*other },
            None => Side { page: Some(page), ..self },
        };
        shown.newer.0.extend(pages_newer.0);
        Side { label, ..shown }
    }
}
