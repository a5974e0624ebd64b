//! One connection that is ready for requests: through any proxy, relayed, and secured.

use crate::channel::Channel;
use crate::errors::{self, Diagnostics};
use crate::fetcher::Visit;
use crate::login::Binding;
use crate::platform::LocalPipe;
use crate::proxy::{self, Proxy};
use crate::relay::{Relay, Wire};
use crate::route::{Reached, server_name};
use burstscope_model::{Failure, FailureKind, ProxyKind, Stage};
use std::sync::Arc;
use tokio_rustls::TlsConnector;
use url::Url;

pub(crate) struct Connection {
    pub channel: Channel,
    pub is_http2: bool,
    /// Proxies mostly forbid CONNECT to port 80, so plain HTTP goes to them with the site in its request line.
    pub forwarder: Option<Proxy>,
    /// That of the TLS which ends at the site.
    pub binding: Option<Binding>,
    pub diagnostics: Diagnostics,
}

/// `None` if the proxy hung up in the course of its login, which then goes on over a new connection.
pub(crate) async fn open(visit: &mut Visit<'_>, url: &Url) -> Result<Option<Connection>, Failure> {
    let Visit { fetcher, target, journal, .. } = *visit;
    // Made first, so that no phase holds it.
    let local_pipe = LocalPipe::new().map_err(errors::internal)?;
    let Reached { mut wire, connected, proxy } = visit.router.reach(fetcher, target, url, journal).await?;
    let is_tls = url.scheme() == "https";
    let forwarder = proxy.clone().filter(|proxy| proxy.kind == ProxyKind::Http && !is_tls);
    if let Some(proxy) = &proxy {
        let login = visit.router.login_to(proxy, fetcher);
        login.on_new_connection(match &wire {
            Wire::Left(_) => None,
            Wire::Right(stream) => Binding::of(stream.get_ref().1),
        });
        if forwarder.is_none() {
            if !proxy.tls {
                journal.enter(Stage::ProxySetup);
            }
            let Some(tunnel) = proxy::open_tunnel(wire, proxy, login, url, &fetcher.options, journal).await?
            else {
                return Ok(None);
            };
            wire = tunnel;
        }
    }

    journal.enter(if is_tls { Stage::Tls } else { Stage::Wait });
    let (relay, pipe) = Relay::start(wire, connected, fetcher.allowance(target), journal.clone())
        .map_err(errors::internal)?;
    let verifier = fetcher.trust_for(url).verifier(journal.clone());
    let diagnostics = Diagnostics::new(url, journal, verifier.clone(), relay);
    let overheard = diagnostics.overheard.clone();
    if !is_tls {
        let channel = match forwarder {
            Some(_) => Channel::to_proxy(pipe).await.map_err(|error| diagnostics.explain(&error))?,
            None => Channel::to_site(pipe, local_pipe, false, overheard).map_err(errors::internal)?,
        };
        return Ok(Some(Connection { channel, is_http2: false, forwarder, binding: None, diagnostics }));
    }

    let variation = &target.variation;
    let mut config =
        variation.session.as_ref().map_or_else(|| verifier.config(), |session| session.config(&verifier));
    if variation.http1_only || visit.http1_only.contains(&url.origin()) {
        config.alpn_protocols.retain(|protocol| protocol != b"h2");
    }
    let host = url.host().ok_or_else(|| FailureKind::BadAddress.about(target.shown(url)))?.to_owned();
    let secured = TlsConnector::from(Arc::new(config)).connect(server_name(&host)?, pipe).await;
    let stream = secured.map_err(|error| diagnostics.explain_handshake(&error))?;
    journal.enter(Stage::Wait);
    let session = stream.get_ref().1;
    let (is_http2, binding) = (session.alpn_protocol() == Some(b"h2"), Binding::of(session));
    let channel = Channel::to_site(stream, local_pipe, is_http2, overheard).map_err(errors::internal)?;
    Ok(Some(Connection { channel, is_http2, forwarder, binding, diagnostics }))
}
