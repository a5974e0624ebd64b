//! Things worth telling that are not the verdict.

use crate::{Cause, Figures, codes, records};

codes! {
    /// About the site or the path.
    pub enum RemarkKind {
        HttpError = "http_error",
        CaptivePortal = "captive_portal",
        TlsInspection = "tls_inspection",
        FirstWindow = "first_window",
        SkipsSlowStart = "skips_slow_start",
        LargeTlsRecord = "large_tls_record",
        CertificateRoundTrip = "certificate_round_trip",
        Tls12RoundTrip = "tls12_round_trip",
        NagleStall = "nagle_stall",
        Bufferbloat = "bufferbloat",
        Reordering = "reordering",
        HeadOfLine = "head_of_line",
        UncompressedText = "uncompressed_text",
        BacksOffOnLoss = "backs_off_on_loss",
        PacesThroughLoss = "paces_through_loss",
        NoDistinctBursts = "no_distinct_bursts",
        OwnLineIsFaster = "own_line_is_faster",
        AwaitedContinue = "awaited_continue",
        WindowScaleRewritten = "window_scale_rewritten",
        WindowOverrun = "window_overrun",
        StraySacks = "stray_sacks",
        LossReportsIgnored = "loss_reports_ignored",
        NoSack = "no_sack",
        CongestionMarks = "congestion_marks",
        Fragments = "fragments",
        SmallSegments = "small_segments",
        NeedlessRetransmissions = "needless_retransmissions",
        Timeouts = "timeouts",
        Scraps = "scraps",
        HopLimitChanged = "hop_limit_changed",
        Reset = "reset",
    }

    /// About the evidence itself, and how far it reaches.
    pub enum CaveatKind {
        TooSmall = "too_small",
        SizeLimit = "size_limit",
        TimeLimit = "time_limit",
        AssumedLine = "assumed_line",
        PlainHttp = "plain_http",
        ViaProxy = "via_proxy",
        ProxyByPolicy = "proxy_by_policy",
        ProxyScriptFailed = "proxy_script_failed",
        BoxBetween = "box_between",
        SocketEvidence = "socket_evidence",
        NoSocketFigures = "no_socket_figures",
        CaptureRefused = "capture_refused",
        CaptureEmpty = "capture_empty",
        CaptureDrops = "capture_drops",
        CaptureMissed = "capture_missed",
        CaptureDuplicates = "capture_duplicates",
        CutOff = "cut_off",
        LeftOpen = "left_open",
        MidStream = "mid_stream",
        OneDirection = "one_direction",
        TakenAtServer = "taken_at_server",
        Upload = "upload",
        SeveralSites = "several_sites",
        SeveralRequests = "several_requests",
        OwnBacklog = "own_backlog",
        OwnCertificateCheck = "own_certificate_check",
        Interrupted = "interrupted",
        ClockStepped = "clock_stepped",
        TimeRunsBack = "time_runs_back",
        OnlyDocument = "only_document",
        NotAPage = "not_a_page",
        SignInPage = "sign_in_page",
        SignedIn = "signed_in",
        PageDialogs = "page_dialogs",
        PagePopUps = "page_pop_ups",
        PageDownload = "page_download",
        PlainHttpNotTried = "plain_http_not_tried",
        OpenedOnce = "opened_once",
        RepeatDiffered = "repeat_differed",
        NotRepeatedAfterRefusal = "not_repeated_after_refusal",
        CertificateNotInBrowser = "certificate_not_in_browser",
        StillLoading = "still_loading",
        Quic = "quic",
    }
}

records! {
    pub struct Remark {
        pub kind: RemarkKind,
        pub figures: Figures,
    }

    pub struct Caveat {
        pub kind: CaveatKind,
        pub figures: Figures,
    }
}

impl RemarkKind {
    pub fn with(self, figures: Figures) -> Remark {
        Remark { kind: self, figures }
    }

    /// Whether a healthy connection never shows it. No verdict is sure until a cause explains it.
    pub fn is_anomaly(self) -> bool {
        self.explanations().is_some()
    }

    /// Whether this anomaly follows from the cause's own mechanism.
    pub fn is_explained_by(self, cause: Cause) -> bool {
        self.explanations().is_some_and(|causes| causes.contains(&cause))
    }

    fn explanations(self) -> Option<&'static [Cause]> {
        use Cause::*;
        use RemarkKind::*;
        Some(match self {
            WindowScaleRewritten | WindowOverrun | StraySacks | LossReportsIgnored | NoSack => &[Middlebox],
            Scraps => &[Middlebox, ReceiverStall],
            CongestionMarks => &[LinkCapacity, BusyLine, Middlebox],
            Fragments | SmallSegments => &[MtuBlackHole, Middlebox],
            Timeouts => &[PacketLoss, Policer, Outage, BusyLine, MtuBlackHole, Middlebox],
            NeedlessRetransmissions => {
                &[PacketLoss, Policer, Outage, BusyLine, MtuBlackHole, Middlebox, LinkCapacity]
            }
            HopLimitChanged | Reset => &[Middlebox, Outage],
            _ => return None,
        })
    }
}

impl CaveatKind {
    pub fn with(self, figures: Figures) -> Caveat {
        Caveat { kind: self, figures }
    }

    pub fn plain(self) -> Caveat {
        self.with(Figures::default())
    }
}
