//! Ties a ticket to the TLS connection that it is sent over, as Windows' Extended Protection demands.

use aws_lc_rs::digest::{SHA256, SHA384, SHA512, digest};
use x509_parser::oid_registry::*;
use x509_parser::signature_algorithm::SignatureAlgorithm;

/// The channel binding `tls-server-end-point` (RFC 5929, 4), with its prefix.
#[derive(Clone)]
pub(crate) struct Binding(pub(super) Vec<u8>);

impl Binding {
    pub fn of(session: &rustls::ClientConnection) -> Option<Binding> {
        let der = session.peer_certificates()?.first()?;
        let signature = x509_parser::parse_x509_certificate(der).ok()?.1.signature_algorithm;
        let named = match SignatureAlgorithm::try_from(&signature) {
            Ok(SignatureAlgorithm::RSASSA_PSS(parameters)) => parameters.hash_algorithm_oid().to_owned(),
            _ => signature.algorithm.to_owned(),
        };
        // The hash is that of the certificate's signature, but never one weaker than SHA-256.
        let hash = if [OID_PKCS1_SHA384WITHRSA, OID_SIG_ECDSA_WITH_SHA384, OID_NIST_HASH_SHA384]
            .contains(&named)
        {
            &SHA384
        } else if [OID_PKCS1_SHA512WITHRSA, OID_SIG_ECDSA_WITH_SHA512, OID_NIST_HASH_SHA512].contains(&named)
        {
            &SHA512
        } else {
            &SHA256
        };
        Some(Binding([b"tls-server-end-point:", digest(hash, der).as_ref()].concat()))
    }
}
