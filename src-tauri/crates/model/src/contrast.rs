//! The same test with one thing changed, in turns with the usual way.

use crate::{Cause, Millis, codes, records};
use std::net::IpAddr;

codes! {
    /// What was changed.
    pub enum ContrastKind {
        /// Another of the name's addresses, of the same family.
        Address = "address",
        /// IPv4 for IPv6, or the other way round.
        Family = "family",
        /// TCP for HTTP/3.
        Quic = "quic",
        /// The site that was named for comparing.
        Site = "site",
    }
}

records! {
    pub struct Contrast {
        pub kind: ContrastKind,
        /// The host that was reached in another way, or the other site.
        pub host: String,
        pub usual_address: Option<IpAddr>,
        pub other_address: Option<IpAddr>,
        /// The verdict that was put to the test.
        pub symptom: Cause,
        /// Each run's time for as much as the test itself got. The first is the test's own, and the two ways took turns.
        pub usual_ms: Vec<Millis>,
        pub other_ms: Vec<Millis>,
        /// Whether the other way removed the delay in every turn. Set by the analysis.
        pub is_quicker: bool,
    }
}

impl Contrast {
    pub fn new(kind: ContrastKind, host: &str, symptom: Cause, usual_ms: Millis) -> Contrast {
        Contrast {
            kind,
            host: host.into(),
            usual_address: None,
            other_address: None,
            symptom,
            usual_ms: vec![usual_ms],
            other_ms: Vec::new(),
            is_quicker: false,
        }
    }

    pub fn of_addresses(
        host: &str,
        usual: IpAddr,
        other: IpAddr,
        symptom: Cause,
        usual_ms: Millis,
    ) -> Contrast {
        let kind =
            if usual.is_ipv6() == other.is_ipv6() { ContrastKind::Address } else { ContrastKind::Family };
        Contrast {
            usual_address: Some(usual),
            other_address: Some(other),
            ..Contrast::new(kind, host, symptom, usual_ms)
        }
    }

    /// What it shows, if the other way is quicker.
    pub fn cause(&self) -> Option<Cause> {
        match self.kind {
            ContrastKind::Address | ContrastKind::Family => Some(Cause::SlowAddress),
            ContrastKind::Quic => Some(Cause::SlowQuic),
            ContrastKind::Site => None,
        }
    }

    /// The other way's time, on average.
    pub fn other_total(&self) -> Millis {
        self.other_ms.iter().copied().sum::<Millis>() * (1.0 / self.other_ms.len().max(1) as f64)
    }
}

impl crate::Side {
    /// The contrast that removed the delay.
    pub fn decisive_contrast(&self) -> Option<&Contrast> {
        self.contrasts.iter().find(|contrast| contrast.is_quicker && contrast.cause().is_some())
    }
}
