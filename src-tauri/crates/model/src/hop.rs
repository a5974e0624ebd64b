//! One request on the way to the answer: a redirect, or the last.

use crate::{Millis, codes, records};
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
    }

    /// Where the choice of proxy came from.
    pub enum ProxySource {
        Option = "option",
        Environment = "environment",
        System = "system",
        Script = "script",
        /// A capture shows the request to it, but not who chose it.
        Capture = "capture",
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
        pub proxy_setup_ms: Option<Millis>,
        pub tls_ms: Option<Millis>,
        /// Request sent to the response's headers, as the application saw them.
        pub wait_ms: Option<Millis>,
        pub proxy: Option<ProxyUse>,
        pub tls: Option<TlsFacts>,
        pub response: Option<Response>,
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
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.name == name).map(|header| header.value.as_str())
    }
}
