//! Cleans a load's addresses, and still tells which requests had the same one.

use burstscope_address::clean_found;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

pub struct Address {
    pub url: String,
    /// In lower case, without a port; empty where the address names none.
    pub host: String,
    pub id: u32,
}

/// Numbers the addresses of one load. It holds only keyed hashes of them.
#[derive(Default)]
pub struct Addresses {
    keys: RandomState,
    ids: HashMap<u64, u32>,
}

impl Addresses {
    pub fn clean(&mut self, raw: &str) -> Address {
        let (url, host) = clean_found(raw);
        Address { url, host, id: self.id(raw) }
    }

    /// A fragment is never sent, so it does not make another address.
    pub(crate) fn id(&mut self, raw: &str) -> u32 {
        let sent = raw.split('#').next().unwrap_or_default();
        let next = self.ids.len() as u32;
        *self.ids.entry(self.keys.hash_one(sent)).or_insert(next)
    }
}
