//! One connection that is ready for requests: through any proxy, relayed, and secured.

use crate::channel::{Channel, Dialect};
use crate::errors::{self, Alerted, Witnesses};
use crate::fetcher::Visit;
use crate::login::Binding;
use crate::proxy::{self, Proxy};
use crate::relay::{Relay, Wire};
use crate::route::{Reached, server_name};
use burstscope_model::{Failure, FailureKind, ProxyKind, Stage};
use std::sync::Arc;
use tokio_rustls::TlsConnector;
use url::Url;

pub(crate) struct Connection {
    pub channel: Channel,
    pub dialect: Dialect,
    /// Proxies mostly forbid CONNECT to port 80, so plain HTTP goes to them with the site in its request line.
    pub forwarder: Option<Proxy>,
    /// That of the TLS which ends at the site.
    pub binding: Option<Binding>,
    pub witnesses: Witnesses,
}

/// `None` if the proxy hung up in the course of its login, which then goes on over a new connection.
pub(crate) async fn open(visit: &mut Visit<'_>, url: &Url) -> Result<Option<Connection>, Failure> {
    let Visit { fetcher, target, journal, .. } = *visit;
    let Reached { mut wire, connected, proxy } = visit.router.reach(fetcher, target, url, journal).await?;
    let is_tls = url.scheme() == "https";
    let forwarder = proxy.clone().filter(|proxy| proxy.kind == ProxyKind::Http && !is_tls);
    if let Some(proxy) = &proxy {
        let login = visit.router.login_to(proxy);
        login.on_new_connection(match &wire {
            Wire::Left(_) => None,
            Wire::Right(stream) => Binding::of(stream.get_ref().1),
        });
        if forwarder.is_none() {
            if !proxy.tls {
                journal.enter(Stage::ProxySetup);
            }
            let Some(tunnel) = proxy::open_tunnel(wire, proxy, login, url, journal).await? else {
                return Ok(None);
            };
            wire = tunnel;
        }
    }

    journal.enter(if is_tls { Stage::Tls } else { Stage::Wait });
    let (relay, pipe) = Relay::start(wire, connected, fetcher.allowance(target), journal.clone())
        .map_err(errors::internal)?;
    let verifier = fetcher.trust_for(url).verifier(journal.clone());
    let witnesses = Witnesses::new(url, journal, verifier.clone(), relay);
    if !is_tls {
        let dialect = if forwarder.is_some() { Dialect::Http1ToProxy } else { Dialect::Http1 };
        let channel = Channel::over(pipe, dialect).await.map_err(|error| witnesses.explain(&error))?;
        return Ok(Some(Connection { channel, dialect, forwarder, binding: None, witnesses }));
    }

    let variation = &target.variation;
    let mut config =
        variation.session.as_ref().map_or_else(|| verifier.config(), |session| session.config(&verifier));
    if variation.http1_only || visit.http1_only.contains(&url.origin()) {
        config.alpn_protocols.retain(|protocol| protocol != b"h2");
    }
    let host = url.host().ok_or_else(|| FailureKind::BadAddress.about(target.shown(url)))?.to_owned();
    let secured = TlsConnector::from(Arc::new(config)).connect(server_name(&host)?, pipe).await;
    let stream = secured.map_err(|error| witnesses.explain_handshake(&error))?;
    journal.enter(Stage::Wait);
    let session = stream.get_ref().1;
    let dialect = if session.alpn_protocol() == Some(b"h2") { Dialect::Http2 } else { Dialect::Http1 };
    let binding = Binding::of(session);
    let channel = Channel::over(Alerted::new(stream, &witnesses), dialect).await;
    let channel = channel.map_err(|error| witnesses.explain(&error))?;
    Ok(Some(Connection { channel, dialect, forwarder, binding, witnesses }))
}
