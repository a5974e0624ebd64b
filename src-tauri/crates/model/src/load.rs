//! One load of a whole page, from a HAR or from a browser.
//!
//! Whoever gathers it fills in the requests and the marks. The analysis adds what the page waited for.
//! Times count from the start of the navigation, or of the recorded action.

use crate::{Bytes, Cause, Finding, Header, Millis, Screen, Side, Stretch, codes, records};

/// A working day of a busy page. It bounds the memory of a report, and the size of its file.
pub const MOST_REQUESTS: usize = 120_000;

/// Of one socket or stream. What a page first shows is among them.
pub const MOST_MESSAGES: usize = 500;

/// The headers in which servers, load balancers and CDNs give the id that their logs have for a request.
pub const REQUEST_ID_HEADERS: [&str; 16] = [
    "x-request-id",
    "request-id",
    "x-correlation-id",
    "traceparent",
    "traceresponse",
    "cf-ray",
    "sprequestguid",
    "x-amz-cf-id",
    "x-amz-request-id",
    "x-amzn-requestid",
    "x-amzn-trace-id",
    "x-arequestid",
    "x-azure-ref",
    "x-b3-traceid",
    "x-cloud-trace-context",
    "x-ms-request-id",
];

/// The response headers that explain speed. Besides a request's id no other is copied, and of a request's own only
/// its `traceparent`.
pub const KEPT_HEADERS: [&str; 11] = [
    "age",
    "cache-control",
    "cf-cache-status",
    "cf-mitigated",
    "content-encoding",
    "retry-after",
    "server",
    "server-timing",
    "via",
    "x-cache",
    "x-squid-error",
];

codes! {
    #[derive(Default)]
    pub enum ResourceKind {
        /// The page itself, or a redirect or a form on the way to it.
        Document = "document",
        /// The document of an iframe.
        Frame = "frame",
        Stylesheet = "stylesheet",
        Script = "script",
        Font = "font",
        Image = "image",
        /// Sound and video, which play while they load.
        Media = "media",
        /// What a script asks for with `fetch` or XMLHttpRequest.
        Data = "data",
        /// CORS: the browser asks whether it may send another request.
        Preflight = "preflight",
        Beacon = "beacon",
        EventStream = "event_stream",
        WebSocket = "web_socket",
        /// Fetched for a later page.
        Prefetch = "prefetch",
        #[default]
        Other = "other",
    }

    /// Chrome's five, from VeryLow to VeryHigh.
    pub enum Priority {
        Lowest = "lowest",
        Low = "low",
        Medium = "medium",
        High = "high",
        Highest = "highest",
    }

    pub enum InitiatorKind {
        /// Named in a document or a style sheet.
        Parser = "parser",
        Script = "script",
        Redirect = "redirect",
        /// A preflight, whose initiator is the request that it clears.
        Preflight = "preflight",
    }

    #[derive(Default)]
    pub enum RequestOutcome {
        /// A whole response came, whatever its status.
        #[default]
        Answered = "answered",
        /// Still under way when the recording ended.
        Unfinished = "unfinished",
        TimedOut = "timed_out",
        NoSuchName = "no_such_name",
        Refused = "refused",
        Unreachable = "unreachable",
        /// The connection was reset or closed before the response's end.
        Reset = "reset",
        TlsFailed = "tls_failed",
        ProxyFailed = "proxy_failed",
        /// The browser itself would not send or use it: an extension, a policy, CORS, mixed content.
        Blocked = "blocked",
        /// The page or the user gave it up.
        Cancelled = "cancelled",
        Failed = "failed",
    }

    #[derive(Default)]
    pub enum Served {
        #[default]
        Network = "network",
        /// From memory or disk, or from the address itself as with `data:`.
        Cache = "cache",
        ServiceWorker = "service_worker",
    }

    pub enum HttpVersion {
        Http1 = "http/1.1",
        Http2 = "h2",
        Http3 = "h3",
    }

    /// What a request is to the person who waits.
    #[derive(Default)]
    pub enum Role {
        /// On the chain that ends when the page is ready.
        Chain = "chain",
        /// The page needs it, but it came while something else was awaited.
        #[default]
        Needed = "needed",
        /// Nobody waits for it: a beacon, a stream, polling, a late counter.
        Background = "background",
        /// Asked for once the page had gone quiet: by a click, by scrolling or by a timer.
        Later = "later",
        /// It belongs to another of the HAR's pages.
        OtherPage = "other_page",
    }

    /// What a load without the suspect host shows of the verdict.
    pub enum BlockedShowing {
        Confirms = "confirms",
        /// It saved some of the predicted time.
        Partly = "partly",
        Refutes = "refutes",
        /// The page no longer asked for all that it needs, so it may be quick because it broke.
        Breaks = "breaks",
    }

    pub enum StepKind {
        /// The browser held the request back for more urgent ones.
        Queue = "queue",
        /// It waited for one of HTTP/1.1's six connections.
        ConnectionQueue = "connection_queue",
        /// Choosing the proxy.
        Proxy = "proxy",
        Dns = "dns",
        Connect = "connect",
        Tls = "tls",
        /// Of a large body. A small one's is part of the wait.
        Send = "send",
        Wait = "wait",
        Receive = "receive",
        /// It failed or never ended, and this is how long that took.
        Failing = "failing",
        /// The page paused before it tried a failed request again.
        RetryPause = "retry_pause",
        /// Nothing that was waited for was on the network: the browser parsed, ran scripts or waited on a timer.
        Browser = "browser",
    }
}

