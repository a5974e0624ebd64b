//! The saved report. Fields may be added; none may be renamed, removed or given a new meaning.

use crate::*;
use std::net::SocketAddr;

/// The version of the report's layout.
pub const FORMAT: u32 = 1;

codes! {
    pub enum Evidence {
        Packets = "packets",
        Socket = "socket",
        Browser = "browser",
    }

    pub enum SourceKind {
        Url = "url",
        File = "file",
    }
}

records! {
    pub struct Report {
        pub format: u32,
        /// The version of Burstscope that made it.
        pub version: String,
        /// UTC, as in RFC 3339.
        pub created: String,
        pub sides: Vec<Side>,
        /// Present when two sides were both measured.
        pub comparison: Option<Comparison>,
        /// The helpdesk's number for the case.
        pub ticket: Option<String>,
        pub note: Option<String>,
        /// The options of a live test, so that it can be run again.
        pub options: Option<TestOptions>,
        /// Whether local addresses, names and query strings have been taken out.
        #[serde(default)]
        pub redacted: bool,
        /// What a newer version wrote here and this one cannot read.
        #[serde(rename = "$newer", default, skip_serializing_if = "Newer::is_empty")]
        #[ts(skip)]
        #[schemars(skip)]
        pub newer: Newer,
        /// Present where the report is that of a whole watch.
        pub watch: Option<WatchLog>,
        /// Present where several sites were tested to judge this computer's own connection.
        pub checkup: Option<Checkup>,
        /// Present where the user said who they are, or where.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub ran_by: Option<RanBy>,
        /// Whom the result goes back to.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub helpdesk: Option<Helpdesk>,
        /// The user says that the two sides are one computer before and after a change.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub is_before_and_after: bool,
    }

    /// In the user's own words.
    pub struct RanBy {
        pub name: Option<String>,
        /// Such as "Shanghai office".
        pub location: Option<String>,
        /// Of their clock, when the report was created.
        #[serde(default)]
        pub utc_offset_minutes: i32,
    }

    pub struct Source {
        pub kind: SourceKind,
        /// The address, or the file's name without its folder.
        pub name: String,
        /// For a file: the connection's number in its list.
        pub connection: Option<u32>,
    }

    pub struct Side {
        pub source: Source,
        /// The user's name for it, such as "Before".
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub label: Option<String>,
        /// When the measurement began: UTC, as in RFC 3339.
        pub started: Option<String>,
        pub evidence: Evidence,
        pub error: Option<Failure>,
        pub client: Option<SocketAddr>,
        pub server: Option<SocketAddr>,
        /// The path's round trip with empty queues.
        pub rtt_ms: Option<Millis>,
        pub phases: Phases,
        pub hops: Vec<Hop>,
        pub transfer: Option<TransferFacts>,
        pub bursts: Vec<Burst>,
        pub series: Series,
        /// The costliest first.
        pub findings: Vec<Finding>,
        pub verdict: Verdict,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub basis: Option<Basis>,
        pub ruled_out: Vec<RuledOut>,
        pub remarks: Vec<Remark>,
        pub caveats: Vec<Caveat>,
        /// The testing computer, in a live test.
        pub context: Option<Context>,
        /// Present where the address was a page, and its files were looked at.
        pub page: Option<Page>,
        pub packets: Option<PacketLog>,
        pub repeats: Option<Repeats>,
        #[serde(default)]
        pub experiments: Vec<Experiment>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<Contrast>>", optional)]
        pub contrasts: Vec<Contrast>,
        /// Measured in a live test with packets and no proxy.
        pub host_delay: Option<HostDelay>,
        /// The whole page, with `browser` evidence.
        pub load: Option<Load>,
        /// In a capture: the other connections that lost time, the costliest first.
        #[serde(default)]
        pub other_slow: Vec<SlowConnection>,
        /// What a newer version wrote here and this one cannot read.
        #[serde(rename = "$newer", default, skip_serializing_if = "Newer::is_empty")]
        #[ts(skip)]
        #[schemars(skip)]
        pub newer: Newer,
        /// Present where the path was probed.
        pub path: Option<Path>,
        /// Present where History holds earlier tests of the same address.
        pub usual: Option<Usual>,
        /// Present where what came is not what was meant. The times are then those of what came.
        pub instead: Option<Instead>,
        /// Present where filler was sent.
        pub upload: Option<Upload>,
        /// In a comparison of two reports: who ran this side's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub ran_by: Option<RanBy>,
        /// Present in a redacted report.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub route_marks: Option<RouteMarks>,
        /// Whether the request had a login, a header or a query that the report lacks, so that its address alone gets
        /// another answer.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub needs_secrets: bool,
    }

    /// The first packets of the side's connections, for the pcapng export.
    pub struct PacketLog {
        pub count: u32,
        /// Whether later packets were left out.
        pub is_partial: bool,
        /// A gzipped pcap of raw IP, in Base64. Headers only, unless TLS keys were being logged.
        pub data: String,
    }

    /// A phase that did not happen or was not seen is null. All but `app_wait_ms` add up to the total.
    #[derive(Default)]
    pub struct Phases {
        pub proxy_discovery_ms: Option<Millis>,
        /// The look-ups of all hops.
        pub dns_ms: Option<Millis>,
        pub failed_attempts_ms: Option<Millis>,
        pub redirects_ms: Option<Millis>,
        pub connect_ms: Option<Millis>,
        pub proxy_setup_ms: Option<Millis>,
        pub tls_ms: Option<Millis>,
        /// Challenges by a proxy or the site, and getting the tickets that answer them.
        pub login_ms: Option<Millis>,
        /// Request sent to first response byte on the wire.
        pub wait_ms: Option<Millis>,
        /// The same, until the application could read it.
        pub app_wait_ms: Option<Millis>,
        /// First to last byte of the data.
        pub transfer_ms: Option<Millis>,
        /// Between one response and the next request: nobody's cost.
        pub idle_ms: Option<Millis>,
        /// The moments between phases.
        pub other_ms: Option<Millis>,
        pub total_ms: Millis,
    }

    pub struct TransferFacts {
        /// New TCP payload bytes, TLS framing included.
        pub bytes: Bytes,
        pub sender: Party,
        /// Null when it all came at once.
        pub speed_rate: Option<Rate>,
        /// The least that the line can carry, from how closely packets arrived.
        pub line_rate: Option<Rate>,
        /// What the sender sent before its first acknowledgement; null if the data ran out first.
        pub first_window_bytes: Option<Bytes>,
        pub largest_burst_bytes: Bytes,
        pub largest_offered_bytes: Option<Bytes>,
        /// The largest burst per round trip.
        pub ceiling_rate: Option<Rate>,
        /// The round trip as most exchanges met it, jitter included.
        pub typical_rtt_ms: Option<Millis>,
        /// Round trips before the first byte of data: connecting, TLS and the request.
        pub setup_round_trips: u32,
        pub rounds: u32,
        /// Null where the evidence cannot show losses.
        pub lost_packets: Option<u32>,
    }
}

