//! The ways to an address, in the order to try: the proxy given, else the environment's, else that of the
//! browser's policy, else the system's.

use super::{Proxy, bypass, winhttp_settings};
use crate::errors::internal;
use crate::{Options, ProxyChoice, platform};
use burstscope_model::{BrowserProxy, Failure, ProxyKind, ProxySource};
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
    /// These stand in for a script that was named, and gave no answer.
    pub has_failed_script: bool,
}

pub(crate) struct Routes {
    /// Never empty.
    pub in_order: Vec<Route>,
    pub has_failed_script: bool,
}

impl Listed {
    pub fn new(entries: Vec<String>, source: ProxySource) -> Listed {
        Listed { entries, source, has_failed_script: false }
    }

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
    Discovered {
        /// Set once the system has been asked.
        loaded: OnceCell<()>,
        heeds_environment: bool,
        policy: BrowserProxy,
    },
}

impl Proxies {
    pub fn new(options: &Options) -> Result<Proxies, Failure> {
        Ok(match &options.proxy {
            ProxyChoice::Direct => Proxies::Always(None),
            ProxyChoice::Given(text) => Proxies::Always(Some(Proxy::parse(text, ProxySource::Option)?)),
            ProxyChoice::System | ProxyChoice::Browser => {
                platform::prepare_proxy_discovery();
                let policy = options.browser_policy.proxy.clone().unwrap_or(BrowserProxy::System);
                let heeds_environment =
                    options.proxy == ProxyChoice::System || policy == BrowserProxy::System;
                Proxies::Discovered { loaded: OnceCell::new(), heeds_environment, policy }
            }
        })
    }

    /// The first look-up finds, fetches and compiles the PAC script. The user's browser did that when it started, so
    /// it is done before the clock starts.
    pub async fn load_script(&self, url: &Url) {
        if let Proxies::Discovered { loaded, .. } = self {
            loaded
                .get_or_init(async || _ = tokio::time::timeout(LONGEST_LOADING, self.routes(url)).await)
                .await;
        }
    }

    pub async fn routes(&self, url: &Url) -> Result<Routes, Failure> {
        let (heeds_environment, policy) = match self {
            Proxies::Always(route) => {
                return Ok(Routes { in_order: vec![route.clone()], has_failed_script: false });
            }
            Proxies::Discovered { heeds_environment, policy, .. } => (*heeds_environment, policy.clone()),
        };
        let listed = match from_environment(url, |name| std::env::var(name).ok()) {
            // As in browsers: this computer is not reached through a proxy unless that is asked for.
            _ if bypass::is_loopback(url) => None,
            Some(listed) if heeds_environment => Some(listed),
            _ if bypass::is_link_local(url) => None,
            _ => {
                // A script is shown the site, never the path or a password, as browsers do for HTTPS.
                let site = Url::parse(&url.origin().ascii_serialization()).map_err(internal)?;
                tokio::task::spawn_blocking(move || by_policy(&policy, &site)).await.map_err(internal)?
            }
        };
        let has_failed_script = listed.as_ref().is_some_and(|listed| listed.has_failed_script);
        Ok(Routes { in_order: listed.map_or(Ok(vec![None]), Listed::routes)?, has_failed_script })
    }
}

fn by_policy(policy: &BrowserProxy, site: &Url) -> Option<Listed> {
    match policy {
        BrowserProxy::System => platform::system_proxies(site),
        BrowserProxy::Direct => None,
        BrowserProxy::Servers { list, bypassed } => {
            Some(Listed::new(winhttp_settings::pick(list, bypassed, site), ProxySource::Browser))
        }
        BrowserProxy::Script(address) => {
            let answer = address.parse().ok().and_then(|script| platform::run_proxy_script(&script, site));
            let has_failed_script = answer.is_none();
            let listed = answer.map(|entries| Listed::new(entries, ProxySource::Script));
            // The system's settings often name the same script, and Linux can run no other.
            let listed = listed.or_else(|| platform::system_proxies(site));
            Some(Listed {
                has_failed_script,
                ..listed.unwrap_or(Listed::new(Vec::new(), ProxySource::Browser))
            })
        }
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
        ProxyChoice::Direct | ProxyChoice::Browser => None,
        ProxyChoice::Given(text) => Some(Proxy::parse(text, ProxySource::Option)?),
        ProxyChoice::System => {
            from_environment(url, |name| std::env::var(name).ok()).and_then(|it| it.routes().ok()?.remove(0))
        }
    };
    Ok(proxy.map(|proxy| {
        let scheme = match (proxy.kind, proxy.tls) {
            (ProxyKind::Socks5, _) => "socks5",
            (ProxyKind::Socks4, _) => "socks4",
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
    Some(Listed::new(vec![proxy], ProxySource::Environment))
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
    fn a_policy_gives_its_servers_and_exceptions_and_a_script_that_fails_is_told() {
        let servers =
            BrowserProxy::Servers { list: "a.test:1".into(), bypassed: "<local>,*.corp.test".into() };
        let entries = |site: &str| by_policy(&servers, &site.parse().unwrap()).unwrap().entries;
        assert_eq!(entries("https://site.test"), ["a.test:1"]);
        assert!(entries("https://wiki.corp.test").is_empty());
        let broken = BrowserProxy::Script("no address".into());
        assert!(by_policy(&broken, &"http://localhost".parse().unwrap()).unwrap().has_failed_script);
    }

    #[test]
    fn a_list_keeps_its_order_and_loses_repeats_and_what_we_cannot_speak() {
        let routes = |entries: &[&str]| {
            let entries = entries.iter().map(|entry| entry.to_string()).collect();
            let routes = Listed::new(entries, ProxySource::Script).routes()?;
            Ok(routes.into_iter().map(|route| route.map(|proxy| (proxy.address(), proxy.tls))).collect())
        };
        assert_eq!(
            routes(&["quic://new:1", "http://a:1", "https://b", "a:1", DIRECT]),
            Ok(vec![Some(("a:1".into(), false)), Some(("b:443".into(), true)), None])
        );
        assert_eq!(routes(&[]), Ok(vec![None]));
        assert_eq!(routes(&["quic://new:1"]), Err(FailureKind::BadProxy.about("")));
    }
}
