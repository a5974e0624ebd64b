//! Reaches whoever is first on the way to an address: the site, or the first proxy of the list that is alive.

use crate::fetcher::Fetcher;
use crate::journal::Journal;
use crate::login::Login;
use crate::proxy::Proxy;
use crate::refusals::Refusal;
use crate::relay::Wire;
use crate::{Target, connect, errors};
use burstscope_model::{Failure, FailureKind, ProxyKind, SocketEvent, Stage};
use rustls::pki_types::ServerName;
use std::sync::Arc;
use tokio_rustls::TlsConnector;
use url::{Host, Url};

pub(crate) struct Reached {
    pub wire: Wire,
    pub connected: SocketEvent,
    pub proxy: Option<Proxy>,
}

/// Remembers for the later hops of a fetch, as a browser would, which proxies are dead and what the others ask for.
#[derive(Default)]
pub(crate) struct Router {
    dead: Vec<Proxy>,
    logins: Vec<(Proxy, Login)>,
}

impl Router {
    pub async fn reach(
        &mut self,
        fetcher: &Fetcher,
        target: &Target,
        url: &Url,
        journal: &Journal,
    ) -> Result<Reached, Failure> {
        if target.variation.direct {
            return self.reach_by(vec![None], fetcher, target, url, journal).await;
        }
        let routes = fetcher.proxies.routes(url).await?;
        journal.entries().has_failed_script |= routes.has_failed_script;
        self.reach_by(routes.in_order, fetcher, target, url, journal).await
    }

    /// As in Chromium, only a proxy that cannot be reached gives way to the next. One that refuses has answered.
    async fn reach_by(
        &mut self,
        mut routes: Vec<Option<Proxy>>,
        fetcher: &Fetcher,
        target: &Target,
        url: &Url,
        journal: &Journal,
    ) -> Result<Reached, Failure> {
        routes.sort_by_key(|route| route.as_ref().is_some_and(|proxy| self.dead.contains(proxy)));
        let host = url.host().ok_or_else(|| FailureKind::BadAddress.about(target.shown(url)))?.to_owned();
        let mut routes = routes.into_iter().peekable();
        while let Some(Some(proxy)) = routes.next() {
            journal.note(|hop| (hop.proxy, hop.tls_to_proxy) = (Some(proxy.described()), proxy.tls));
            if target.public_only && connect::looks_private(&host).await {
                return Err(FailureKind::PrivateAddress.about(host));
            }
            if fetcher.access.refusals.has(&Refusal::by_proxy(proxy.address())) {
                return Err(FailureKind::PasswordRefused.about(proxy.address()));
            }
            match reach_proxy(fetcher, &proxy, journal).await {
                Ok((wire, connected)) => return Ok(Reached { wire, connected, proxy: Some(proxy) }),
                Err(failure) if routes.peek().is_none() => return Err(failure),
                Err(failure) => tracing::info!(failure = failure.code.code(), "trying the next route"),
            }
            journal.skip_proxy();
            self.dead.push(proxy);
        }
        let port = url.port_or_known_default().unwrap_or(0);
        let (stream, connected) = connect::to(&host, port, Some(target), &fetcher.options, journal).await?;
        Ok(Reached { wire: Wire::Left(stream), connected, proxy: None })
    }

    /// Whether this proxy got a password or a ticket. SOCKS has no challenge, and gets its password at once.
    pub fn has_shown_login(&self, address: &str) -> bool {
        self.logins.iter().filter(|(proxy, _)| proxy.address() == address).any(|(proxy, login)| {
            login.was_shown() || proxy.kind == ProxyKind::Socks5 && proxy.login.is_some()
        })
    }

    pub fn login_to(&mut self, proxy: &Proxy, fetcher: &Fetcher) -> &mut Login {
        let index = self.logins.iter().position(|(known, _)| known == proxy).unwrap_or_else(|| {
            self.logins.push((proxy.clone(), Login::to_proxy(proxy, fetcher)));
            self.logins.len() - 1
        });
        &mut self.logins[index].1
    }
}

async fn reach_proxy(
    fetcher: &Fetcher,
    proxy: &Proxy,
    journal: &Journal,
) -> Result<(Wire, SocketEvent), Failure> {
    let reached = connect::to(&proxy.host, proxy.port, None, &fetcher.options, journal).await;
    let (stream, connected) = reached.map_err(|_| proxy.unreachable())?;
    if !proxy.tls {
        return Ok((Wire::Left(stream), connected));
    }
    journal.enter(Stage::ProxySetup);
    let verifier = fetcher.trust.for_proxy().verifier(Journal::unwatched(journal.clock));
    let mut config = verifier.config();
    config.alpn_protocols = vec![b"http/1.1".to_vec()];
    match TlsConnector::from(Arc::new(config)).connect(server_name(&proxy.host)?, stream).await {
        Ok(stream) => Ok((Wire::Right(Box::new(stream)), connected)),
        Err(_) if verifier.refusal().is_some() => Err(FailureKind::ProxyCertificate.about(proxy.address())),
        Err(_) => Err(proxy.unreachable()),
    }
}

pub(crate) fn server_name(host: &Host) -> Result<ServerName<'static>, Failure> {
    Ok(match host {
        Host::Ipv4(ip) => (*ip).into(),
        Host::Ipv6(ip) => (*ip).into(),
        Host::Domain(name) => ServerName::try_from(name.clone())
            .map_err(|error| FailureKind::TlsFailed.about(errors::root_cause(&error)))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clock, Options, ProxyChoice};
    use burstscope_model::ProxySource;
    use std::net::TcpListener;

    #[tokio::test]
    async fn a_dead_proxy_gives_way_to_the_next_route_and_is_tried_once() {
        let listen = || TcpListener::bind("127.0.0.1:0").unwrap();
        let (listening, site) = (listen(), listen());
        let at = |listener: &TcpListener| listener.local_addr().unwrap().to_string();
        let [dead, alive] =
            [&listen(), &listening].map(|it| Proxy::parse(&at(it), ProxySource::Script).unwrap());
        let fetcher = Fetcher::new(Options { proxy: ProxyChoice::Direct, ..Options::default() }).unwrap();
        let target = Target::parse(&format!("http://{}", at(&site)), &[]).unwrap();
        let journal = Journal::unwatched(Clock::start());
        for next in [Some(alive.clone()), None] {
            let mut router = Router::default();
            for tried_in_vain in [vec![dead.described()], vec![]] {
                journal.begin_hop(target.name());
                let routes = vec![Some(dead.clone()), next.clone()];
                let reached = router.reach_by(routes, &fetcher, &target, &target.url, &journal).await;
                assert_eq!(reached.unwrap().proxy, next);
                let hop = journal.entries().hops.pop().unwrap();
                assert_eq!((hop.dead_proxies, hop.attempts.len()), (tried_in_vain, 1));
                assert_eq!(hop.proxy, next.as_ref().map(Proxy::described));
            }
        }
    }
}
