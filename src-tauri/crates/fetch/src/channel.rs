//! HTTP/1.1 or HTTP/2 over one stream that is already open. Nothing is retried, redirected or decompressed.

use crate::bridge::{self, Overheard};
use crate::platform::LocalPipe;
use crate::upload::Filler;
use http::header::CONNECTION;
use http::{Request, StatusCode, Version};
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use reqwest::Body;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tower::util::MapFutureLayer;

/// A gigabit line over a second's round trip: HTTP/2's flow control must never be the limit that we report.
const HTTP2_WINDOW: u32 = 1 << 27;
const LARGEST_HTTP2_HEADERS: u32 = 256 * 1024;
/// The usual 100 is too few for a site that sets many cookies. Their size is bounded by hyper, at 408 KB.
const MOST_HTTP1_HEADERS: usize = 1000;

pub(crate) type Response = http::Response<Body>;
pub(crate) type Error = Box<dyn std::error::Error + Send + Sync>;

enum Client {
    Site {
        client: reqwest::Client,
        closed: CancellationToken,
        is_http2: bool,
    },
    /// Over a pipe, reqwest cannot name the site in its request line, nor hand a tunnel's stream back.
    Proxy(http1::SendRequest<Filler>),
}

pub(crate) struct Channel {
    client: Client,
    pub overheard: Arc<Overheard>,
    /// Moves the bytes until it is dropped. Its errors reach the request too.
    _driver: JoinSet<()>,
}

impl Channel {
    pub fn to_site(
        stream: impl AsyncRead + AsyncWrite + Send + 'static,
        pipe: LocalPipe,
        is_http2: bool,
        overheard: Arc<Overheard>,
    ) -> reqwest::Result<Channel> {
        let (closed, has_connected) = (CancellationToken::new(), Arc::new(AtomicBool::new(false)));
        let ended = closed.clone();
        // A login belongs to its connection. The pool gets no second one, and so waits for the first to be free.
        let only_one = MapFutureLayer::new(move |connecting| {
            let (is_second, ended) = (has_connected.swap(true, Ordering::Relaxed), ended.clone());
            async move {
                if is_second {
                    ended.cancelled().await;
                    return Err(Error::from("the connection has closed"));
                }
                connecting.await
            }
        });
        let builder = pipe
            .carrying(reqwest::Client::builder())
            .connector_layer(only_one)
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .pool_idle_timeout(None)
            .http1_max_headers(MOST_HTTP1_HEADERS)
            .http2_initial_stream_window_size(HTTP2_WINDOW)
            .http2_initial_connection_window_size(HTTP2_WINDOW)
            .http2_max_header_list_size(LARGEST_HTTP2_HEADERS);
        let client = if is_http2 { builder.http2_prior_knowledge() } else { builder.http1_only() }.build()?;
        let (mut driver, closing) = (JoinSet::new(), closed.clone().drop_guard());
        let bridge = bridge::run(pipe, stream, overheard.clone());
        driver.spawn(async move { drop((bridge.await, closing)) });
        Ok(Channel { client: Client::Site { client, closed, is_http2 }, overheard, _driver: driver })
    }

    pub async fn to_proxy(
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    ) -> hyper::Result<Channel> {
        let mut builder = http1::Builder::new();
        // Some proxies know a header only in its usual capitals.
        builder.max_headers(MOST_HTTP1_HEADERS).title_case_headers(true);
        let (sender, connection) = builder.handshake(TokioIo::new(stream)).await?;
        let mut driver = JoinSet::new();
        driver.spawn(async move { drop(connection.with_upgrades().await) });
        Ok(Channel { client: Client::Proxy(sender), overheard: Arc::default(), _driver: driver })
    }

    /// The client, if it can have several requests under way at once.
    pub fn multiplexer(&self) -> Option<&reqwest::Client> {
        match &self.client {
            Client::Site { client, is_http2: true, .. } => Some(client),
            _ => None,
        }
    }

    /// `false` if no other request can follow the last.
    pub async fn is_open(&mut self) -> bool {
        match &mut self.client {
            Client::Site { closed, .. } => !closed.is_cancelled(),
            Client::Proxy(sender) => sender.ready().await.is_ok(),
        }
    }

    pub async fn send(&mut self, mut request: Request<Filler>) -> Result<Response, Error> {
        match &mut self.client {
            Client::Site { client, .. } => {
                let sent = async { client.execute(request.map(Body::wrap).try_into()?).await };
                Ok(sent.await.map_err(reqwest::Error::without_url)?.into())
            }
            Client::Proxy(sender) => {
                let overheard = self.overheard.clone();
                hyper::ext::on_informational(&mut request, move |interim| {
                    if interim.status() == StatusCode::CONTINUE {
                        overheard.continued.notify_one();
                    }
                });
                Ok(sender.send_request(request).await?.map(Body::wrap))
            }
        }
    }

    /// Reads past a challenge's own page. `false` if the answer to it needs a new connection.
    pub async fn goes_on_after(&mut self, challenge: Response) -> bool {
        /// An error page is far smaller. Past this, a new connection is the quicker way.
        const LARGEST_PAGE: usize = 1 << 20;
        let says = |word: &str| {
            challenge
                .headers()
                .get(CONNECTION)
                .is_some_and(|it| it.as_bytes().eq_ignore_ascii_case(word.as_bytes()))
        };
        let is_last = says("close") || challenge.version() == Version::HTTP_10 && !says("keep-alive");
        let page = http_body_util::Limited::new(challenge.into_body(), LARGEST_PAGE);
        http_body_util::BodyExt::collect(page).await.is_ok() && !is_last && self.is_open().await
    }
}
