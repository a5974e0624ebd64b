//! A client certificate and its key from files. The form is told from the content, and no error quotes any of it.

use crate::tls::certificates_in;
use burstscope_model::{Failure, FailureKind};
use p12_keystore::error::Error as Pkcs12Error;
use p12_keystore::{KeyStore, Pkcs12ImportPolicy};
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use rustls::sign::CertifiedKey;
use std::io::Read;
use std::path::Path;

/// A long chain with its key is a few dozen kilobytes.
const LARGEST_FILE: u64 = 1 << 20;
const ENCRYPTED_BEGIN: &str = "-----BEGIN ENCRYPTED PRIVATE KEY-----";
const ENCRYPTED_END: &str = "-----END ENCRYPTED PRIVATE KEY-----";

/// `why` is a word that the wording knows, or the system's message.
fn bad(why: impl ToString) -> Failure {
    FailureKind::BadClientCertificate.about(why)
}

fn wrong_password(path: &Path) -> Failure {
    FailureKind::ClientCertificatePassword.about(path.file_name().unwrap_or_default().display())
}

fn content(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut content = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut content));
    let size = read.map_err(|error| bad(format!("{}: {error}", path.display())))?;
    if size as u64 > LARGEST_FILE { Err(bad("too_large")) } else { Ok(content) }
}

pub(super) fn read(
    certificate: &Path,
    key: Option<&Path>,
    password: Option<&str>,
) -> Result<CertifiedKey, Failure> {
    let (file, password) = (content(certificate)?, password.unwrap_or_default());
    let (mut chain, key) = match (certificates_in(&file), key) {
        (chain, _) if chain.is_empty() => pkcs12(&file, password, certificate)?,
        (chain, Some(path)) => (chain, private_key(&content(path)?, password, path)?),
        (chain, None) => (chain, private_key(&file, password, certificate)?),
    };
    let key = default_provider().key_provider.load_private_key(key).map_err(|_| bad("key_kind"))?;
    // Exports list a chain in either order, and TLS wants the key's own certificate first. rustls' own comparison
    // refuses the version 1 certificates that `openssl x509 -req` makes, which servers take.
    let is_own = |der: &CertificateDer| {
        let parsed = x509_parser::parse_x509_certificate(der).ok().zip(key.public_key());
        parsed.is_some_and(|((_, certificate), public)| certificate.public_key().raw == &*public)
    };
    let own = chain.iter().position(is_own).ok_or_else(|| bad("mismatch"))?;
    chain[..=own].reverse();
    Ok(CertifiedKey::new(chain, key))
}

fn private_key(file: &[u8], password: &str, path: &Path) -> Result<PrivateKeyDer<'static>, Failure> {
    let text = encoding_rs::UTF_8.decode(file).0;
    if let Some((_, rest)) = text.split_once(ENCRYPTED_BEGIN) {
        let base64: String =
            rest.split(ENCRYPTED_END).next().unwrap_or_default().split_whitespace().collect();
        let der =
            base64::Engine::decode(&base64::prelude::BASE64_STANDARD, base64).map_err(|_| bad("no_key"))?;
        let sealed = pkcs8::EncryptedPrivateKeyInfoRef::try_from(&der[..]).map_err(|_| bad("encryption"))?;
        let key = sealed.decrypt(password).map_err(|_| wrong_password(path))?;
        return Ok(PrivatePkcs8KeyDer::from(key.as_bytes().to_vec()).into());
    }
    if text.contains("Proc-Type: 4,ENCRYPTED") {
        return Err(bad("encryption"));
    }
    let as_der = || PrivateKeyDer::try_from(file.to_vec()).ok();
    PrivateKeyDer::from_pem_slice(text.as_bytes()).ok().or_else(as_der).ok_or_else(|| bad("no_key"))
}

fn pkcs12(
    file: &[u8],
    password: &str,
    path: &Path,
) -> Result<(Vec<CertificateDer<'static>>, PrivateKeyDer<'static>), Failure> {
    let store =
        KeyStore::from_pkcs12(file, password, Pkcs12ImportPolicy::Strict).map_err(|error| match error {
            Pkcs12Error::MacError(_) | Pkcs12Error::UnpadError | Pkcs12Error::Pkcs5Error(_) => {
                wrong_password(path)
            }
            Pkcs12Error::UnsupportedEncryptionScheme | Pkcs12Error::UnsupportedMacAlgorithm => {
                bad("encryption")
            }
            _ => bad("no_certificate"),
        })?;
    let (_, entry) = store.private_key_chain().ok_or_else(|| bad("no_key"))?;
    let chain = entry.certs().iter().map(|certificate| certificate.as_der().to_vec().into()).collect();
    Ok((chain, PrivatePkcs8KeyDer::from(entry.key().as_der().to_vec()).into()))
}
