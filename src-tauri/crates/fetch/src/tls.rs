//! The system's trust store, wrapped to record the chain and the time spent checking it.

use crate::errors::clipped;
use crate::journal::Journal;
use burstscope_model::{Certificate, Failure, FailureKind, TlsFacts};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use x509_parser::extensions::ParsedExtension;

const LONGEST_CHAIN: usize = 10;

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
    /// Checked by rustls itself, so that they mean the same on every system.
    given: Option<Arc<WebPkiServerVerifier>>,
    provider: Arc<CryptoProvider>,
    /// An error where the system has no roots at all, which matters only once HTTPS is asked for.
    system: Result<Arc<rustls_platform_verifier::Verifier>, Error>,
}

impl Trust {
    pub fn load(ca_file: Option<&Path>) -> Result<Trust, Failure> {
        let provider = Arc::new(aws_lc_rs::default_provider());
        // The library gathers entropy on first use, which would be timed as a slow handshake.
        let _ = provider.kx_groups.first().map(|group| group.start());
        let given = ca_file.map(|path| verifier_for(path, &provider)).transpose()?;
        let system = rustls_platform_verifier::Verifier::new(provider.clone()).map(Arc::new);
        Ok(Trust { provider, given, system })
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

fn verifier_for(path: &Path, provider: &Arc<CryptoProvider>) -> Result<Arc<WebPkiServerVerifier>, Failure> {
    let bad =
        |why: &dyn std::fmt::Display| FailureKind::BadCaFile.about(format!("{}: {why}", path.display()));
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(read_roots(&std::fs::read(path).map_err(|error| bad(&error))?));
    WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone())
        .build()
        .map_err(|error| bad(&error))
}

/// PEM, also as Notepad saves it with a byte-order mark, or the DER that Windows exports as `.cer`.
fn read_roots(file: &[u8]) -> Vec<CertificateDer<'static>> {
    if x509_parser::parse_x509_certificate(file).is_ok() {
        return vec![file.to_vec().into()];
    }
    let text: Vec<u8> = file.iter().copied().filter(|byte| (1..0x80).contains(byte)).collect();
    CertificateDer::pem_slice_iter(&text).flatten().collect()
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
            .with_no_client_auth();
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
        let result = match self.trust.given.as_deref().map(|given| check(given)) {
            None | Some(Err(Error::InvalidCertificate(CertificateError::UnknownIssuer))) => {
                self.trust.system.clone().and_then(|system| check(&*system))
            }
            Some(result) => result,
        };
        let verify_ms = self.journal.clock.now() - started;
        let chain = [own].into_iter().chain(intermediates).take(LONGEST_CHAIN).filter_map(describe).collect();
        self.journal.note(|hop| hop.tls = Some(TlsFacts { version: None, chain, verify_ms }));
        result.inspect_err(|error| _ = self.refusal.set(refusal(error)))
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

fn refusal(error: &Error) -> FailureKind {
    use CertificateError::*;
    match error {
        Error::InvalidCertificate(
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. },
        ) => FailureKind::CertificateExpired,
        Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => {
            FailureKind::CertificateWrongName
        }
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
