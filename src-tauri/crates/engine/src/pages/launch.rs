//! A test's settings in the browser's terms.

use crate::{ProxyChoice, Settings};
use burstscope_browser::{Launch, Route, Secrets};
use burstscope_fetch::Target;
use burstscope_model::{Failure, FailureKind};
use percent_encoding::percent_decode_str;
use url::Url;

pub(super) struct Plan {
    /// With its fragment, and without a name or password.
    pub url: Url,
    pub launch: Launch,
    pub secrets: Secrets,
}

impl Plan {
    pub fn of(target: &Target, settings: &Settings) -> Result<Plan, Failure> {
        let (mut url, headers) = target.for_browser();
        let site_login = login_of(&url);
        let _ = (url.set_username(""), url.set_password(None));
        let (route, proxy_login) = match &settings.proxy {
            ProxyChoice::System => (Route::System, None),
            ProxyChoice::Direct => (Route::Direct, None),
            ProxyChoice::Given(typed) => proxy(typed.trim())?,
        };
        let launch = Launch { is_shown: false, route, resolve: settings.resolve.clone() };
        Ok(Plan {
            secrets: Secrets { site: Some(url.clone()), headers, site_login, proxy_login },
            url,
            launch,
        })
    }
}

type Login = Option<(String, String)>;

fn login_of(url: &Url) -> Login {
    let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    (!url.username().is_empty()).then(|| (decoded(url.username()), decoded(url.password().unwrap_or(""))))
}

fn proxy(typed: &str) -> Result<(Route, Login), Failure> {
    let bad = || FailureKind::BadProxy.about(typed.rsplit('@').next().unwrap_or_default());
    let (scheme, rest) = typed.split_once("://").unwrap_or(("http", typed));
    let (scheme, usual_port) = match scheme.to_ascii_lowercase().as_str() {
        "http" => ("http", 80),
        "https" => ("https", 443),
        "socks" | "socks5" | "socks5h" => ("socks5", 1080),
        _ => return Err(bad()),
    };
    let url = Url::parse(&format!("proxy://{rest}")).map_err(|_| bad())?;
    let address =
        format!("{scheme}://{}:{}", url.host_str().ok_or_else(bad)?, url.port().unwrap_or(usual_port));
    Ok((Route::Proxy(address), login_of(&url)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_browser_gets_the_fragment_and_no_password_is_in_an_address() {
        let proxy = ProxyChoice::Given("bob:p%40ss@proxy.test:3128".into());
        let target = Target::parse("ann:hush@site.test/app?a=1#/orders", &[]).unwrap();
        let plan = Plan::of(&target, &Settings { proxy, ..Settings::default() }).unwrap();
        assert_eq!(plan.url.as_str(), "https://site.test/app?a=1#/orders");
        assert_eq!(plan.launch.route, Route::Proxy("http://proxy.test:3128".into()));
        assert_eq!(plan.secrets.site_login, Some(("ann".into(), "hush".into())));
        assert_eq!(plan.secrets.proxy_login, Some(("bob".into(), "p@ss".into())));
    }
}
