use crate::identity::{Chains, Stored};
use rustls::sign::{Signer, SigningKey};
use rustls::{SignatureAlgorithm, SignatureScheme};
use security_framework::certificate::SecCertificate;
use security_framework::identity::SecIdentity;
use security_framework::item::{ItemClass, ItemSearchOptions, Limit, Reference, SearchResult};
use security_framework::key::{Algorithm, SecKey};
use security_framework::policy::SecPolicy;
use security_framework::trust::SecTrust;
use std::sync::Arc;
use x509_parser::public_key::PublicKey;

/// `errSecItemNotFound`.
const NOTHING_FOUND: i32 = -25300;

type Way = (SignatureScheme, Algorithm);
const RSA: &[Way] = &[
    (SignatureScheme::RSA_PSS_SHA256, Algorithm::RSASignatureMessagePSSSHA256),
    (SignatureScheme::RSA_PSS_SHA384, Algorithm::RSASignatureMessagePSSSHA384),
    (SignatureScheme::RSA_PKCS1_SHA256, Algorithm::RSASignatureMessagePKCS1v15SHA256),
    (SignatureScheme::RSA_PKCS1_SHA384, Algorithm::RSASignatureMessagePKCS1v15SHA384),
];
const P256: &[Way] = &[(SignatureScheme::ECDSA_NISTP256_SHA256, Algorithm::ECDSASignatureMessageX962SHA256)];
const P384: &[Way] = &[(SignatureScheme::ECDSA_NISTP384_SHA384, Algorithm::ECDSASignatureMessageX962SHA384)];

pub fn stored(chains: Chains) -> Result<Vec<Stored>, String> {
    let found =
        ItemSearchOptions::new().class(ItemClass::identity()).load_refs(true).limit(Limit::All).search();
    let found = match found {
        Err(error) if error.code() == NOTHING_FOUND => Vec::new(),
        found => found.map_err(|error| error.to_string())?,
    };
    let stored = found.into_iter().filter_map(|item| match item {
        SearchResult::Ref(Reference::Identity(identity)) => of_identity(identity, chains),
        _ => None,
    });
    Ok(stored.collect())
}

fn of_identity(identity: SecIdentity, chains: Chains) -> Option<Stored> {
    let own = identity.certificate().ok()?;
    let der = own.to_der();
    let (algorithm, ways) =
        match x509_parser::parse_x509_certificate(&der).ok()?.1.public_key().parsed().ok()? {
            PublicKey::RSA(_) => (SignatureAlgorithm::RSA, RSA),
            PublicKey::EC(point) if point.key_size() == 256 => (SignatureAlgorithm::ECDSA, P256),
            PublicKey::EC(point) if point.key_size() == 384 => (SignatureAlgorithm::ECDSA, P384),
            _ => return None,
        };
    let chain = (chains == Chains::Build).then(|| chain_of(&own)).flatten().unwrap_or_else(|| vec![own]);
    let open_key = move || {
        Some(Arc::new(Key { key: identity.private_key().ok()?, algorithm, ways }) as Arc<dyn SigningKey>)
    };
    Some(Stored { chain: chain.iter().map(|it| it.to_der().into()).collect(), open_key: Box::new(open_key) })
}

/// An evaluation finds the issuers in the keychain, whether or not it ends in trust.
fn chain_of(own: &SecCertificate) -> Option<Vec<SecCertificate>> {
    let mut trust =
        SecTrust::create_with_certificates(std::slice::from_ref(own), &[SecPolicy::create_x509()]).ok()?;
    trust.set_network_fetch_allowed(false).ok()?;
    let _ = trust.evaluate_with_error();
    // Its successor needs macOS 12.
    #[allow(deprecated)]
    let chain: Vec<_> =
        (0..trust.certificate_count()).filter_map(|index| trust.certificate_at_index(index)).collect();
    (!chain.is_empty()).then_some(chain)
}

#[derive(Clone)]
struct Key {
    key: SecKey,
    algorithm: SignatureAlgorithm,
    /// As a signer, it uses the first.
    ways: &'static [Way],
}

impl std::fmt::Debug for Key {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Key").field("algorithm", &self.algorithm).finish_non_exhaustive()
    }
}

impl SigningKey for Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        let index = self.ways.iter().position(|(scheme, _)| offered.contains(scheme))?;
        Some(Box::new(Key { ways: &self.ways[index..], ..self.clone() }))
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        self.algorithm
    }
}

impl Signer for Key {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rustls::Error> {
        self.key
            .create_signature(self.ways[0].1, message)
            .map_err(|error| rustls::Error::General(error.to_string()))
    }

    fn scheme(&self) -> SignatureScheme {
        self.ways[0].0
    }
}
