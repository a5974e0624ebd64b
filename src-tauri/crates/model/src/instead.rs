//! What came in place of the page or file that the user meant to test.

use crate::{Owner, codes, records};

/// How Cloudflare, AWS and Vercel mark a check for robots, whatever its status.
const CHALLENGE_HEADERS: [&str; 3] = ["cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated"];

codes! {
    pub enum InsteadKind {
        SignInForm = "sign_in_form",
        /// 401, with a scheme that needs a password or a token.
        Password = "password",
        /// 401, with Negotiate or NTLM on offer: the user's own sign-in may do.
        CompanyLogin = "company_login",
        /// An error page that wants a client certificate, and one that turns down the one shown.
        NoCertificate = "no_certificate",
        WrongCertificate = "wrong_certificate",
        Denied = "denied",
        Missing = "missing",
        Busy = "busy",
        ServerError = "server_error",
        ProxyBlock = "proxy_block",
        /// 407.
        ProxyPassword = "proxy_password",
        /// A proxy's own error page: it could not reach the site.
        ProxyError = "proxy_error",
        BotCheck = "bot_check",
        /// A page whose only job is to send a browser on.
        Forwarding = "forwarding",
        CaptivePortal = "captive_portal",
        TooLarge = "too_large",
        WrongMethod = "wrong_method",
        /// An upload that was answered as a success before its data had been taken.
        Unread = "unread",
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
    pub fn owner(self) -> Owner {
        match self {
            InsteadKind::Busy | InsteadKind::ServerError | InsteadKind::TooLarge => Owner::Site,
            InsteadKind::ProxyBlock | InsteadKind::ProxyError => Owner::ItStaff,
            // The next step is the user's: to sign in, or to correct the address.
            _ => Owner::You,
        }
    }

    /// What an HTTP status says by itself (RFC 9110, and RFC 6585 for 429 and 511).
    pub fn of_status(status: u16) -> Option<InsteadKind> {
        Some(match status {
            401 => InsteadKind::Password,
            403 | 451 => InsteadKind::Denied,
            404 | 410 => InsteadKind::Missing,
            405 | 501 => InsteadKind::WrongMethod,
            407 => InsteadKind::ProxyPassword,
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

impl Instead {
    /// What a response's status and headers say, before its page is read.
    pub fn of_head<T: AsRef<str>>(status: u16, header: impl Fn(&str) -> Option<T>) -> Option<Instead> {
        let value = |name: &str| header(name).map(|value| value.as_ref().to_ascii_lowercase());
        let is_challenge =
            |name: &&str| value(name).is_some_and(|how| how == "challenge" || how == "captcha");
        let takes_a_ticket =
            |offer: &str| matches!(offer.split_whitespace().next(), Some("negotiate" | "ntlm"));
        let kind = match (InsteadKind::of_status(status), value("x-squid-error")) {
            _ if CHALLENGE_HEADERS.iter().any(is_challenge) => InsteadKind::BotCheck,
            (Some(_), Some(error)) if status != 407 && error.contains("access_denied") => {
                InsteadKind::ProxyBlock
            }
            (Some(InsteadKind::Busy | InsteadKind::ServerError), Some(_)) => InsteadKind::ProxyError,
            (Some(InsteadKind::Password), _)
                if value("www-authenticate").is_some_and(|offers| offers.split(',').any(takes_a_ticket)) =>
            {
                InsteadKind::CompanyLogin
            }
            (kind, _) => kind?,
        };
        Some(kind.with(Some(status)))
    }
}
