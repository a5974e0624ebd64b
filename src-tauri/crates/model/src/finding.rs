//! Findings are codes with figures. They are put into words only when shown.

use crate::{Figures, Millis, codes, records};

codes! {
    pub enum Cause {
        RoundTrips = "round_trips",
        LinkCapacity = "link_capacity",
        SendWindow = "send_window",
        ReceiveWindow = "receive_window",
        NoWindowScaling = "no_window_scaling",
        Http2Window = "http2_window",
        ReceiverStall = "receiver_stall",
        SenderPacing = "sender_pacing",
        PacketLoss = "packet_loss",
        Policer = "policer",
        MtuBlackHole = "mtu_black_hole",
        SlowDns = "slow_dns",
        ConnectRetry = "connect_retry",
        Ipv6Fallback = "ipv6_fallback",
        DeadAddress = "dead_address",
        SlowProxy = "slow_proxy",
        SlowTls = "slow_tls",
        Redirects = "redirects",
        ServerWait = "server_wait",
        ClientWait = "client_wait",
        ThisComputer = "this_computer",
        Unexplained = "unexplained",
        BusyLine = "busy_line",
        Outage = "outage",
        Middlebox = "middlebox",
        BlockedHost = "blocked_host",
        FailedRequest = "failed_request",
        SlowTransfer = "slow_transfer",
        HeavyPage = "heavy_page",
        RequestChain = "request_chain",
        ConnectionLimit = "connection_limit",
        ScriptTime = "script_time",
        VpnDetour = "vpn_detour",
        SlowLogin = "slow_login",
        NotTested = "not_tested",
        PageTimer = "page_timer",
        FarHost = "far_host",
        NotCompressed = "not_compressed",
        NotCached = "not_cached",
        SlowAddress = "slow_address",
        SlowQuic = "slow_quic",
        SlowUpload = "slow_upload",
    }

    pub enum Confidence {
        Low = "low",
        Medium = "medium",
        High = "high",
    }

    /// Who can fix it.
    pub enum Owner {
        You = "you",
        ItStaff = "it_staff",
        Provider = "provider",
        Site = "site",
        Nobody = "nobody",
    }

    /// Where on the way the trouble is.
    pub enum Place {
        ThisComputer = "this_computer",
        /// Wi-Fi or cable, up to the first router.
        LocalNetwork = "local_network",
        /// From there to the provider's first router.
        Line = "line",
        Vpn = "vpn",
        Proxy = "proxy",
        /// Between the provider and the site's network.
        Internet = "internet",
        /// Its servers and its own uplink.
        Site = "site",
    }

    /// Where the cause sits. The cause names a role, such as the sender; this names the machine.
    pub enum Party {
        Client = "client",
        Server = "server",
        Path = "path",
        Unknown = "unknown",
    }
}

impl Cause {
    /// Whether somebody could mend it. Distance and a full line are facts of life.
    pub fn is_fault(self) -> bool {
        !matches!(self, Cause::RoundTrips | Cause::LinkCapacity | Cause::Unexplained | Cause::NotTested)
    }

    /// A line that was never quiet shows neither its own speed nor its own round trip, and a slow send does not
    /// show how fast the uplink could be.
    pub fn has_known_gain(self) -> bool {
        self.is_fault() && !matches!(self, Cause::BusyLine | Cause::SlowUpload)
    }
}

records! {
    /// A part of the charts' time axis.
    #[derive(Copy)]
    pub struct Stretch {
        pub start_ms: Millis,
        pub end_ms: Millis,
    }

    pub struct Finding {
        pub cause: Cause,
        /// The time that would be saved if this cause alone were gone.
        pub cost_ms: Millis,
        pub confidence: Confidence,
        pub party: Party,
        pub owner: Owner,
        pub figures: Figures,
        pub stretch: Stretch,
        /// What else could look like this, where the evidence does not settle it.
        pub candidates: Vec<Cause>,
        /// How sure it is that `owner` is the one who can fix it; `confidence` is of the cause alone.
        pub owner_confidence: Option<Confidence>,
        /// In a page: the name, without a port, of the host whose request is at fault.
        pub host: Option<String>,
    }

    /// A cause that was looked for and not found, with the figures that clear it.
    pub struct RuledOut {
        pub cause: Cause,
        pub figures: Figures,
    }

    /// What the connection or the load showed by itself. Every conclusion starts from it, so that later evidence
    /// is weighed together with all that came before.
    pub struct Basis {
        pub candidates: Vec<Finding>,
        /// What they cost together, with those that are too small to list.
        pub lost_ms: Millis,
        /// How sure it is that nothing is broken, if no candidate matters. Null where too little was seen.
        pub healthy_confidence: Option<Confidence>,
        /// The most that this evidence can bear.
        pub confidence_limit: Confidence,
        /// Whether the other side of the test suffered from the same link. Null where that was not shown.
        pub is_shared_with_other_side: Option<bool>,
        /// Whether it only shows, beside a slower side, what the line can do.
        pub is_control: bool,
    }

    pub struct Verdict {
        pub cause: Cause,
        pub confidence: Confidence,
        /// The total without this cause alone; null where it is not a fault, or where that time is not known.
        pub total_if_fixed_ms: Option<Millis>,
        /// A second cause that costs nearly as much.
        pub tied_with: Option<Cause>,
        /// Who can fix it; null where nothing is broken, or the cause is not known.
        pub owner: Option<Owner>,
        /// Null where it was not shown.
        pub place: Option<Place>,
        pub owner_confidence: Option<Confidence>,
        /// In a page: the name, without a port, of the host whose request is at fault.
        pub host: Option<String>,
    }
}

impl Basis {
    pub fn of(candidates: Vec<Finding>) -> Basis {
        Basis {
            lost_ms: candidates.iter().map(|candidate| candidate.cost_ms).sum(),
            candidates,
            healthy_confidence: None,
            confidence_limit: Confidence::High,
            is_shared_with_other_side: None,
            is_control: false,
        }
    }
}

impl Verdict {
    /// For a side with too little to go on.
    pub const NONE: Verdict = Verdict {
        cause: Cause::Unexplained,
        confidence: Confidence::Low,
        total_if_fixed_ms: None,
        tied_with: None,
        owner: None,
        place: None,
        owner_confidence: None,
        host: None,
    };
}
