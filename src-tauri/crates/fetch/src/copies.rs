//! More requests for the same file, beside the first on its HTTP/2 connection. Their bodies are only counted.

use crate::channel::Channel;
use crate::fetcher::Visit;
use crate::response::next_piece;
use crate::upload::Filler;
use burstscope_model::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream::{FuturesUnordered, StreamExt};
use http::Request;
use http::header::AUTHORIZATION;

#[derive(Default)]
pub(crate) struct Copies(FuturesUnordered<BoxFuture<'static, Option<()>>>);

impl Copies {
    /// There are none of a request with a login, since each refusal of that may count against the account.
    pub fn of(request: &Request<Filler>, channel: &Channel, visit: &Visit) -> Copies {
        let is_plain = visit.target.upload().is_none() && !request.headers().contains_key(AUTHORIZATION);
        let Some(client) = channel.multiplexer().filter(|_| is_plain) else { return Copies::default() };
        let limit = visit.fetcher.size_limit(visit.target);
        let copy = |_| -> BoxFuture<'static, Option<()>> {
            let request = client.get(request.uri().to_string()).headers(request.headers().clone());
            let journal = visit.journal.clone();
            Box::pin(async move {
                let mut response = request.send().await.ok()?.error_for_status().ok()?.into();
                while journal.entries().body_bytes <= limit {
                    let piece = next_piece(&mut response).await.ok()??;
                    journal.entries().body_bytes += Bytes::of(piece.len());
                }
                None
            })
        };
        Copies((0..visit.target.variation.copies).map(copy).collect())
    }

    /// They go on for as long as `first` takes, which is sent ahead of them.
    pub async fn beside<T>(&mut self, first: impl Future<Output = T>) -> T {
        let meanwhile = async {
            self.finish().await;
            std::future::pending().await
        };
        tokio::select! {
            biased;
            done = first => done,
            never = meanwhile => never,
        }
    }

    pub async fn finish(&mut self) {
        while self.0.next().await.is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use crate::{Clock, Ending, Fetcher, Options, ProxyChoice, Target, Unwatched};
    use burstscope_model::Bytes;
    use std::sync::Arc;
    use tokio::net::TcpListener;
    use tokio_util::sync::CancellationToken;

    const FILE: &[u8] = &[0; 10_000];

    /// Takes one connection, and answers each request on it with the file.
    async fn serve(listener: TcpListener) {
        let own = rcgen::generate_simple_self_signed(["site.test".into()]).unwrap();
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let config =
            rustls::ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let config = config.unwrap().with_no_client_auth();
        let mut config = config.with_single_cert(vec![own.cert.into()], own.signing_key.into()).unwrap();
        config.alpn_protocols = vec![b"h2".into()];
        let stream = listener.accept().await.unwrap().0;
        let secured = tokio_rustls::TlsAcceptor::from(Arc::new(config)).accept(stream).await.unwrap();
        let mut connection = h2::server::handshake(secured).await.unwrap();
        while let Some(Ok((_, mut answer))) = connection.accept().await {
            let mut body = answer.send_response(http::Response::new(()), false).unwrap();
            body.send_data(bytes::Bytes::from_static(FILE), true).unwrap();
        }
    }

    async fn bytes_of_five_copies(headers: &[String]) -> Bytes {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("https://{}/", listener.local_addr().unwrap());
        tokio::spawn(serve(listener));
        let fetcher = Fetcher::new(Options { proxy: ProxyChoice::Direct, ..Options::default() }).unwrap();
        let fetcher = fetcher.trusting_anyone_for(&Target::parse(&address, &[]).unwrap());
        let mut target = Target::parse(&address, headers).unwrap();
        target.variation.copies = 5;
        let fetched =
            fetcher.fetch(&target, Clock::start(), Arc::new(Unwatched), &CancellationToken::new()).await;
        assert_eq!(fetched.ending, Ending::Complete);
        fetched.body_bytes
    }

    #[tokio::test]
    async fn copies_share_one_connection_and_none_carries_a_login() {
        assert_eq!(bytes_of_five_copies(&[]).await, Bytes::of(6 * FILE.len()));
        assert_eq!(bytes_of_five_copies(&["Authorization: Basic YTpi".into()]).await, Bytes::of(FILE.len()));
    }
}