records! {
    #[derive(Default)]
    pub struct Load {
        /// Like every address here, without credentials, query string or fragment.
        pub url: String,
        /// The browser or the program that recorded it.
        pub recorded_by: Option<String>,
        /// A recording of what a click set off, with no navigation of its own.
        pub is_action: bool,
        /// What the user did, where Burstscope recorded it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub action: Option<crate::UserAction>,
        /// Whether the recording was ended while the page was still busy.
        pub is_cut_short: bool,
        /// Whether a HAR had entries without an address or a start, which are left out.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub has_unread_entries: bool,
        /// How many.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub unread_entries: Option<u32>,
        /// The page's own in the order of their start, and after them those of a HAR's other pages.
        pub requests: Vec<LoadRequest>,
        pub marks: Marks,
        /// When the page computed, in long tasks or in many short ones; null where that was not watched.
        pub long_tasks: Option<Vec<Stretch>>,
        /// Of the time that the page's main thread had work, the share in which it also had a processor.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub processor_share: Option<f64>,
        /// The page's timers of a quarter of a second or more, each from its setting until it ran.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<Stretch>>", optional)]
        pub timers: Vec<Stretch>,
        /// Absent where the screen was not watched, or cannot be read.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub screen: Option<Screen>,
        /// All the pages of a HAR that holds several. `Source::connection` is the number of this one.
        pub pages: Vec<HarPage>,

        /// What the page waited for, without gaps from its start until it was ready.
        pub chain: Vec<Step>,
        /// The longest on the chain first.
        pub hosts: Vec<HostRow>,
        /// The request that each finding, and each candidate, is about.
        pub culprits: Vec<Culprit>,

        /// The same page again, with what the first load left in the cache.
        pub warm: Option<WarmLoad>,
        /// The same page again, with a suspect host blocked.
        pub without_host: Option<BlockedLoad>,
        /// A suspect request, fetched by itself for its bursts.
        pub alone: Option<TestedAlone>,

        /// From blank to drawn. Only where the user chose to keep them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<crate::Picture>>", optional)]
        pub pictures: Vec<crate::Picture>,
    }

    #[derive(Default, Copy)]
    pub struct Marks {
        pub first_paint_ms: Option<Millis>,
        pub largest_paint_ms: Option<Millis>,
        /// DOMContentLoaded.
        pub content_loaded_ms: Option<Millis>,
        pub load_ms: Option<Millis>,
        /// The last thing that the user waits for has come. Set by the analysis.
        pub ready_ms: Option<Millis>,
    }

    /// Each hop of a redirect is a request of its own.
    #[derive(Default)]
    pub struct LoadRequest {
        pub url: String,
        /// In lower case, without a port; empty for `data:` and the like.
        pub host: String,
        /// The same for two requests of a load whose whole addresses were the same, query strings included.
        pub address_id: u32,
        pub method: String,
        pub kind: ResourceKind,
        /// The first that the browser gave it, if it changed.
        pub priority: Option<Priority>,
        /// Whether it holds up the parser or the first paint, where the browser tells.
        pub is_blocking: Option<bool>,
        pub initiator: Option<Initiator>,
        pub start_ms: Millis,
        /// For one that is unfinished, the end of the recording.
        pub end_ms: Millis,
        pub phases: RequestPhases,
        pub outcome: RequestOutcome,
        /// The browser's own code for a failure, such as `net::ERR_TIMED_OUT`.
        pub error: Option<String>,
        pub status: Option<u16>,
        pub version: Option<HttpVersion>,
        pub served: Served,
        /// Whether an earlier visit had already fetched the same file.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub is_repeat: bool,
        /// Whether it went through a proxy, which only a network log tells. `server` is then the proxy's address.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub is_proxied: bool,
        /// Only a network log tells these apart.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub proxy: Option<ProxyWaits>,
        pub media_type: Option<String>,
        /// As they came over the network, headers included.
        pub wire_bytes: Option<Bytes>,
        /// The body, unpacked.
        pub content_bytes: Option<Bytes>,
        /// The size of the request's own body.
        pub sent_bytes: Option<Bytes>,
        /// The same for two requests of a load that used the same connection.
        pub connection: Option<u32>,
        pub server: Option<std::net::IpAddr>,
        /// Only [`KEPT_HEADERS`] and [`REQUEST_ID_HEADERS`], named in lower case.
        pub headers: Vec<Header>,
        /// Those of a web socket or a stream, in order. A socket's request ends with its handshake.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<PushedMessage>>", optional)]
        pub messages: Vec<PushedMessage>,
        /// Set by the analysis.
        pub role: Role,
    }

    #[derive(Copy)]
    pub struct PushedMessage {
        pub at_ms: Millis,
        /// By the page.
        pub is_sent: bool,
    }

    #[derive(Copy)]
    pub struct Initiator {
        pub kind: InitiatorKind,
        /// The index of the document, style sheet, script or redirect that asked, if it is in the load.
        pub request: Option<u32>,
    }

    /// They follow one another in this order and never overlap. Null if it did not happen or was not seen.
    #[derive(Default, Copy)]
    pub struct RequestPhases {
        /// Held back by the browser's scheduler.
        pub queued_ms: Option<Millis>,
        /// Waiting for a connection, or for what the browser does not tell.
        pub stalled_ms: Option<Millis>,
        /// Choosing the proxy, as by a PAC script.
        pub proxy_ms: Option<Millis>,
        pub dns_ms: Option<Millis>,
        /// Without the look-up and without TLS.
        pub connect_ms: Option<Millis>,
        pub tls_ms: Option<Millis>,
        pub send_ms: Option<Millis>,
        pub wait_ms: Option<Millis>,
        pub receive_ms: Option<Millis>,
    }

    #[derive(Default, Copy)]
    pub struct ProxyWaits {
        /// The part of `proxy_ms` in which the PAC script was being found and downloaded.
        pub script_ms: Option<Millis>,
        /// The part of `proxy_ms` that went on proxies which failed, before the next of the list was tried.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub failover_ms: Option<Millis>,
        /// The part of `connect_ms` from sending CONNECT until the proxy's answer.
        pub tunnel_ms: Option<Millis>,
    }

    pub struct HarPage {
        /// Counted from 1.
        pub number: u32,
        pub url: String,
        /// UTC, as in RFC 3339.
        pub started: Option<String>,
        pub requests: u32,
        pub total_ms: Millis,
    }

    #[derive(Copy)]
    pub struct Step {
        pub kind: StepKind,
        /// The index of the request; for the browser's own time, of the one whose arrival set it to work.
        pub request: Option<u32>,
        pub start_ms: Millis,
        pub end_ms: Millis,
        /// The finding that this step is part of.
        pub cause: Option<Cause>,
    }

    pub struct HostRow {
        pub host: String,
        /// Whether it is under the same registered domain as the page.
        pub is_own: bool,
        pub requests: u32,
        pub failed: u32,
        pub wire_bytes: Bytes,
        /// Its time on the chain.
        pub waited_ms: Millis,
        /// From its quickest connection.
        pub rtt_ms: Option<Millis>,
    }

    #[derive(Copy)]
    pub struct Culprit {
        pub cause: Cause,
        /// An index into the requests.
        pub request: Option<u32>,
        /// What mending this cause alone saves: less than its cost where another delay runs beside it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub saving_ms: Option<Millis>,
    }

    pub struct WarmLoad {
        pub total_ms: Millis,
        pub requests: u32,
        pub from_cache: u32,
        pub wire_bytes: Bytes,
        /// The verdict of that load.
        pub cause: Cause,
        pub host: Option<String>,
        /// Present where this visit's trouble, and not the first's, is the one to mend.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub trouble: Option<WarmTrouble>,
    }

    pub struct WarmTrouble {
        /// Its times are those of the second visit.
        pub finding: Finding,
        /// The index of the first load's request for the same address.
        pub request: Option<u32>,
        pub total_if_fixed_ms: Millis,
    }

    pub struct BlockedLoad {
        pub host: String,
        /// What the replay of the first load gives without that host.
        pub predicted_ms: Millis,
        pub measured_ms: Millis,
        pub showing: BlockedShowing,
    }

    pub struct TestedAlone {
        /// An index into the requests.
        pub request: u32,
        pub side: Box<Side>,
        /// Whether it was not fetched again, and the side is that of its own connection in a network log.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        pub is_from_log: bool,
    }
}

