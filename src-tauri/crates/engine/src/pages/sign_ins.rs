//! The sign-ins that a person has made, kept in memory so that one serves every later test of its site.

use super::visit::Visit;
use crate::Settings;
use burstscope_browser::{Browser, SignIn};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use url::Url;

/// Its copies share them. They are gone with the last copy.
#[derive(Clone, Default)]
pub struct SignIns(Arc<Mutex<BTreeMap<String, SignIn>>>);

/// An origin, but the same with and without `www.`.
fn site_of(url: &Url) -> String {
    url.origin().ascii_serialization().replacen("://www.", "://", 1)
}

impl SignIns {
    fn all(&self) -> MutexGuard<'_, BTreeMap<String, SignIn>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn sites(&self) -> Vec<String> {
        self.all().keys().cloned().collect()
    }

    pub fn forget_all(&self) {
        self.all().clear();
    }

    /// One that was made over plain HTTP serves HTTPS too, and never the other way round.
    fn key(&self, url: &Url) -> String {
        let (site, all) = (site_of(url), self.all());
        let plain = site.replacen("https:", "http:", 1);
        if !all.contains_key(&site) && all.contains_key(&plain) { plain } else { site }
    }

    fn of(&self, url: &Url) -> Option<SignIn> {
        let key = self.key(url);
        self.all().get(&key).cloned()
    }

    fn set(&self, url: &Url, sign_in: Option<SignIn>) {
        let key = self.key(url);
        match sign_in {
            Some(sign_in) => self.all().insert(key, sign_in),
            None => self.all().remove(&key),
        };
    }
}

impl Settings {
    /// For a download of this address with the cookies of its site's sign-in, unless the user gave headers of their own.
    pub(crate) fn signed_in_at(&self, address: &str) -> Option<Settings> {
        let target = self.target(address.into()).ok().filter(|target| !target.has_secrets())?;
        let cookie = self.sign_ins.all().get(&site_of(&target.url))?.cookie_for(&target.url);
        let cookie = cookie.filter(|_| self.headers.is_empty())?;
        let headers_origin = Some(target.url.origin().ascii_serialization());
        Some(Settings { headers: vec![format!("Cookie: {cookie}")], headers_origin, ..self.clone() })
    }
}

impl Visit<'_> {
    /// A login that was typed or pasted for this test comes first.
    pub fn earlier_sign_in(&self) -> Option<SignIn> {
        let secrets = &self.opening.secrets;
        let is_login = |(name, _): &(String, String)| name == "cookie" || name == "authorization";
        let has_own = secrets.site_login.is_some() || secrets.headers.iter().any(is_login);
        self.job.settings.sign_ins.of(&self.opening.url).filter(|_| !has_own)
    }

    /// Such cookies must not follow the address to plain HTTP.
    pub fn holds_secure_sign_in(&self) -> bool {
        self.job.settings.sign_ins.all().contains_key(&site_of(&self.opening.url))
    }

    /// If the browser has gone, the sign-in stays as it was last read.
    pub async fn keep_sign_in(&self, browser: &mut Browser) {
        let (sign_ins, url) = (&self.job.settings.sign_ins, &self.opening.url);
        if self.is_signed_in
            && let Ok(sign_in) = browser.read_sign_in(url, sign_ins.of(url).unwrap_or_default()).await
        {
            sign_ins.set(url, Some(sign_in));
        }
    }

    pub fn forget_sign_in(&mut self) {
        if std::mem::take(&mut self.is_signed_in) {
            self.job.settings.sign_ins.set(&self.opening.url, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_in_serves_its_own_site_and_never_plain_http_where_it_was_secure() {
        let serves = |made: &str, tested: &str| {
            let sign_ins = SignIns::default();
            sign_ins.set(&made.parse().unwrap(), Some(SignIn::default()));
            sign_ins.of(&tested.parse().unwrap()).is_some()
        };
        assert!(serves("https://www.site.test/a", "https://site.test/b"));
        assert!(serves("http://site.test/", "https://site.test/"));
        for other in
            ["http://site.test/", "https://site.test:8443/", "https://api.site.test/", "https://other.test/"]
        {
            assert!(!serves("https://site.test/", other), "{other}");
        }
    }
}
