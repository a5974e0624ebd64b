//! Things worth telling that are not the verdict.

use crate::{Figures, codes, records};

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
    }

    /// About the evidence itself, and how far it reaches.
    pub enum CaveatKind {
        TooSmall = "too_small",
        SizeLimit = "size_limit",
        TimeLimit = "time_limit",
        AssumedLine = "assumed_line",
        PlainHttp = "plain_http",
        ViaProxy = "via_proxy",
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
        OpenedOnce = "opened_once",
        RepeatDiffered = "repeat_differed",
        NotRepeatedAfterRefusal = "not_repeated_after_refusal",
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
}

impl CaveatKind {
    pub fn with(self, figures: Figures) -> Caveat {
        Caveat { kind: self, figures }
    }

    pub fn plain(self) -> Caveat {
        self.with(Figures::default())
    }
}
