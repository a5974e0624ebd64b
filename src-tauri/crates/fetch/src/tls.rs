//! The system's trust store, wrapped to record the chain, the time spent checking it, and a request for ours.

use crate::errors::clipped;
use crate::identity::Identity;
use crate::journal::Journal;
use burstscope_model::{Certificate, CertificateRequest, Failure, FailureKind, TlsFacts};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{ResolvesClientCert, WebPkiServerVerifier};
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::CertifiedKey;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use x509_parser::extensions::ParsedExtension;
use x509_parser::time::ASN1Time;

const LONGEST_CHAIN: usize = 10;
/// `errSecCertificateValidityPeriodTooLong`, as it ends macOS's message.
const VALID_TOO_LONG: &str = ": -67901";

/// Whether `SSLKEYLOGFILE` asks for the keys of each connection to be written there.
pub fn logs_keys() -> bool {
    std::env::var_os("SSLKEYLOGFILE").is_some_and(|path| !path.is_empty())
}

/// Lets a later fetch resume an earlier one's TLS session, which rustls allows only under the same verifier.
#[derive(Default)]
pub struct Session(OnceLock<(ClientConfig, Arc<Verifier>)>);

impl Session {
    pub(crate) fn config(&self, verifier: &Arc<Verifier>) -> ClientConfig {
        self.0.get_or_init(|| (verifier.config(), verifier.clone())).0.clone()
    }

    pub fn certificates_checked(&self) -> u32 {
        self.0.get().map_or(0, |(_, verifier)| verifier.checks.load(Ordering::Relaxed))
    }
}

#[derive(Clone)]
pub(crate) struct Trust {
    given: Option<Arc<Given>>,
    checks_sites: bool,
    identity: Option<Arc<Identity>>,
    provider: Arc<CryptoProvider>,
    /// An error where the system has no roots at all, which matters only once HTTPS is asked for.
    system: Result<Arc<rustls_platform_verifier::Verifier>, Error>,
}

impl Trust {
    pub fn load(ca_file: Option<&Path>) -> Result<Trust, Failure> {
        let provider = Arc::new(aws_lc_rs::default_provider());
        // The library gathers entropy on first use, which would be timed as a slow handshake.
        let _ = provider.kx_groups.first().map(|group| group.start());
        let given = ca_file.map(|path| Given::read(path, &provider).map(Arc::new)).transpose()?;
        let system = rustls_platform_verifier::Verifier::new(provider.clone()).map(Arc::new);
        Ok(Trust { provider, given, system, checks_sites: true, identity: None })
    }

    pub fn presenting(self, identity: Option<Identity>) -> Trust {
        Trust { identity: identity.map(Arc::new), ..self }
    }

    pub fn anonymous(&self) -> Trust {
        self.clone().presenting(None)
    }

    pub fn checking(self, checks_sites: bool) -> Trust {
        Trust { checks_sites, ..self }
    }

    /// A proxy is always checked, since it may be given a login, and it is not shown the client certificate.
    pub fn for_proxy(&self) -> Trust {
        self.anonymous().checking(true)
    }

    pub fn verifier(&self, journal: Journal) -> Arc<Verifier> {
        Arc::new(Verifier {
            trust: self.clone(),
            journal,
            refusal: OnceLock::new(),
            checks: AtomicU32::new(0),
        })
    }
}

/// The certificates of a file. They are checked by rustls itself, so that they mean the same on every system.
struct Given {
    certificates: Vec<CertificateDer<'static>>,
    as_roots: Arc<WebPkiServerVerifier>,
}

impl Given {
    fn read(path: &Path, provider: &Arc<CryptoProvider>) -> Result<Given, Failure> {
        let bad =
            |why: &dyn std::fmt::Display| FailureKind::BadCaFile.about(format!("{}: {why}", path.display()));
        let certificates = certificates_in(&std::fs::read(path).map_err(|error| bad(&error))?);
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates.iter().cloned());
        let as_roots = WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone()).build();
        Ok(Given { certificates, as_roots: as_roots.map_err(|error| bad(&error))? })
    }
}

/// A server's own certificate that the user gave needs no issuer. Self-signed ones mostly call themselves an
/// authority, which webpki refuses in a server, and many name their host only in the subject.
fn verify_given(own: &CertificateDer, name: &ServerName, now: UnixTime) -> Result<ServerCertVerified, Error> {
    if is_out_of_date(own, now) {
        return Err(CertificateError::Expired.into());
    }
    let is_in_subject = x509_parser::parse_x509_certificate(own).is_ok_and(|(_, certificate)| {
        let mut names = certificate.subject().iter_common_name().filter_map(|common| common.as_str().ok());
        matches!(certificate.subject_alternative_name(), Ok(None))
            && names.any(|common| common.eq_ignore_ascii_case(&name.to_str()))
    });
    if !is_in_subject {
        rustls::client::verify_server_name(&ParsedCertificate::try_from(own)?, name)?;
    }
    Ok(ServerCertVerified::assertion())
}

pub(crate) fn is_out_of_date(der: &CertificateDer, now: UnixTime) -> bool {
    let now = ASN1Time::from_timestamp(now.as_secs() as i64);
    let parsed = x509_parser::parse_x509_certificate(der).ok().zip(now.ok());
    parsed.is_some_and(|((_, certificate), now)| !certificate.validity().is_valid_at(now))
}

