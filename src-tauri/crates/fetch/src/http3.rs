//! One fetch over HTTP/3. QUIC hides its packets and has no TCP socket, so this gives times and bytes only.

use crate::journal::Journal;
use crate::{Ending, Fetcher, Target, errors};
use burstscope_model::{Attempt, Bytes, Failure, FailureKind, Millis, Outcome, Response, Stage};
use bytes::Buf;
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, Endpoint, TransportConfig, VarInt};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use url::Url;

/// As for HTTP/2: flow control must not be the limit.
const WINDOW: VarInt = VarInt::from_u32(1 << 27);

pub(crate) async fn run(
    fetcher: &Fetcher,
    target: &Target,
    url: &Url,
    server: SocketAddr,
    journal: &Journal,
) -> Result<Ending, Failure> {
    let mut tls = fetcher.trust_for(url).verifier(journal.clone()).config();
    tls.alpn_protocols = vec![b"h3".to_vec()];
    let mut transport = TransportConfig::default();
    transport.stream_receive_window(WINDOW).receive_window(WINDOW);
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).map_err(errors::internal)?));
    config.transport_config(Arc::new(transport));
    let any: IpAddr =
        if server.is_ipv6() { Ipv6Addr::UNSPECIFIED.into() } else { Ipv4Addr::UNSPECIFIED.into() };
    let endpoint = Endpoint::client((any, 0).into()).map_err(errors::internal)?;

    journal.enter(Stage::Connect);
    let attempt = Attempt {
        address: server,
        local: None,
        start_ms: journal.elapsed(),
        duration_ms: Millis::ZERO,
        outcome: Outcome::NoAnswer,
    };
    journal.note(|hop| hop.attempts.push(attempt));
    let name = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let connection = endpoint.connect_with(config, server, name).map_err(errors::internal)?.await;
    let connection =
        connection.map_err(|error| FailureKind::TlsFailed.about(errors::clipped(&error.to_string())))?;
    journal.note(|hop| hop.attempts[0].outcome = Outcome::Connected);

    journal.enter(Stage::Wait);
    let broken =
        |error: &dyn std::error::Error| FailureKind::BadResponse.about(errors::clipped(&error.to_string()));
    let (mut driver, mut sender) =
        h3::client::new(h3_quinn::Connection::new(connection)).await.map_err(|error| broken(&error))?;
    let exchange = async {
        let mut request =
            http::Request::get(crate::exchange::without_login(url)).body(()).map_err(errors::internal)?;
        *request.headers_mut() = target.headers_for(url);
        let mut stream = sender.send_request(request).await.map_err(|error| broken(&error))?;
        stream.finish().await.map_err(|error| broken(&error))?;
        let status = stream.recv_response().await.map_err(|error| broken(&error))?.status().as_u16();
        journal.note(|hop| {
            hop.response = Some(Response { status, protocol: Some("HTTP/3".into()), headers: Vec::new() })
        });
        journal.enter(Stage::Transfer);
        while let Some(chunk) = stream.recv_data().await.map_err(|error| broken(&error))? {
            let mut entries = journal.entries();
            entries.body_bytes += Bytes::of(chunk.remaining());
            if entries.body_bytes > fetcher.size_limit(target) {
                return Ok(Ending::SizeLimit);
            }
        }
        Ok(Ending::Complete)
    };
    tokio::select! {
        biased;
        ending = exchange => ending,
        error = driver.wait_idle() => Err(broken(&error)),
    }
}
