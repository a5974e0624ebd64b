//! Names a failure. Over its pipe reqwest sees only an end of file, so the real cause is asked of the
//! certificate verifier, the relay and TLS.

use crate::bridge::Overheard;
use crate::journal::Journal;
use crate::relay::{Closing, Relay};
use crate::tls::Verifier;
use burstscope_model::{CertificateRequest, Failure, FailureKind, Stage};
use http::header::{CONTENT_LENGTH, TRANSFER_ENCODING};
use http::{Response, Version};
use rustls::AlertDescription as Alert;
use std::error::Error;
use std::io;
use std::sync::Arc;
use url::Url;

/// Text from a server is kept to this many characters.
const LONGEST_TEXT: usize = 500;

pub(crate) fn clipped(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}

pub(crate) fn internal(error: impl Error) -> Failure {
    FailureKind::Internal.about(root_cause(&error))
}

pub(crate) fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| clipped(&error.to_string()), root_cause)
}

/// IIS says so where it wants a Windows login or a client certificate.
pub(crate) fn requires_http1(error: &(dyn Error + 'static)) -> bool {
    cause_of::<h2::Error>(error).and_then(h2::Error::reason) == Some(h2::Reason::HTTP_1_1_REQUIRED)
}

/// The connection closed before the request was sent.
pub(crate) fn was_unsent(error: &(dyn Error + 'static)) -> bool {
    cause_of::<reqwest::Error>(error).is_some_and(reqwest::Error::is_connect)
}

fn cause_of<'a, T: Error + 'static>(error: &'a (dyn Error + 'static)) -> Option<&'a T> {
    std::iter::successors(Some(error), |&error| error.source()).find_map(|error| error.downcast_ref())
}

fn alert_in(error: &io::Error) -> Option<Alert> {
    match error.get_ref()?.downcast_ref()? {
        rustls::Error::AlertReceived(alert) => Some(*alert),
        _ => None,
    }
}

/// All who may know why a connection failed. The relay runs for as long as this lives.
pub(crate) struct Diagnostics {
    host: String,
    journal: Journal,
    verifier: Arc<Verifier>,
    relay: Relay,
    pub overheard: Arc<Overheard>,
}

impl Diagnostics {
    pub fn new(url: &Url, journal: &Journal, verifier: Arc<Verifier>, relay: Relay) -> Diagnostics {
        let host = url.host_str().unwrap_or_default().into();
        Diagnostics { host, journal: journal.clone(), verifier, relay, overheard: Arc::default() }
    }

    pub fn explain_handshake(&self, error: &io::Error) -> Failure {
        if let Some(kind) = self.verifier.refusal() {
            return kind.about(&self.host);
        }
        if self.relay.closing() == Some(Closing::Lost) {
            return FailureKind::ConnectionLost.about(&self.host);
        }
        let alert = alert_in(error);
        let showed_certificate = self.journal.entries().hops.last().is_some_and(|hop| hop.tls.is_some());
        let is_incompatible = matches!(
            error.get_ref().and_then(|inner| inner.downcast_ref()),
            Some(rustls::Error::PeerIncompatible(_))
        );
        let turned_hello_down = !showed_certificate
            && matches!(
                alert,
                Some(Alert::HandshakeFailure | Alert::InsufficientSecurity | Alert::ProtocolVersion)
            );
        match alert.and_then(|alert| self.certificate_alert(alert)) {
            Some(failure) => failure,
            None if is_incompatible || turned_hello_down => FailureKind::NoCommonCipher.about(&self.host),
            None => FailureKind::TlsFailed.about(root_cause(error)),
        }
    }

    pub fn explain(&self, error: &(dyn Error + 'static)) -> Failure {
        let is_nonsense = cause_of::<hyper::Error>(error).is_some_and(hyper::Error::is_parse);
        let by_tls = self.overheard.error.get().filter(|_| !is_nonsense);
        let stage = self.journal.entries().stage;
        let cause = by_tls.map_or_else(|| root_cause(error), |error| root_cause(error));
        // In TLS 1.3 the server judges our certificate after the handshake is over for us.
        let alert = by_tls.and_then(alert_in).filter(|_| stage == Stage::Wait);
        if let Some(failure) = alert.and_then(|alert| self.certificate_alert(alert)) {
            return failure;
        }
        match (stage, self.relay.closing()) {
            (_, Some(Closing::Lost)) => FailureKind::ConnectionLost.about(&self.host),
            (Stage::Transfer, Some(Closing::Reset)) => FailureKind::BodyReset.about(&self.host),
            (Stage::Transfer, Some(Closing::Orderly)) => FailureKind::BodyCutShort.about(&self.host),
            // A server may talk nonsense and then close; the nonsense is the news.
            (Stage::Wait, Some(_)) if !is_nonsense => FailureKind::ClosedEarly.about(&self.host),
            // hyper tells this one apart only in words.
            _ if cause == "message head is too large" => FailureKind::HeadersTooLarge.about(""),
            _ => FailureKind::BadResponse.about(cause),
        }
    }

    /// A body that ends when the connection does cannot tell its end from a break; the relay can.
    pub fn broken_off<B>(&self, response: &Response<B>) -> Option<Failure> {
        let is_framed =
            [CONTENT_LENGTH, TRANSFER_ENCODING].iter().any(|name| response.headers().contains_key(name));
        let has_no_body = matches!(response.status().as_u16(), 204 | 304);
        let ends_with_connection = response.version() < Version::HTTP_2 && !is_framed && !has_no_body;
        if let Some(error) = self.overheard.error.get().filter(|_| ends_with_connection) {
            return Some(self.explain(error));
        }
        let kind = match self.relay.closing().filter(|_| ends_with_connection)? {
            Closing::Orderly => return None,
            Closing::Reset => FailureKind::BodyReset,
            Closing::Lost => FailureKind::ConnectionLost,
        };
        Some(kind.about(&self.host))
    }

    fn certificate_alert(&self, alert: Alert) -> Option<Failure> {
        use Alert::*;
        let is_about_it = matches!(
            alert,
            CertificateRequired
                | NoCertificate
                | BadCertificate
                | UnsupportedCertificate
                | CertificateRevoked
                | CertificateExpired
                | CertificateUnknown
                | UnknownCA
                | AccessDenied
                | DecryptError
                | HandshakeFailure
        );
        self.certificate_failure().filter(|_| is_about_it)
    }

    fn certificate_failure(&self) -> Option<Failure> {
        let kind = match self.journal.entries().hops.last()?.certificate_request? {
            CertificateRequest::Unanswered => FailureKind::ClientCertificateNeeded,
            CertificateRequest::Answered => FailureKind::ClientCertificateRefused,
        };
        Some(kind.about(&self.host))
    }
}
