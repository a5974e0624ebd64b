//! What a test may use to get in: the logged-in user's tickets, and a client certificate.

use crate::Target;
use crate::refusals::Refusals;
use std::path::PathBuf;
use url::{Host, Url};

/// By default, no site gets a ticket or a certificate. A proxy gets a ticket regardless, as from a browser.
#[derive(Clone, Default)]
pub struct Access {
    ticket_hosts: Vec<TicketHost>,
    pub(crate) certificate: Option<ClientCertificate>,
    /// With the port, if only one is meant.
    certificate_hosts: Vec<(Host, Option<u16>)>,
    pub(crate) refusals: Refusals,
}

#[derive(Clone)]
pub enum ClientCertificate {
    /// PEM or DER with its key in `key` or in the same file, or PKCS#12.
    File { certificate: PathBuf, key: Option<PathBuf>, password: Option<String> },
    /// From the user's store on Windows and macOS: one that the server accepts, with `name` in its subject.
    System { name: Option<String> },
}

#[derive(Clone)]
struct TicketHost {
    host: Host,
    /// The names under it are meant, and not itself.
    is_domain: bool,
    needs_tls: bool,
}

impl Access {
    /// An administrator's list of `wiki.corp.example` and `*.corp.example`. Anything else matches nothing.
    pub fn with_ticket_hosts(mut self, patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Access {
        self.ticket_hosts.extend(patterns.into_iter().filter_map(|pattern| {
            let pattern = pattern.as_ref().trim();
            let domain = pattern.strip_prefix("*.").or(pattern.strip_prefix('.'));
            let host = Host::parse(domain.unwrap_or(pattern).trim_end_matches('.')).ok()?;
            Some(TicketHost { host, is_domain: domain.is_some(), needs_tls: false })
        }));
        self
    }

    /// The user's yes, for the hosts of these addresses as they were typed or pasted. A yes to an `https` address
    /// does not extend to plain HTTP.
    pub fn with_tickets_for(mut self, addresses: impl IntoIterator<Item = impl AsRef<str>>) -> Access {
        self.ticket_hosts.extend(addresses.into_iter().filter_map(|typed| {
            let target = Target::parse(typed.as_ref(), &[]).ok()?;
            let needs_tls = target.url.scheme() == "https" && target.over_plain_http().is_none();
            Some(TicketHost { host: host_of(&target.url)?, is_domain: false, needs_tls })
        }));
        self
    }

    /// A certificate tells who the user is, so it is shown only to the hosts of `addresses`, as they were typed. An
    /// `https` address means its port alone.
    pub fn with_certificate(
        self,
        certificate: ClientCertificate,
        addresses: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Access {
        let host = |url: Url| {
            Some((host_of(&url)?, url.port_or_known_default().filter(|_| url.scheme() == "https")))
        };
        let hosts =
            addresses.into_iter().filter_map(|typed| host(Target::parse(typed.as_ref(), &[]).ok()?.url));
        Access { certificate: Some(certificate), certificate_hosts: hosts.collect(), ..self }
    }

    pub(crate) fn shows_certificate_to(&self, url: &Url) -> bool {
        self.certificate_hosts.iter().any(|(host, port)| {
            Some(host) == host_of(url).as_ref()
                && port.is_none_or(|port| Some(port) == url.port_or_known_default())
        })
    }

    /// The site or proxy that has turned a login down, in any fetch that used this or a copy of it.
    pub fn refused_by(&self) -> Option<String> {
        self.refusals.first_refuser()
    }

    pub fn gives_ticket_to(&self, url: &Url) -> bool {
        let Some(host) = host_of(url) else { return false };
        let mut allowed = self.ticket_hosts.iter().filter(|it| url.scheme() == "https" || !it.needs_tls);
        allowed.any(|allowed| match (&host, &allowed.host, allowed.is_domain) {
            (Host::Domain(name), Host::Domain(domain), true) => name.ends_with(&format!(".{domain}")),
            (_, _, is_domain) => !is_domain && host == allowed.host,
        })
    }
}

fn host_of(url: &Url) -> Option<Host> {
    Host::parse(url.host_str()?.trim_end_matches('.')).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tickets_go_only_to_the_hosts_that_were_named() {
        let access = Access::default()
            .with_ticket_hosts([" *.Corp.test", "wiki", "*", "*."])
            .with_tickets_for(["https://portal.test/a", "intranet"]);
        for (url, expected) in [
            ("http://a.b.corp.test:8080/", true),
            ("http://a.corp.test./", true),
            ("http://corp.test/", false),
            ("http://evilcorp.test/", false),
            ("http://a.corp.test.evil.test/", false),
            ("http://wiki/", true),
            ("http://wiki.test/", false),
            ("https://portal.test:444/b", true),
            ("http://portal.test/", false),
            ("https://cdn.portal.test/", false),
            ("http://intranet/", true),
        ] {
            assert_eq!(access.gives_ticket_to(&url.parse().unwrap()), expected, "{url}");
        }
    }
}
