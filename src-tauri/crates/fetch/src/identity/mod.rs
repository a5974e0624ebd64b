//! The client certificate that is shown to a server which asks for one.

mod files;
mod platform;

use crate::ClientCertificate;
use crate::tls::is_out_of_date;
use burstscope_model::{Failure, FailureKind};
use rustls::SignatureScheme;
use rustls::pki_types::{CertificateDer, UnixTime};
use rustls::sign::{CertifiedKey, SigningKey};
use std::sync::Arc;

/// One of the system's store. Its key is opened only once it is chosen, since that may ask for a card or a PIN.
pub(crate) struct Stored {
    /// Its own certificate first.
    chain: Vec<CertificateDer<'static>>,
    open_key: Box<dyn Fn() -> Option<Arc<dyn SigningKey>> + Send + Sync>,
}

/// To build a certificate's chain, Windows may fetch a missing issuer from the network.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Chains {
    Build,
    Skip,
}

pub(crate) enum Identity {
    /// Shown whatever issuers the server names, as the user chose it.
    Given(Arc<CertifiedKey>),
    Store {
        candidates: Vec<Stored>,
        is_named: bool,
    },
}

/// How many certificates of the user's store could be shown to a server. Opens no key, and contacts nobody.
pub fn system_certificates() -> Result<usize, String> {
    Ok(platform::stored(Chains::Skip)?.iter().filter(|stored| stored.suits(None)).count())
}

impl Identity {
    pub fn load(certificate: &ClientCertificate) -> Result<Identity, Failure> {
        match certificate {
            ClientCertificate::File { certificate, key, password } => {
                files::read(certificate, key.as_deref(), password.as_deref())
                    .map(|key| Identity::Given(key.into()))
            }
            ClientCertificate::System { name } => {
                let stored = platform::stored(Chains::Build)
                    .map_err(|why| FailureKind::BadClientCertificate.about(why))?;
                Identity::among(stored, name.as_deref())
            }
        }
    }

    fn among(mut candidates: Vec<Stored>, name: Option<&str>) -> Result<Identity, Failure> {
        candidates.retain(|stored| stored.suits(name));
        if candidates.is_empty() {
            return Err(FailureKind::BadClientCertificate.about("none_stored"));
        }
        // A renewed certificate stands beside the old one until that expires.
        candidates.sort_by_key(|stored| std::cmp::Reverse(stored.issued_at()));
        Ok(Identity::Store { candidates, is_named: name.is_some() })
    }

    /// `issuers` are the names that the server accepts. One that names none would take any certificate, and so
    /// learn who the user is: it gets one of the store only if the user named it.
    pub fn choose(&self, issuers: &[&[u8]], schemes: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        let (candidates, is_named) = match self {
            Identity::Given(key) => return key.key.choose_scheme(schemes).map(|_| key.clone()),
            Identity::Store { candidates, is_named } => (candidates, *is_named),
        };
        let is_accepted =
            |stored: &&Stored| if issuers.is_empty() { is_named } else { stored.is_from_one_of(issuers) };
        candidates.iter().filter(is_accepted).find_map(|stored| {
            let key = (stored.open_key)().filter(|key| key.choose_scheme(schemes).is_some())?;
            Some(Arc::new(CertifiedKey::new(stored.chain.clone(), key)))
        })
    }
}

impl Stored {
    fn parsed(&self) -> impl Iterator<Item = x509_parser::certificate::X509Certificate<'_>> {
        self.chain.iter().map_while(|der| Some(x509_parser::parse_x509_certificate(der).ok()?.1))
    }

    fn suits(&self, name: Option<&str>) -> bool {
        self.parsed().next().is_some_and(|own| {
            let usage = own.extended_key_usage().ok().flatten();
            usage.is_none_or(|usage| usage.value.client_auth || usage.value.any)
                && !is_out_of_date(&self.chain[0], UnixTime::now())
                && name.is_none_or(|name| {
                    own.subject().to_string().to_lowercase().contains(&name.to_lowercase())
                })
        })
    }

    fn issued_at(&self) -> Option<i64> {
        self.parsed().next().map(|own| own.validity().not_before.timestamp())
    }

    fn is_from_one_of(&self, issuers: &[&[u8]]) -> bool {
        self.parsed().any(|certificate| issuers.contains(&certificate.issuer().as_raw()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose as Usage, Issuer, KeyPair};

    fn named(name: &str) -> CertificateParams {
        let mut parameters = CertificateParams::default();
        parameters.distinguished_name.push(DnType::CommonName, name);
        parameters
    }

    fn stored(name: &str, issuer: &str, years: [i32; 2], usage: Usage) -> Stored {
        let (mut own, key) = (named(name), KeyPair::generate().unwrap());
        [own.not_before, own.not_after] = years.map(|year| rcgen::date_time_ymd(year, 1, 1));
        own.extended_key_usages = vec![usage];
        let issuer = Issuer::new(named(issuer), KeyPair::generate().unwrap());
        let chain = vec![own.signed_by(&key, &issuer).unwrap().der().clone()];
        let key =
            rustls::crypto::aws_lc_rs::sign::any_supported_type(&key.serialize_der().try_into().unwrap());
        Stored { chain, open_key: Box::new(move || key.clone().ok()) }
    }

    #[test]
    fn the_store_gives_the_newest_valid_certificate_by_an_issuer_that_the_server_names() {
        let store = || {
            vec![
                stored("Ann old", "Corp", [2010, 2099], Usage::ClientAuth),
                stored("Ann new", "Corp", [2015, 2099], Usage::ClientAuth),
                stored("Ann expired", "Corp", [2016, 2017], Usage::ClientAuth),
                stored("Ann mail", "Corp", [2018, 2099], Usage::EmailProtection),
                stored("Ann tax", "State", [2019, 2099], Usage::ClientAuth),
            ]
        };
        let corp = store()[0].parsed().next().unwrap().issuer().as_raw().to_vec();
        let chosen = |name, issuers: &[&[u8]]| {
            let identity = Identity::among(store(), name).ok()?;
            let key = identity.choose(issuers, &[SignatureScheme::ECDSA_NISTP384_SHA384])?;
            Some(x509_parser::parse_x509_certificate(&key.cert[0]).unwrap().1.subject().to_string())
        };
        assert_eq!(chosen(None, &[&corp]).as_deref(), Some("CN=Ann new"));
        assert_eq!(chosen(Some("OLD"), &[&corp]).as_deref(), Some("CN=Ann old"));
        assert_eq!(chosen(Some("tax"), &[&corp]), None);
        assert_eq!(chosen(Some("tax"), &[]).as_deref(), Some("CN=Ann tax"));
        assert_eq!(chosen(None, &[]), None);
    }
}