impl Side {
    /// Core Web Vitals' bound on a good load. Longer is never plainly "no fault".
    pub const LONG_WAIT: Millis = Millis(2_500.0);

    /// A side of which nothing is known yet.
    pub fn empty(source: Source, evidence: Evidence) -> Side {
        Side {
            source,
            label: None,
            started: None,
            evidence,
            error: None,
            client: None,
            server: None,
            rtt_ms: None,
            phases: Phases::default(),
            hops: Vec::new(),
            transfer: None,
            bursts: Vec::new(),
            series: Series::default(),
            findings: Vec::new(),
            verdict: Verdict::NONE,
            basis: None,
            ruled_out: Vec::new(),
            remarks: Vec::new(),
            caveats: Vec::new(),
            context: None,
            page: None,
            packets: None,
            repeats: None,
            experiments: Vec::new(),
            contrasts: Vec::new(),
            host_delay: None,
            load: None,
            other_slow: Vec::new(),
            newer: Newer::default(),
            path: None,
            usual: None,
            instead: None,
            upload: None,
            ran_by: None,
            route_marks: None,
            needs_secrets: false,
        }
    }

    /// Leaves all that is drawn or put into words.
    pub fn drop_packets(&mut self) {
        self.packets = None;
        self.page.iter_mut().flat_map(|page| &mut page.companion).for_each(|other| other.packets = None);
        self.load.iter_mut().flat_map(|load| &mut load.alone).for_each(|alone| alone.side.packets = None);
    }

    /// The sides that it holds: a page's companion, and a request that was tested alone.
    pub fn nested(&self) -> impl Iterator<Item = &Side> {
        let alone = self.load.as_ref().and_then(|load| load.alone.as_ref());
        self.companion().into_iter().chain(alone.map(|alone| &*alone.side))
    }

    pub fn with_nested(&self) -> impl Iterator<Item = &Side> {
        [self].into_iter().chain(self.nested())
    }

    pub fn finding(&self, cause: Cause) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.cause == cause)
    }

    pub fn remark(&self, kind: RemarkKind) -> Option<&Remark> {
        self.remarks.iter().find(|remark| remark.kind == kind)
    }

    pub fn has_caveat(&self, kind: CaveatKind) -> bool {
        self.caveats.iter().any(|caveat| caveat.kind == kind)
    }

    pub fn response(&self) -> Option<&Response> {
        self.hops.last()?.response.as_ref()
    }
}