/// PEM, or the DER that Windows exports as `.cer`.
pub(crate) fn certificates_in(file: &[u8]) -> Vec<CertificateDer<'static>> {
    if x509_parser::parse_x509_certificate(file).is_ok() {
        return vec![file.to_vec().into()];
    }
    CertificateDer::pem_slice_iter(encoding_rs::UTF_8.decode(file).0.as_bytes()).flatten().collect()
}

pub(crate) struct Verifier {
    trust: Trust,
    journal: Journal,
    refusal: OnceLock<FailureKind>,
    checks: AtomicU32,
}

impl std::fmt::Debug for Verifier {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Verifier").field("refusal", &self.refusal).finish_non_exhaustive()
    }
}

impl Verifier {
    /// A fresh configuration has no session to resume, so every test is cold.
    pub fn config(self: &Arc<Self>) -> ClientConfig {
        let mut config = ClientConfig::builder_with_provider(self.trust.provider.clone())
            .with_safe_default_protocol_versions()
            .expect("the default provider supports the default versions")
            .dangerous()
            .with_custom_certificate_verifier(self.clone())
            .with_client_cert_resolver(self.clone());
        config.key_log = Arc::new(rustls::KeyLogFile::new());
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        config
    }

    /// Why the certificate was refused, if it was.
    pub fn refusal(&self) -> Option<FailureKind> {
        self.refusal.get().copied()
    }

    fn algorithms(&self) -> &WebPkiSupportedAlgorithms {
        &self.trust.provider.signature_verification_algorithms
    }

    fn note_version(&self, version: &str) {
        self.journal.note(|hop| hop.tls.get_or_insert_default().version = Some(version.into()));
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.checks.fetch_add(1, Ordering::Relaxed);
        let started = self.journal.clock.now();
        let check = |by: &dyn ServerCertVerifier| by.verify_server_cert(own, intermediates, name, ocsp, now);
        let by_the_file = self.trust.given.as_deref().map(|given| match given.certificates.contains(own) {
            true => verify_given(own, name, now),
            false => check(&*given.as_roots),
        });
        let result = match by_the_file {
            _ if !self.trust.checks_sites => Ok(ServerCertVerified::assertion()),
            None | Some(Err(Error::InvalidCertificate(CertificateError::UnknownIssuer))) => {
                self.trust.system.clone().and_then(|system| check(&*system))
            }
            Some(result) => result,
        };
        let verify_ms = self.journal.clock.now() - started;
        let chain = [own].into_iter().chain(intermediates).take(LONGEST_CHAIN).filter_map(describe).collect();
        self.journal.note(|hop| hop.tls = Some(TlsFacts { version: None, chain, verify_ms }));
        result.inspect_err(|error| _ = self.refusal.set(refusal(error, is_out_of_date(own, now))))
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.note_version("TLS 1.2");
        rustls::crypto::verify_tls12_signature(message, own, signed, self.algorithms())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.note_version("TLS 1.3");
        rustls::crypto::verify_tls13_signature(message, own, signed, self.algorithms())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms().supported_schemes()
    }
}

impl ResolvesClientCert for Verifier {
    fn resolve(&self, issuers: &[&[u8]], schemes: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        let chosen = self.trust.identity.as_ref().and_then(|identity| identity.choose(issuers, schemes));
        let request =
            if chosen.is_some() { CertificateRequest::Answered } else { CertificateRequest::Unanswered };
        self.journal.note(|hop| hop.certificate_request = Some(request));
        chosen
    }

    fn has_certs(&self) -> bool {
        self.trust.identity.is_some()
    }
}

/// macOS's code for an expired certificate reaches us only as text, so the certificate's own dates are asked too.
fn refusal(error: &Error, is_out_of_date: bool) -> FailureKind {
    use CertificateError::*;
    match error {
        _ if is_out_of_date => FailureKind::CertificateExpired,
        Error::InvalidCertificate(
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. },
        ) => FailureKind::CertificateExpired,
        Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => {
            FailureKind::CertificateWrongName
        }
        _ if error.to_string().contains(VALID_TOO_LONG) => FailureKind::CertificateTooLong,
        _ => FailureKind::CertificateUntrusted,
    }
}

fn describe(der: &CertificateDer) -> Option<Certificate> {
    let (_, certificate) = x509_parser::parse_x509_certificate(der).ok()?;
    let mut extensions = certificate.extensions().iter().map(|extension| extension.parsed_extension());
    Some(Certificate {
        subject: clipped(&certificate.subject().to_string()),
        issuer: clipped(&certificate.issuer().to_string()),
        expires: certificate.validity().not_after.to_datetime().date().to_string(),
        size: der.len() as u32,
        publicly_logged: extensions.any(|extension| matches!(extension, ParsedExtension::SCT(_))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expired_certificate_is_named_whatever_the_system_calls_it() {
        let opaque = Error::General("“site.test” certificate is expired: -67818".into());
        assert_eq!(refusal(&opaque, true), FailureKind::CertificateExpired);
        assert_eq!(refusal(&opaque, false), FailureKind::CertificateUntrusted);
    }

    #[test]
    fn a_life_that_macos_finds_too_long_is_no_unknown_issuer() {
        let message = "“wiki.corp” certificate is not standards compliant: -67901";
        let other = rustls::OtherError(Arc::from(Box::<dyn std::error::Error + Send + Sync>::from(message)));
        let error = Error::InvalidCertificate(CertificateError::Other(other));
        assert_eq!(refusal(&error, false), FailureKind::CertificateTooLong);
    }
}
