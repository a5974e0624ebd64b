//! One load of a whole page, from a HAR or from a browser.

use crate::records;

records! {
    pub struct Load {
        pub url: String,
    }
}
