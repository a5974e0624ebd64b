//! Names a failure. Over its pipe reqwest sees only an end of file, so the real cause is asked of the
//! certificate verifier and the relay.

use crate::relay::{Closing, Relay};
use crate::tls::Verifier;
use burstscope_model::{Failure, FailureKind, Stage};
use reqwest::header::{CONTENT_LENGTH, TRANSFER_ENCODING};
use std::error::Error;
use url::Url;

/// Text from a server is kept to this many characters.
const LONGEST_TEXT: usize = 500;

pub(crate) fn clipped(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}

pub(crate) fn internal(error: impl Error) -> Failure {
    FailureKind::Internal.about(root_cause(&error))
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| clipped(&error.to_string()), root_cause)
}

pub(crate) fn explain(
    error: &reqwest::Error,
    url: &Url,
    stage: Stage,
    verifier: &Verifier,
    relay: &Relay,
) -> Failure {
    let host = url.host_str().unwrap_or_default();
    if let Some(kind) = verifier.refusal() {
        return kind.about(host);
    }
    let cause = root_cause(error);
    match (stage, relay.closing()) {
        (_, Some(Closing::Lost)) => FailureKind::ConnectionLost.about(host),
        (Stage::Tls, _) => FailureKind::TlsFailed.about(cause),
        (Stage::Transfer, Some(Closing::Reset)) => FailureKind::BodyReset.about(host),
        (Stage::Transfer, Some(Closing::Orderly)) => FailureKind::BodyCutShort.about(host),
        (Stage::Wait, Some(_)) if !is_unreadable(error) => FailureKind::ClosedEarly.about(host),
        // hyper tells this one apart only in words.
        _ if cause == "message head is too large" => FailureKind::HeadersTooLarge.about(""),
        _ => FailureKind::BadResponse.about(cause),
    }
}

/// A server may talk nonsense and then close; the nonsense is the news.
fn is_unreadable(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<hyper::Error>().is_some_and(hyper::Error::is_parse)
        || error.source().is_some_and(is_unreadable)
}

/// A body that ends when the connection does cannot tell its end from a break; the relay can.
pub(crate) fn broken_off(response: &reqwest::Response, relay: &Relay) -> Option<Failure> {
    let is_framed =
        [CONTENT_LENGTH, TRANSFER_ENCODING].iter().any(|name| response.headers().contains_key(name));
    let kind =
        match relay.closing().filter(|_| response.version() < reqwest::Version::HTTP_2 && !is_framed)? {
            Closing::Orderly => return None,
            Closing::Reset => FailureKind::BodyReset,
            Closing::Lost => FailureKind::ConnectionLost,
        };
    Some(kind.about(response.url().host_str().unwrap_or_default()))
}
