//! The flags that let a test in: the user's own ticket, and a client certificate.

use burstscope_engine::{Access, ClientCertificate};
use clap::Args;
use std::path::PathBuf;

const PASSWORD_VARIABLE: &str = "BURSTSCOPE_CERT_PASSWORD";

#[derive(Debug, Args)]
#[command(next_help_heading = "Signing in")]
#[group(id = "login")]
pub struct Flags {
    /// Sign in to the addresses' own hosts as the logged-in user, by Kerberos or NTLM. A proxy needs no flag
    #[arg(long)]
    negotiate: bool,
    /// A client certificate: PEM, or PKCS#12 (.p12, .pfx). Its password is read from $BURSTSCOPE_CERT_PASSWORD
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    /// The certificate's key, if it is in a file of its own
    #[arg(long, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,
    /// Use a client certificate from the store of Windows or macOS, or only one with NAME in its subject
    #[arg(long, value_name = "NAME", require_equals = true, conflicts_with = "cert")]
    system_cert: Option<Option<String>>,
    /// Also show the certificate to this host, such as a sign-in service [default: only to the addresses' own]
    #[arg(long, value_name = "HOST[:PORT]")]
    cert_host: Vec<String>,
}

impl Flags {
    pub fn access(&self, addresses: &[String]) -> Access {
        let access = Access::default()
            .with_ticket_hosts(&crate::setup::preset().negotiate_hosts)
            .with_tickets_for(addresses.iter().filter(|_| self.negotiate));
        let certificate = match (self.cert.clone(), self.system_cert.clone()) {
            (Some(certificate), _) => ClientCertificate::File {
                certificate,
                key: self.key.clone(),
                // On a command line, other users of the computer could read it.
                password: std::env::var(PASSWORD_VARIABLE).ok(),
            },
            (_, Some(name)) => ClientCertificate::System { name },
            _ => return access,
        };
        access.with_certificate(certificate, addresses.iter().chain(&self.cert_host))
    }
}
