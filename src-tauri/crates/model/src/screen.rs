//! What the browser drew. It holds times and amounts, never the content itself.

use crate::{Millis, codes, records};

codes! {
    /// How much is in view, menus and signs of loading aside.
    #[derive(Default)]
    pub enum Fullness {
        Blank = "blank",
        /// A heading or a few words: a small page, or the shell of a large one.
        Sparse = "sparse",
        #[default]
        Full = "full",
    }
}

records! {
    /// The screen as it was last seen, and how it came to be so.
    #[derive(Default)]
    pub struct Screen {
        /// Each moment at which some of the present content came into view, in order.
        pub progress: Vec<Drawn>,
        /// The share of the window that the content covers. A picture counts for a quarter of its area.
        pub coverage: f64,
        pub fullness: Fullness,
        /// A spinner, a skeleton, the word "Loading" or the gap for a picture is in view.
        pub shows_loading: bool,
        /// Until when the page hid or covered its own body.
        pub hidden_until_ms: Option<Millis>,
        /// A link, a button or a form for signing in is in view.
        pub offers_sign_in: bool,
        pub watched_ms: Millis,
        /// When what the user came for was drawn; null if it never was. Set by the analysis.
        pub content_ms: Option<Millis>,
    }

    #[derive(Copy)]
    pub struct Drawn {
        pub at_ms: Millis,
        /// Of the present content, what was there by then: from 0 to 1.
        pub share: f64,
    }
}

impl Screen {
    /// It is blank, or says itself that more is to come.
    pub fn is_unready(&self) -> bool {
        self.fullness == Fullness::Blank || self.shows_loading
    }

    /// It is unready, and has too little in view to be of any use meanwhile.
    pub fn is_unusable(&self) -> bool {
        self.is_unready() && self.fullness != Fullness::Full
    }

    pub fn looks_complete(&self) -> bool {
        self.fullness == Fullness::Full && !self.shows_loading
    }
}
