//! Why a side could not be measured.

use crate::{codes, records};

codes! {
    pub enum FailureKind {
        BadAddress = "bad_address",
        UnsupportedScheme = "unsupported_scheme",
        BadCaFile = "bad_ca_file",
        BadHeader = "bad_header",
        PrivateAddress = "private_address",
        NoSuchName = "no_such_name",
        DnsFailed = "dns_failed",
        Refused = "refused",
        Unreachable = "unreachable",
        ConnectTimeout = "connect_timeout",
        CertificateUntrusted = "certificate_untrusted",
        CertificateExpired = "certificate_expired",
        CertificateWrongName = "certificate_wrong_name",
        TlsFailed = "tls_failed",
        TlsTimeout = "tls_timeout",
        NoResponse = "no_response",
        ClosedEarly = "closed_early",
        BadResponse = "bad_response",
        HeadersTooLarge = "headers_too_large",
        RedirectLoop = "redirect_loop",
        TooManyRedirects = "too_many_redirects",
        BadRedirect = "bad_redirect",
        BodyReset = "body_reset",
        BodyCutShort = "body_cut_short",
        ConnectionLost = "connection_lost",
        BadProxy = "bad_proxy",
        ProxyUnreachable = "proxy_unreachable",
        ProxyLogin = "proxy_login",
        ProxyScheme = "proxy_scheme",
        ProxyRefused = "proxy_refused",
        Cancelled = "cancelled",
        FileUnreadable = "file_unreadable",
        NotAFile = "not_a_file",
        FileEmpty = "file_empty",
        FileEtl = "file_etl",
        FileHar = "file_har",
        FileArchive = "file_archive",
        FileNetMon = "file_netmon",
        FileUnknown = "file_unknown",
        FileDamaged = "file_damaged",
        FileLinkType = "file_link_type",
        OnlyQuic = "only_quic",
        NoTcp = "no_tcp",
        NoSuchConnection = "no_such_connection",
        NoData = "no_data",
        NotAGet = "not_a_get",
        BadPaste = "bad_paste",
        BadLink = "bad_link",
        LinkTooLong = "link_too_long",
        NotAReport = "not_a_report",
        ReportDamaged = "report_damaged",
        ReportTooNew = "report_too_new",
        ReportTooLarge = "report_too_large",
        ReportTooComplex = "report_too_complex",
        FileTooLarge = "file_too_large",
        UnpackedTooLarge = "unpacked_too_large",
        TooManyPackets = "too_many_packets",
        TooManyConnections = "too_many_connections",
        ConnectionTooLong = "connection_too_long",
        TooLarge = "too_large",
        CannotSave = "cannot_save",
        UnknownForm = "unknown_form",
        NoPackets = "no_packets",
        Internal = "internal",
        HarCutOff = "har_cut_off",
        HarDamaged = "har_damaged",
        HarEmpty = "har_empty",
        HarTooLarge = "har_too_large",
        NotAHar = "not_a_har",
        SeveralHars = "several_hars",
        TooManyRequests = "too_many_requests",
        NoSuchPage = "no_such_page",
        PageFailed = "page_failed",
        NoBrowser = "no_browser",
        BrowserForbidden = "browser_forbidden",
        BrowserFailed = "browser_failed",
        BrowserClosed = "browser_closed",
        NothingRecorded = "nothing_recorded",
        /// Also stands in for a failure whose code this version does not know.
        NeedsNewer = "needs_newer",
    }
}

records! {
    pub struct Failure {
        pub code: FailureKind,
        /// The name, address or system message concerned. Untrusted text.
        pub detail: String,
    }
}

impl FailureKind {
    pub fn about(self, detail: impl ToString) -> Failure {
        Failure { code: self, detail: detail.to_string() }
    }
}
