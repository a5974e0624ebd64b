//! A test that sends filler, where others download.

use crate::{Bytes, codes, records};

/// The most filler that one test sends.
pub const LARGEST_UPLOAD: Bytes = Bytes(2_000_000_000);

codes! {
    pub enum UploadMethod {
        Put = "PUT",
        Post = "POST",
    }
}

records! {
    #[derive(Copy)]
    pub struct Upload {
        pub method: UploadMethod,
        /// The size that was asked for. Less may have gone, if the server refused it or time ran out.
        pub bytes: Bytes,
    }
}
