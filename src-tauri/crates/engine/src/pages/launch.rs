//! A test's settings in the browser's terms.

use crate::{ProxyChoice, Settings};
use burstscope_browser::{Launch, RefusedLogins, Route, Secrets};
use burstscope_fetch::{Target, named_proxy};
use burstscope_model::{Failure, FailureKind};
use url::Url;

pub(super) struct Opening {
    /// With its fragment, and without a name or password.
    pub url: Url,
    pub launch: Launch,
    pub secrets: Secrets,
}

impl Opening {
    pub fn of(target: &Target, settings: &Settings) -> Result<Opening, Failure> {
        let (mut url, headers) = target.for_browser();
        let site_login = target.login_for(&url);
        let _ = (url.set_username(""), url.set_password(None));
        let proxy = named_proxy(&settings.proxy, &url)?;
        let route = match (&settings.proxy, &proxy) {
            (ProxyChoice::Direct, _) => Route::Direct,
            (ProxyChoice::Given(_), Some(proxy)) => Route::Proxy(proxy.url.clone()),
            _ => Route::System,
        };
        // The browser takes the environment's proxy by itself, but drops its password.
        let proxy_login = proxy.and_then(|proxy| Some((proxy.url.parse().ok()?, proxy.login?)));
        let launch = Launch { route, resolve: settings.resolve.clone(), ..Launch::default() };
        Ok(Opening {
            secrets: Secrets { site: Some(url.clone()), headers, site_login, proxy_login },
            url,
            launch,
        })
    }
}

/// The logins that a browser of this test saw turned down. No other browser is given them.
#[derive(Default)]
pub(super) struct Refused {
    proxy: bool,
    sites: Vec<Secrets>,
}

impl Refused {
    /// Takes what was refused out of `opening`, and returns whether there was any. `status` is the page's own.
    pub fn note(&mut self, opening: &mut Opening, seen: RefusedLogins, status: Option<u16>) -> bool {
        let secrets = &mut opening.secrets;
        let is_login = |(name, _): &(String, String)| name == "authorization";
        let by_site = seen.by_site || status == Some(401) && secrets.headers.iter().any(is_login);
        if by_site {
            self.sites.push(secrets.clone());
            secrets.site_login = None;
            secrets.headers.retain(|header| !is_login(header));
        }
        self.proxy |= secrets.proxy_login.take_if(|_| seen.by_proxy).is_some();
        by_site || seen.by_proxy
    }

    pub fn allow(&self, opening: Opening) -> Result<Opening, Failure> {
        let Secrets { headers, site_login, proxy_login, .. } = &opening.secrets;
        let is_same = |old: &Secrets| {
            old.site.as_ref().is_some_and(|site| site.origin() == opening.url.origin())
                && (&old.headers, &old.site_login) == (headers, site_login)
        };
        let proxy = proxy_login.as_ref().map(|(proxy, _)| proxy).filter(|_| self.proxy);
        match proxy.or(self.sites.iter().any(is_same).then_some(&opening.url)) {
            Some(by) => Err(FailureKind::PasswordRefused.about(by.origin().ascii_serialization())),
            None => Ok(opening),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opening(typed: &str) -> Opening {
        let proxy = ProxyChoice::Given("bob:p%40ss@proxy.test:3128".into());
        Opening::of(&Target::parse(typed, &[]).unwrap(), &Settings { proxy, ..Settings::default() }).unwrap()
    }

    #[test]
    fn the_browser_gets_the_fragment_and_no_password_is_in_an_address() {
        let opening = opening("ann:hush@site.test/app?a=1#/orders");
        assert_eq!(opening.url.as_str(), "https://site.test/app?a=1#/orders");
        assert_eq!(opening.launch.route, Route::Proxy("http://proxy.test:3128".into()));
        assert_eq!(opening.secrets.site_login, Some(("ann".into(), "hush".into())));
        assert_eq!(opening.secrets.proxy_login.unwrap().1, ("bob".into(), "p@ss".into()));
    }

    #[test]
    fn a_refused_password_reaches_no_later_browser_and_another_still_does() {
        let (mut refused, mut first) = (Refused::default(), opening("ann:wrong@site.test/a"));
        assert!(refused.note(&mut first, RefusedLogins { by_site: true, by_proxy: false }, Some(401)));
        assert_eq!(first.secrets.site_login, None);
        let allowed =
            ["ann:wrong@site.test/b", "ann:right@site.test/b"].map(|it| refused.allow(opening(it)).is_ok());
        assert_eq!(allowed, [false, true]);
    }
}