impl ResourceKind {
    /// One that a server has ready, unlike a document or data.
    pub fn is_static(self) -> bool {
        matches!(self, Self::Script | Self::Stylesheet | Self::Image | Self::Font)
    }
}

impl Load {
    /// The requests without those of a HAR's other pages.
    pub fn of_page(&self) -> &[LoadRequest] {
        &self.requests[..self.requests.partition_point(|request| request.role != Role::OtherPage)]
    }

    pub fn request(&self, index: u32) -> Option<&LoadRequest> {
        self.requests.get(index as usize)
    }

    pub fn host(&self, name: &str) -> Option<&HostRow> {
        self.hosts.iter().find(|row| row.host == name)
    }

    /// The index of the request that the costliest finding of this cause is about.
    pub fn culprit(&self, cause: Cause) -> Option<u32> {
        match self.warm_trouble(cause) {
            Some(trouble) => trouble.request,
            None => self.culprits.iter().find(|culprit| culprit.cause == cause)?.request,
        }
    }

    /// Present where the finding of this cause is about the second visit.
    pub fn warm_trouble(&self, cause: Cause) -> Option<&WarmTrouble> {
        self.warm.as_ref()?.trouble.as_ref().filter(|trouble| trouble.finding.cause == cause)
    }

    /// Whether the screen was watched, and the content did not come.
    pub fn was_never_drawn(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.content_ms.is_none())
    }

    /// Whether it drew about as much as another load of the page, as far as both were seen. Adverts and news differ.
    pub fn is_as_whole_as(&self, other: &Load) -> bool {
        let screens = self.screen.as_ref().zip(other.screen.as_ref());
        !self.was_never_drawn() && screens.is_none_or(|(own, other)| own.coverage >= other.coverage * 0.8)
    }

    /// How many times longer the page's work took for want of a processor, if it lacked one most of the time.
    /// On two cores the browser's own processes take up to that much from one another.
    pub fn starved_by(&self) -> Option<f64> {
        self.processor_share.filter(|share| *share > 0.0 && *share < 0.5).map(f64::recip)
    }

    pub fn wire_bytes(&self) -> Bytes {
        self.of_page().iter().filter_map(|request| request.wire_bytes).sum()
    }
}

impl LoadRequest {
    pub fn duration(&self) -> Millis {
        (self.end_ms - self.start_ms).positive()
    }

    /// No response came whole, or the one that came is an error.
    pub fn has_failed(&self) -> bool {
        !matches!(self.outcome, RequestOutcome::Answered | RequestOutcome::Unfinished)
            || self.status.is_some_and(|status| status >= 400)
    }
}

impl Step {
    pub fn duration(&self) -> Millis {
        self.end_ms - self.start_ms
    }
}
