//! An authority made for one lab, and its sites' certificates.

use anyhow::Result;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, CustomExtension, DnType, IsCa, KeyPair};
use std::path::Path;

/// An arc that RFC 5612 sets aside for examples.
const PADDING: [u64; 8] = [1, 3, 6, 1, 4, 1, 32473, 1];

pub struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    pub fn new(name: &str, file: &Path) -> Result<Authority> {
        let mut parameters = CertificateParams::default();
        parameters.distinguished_name.push(DnType::CommonName, name);
        parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        let issuer = CertifiedIssuer::self_signed(parameters, KeyPair::generate()?)?;
        std::fs::write(file, issuer.pem())?;
        Ok(Authority(issuer))
    }

    /// Writes the certificate and its key to one PEM file.
    pub fn issue(&self, name: &str, padding: usize, file: &Path) -> Result<()> {
        let mut parameters = CertificateParams::new([name.to_owned()])?;
        parameters.distinguished_name.push(DnType::CommonName, name);
        // Some padding always, to be about as large as a real site's.
        parameters
            .custom_extensions
            .push(CustomExtension::from_oid_content(&PADDING, vec![0; 1000 + padding]));
        let key = KeyPair::generate()?;
        Ok(std::fs::write(file, parameters.signed_by(&key, &self.0)?.pem() + &key.serialize_pem())?)
    }
}
