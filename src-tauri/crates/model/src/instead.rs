//! What came in place of the page or file that the user meant to test.

use crate::{codes, records};

codes! {
    pub enum InsteadKind {
        SignInForm = "sign_in_form",
        /// 401, with a scheme that needs a password or a token.
        Password = "password",
        /// 401, with Negotiate or NTLM on offer: the user's own sign-in may do.
        CompanyLogin = "company_login",
        Denied = "denied",
        Missing = "missing",
        Busy = "busy",
        ServerError = "server_error",
        ProxyBlock = "proxy_block",
        /// A proxy's own error page: it could not reach the site.
        ProxyError = "proxy_error",
        BotCheck = "bot_check",
        /// A page whose only job is to send a browser on.
        Forwarding = "forwarding",
        CaptivePortal = "captive_portal",
        TooLarge = "too_large",
        WrongMethod = "wrong_method",
        /// Any other refusal.
        Refused = "refused",
    }
}

records! {
    pub struct Instead {
        pub kind: InsteadKind,
        pub status: Option<u16>,
        /// Who answered, where that is not the host that was asked.
        pub host: Option<String>,
        /// Where a forwarding page leads, without its query.
        pub forwards_to: Option<String>,
    }
}

impl InsteadKind {
    /// What an HTTP status says by itself (RFC 9110, and RFC 6585 for 429 and 511).
    pub fn of_status(status: u16) -> Option<InsteadKind> {
        Some(match status {
            401 => InsteadKind::Password,
            403 | 451 => InsteadKind::Denied,
            404 | 410 => InsteadKind::Missing,
            405 | 501 => InsteadKind::WrongMethod,
            407 => InsteadKind::ProxyBlock,
            413 => InsteadKind::TooLarge,
            429 | 503 => InsteadKind::Busy,
            511 => InsteadKind::CaptivePortal,
            500.. => InsteadKind::ServerError,
            400.. => InsteadKind::Refused,
            _ => return None,
        })
    }

    pub fn with(self, status: Option<u16>) -> Instead {
        Instead { kind: self, status, host: None, forwards_to: None }
    }
}
