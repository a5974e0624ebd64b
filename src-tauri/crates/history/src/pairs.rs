//! Which tests were compared. A comparison is no test, so only that is kept of it.

use crate::History;
use burstscope_model::{Failure, records};
use sha2::{Digest, Sha256};
use std::fs;

const EXTENSION: &str = "pair";

records! {
    pub struct Pair {
        /// Each entry's id, and its side.
        pub tests: [(String, u32); 2],
        pub is_before_and_after: bool,
    }
}

impl History {
    pub fn add_pair(&self, pair: &Pair) -> Result<(), Failure> {
        let mut tests = pair.tests.clone();
        tests.sort();
        let name = format!("{:.12x}.{EXTENSION}", Sha256::digest(format!("{tests:?}")));
        burstscope_saved::write_atomically(
            &self.folder.join(name),
            &serde_json::to_vec(pair).unwrap_or_default(),
        )
    }

    pub(crate) fn pairs(&self) -> Vec<Pair> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let files = files.filter(|path| path.extension().is_some_and(|it| it == EXTENSION));
        files.filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).collect()
    }
}
