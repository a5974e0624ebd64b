//! The ways to an address, in the order to try: the proxy given, else the environment's, else the system's.

use super::{Proxy, bypass};
use crate::errors::internal;
use crate::{ProxyChoice, platform};
use burstscope_model::{Failure, ProxyKind, ProxySource};
use std::time::Duration;
use tokio::sync::OnceCell;
use url::Url;

/// Each dead proxy costs a connection's time limit, so a longer list would outlast any test.
const MOST_ROUTES: usize = 8;
/// A script that takes longer to load is timed after all.
const LONGEST_LOADING: Duration = Duration::from_secs(10);
/// The entry of a list that means no proxy.
pub(crate) const DIRECT: &str = "direct://";

/// `None` is the direct way.
pub(crate) type Route = Option<Proxy>;

/// Proxies as a setting or script names them. With no entries, the way is direct.
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(crate) struct Listed {
    pub entries: Vec<String>,
    pub source: ProxySource,
}

impl Listed {
    /// An entry that we cannot speak to is passed over, and is a failure only if no other is left.
    fn routes(self) -> Result<Vec<Route>, Failure> {
        let (mut routes, mut refusal) = (Vec::new(), None);
        for entry in &self.entries {
            match (entry != DIRECT).then(|| Proxy::parse(entry, self.source)).transpose() {
                Ok(route) if routes.contains(&route) => {}
                Ok(route) => routes.push(route),
                Err(failure) => refusal = refusal.or(Some(failure)),
            }
        }
        routes.truncate(MOST_ROUTES);
        if routes.is_empty() { refusal.map_or(Ok(vec![None]), Err) } else { Ok(routes) }
    }
}

pub(crate) enum Proxies {
    Always(Route),
    /// Holds whether the system has been asked yet.
    Discovered(OnceCell<()>),
}

impl Proxies {
    pub fn new(choice: &ProxyChoice) -> Result<Proxies, Failure> {
        Ok(match choice {
            ProxyChoice::Direct => Proxies::Always(None),
            ProxyChoice::Given(text) => Proxies::Always(Some(Proxy::parse(text, ProxySource::Option)?)),
            ProxyChoice::System => {
                platform::prepare_proxy_discovery();
                Proxies::Discovered(OnceCell::new())
            }
        })
    }

    /// The first look-up finds, fetches and compiles the PAC script. The user's browser did that when it started, so
    /// it is done before the clock starts.
    pub async fn load_script(&self, url: &Url) {
        if let Proxies::Discovered(loaded) = self {
            loaded
                .get_or_init(async || _ = tokio::time::timeout(LONGEST_LOADING, self.routes(url)).await)
                .await;
        }
    }

    /// Never empty.
    pub async fn routes(&self, url: &Url) -> Result<Vec<Route>, Failure> {
        if let Proxies::Always(route) = self {
            return Ok(vec![route.clone()]);
        }
        let listed = match from_environment(url, |name| std::env::var(name).ok()) {
            // As in browsers: this computer is not reached through a proxy unless that is asked for.
            _ if bypass::is_loopback(url) => None,
            Some(listed) => Some(listed),
            None if bypass::is_link_local(url) => None,
            None => {
                // A script is shown the site, never the path or a password, as browsers do for HTTPS.
                let site = Url::parse(&url.origin().ascii_serialization()).map_err(internal)?;
                tokio::task::spawn_blocking(move || platform::system_proxies(&site))
                    .await
                    .map_err(internal)?
            }
        };
        listed.map_or(Ok(vec![None]), Listed::routes)
    }
}

/// A proxy as a browser is told of it.
pub struct NamedProxy {
    /// `scheme://host:port`.
    pub url: String,
    pub login: Option<(String, String)>,
}

/// The proxy that was given, or that the environment names for this address. Only those can have a password.
pub fn named_proxy(choice: &ProxyChoice, url: &Url) -> Result<Option<NamedProxy>, Failure> {
    let proxy = match choice {
        ProxyChoice::Direct => None,
        ProxyChoice::Given(text) => Some(Proxy::parse(text, ProxySource::Option)?),
        ProxyChoice::System => {
            from_environment(url, |name| std::env::var(name).ok()).and_then(|it| it.routes().ok()?.remove(0))
        }
    };
    Ok(proxy.map(|proxy| {
        let scheme = match (proxy.kind, proxy.tls) {
            (ProxyKind::Socks5, _) => "socks5",
            (_, true) => "https",
            (_, false) => "http",
        };
        NamedProxy { url: format!("{scheme}://{}", proxy.address()), login: proxy.login }
    }))
}

/// `None` where the environment says nothing about this address.
fn from_environment(url: &Url, read: impl Fn(&str) -> Option<String>) -> Option<Listed> {
    let either_case = |name: &str| {
        read(name).or_else(|| read(&name.to_uppercase())).filter(|value| !value.trim().is_empty())
    };
    let proxy =
        if either_case("no_proxy").is_some_and(|list| bypass::matches(&list, bypass::Rules::NoProxy, url)) {
            DIRECT.into()
        } else {
            either_case(&format!("{}_proxy", url.scheme())).or_else(|| either_case("all_proxy"))?
        };
    Some(Listed { entries: vec![proxy], source: ProxySource::Environment })
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::FailureKind;

    #[test]
    fn the_environment_picks_by_scheme_and_honours_exceptions() {
        let read = |name: &str| match name {
            "HTTPS_PROXY" => Some("secure:1".into()),
            "all_proxy" => Some("socks5://any:2".into()),
            "no_proxy" => Some(".inside.test".into()),
            _ => None,
        };
        let pick = |url| from_environment(&Url::parse(url).unwrap(), read).unwrap().entries;
        assert_eq!(pick("https://site.test"), ["secure:1"]);
        assert_eq!(pick("http://site.test"), ["socks5://any:2"]);
        assert_eq!(pick("https://wiki.inside.test"), [DIRECT]);
    }

    #[test]
    fn a_list_keeps_its_order_and_loses_repeats_and_what_we_cannot_speak() {
        let routes = |entries: &[&str]| {
            let entries = entries.iter().map(|entry| entry.to_string()).collect();
            let routes = Listed { entries, source: ProxySource::Script }.routes()?;
            Ok(routes.into_iter().map(|route| route.map(|proxy| (proxy.address(), proxy.tls))).collect())
        };
        assert_eq!(
            routes(&["socks4://old:1", "http://a:1", "https://b", "a:1", DIRECT]),
            Ok(vec![Some(("a:1".into(), false)), Some(("b:443".into(), true)), None])
        );
        assert_eq!(routes(&[]), Ok(vec![None]));
        assert_eq!(routes(&["socks4://old:1"]), Err(FailureKind::BadProxy.about("")));
    }
}
