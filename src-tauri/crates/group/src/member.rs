//! One person's test, in brief.

use crate::Pace;
use burstscope_model::*;
use std::fmt;
use std::net::IpAddr;

records! {
    /// A proxy, a resolver or a range of addresses.
    #[derive(Copy)]
    pub struct Endpoint {
        /// See [`RouteMarks`].
        pub mark: u8,
        /// Null once redacted.
        pub address: Option<IpAddr>,
    }

    pub struct Member {
        /// The place of its report among those that were given.
        pub report: u32,
        pub file: Option<String>,
        pub name: Option<String>,
        pub location: Option<String>,
        pub computer: Option<String>,
        /// UTC, as in RFC 3339.
        pub started: String,
        pub site: String,
        /// Without its query. Only tests of one address have times that compare.
        pub address: String,
        /// "download", "upload", "page" or "action".
        pub kind: String,
        pub glance: Glance,
        /// Only where its report is sure of the cause.
        pub owner: Option<Owner>,
        /// What its verdict costs.
        pub lost_ms: Millis,
        /// Every cause that cost it a noticeable time.
        pub causes: Vec<Cause>,
        pub uses_vpn: Option<bool>,
        pub uses_proxy: Option<bool>,
        pub uses_ipv6: Option<bool>,
        pub link: Option<InterfaceKind>,
        /// The site's address that was reached. Null behind a proxy.
        pub server: Option<IpAddr>,
        pub vpn: Option<Endpoint>,
        pub proxy: Option<Endpoint>,
        pub resolver: Option<Endpoint>,
        pub network: Option<Endpoint>,
        pub pace: Pace,
    }
}

impl Endpoint {
    pub fn is(self, other: Endpoint) -> bool {
        self.address.zip(other.address).map_or(self.mark == other.mark, |(own, other)| own == other)
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.address {
            Some(address) => write!(out, "{address}"),
            None => write!(out, "#{}", self.mark),
        }
    }
}

impl Member {
    /// People do not call a site slow for less.
    pub(crate) const FELT: Millis = Millis(500.0);

    /// One for each side.
    pub fn all_of(report: &Report, index: u32, file: Option<&str>) -> Vec<Member> {
        report
            .sides
            .iter()
            .map(|side| Member { report: index, file: file.map(Into::into), ..of(side, report) })
            .collect()
    }

    pub(crate) fn redacted(self) -> Member {
        let hide = |it: Option<Endpoint>| it.map(|it| Endpoint { address: None, ..it });
        let [vpn, proxy, resolver, network] = [self.vpn, self.proxy, self.resolver, self.network].map(hide);
        Member { file: None, vpn, proxy, resolver, network, ..self }
    }
}

fn of(side: &Side, report: &Report) -> Member {
    let ran_by = side.ran_by.as_ref().or(report.ran_by.as_ref());
    let hop = side.hops.last();
    let address = match (side.source.kind, &side.load) {
        (SourceKind::Url, _) => Some(side.typed()),
        (SourceKind::File, Some(load)) => Some(&*load.url),
        (SourceKind::File, None) => hop.and_then(|hop| hop.url.as_deref()),
    };
    let url = address.and_then(|address| url::Url::parse(address).ok());
    let reached = side.server.or(hop.and_then(|hop| Some(hop.attempts.last()?.address))).map(|it| it.ip());
    let reached = reached.or_else(|| side.load.as_ref()?.requests.first()?.server);
    let server = reached.filter(|_| !side.uses_proxy());
    let tried_ipv6 = hop.is_some_and(|hop| hop.attempts.iter().any(|attempt| attempt.address.is_ipv6()));
    // A redacted report's own addresses are stand-ins, which all such reports share.
    let endpoint = |address: Option<IpAddr>, mark: fn(RouteMarks) -> Option<u8>| match side.route_marks {
        None if !report.redacted => address.map(|it| Endpoint { mark: mark_of(it), address }),
        marks => marks.and_then(mark).map(|mark| Endpoint { mark, address: None }),
    };
    let felt = side.findings.iter().filter(|found| found.cost_ms >= Member::FELT);
    Member {
        report: 0,
        file: None,
        name: ran_by.and_then(|it| it.name.clone()),
        location: ran_by.and_then(|it| it.location.clone()),
        computer: side.computer().map(Into::into),
        started: side.started.as_ref().unwrap_or(&report.created).clone(),
        site: (url.as_ref().and_then(|url| url.host_str()).map(String::from))
            .or(server.map(|server| server.to_string()))
            .unwrap_or_default(),
        address: url.as_ref().map_or("", |url| &url[..url::Position::AfterPath]).into(),
        kind: match &side.load {
            Some(load) if load.is_action => "action",
            Some(_) => "page",
            None if side.upload.is_some() => "upload",
            None => "download",
        }
        .into(),
        glance: Glance::of(side),
        owner: side.verdict.owner.filter(|_| side.verdict.confidence == Confidence::High),
        lost_ms: side.finding(side.verdict.cause).map_or(Millis::ZERO, |found| found.cost_ms),
        causes: felt.map(|found| found.cause).collect(),
        uses_vpn: side.uses_vpn(),
        uses_proxy: side.known_to_use_proxy(),
        uses_ipv6: server.map(|server| server.is_ipv6() || tried_ipv6),
        link: side.link_kind().filter(|kind| ![InterfaceKind::Tunnel, InterfaceKind::Other].contains(kind)),
        server,
        vpn: endpoint(side.vpn_range(), |marks| marks.vpn),
        proxy: endpoint(side.proxy_address(), |marks| marks.proxy),
        resolver: endpoint(side.resolver(), |marks| marks.resolver),
        network: endpoint(side.network(), |marks| marks.network),
        pace: Pace::Uncounted,
    }
}
