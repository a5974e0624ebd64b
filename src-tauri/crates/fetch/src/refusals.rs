//! The logins that were turned down. None is sent again, since a few failures lock an account.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Copies share what they know, so it holds for all the fetches of one test or watch.
#[derive(Clone, Default)]
pub(crate) struct Refusals(Arc<Mutex<HashSet<Refusal>>>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Refusal {
    /// An origin, or a proxy's address.
    pub by: String,
    /// The method and path, after a 403: that may be a wrong password, or may forbid just this.
    pub request: Option<String>,
    /// What was shown, so that another password may still be tried. Empty for a ticket, and for a proxy, which has one login.
    pub credentials: Vec<u8>,
}

impl Refusal {
    pub fn by_proxy(address: String) -> Refusal {
        Refusal { by: address, request: None, credentials: Vec::new() }
    }
}

impl Refusals {
    fn all(&self) -> MutexGuard<'_, HashSet<Refusal>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, refusal: Refusal) {
        self.all().insert(refusal);
    }

    pub fn has(&self, refusal: &Refusal) -> bool {
        self.all().contains(refusal)
    }

    pub fn first_refuser(&self) -> Option<String> {
        self.all().iter().map(|refusal| refusal.by.clone()).min()
    }
}
