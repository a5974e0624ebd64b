//! Names a failure. Over its pipe reqwest sees only an end of file, so the real cause is asked of the
//! certificate verifier and the relay.

use crate::relay::Relay;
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
    match stage {
        Stage::Tls => FailureKind::TlsFailed.about(root_cause(error)),
        Stage::Transfer if relay.was_reset() => FailureKind::BodyReset.about(host),
        Stage::Transfer if relay.has_ended() => FailureKind::BodyCutShort.about(host),
        Stage::Wait if relay.has_ended() && !is_unreadable(error) => FailureKind::ClosedEarly.about(host),
        _ => FailureKind::BadResponse.about(root_cause(error)),
    }
}

/// A server may talk nonsense and then close; the nonsense is the news.
fn is_unreadable(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<hyper::Error>().is_some_and(hyper::Error::is_parse)
        || error.source().is_some_and(is_unreadable)
}

pub(crate) fn ends_with_connection(response: &reqwest::Response) -> bool {
    let is_framed =
        [CONTENT_LENGTH, TRANSFER_ENCODING].iter().any(|name| response.headers().contains_key(name));
    response.version() < reqwest::Version::HTTP_2 && !is_framed
}
