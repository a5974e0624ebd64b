//! One request on the way to the answer: a redirect, or the last.

use crate::{Bytes, Millis, codes, records};
use std::net::{IpAddr, SocketAddr};

codes! {
    pub enum Outcome {
        Connected = "connected",
        Refused = "refused",
        Unreachable = "unreachable",
        /// Still silent when another address answered, or when time ran out.
        NoAnswer = "no_answer",
    }

    pub enum ProxyKind {
        Http = "http",
        Socks5 = "socks5",
        Socks4 = "socks4",
    }

    /// Where the choice of proxy came from.
    pub enum ProxySource {
        Option = "option",
        Environment = "environment",
        System = "system",
        Script = "script",
        /// A policy for the user's browser.
        Browser = "browser",
        /// A capture shows the request to it, but not who chose it.
        Capture = "capture",
    }

    /// Who wanted a login.
    pub enum Asker {
        Proxy = "proxy",
        Site = "site",
    }

    pub enum LoginScheme {
        /// With a Kerberos ticket.
        Negotiate = "negotiate",
        /// Also where Negotiate fell back to it.
        Ntlm = "ntlm",
        Digest = "digest",
        Basic = "basic",
    }

    /// Why the same address was asked again, on a new connection.
    pub enum Repeat {
        Login = "login",
        Http1Required = "http1_required",
    }

    /// What became of a server's request for a client certificate.
    pub enum CertificateRequest {
        Unanswered = "unanswered",
        Answered = "answered",
    }
}

records! {
    /// Times that start or end something count from the start of the test.
    #[derive(Default)]
    pub struct Hop {
        /// A capture gives at most the server's name.
        pub url: Option<String>,
        pub start_ms: Millis,
        pub end_ms: Millis,
        pub proxy_discovery_ms: Option<Millis>,
        pub dns_ms: Option<Millis>,
        pub attempts: Vec<Attempt>,
        /// From the connection to the open tunnel, a login to the proxy included.
        pub proxy_setup_ms: Option<Millis>,
        pub tls_ms: Option<Millis>,
        /// Request sent to the response's headers, as the application saw them.
        pub wait_ms: Option<Millis>,
        pub proxy: Option<ProxyUse>,
        pub tls: Option<TlsFacts>,
        pub response: Option<Response>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<Login>>", optional)]
        pub logins: Vec<Login>,
        /// Present where the next hop is no redirect.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub repeated: Option<Repeat>,
        /// Those of the list that were tried first, in vain. Their time is part of `proxy_discovery_ms`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<ProxyUse>>", optional)]
        pub dead_proxies: Vec<ProxyUse>,
        /// Whether the proxy itself was reached over TLS.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub tls_to_proxy: bool,
        /// Its query, which is not kept, names the host before it: a login page notes where to return to.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub names_previous_host: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub certificate_request: Option<CertificateRequest>,
        /// How much of an upload was handed to the connection. The last megabytes of it may not have left.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub uploaded_bytes: Option<Bytes>,
    }

    /// From the first request that was challenged until the one that carries the answer is sent.
    pub struct Login {
        pub asker: Asker,
        pub scheme: LoginScheme,
        pub start_ms: Millis,
        pub end_ms: Millis,
        /// The part that this computer waited for its system, which asks the domain controller for a ticket.
        pub ticket_ms: Millis,
        /// How many requests were answered with a challenge.
        pub challenges: u32,
    }

    pub struct Attempt {
        pub address: SocketAddr,
        pub local: Option<SocketAddr>,
        pub start_ms: Millis,
        pub duration_ms: Millis,
        pub outcome: Outcome,
    }

    pub struct ProxyUse {
        pub kind: ProxyKind,
        /// Host and port, without credentials.
        pub address: String,
        pub source: ProxySource,
    }

    #[derive(Default)]
    pub struct TlsFacts {
        pub version: Option<String>,
        /// The server's own certificate first.
        pub chain: Vec<Certificate>,
        /// The time that this computer took to check the chain.
        pub verify_ms: Millis,
    }

    pub struct Certificate {
        pub subject: String,
        pub issuer: String,
        pub expires: String,
        pub size: u32,
        /// Whether it carries proof of public logging, as certificates from public authorities do.
        pub publicly_logged: bool,
    }

    pub struct Response {
        pub status: u16,
        pub protocol: Option<String>,
        /// Only those that explain speed; never cookies.
        pub headers: Vec<Header>,
    }

    pub struct Header {
        pub name: String,
        pub value: String,
    }
}

/// Where browsers give up.
pub const MOST_REDIRECTS: usize = 20;

pub fn is_redirect(status: u16) -> bool {
    matches!(status, 301..=303 | 307 | 308)
}

/// Whether an address belongs to this computer or its own network, rather than to the internet.
pub fn is_private(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let [first, second, ..] = ip.octets();
            let is_shared = first == 100 && second & 0xc0 == 64;
            ip.is_private()
                || ip.is_loopback()
                || ip.is_link_local()
                || is_shared
                || first == 0
                || first >= 224
        }
        IpAddr::V6(ip) => {
            ip.is_loopback()
                || ip.is_unspecified()
                || ip.is_unique_local()
                || ip.is_unicast_link_local()
                || ip.is_multicast()
        }
    }
}

impl Hop {
    pub fn connected(&self) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.outcome == Outcome::Connected)
    }

    /// The time spent on addresses that did not answer, before the one that did was tried.
    pub fn failed_attempts_ms(&self) -> Millis {
        match (self.attempts.first(), self.connected()) {
            (Some(first), Some(connected)) => (connected.start_ms - first.start_ms).positive(),
            _ => Millis::ZERO,
        }
    }

    /// The time spent logging in. A connection that had to be given up for a login was all spent on it.
    pub fn login_ms(&self) -> Millis {
        match self.connected().filter(|_| self.repeated == Some(Repeat::Login)) {
            Some(connected) => (self.end_ms - connected.start_ms).positive(),
            None => self.logins.iter().map(Login::duration).sum(),
        }
    }

    /// The time that the proxy took to open its tunnel, without the login.
    pub fn tunnel_ms(&self) -> Option<Millis> {
        let to_proxy = self.logins.iter().filter(|login| login.asker == Asker::Proxy);
        self.proxy_setup_ms.map(|setup| (setup - to_proxy.map(Login::duration).sum()).positive())
    }
}

impl Login {
    pub fn duration(&self) -> Millis {
        self.end_ms - self.start_ms
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.name == name).map(|header| header.value.as_str())
    }
}
