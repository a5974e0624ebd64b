//! The logins that were turned down. None is sent again, since a few failures lock an account.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Copies share what they know, so it holds for all the fetches of one test or watch.
#[derive(Clone, Default)]
pub(crate) struct Refusals(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    refused: HashSet<Refusal>,
    accepted: HashSet<(String, Vec<u8>)>,
}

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
    fn all(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, refusal: Refusal) {
        let mut known = self.all();
        // A 403 to a login that has got in before is not about the login.
        if refusal.request.is_none()
            || !known.accepted.contains(&(refusal.by.clone(), refusal.credentials.clone()))
        {
            known.refused.insert(refusal);
        }
    }

    pub fn note_accepted(&self, by: String, credentials: Vec<u8>) {
        self.all().accepted.insert((by, credentials));
    }

    pub fn has(&self, refusal: &Refusal) -> bool {
        self.all().refused.contains(refusal)
    }

    pub fn first_refuser(&self) -> Option<String> {
        self.all().refused.iter().map(|refusal| refusal.by.clone()).min()
    }
}
