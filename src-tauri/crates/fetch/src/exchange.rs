//! One hop: a connection of its own, one request, and its response.

use crate::journal::Journal;
use crate::proxy::{self, Proxy};
use crate::relay::Relay;
use crate::{Ending, Fetcher, Purpose, Target, connect, errors, platform};
use burstscope_model::{Bytes, Failure, FailureKind, Header, ProxyKind, Response, Stage, Time, is_redirect};
use reqwest::header::{LOCATION, PROXY_AUTHENTICATE};
use reqwest::{Client, StatusCode};
use tower::util::ThenLayer;
use url::Url;

/// Ample for a connection to become free again. Only a server that has closed it makes anyone wait so long.
const RETURN_TO_POOL: std::time::Duration = std::time::Duration::from_millis(500);
const USER_AGENT: &str = concat!("Burstscope/", env!("CARGO_PKG_VERSION"));
/// A gigabit line over a second's round trip: HTTP/2's flow control must never be the limit that we report.
const HTTP2_WINDOW: u32 = 1 << 27;
const LARGEST_HTTP2_HEADERS: u32 = 256 * 1024;
/// The usual 100 is too few for a site that sets many cookies. Their size is bounded by hyper, at 408 KB.
const MOST_HTTP1_HEADERS: usize = 1000;
/// The headers that explain speed. Cookies and anything else personal are not among them.
const KEPT_HEADERS: [&str; 25] = [
    "accept-ranges",
    "age",
    "akamai-cache-status",
    "alt-svc",
    "cache-control",
    "cache-status",
    "cdn-cache",
    "cf-cache-status",
    "cf-ray",
    "content-encoding",
    "content-length",
    "content-range",
    "content-type",
    "retry-after",
    "server",
    "server-timing",
    "transfer-encoding",
    "vary",
    "via",
    "x-amz-cf-pop",
    "x-cache",
    "x-cache-hits",
    "x-cache-lookup",
    "x-cache-status",
    "x-served-by",
];

pub(crate) enum Answer {
    Redirect(String),
    Content(Ending),
}

pub(crate) async fn run(
    fetcher: &Fetcher,
    target: &Target,
    url: &Url,
    journal: &Journal,
) -> Result<Answer, Failure> {
    let variation = &target.variation;
    let proxy = if variation.direct { None } else { fetcher.proxies.for_url(url).await? };
    journal.note(|hop| hop.proxy = proxy.as_ref().map(Proxy::described));
    let host = url.host().ok_or_else(|| FailureKind::BadAddress.about(target.shown(url)))?.to_owned();
    let (mut stream, connected) = match &proxy {
        Some(_) if target.public_only && connect::looks_private(&host).await => {
            return Err(FailureKind::PrivateAddress.about(host));
        }
        Some(proxy) => connect::to(&proxy.host, proxy.port, None, &fetcher.options, journal)
            .await
            .map_err(|_| proxy.unreachable())?,
        None => {
            connect::to(
                &host,
                url.port_or_known_default().unwrap_or(0),
                Some(target),
                &fetcher.options,
                journal,
            )
            .await?
        }
    };
    let is_tls = url.scheme() == "https";
    let forwarder = proxy.as_ref().filter(|proxy| proxy.kind == ProxyKind::Http && !is_tls);
    if let Some(proxy) = proxy.as_ref().filter(|_| forwarder.is_none()) {
        journal.enter(Stage::ProxySetup);
        proxy::open_tunnel(&mut stream, proxy, url).await?;
    }

    journal.enter(if is_tls { Stage::Tls } else { Stage::Wait });
    let forwarding = forwarder.map(|proxy| proxy::Forwarding::new(proxy, url));
    let relay = Relay::start(stream, connected, forwarding, fetcher.allowance(target), journal.clone())
        .map_err(errors::internal)?;
    let verifier = fetcher.trust.verifier(journal.clone());
    let mut tls =
        variation.session.as_ref().map_or_else(|| verifier.config(), |session| session.config(&verifier));
    tls.alpn_protocols.retain(|protocol| !variation.http1_only || protocol != b"h2");
    let client = client(&relay, tls, journal, is_tls).map_err(errors::internal)?;
    let explain =
        |error: reqwest::Error| errors::explain(&error, url, journal.entries().stage, &verifier, &relay);

    let mut response =
        client.get(url.clone()).headers(target.headers_for(url)).send().await.map_err(explain)?;
    journal.note(|hop| hop.response = Some(describe(&response)));
    journal.enter(Stage::Transfer);

    if let Some(proxy) = forwarder.filter(|_| response.status() == StatusCode::PROXY_AUTHENTICATION_REQUIRED)
    {
        let offers = response.headers().get_all(PROXY_AUTHENTICATE).iter().map(|value| value.as_bytes());
        return Err(proxy.wants_login(offers));
    }
    let follows = is_redirect(response.status().as_u16()) && !variation.stops_at_redirect;
    if let Some(location) = response.headers().get(LOCATION).filter(|_| follows) {
        return Ok(Answer::Redirect(String::from_utf8_lossy(location.as_bytes()).into_owned()));
    }
    let (size_limit, keeps_body) = match target.purpose {
        Purpose::Measure | Purpose::Read(Bytes::ZERO) => (fetcher.size_limit(target), false),
        Purpose::Read(most) => (most.min(fetcher.size_limit(target)), true),
        Purpose::AskSize => return Ok(Answer::Content(Ending::SizeLimit)),
    };
    if target.purpose != Purpose::Measure {
        journal.entries().head = head_of(&response);
    }
    while let Some(chunk) = response.chunk().await.map_err(explain)? {
        let mut entries = journal.entries();
        entries.body_bytes += Bytes::of(chunk.len());
        if keeps_body {
            entries.body.extend(&chunk);
        }
        if entries.body_bytes > size_limit {
            return Ok(Answer::Content(Ending::SizeLimit));
        }
    }
    if let Some(failure) =
        errors::broken_off(&response, &relay).filter(|_| response.content_length().is_none())
    {
        return Err(failure);
    }
    if variation.asks_twice {
        drop(response);
        let times =
            ask_again(client.get(url.clone()).headers(target.headers_for(url)), size_limit, journal).await;
        journal.entries().second_request = times;
    }
    Ok(Answer::Content(Ending::Complete))
}

