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
