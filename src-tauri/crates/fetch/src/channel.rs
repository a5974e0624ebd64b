//! HTTP/1.1 or HTTP/2 over one stream that is already open. Nothing is pooled, retried or decompressed.

use crate::upload::Filler;
use http::{Request, Response};
use hyper::body::Incoming;
use hyper::client::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinSet;

/// A gigabit line over a second's round trip: HTTP/2's flow control must never be the limit that we report.
const HTTP2_WINDOW: u32 = 1 << 27;
const LARGEST_HTTP2_HEADERS: u32 = 256 * 1024;
/// The usual 100 is too few for a site that sets many cookies. Their size is bounded by hyper, at 408 KB.
const MOST_HTTP1_HEADERS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Http1,
    /// Some proxies know a header only in its usual capitals.
    Http1ToProxy,
    Http2,
}

enum Sender {
    Http1(http1::SendRequest<Filler>),
    Http2(http2::SendRequest<Filler>),
}

pub(crate) struct Channel {
    sender: Sender,
    /// Moves the bytes until it is dropped. Its errors reach the request too.
    _driver: JoinSet<hyper::Result<()>>,
}

impl Channel {
    pub async fn over(
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        dialect: Dialect,
    ) -> hyper::Result<Channel> {
        let (stream, mut driver) = (TokioIo::new(stream), JoinSet::new());
        let sender = if dialect == Dialect::Http2 {
            let (sender, connection) = http2::Builder::new(TokioExecutor::new())
                .initial_stream_window_size(HTTP2_WINDOW)
                .initial_connection_window_size(HTTP2_WINDOW)
                .max_header_list_size(LARGEST_HTTP2_HEADERS)
                .handshake(stream)
                .await?;
            driver.spawn(connection);
            Sender::Http2(sender)
        } else {
            let (sender, connection) = http1::Builder::new()
                .max_headers(MOST_HTTP1_HEADERS)
                .title_case_headers(dialect == Dialect::Http1ToProxy)
                .handshake(stream)
                .await?;
            driver.spawn(connection.with_upgrades());
            Sender::Http1(sender)
        };
        Ok(Channel { sender, _driver: driver })
    }

    /// Waits until the last request is done with. `false` if no other can follow it.
    pub async fn is_open(&mut self) -> bool {
        match &mut self.sender {
            Sender::Http1(sender) => sender.ready().await.is_ok(),
            Sender::Http2(sender) => sender.ready().await.is_ok(),
        }
    }

    pub async fn send(&mut self, request: Request<Filler>) -> hyper::Result<Response<Incoming>> {
        match &mut self.sender {
            Sender::Http1(sender) => sender.send_request(request).await,
            Sender::Http2(sender) => sender.send_request(request).await,
        }
    }

    /// Reads past a challenge's own page. `false` if the answer to it needs a new connection.
    pub async fn goes_on_after(&mut self, challenge: Response<Incoming>) -> bool {
        /// An error page is far smaller. Past this, a new connection is the quicker way.
        const LARGEST_PAGE: usize = 1 << 20;
        let page = http_body_util::Limited::new(challenge.into_body(), LARGEST_PAGE);
        http_body_util::BodyExt::collect(page).await.is_ok() && self.is_open().await
    }
}