/// `None` if the server has closed the connection, or answers differently this time.
async fn ask_again(
    request: reqwest::RequestBuilder,
    mut left: Bytes,
    journal: &Journal,
) -> Option<[Time; 3]> {
    let asked = journal.clock.now();
    let mut response = request.send().await.ok()?;
    let first_byte = journal.clock.now();
    if !response.status().is_success() {
        journal.note(|hop| hop.response = Some(describe(&response)));
        return None;
    }
    while let Some(chunk) = response.chunk().await.ok()? {
        left = Some(left - Bytes::of(chunk.len())).filter(|left| *left >= Bytes::ZERO)?;
    }
    Some([asked, first_byte, journal.clock.now()])
}

fn head_of(response: &reqwest::Response) -> Vec<u8> {
    let mut head = format!("{:?} {}\r\n", response.version(), response.status()).into_bytes();
    for (name, value) in response.headers() {
        head.extend([name.as_str().as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }
    head.extend(b"\r\n");
    head
}

fn client(
    relay: &Relay,
    tls: rustls::ClientConfig,
    journal: &Journal,
    is_tls: bool,
) -> reqwest::Result<Client> {
    let journal = journal.clone();
    let on_connected = ThenLayer::new(move |connection: Result<_, _>| {
        let is_second = journal.entries().stage == Stage::Transfer;
        if is_tls && connection.is_ok() {
            journal.enter(Stage::Wait);
        }
        async move {
            // A second request races a new connection, which the pipe refuses, against the first one's return to
            // reqwest's pool. If the refusal won, the first connection would be dropped with the request.
            if is_second {
                tokio::time::sleep(RETURN_TO_POOL).await;
            }
            connection
        }
    });
    platform::through_pipe(Client::builder(), relay.pipe())
        .tls_backend_preconfigured(tls)
        .connector_layer(on_connected)
        .user_agent(USER_AGENT)
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .no_gzip()
        .no_brotli()
        .no_deflate()
        .no_zstd()
        .http1_max_headers(MOST_HTTP1_HEADERS)
        .http2_initial_stream_window_size(HTTP2_WINDOW)
        .http2_initial_connection_window_size(HTTP2_WINDOW)
        .http2_max_header_list_size(LARGEST_HTTP2_HEADERS)
        .build()
}

fn describe(response: &reqwest::Response) -> Response {
    let header = |name: &&str| {
        let values: Vec<_> = response
            .headers()
            .get_all(*name)
            .iter()
            .map(|value| String::from_utf8_lossy(value.as_bytes()))
            .collect();
        (!values.is_empty())
            .then(|| Header { name: (*name).into(), value: errors::clipped(&values.join(", ")) })
    };
    Response {
        status: response.status().as_u16(),
        protocol: Some(format!("{:?}", response.version()).replace("2.0", "2")),
        headers: KEPT_HEADERS.iter().filter_map(header).collect(),
    }
}
