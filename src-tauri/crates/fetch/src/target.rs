//! One thing to fetch: an address, and the secrets that open it.

use crate::address::Address;
use crate::typed::Typed;
use crate::upload::Upload;
use burstscope_address::{Secrecy, clean_found, clean_typed};
use burstscope_model::{Bytes, Failure, FailureKind};
use http::Method;
use http::header::{ACCEPT, ACCEPT_ENCODING, HeaderMap, HeaderName, HeaderValue, IF_NONE_MATCH, RANGE};
use percent_encoding::percent_decode_str;
use url::{Origin, Url};

/// A browser's own headers of these kinds would get a partial, empty or misframed answer.
const IGNORED_HEADERS: [&str; 13] = [
    "accept-encoding",
    "connection",
    "content-length",
    "host",
    "if-match",
    "if-modified-since",
    "if-none-match",
    "if-range",
    "proxy-authorization",
    "range",
    "te",
    "transfer-encoding",
    "upgrade",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The body is counted and dropped. Compression is asked for as a browser would, and left packed.
    Measure,
    /// The body comes uncompressed. If this is not 0, it is kept, and ends after this much.
    Read(Bytes),
    /// Only the headers are wanted, and one byte is asked for.
    AskSize,
    Head,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Redirects {
    #[default]
    All,
    /// Only where the status asks for the same request again, only to the host that the user agreed to, and never from
    /// HTTPS to plain HTTP.
    AsForAnUpload,
    None,
}

/// What an experiment does differently from an ordinary test.
#[derive(Clone, Default)]
pub struct Variation {
    /// These only ever tighten the test's own limits.
    pub size_limit: Option<Bytes>,
    pub time_limit: Option<std::time::Duration>,
    /// The one address to use for a name.
    pub pinned: Option<(String, std::net::IpAddr)>,
    pub http1_only: bool,
    pub http3: Option<std::net::SocketAddr>,
    /// Without any proxy.
    pub direct: bool,
    /// A second request on the same connection.
    pub asks_twice: bool,
    /// So many more requests for the same file at once, if the connection speaks HTTP/2. It then carries as much as
    /// it does for a page of many such files.
    pub copies: u32,
    pub session: Option<std::sync::Arc<crate::Session>>,
    pub redirects: Redirects,
}

#[derive(Clone)]
pub struct Target {
    pub variation: Variation,
    pub url: Url,
    pub purpose: Purpose,
    /// Refuses private addresses at every hop, as is right for what a public page points to.
    pub public_only: bool,
    /// No scheme was typed, so plain HTTP is worth a try if HTTPS is not offered.
    scheme_assumed: bool,
    /// Sent to this origin only, and never recorded.
    secrets: (Origin, HeaderMap),
    /// Nobody chose this address or looked at its query, so all of that is a secret too.
    is_found: bool,
    fragment: Option<String>,
    upload: Option<Upload>,
}

impl Target {
    /// `typed` is an address or a request that a browser copied; `headers` are lines of `Name: value`.
    pub fn parse(typed: &str, headers: &[String]) -> Result<Target, Failure> {
        let Typed { address: Address { url, scheme_assumed, fragment }, headers: pasted } =
            Typed::parse(typed)?;
        let mut secrets = HeaderMap::new();
        for line in pasted.iter().flatten().chain(headers).filter(|line| !line.trim().is_empty()) {
            let (name, value) = header(line)?;
            if !IGNORED_HEADERS.contains(&name.as_str()) {
                secrets.append(name, value);
            }
        }
        let (secrets, is_found) = ((url.origin(), secrets), pasted.is_some());
        Ok(Target {
            variation: Variation::default(),
            url,
            purpose: Purpose::Measure,
            public_only: false,
            scheme_assumed,
            secrets,
            is_found,
            fragment,
            upload: None,
        })
    }

    /// A request that a page made.
    pub fn found(url: &str, headers: &[String]) -> Result<Target, Failure> {
        Ok(Target { is_found: true, ..Target::parse(url, headers)? })
    }

    /// Sends filler to this address instead of downloading it.
    pub fn uploading(mut self, upload: Upload) -> Target {
        self.variation.redirects = Redirects::AsForAnUpload;
        Target { upload: Some(upload), ..self }
    }

    pub fn upload(&self) -> Option<Upload> {
        self.upload
    }

    /// Another address, with the same secrets for the same origin. Nothing is uploaded to it.
    pub fn at(&self, url: Url, purpose: Purpose) -> Target {
        let mut url = url;
        if url.origin() == self.url.origin() && !has_login(&url) {
            let _ = (url.set_username(self.url.username()), url.set_password(self.url.password()));
        }
        Target { url, purpose, scheme_assumed: false, fragment: None, upload: None, ..self.clone() }
    }

    /// The same over plain HTTP, where that is what the person may have meant. Never with a secret.
    pub fn over_plain_http(&self) -> Option<Target> {
        let mut url = self.url.clone();
        let may_be_meant = self.scheme_assumed && url.scheme() == "https" && !self.has_secrets();
        (may_be_meant && url.set_scheme("http").is_ok()).then(|| Target {
            url,
            scheme_assumed: false,
            ..self.clone()
        })
    }

    pub fn fallback_after(&self, failure: FailureKind) -> Option<Target> {
        self.over_plain_http().filter(|_| self.may_mean_plain_http(failure))
    }

    /// No scheme was typed, and this failure shows that the site has no HTTPS. No public authority certifies a bare
    /// name such as `intranet`, so browsers open one over plain HTTP, whatever else its server has on port 443.
    pub fn may_mean_plain_http(&self, failure: FailureKind) -> bool {
        use FailureKind::*;
        let is_bare_name =
            self.url.port().is_none() && self.url.domain().is_some_and(|name| !name.contains('.'));
        let has_no_https = match failure {
            Refused | TlsFailed | NoCommonCipher => true,
            CertificateUntrusted | CertificateWrongName | CertificateExpired | CertificateTooLong => {
                is_bare_name
            }
            _ => false,
        };
        has_no_https && self.scheme_assumed && self.url.scheme() == "https"
    }

    pub fn has_secrets(&self) -> bool {
        has_login(&self.url)
            || !self.secrets.1.is_empty()
            || self.is_found
            || self.secrecy() == Secrecy::Token
    }

    pub fn secrecy(&self) -> Secrecy {
        Secrecy::of(&self.for_browser().0)
    }

    /// The password for an address on the way: its own, or the typed one if it is on the same origin.
    pub fn login_for(&self, url: &Url) -> Option<(String, String)> {
        let url = [url, &self.url].into_iter().find(|it| has_login(it) && it.origin() == url.origin())?;
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        Some((decoded(url.username()), decoded(url.password().unwrap_or_default())))
    }

    /// An address met on the way, as it may be shown and saved.
    pub fn shown(&self, url: &Url) -> String {
        if *url == self.url && !self.is_found { clean_typed(url) } else { clean_found(url.as_str()).0 }
    }

    pub(crate) fn is_found(&self) -> bool {
        self.is_found
    }

    pub fn name(&self) -> String {
        self.shown(&self.url)
    }

    pub(crate) fn method(&self) -> Method {
        let reading = if self.purpose == Purpose::Head { Method::HEAD } else { Method::GET };
        self.upload.map_or(reading, Upload::method)
    }

    /// The address with its fragment, and the secret headers for its origin.
    pub fn for_browser(&self) -> (Url, Vec<(String, String)>) {
        let mut url = self.url.clone();
        url.set_fragment(self.fragment.as_deref());
        let headers = self.secrets.1.iter().filter(|_| url.origin() == self.secrets.0);
        let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let headers = headers.map(|(name, value)| (name.to_string(), text(value))).collect();
        (url, headers)
    }

    pub(crate) fn headers_for(&self, url: &Url) -> HeaderMap {
        let mut headers =
            if url.origin() == self.secrets.0 { self.secrets.1.clone() } else { HeaderMap::new() };
        headers.entry(ACCEPT).or_insert(HeaderValue::from_static("*/*"));
        let encodings =
            if matches!(self.purpose, Purpose::Read(_)) { "identity" } else { "gzip, deflate, br" };
        headers.insert(ACCEPT_ENCODING, HeaderValue::from_static(encodings));
        if self.purpose == Purpose::AskSize {
            headers.insert(RANGE, HeaderValue::from_static("bytes=0-0"));
        }
        if self.upload.is_some_and(Upload::must_be_new) {
            headers.insert(IF_NONE_MATCH, HeaderValue::from_static("*"));
        }
        headers
    }
}

fn has_login(url: &Url) -> bool {
    !url.username().is_empty() || url.password().is_some()
}

/// The error names the header at most, since its value may be a secret.
fn header(line: &str) -> Result<(HeaderName, HeaderValue), Failure> {
    let (name, value) = line.split_once(':').ok_or_else(|| FailureKind::BadHeader.about(""))?;
    let name: HeaderName = name.trim().parse().map_err(|_| FailureKind::BadHeader.about(""))?;
    let mut value =
        HeaderValue::from_bytes(value.trim().as_bytes()).map_err(|_| FailureKind::BadHeader.about(&name))?;
    value.set_sensitive(true);
    Ok((name, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_to_their_own_origin_only() {
        let target =
            Target::parse("curl 'https://site.test/a?token=1' -b 'id=7' -H 'If-None-Match: x'", &[]).unwrap();
        let cookie = |url: &str| target.headers_for(&url.parse().unwrap()).contains_key("cookie");
        assert!(cookie("https://site.test/b"));
        assert!(
            !cookie("http://site.test/")
                && !cookie("https://site.test:444/")
                && !cookie("https://cdn.site.test/")
        );
        assert!(!target.headers_for(&target.url).contains_key("if-none-match"));
        assert_eq!(target.name(), "https://site.test/a");
    }

    #[test]
    fn secrets_are_never_retried_in_the_clear() {
        let retried =
            |typed, headers: &[String]| Target::parse(typed, headers).unwrap().over_plain_http().is_some();
        assert!(retried("site.test", &[]));
        assert!(
            !retried("https://site.test", &[])
                && !retried("ann:pw@site.test", &[])
                && !retried(":pw@site.test", &[])
                && !retried("site.test/a?access_token=1", &[])
                && !retried("site.test", &["Cookie: a".into()])
        );
    }

    #[test]
    fn only_a_bare_name_gets_past_a_bad_certificate_over_plain_http() {
        let falls_back = |typed| {
            Target::parse(typed, &[])
                .unwrap()
                .fallback_after(FailureKind::CertificateWrongName)
                .map(|it| it.name())
        };
        assert_eq!(falls_back("intranet/news").as_deref(), Some("http://intranet/news"));
        assert_eq!(["site.test", "https://intranet", "intranet:8443"].map(falls_back), [None, None, None]);
    }

    #[test]
    fn a_header_cannot_smuggle_another() {
        let failure = Target::parse("site.test", &["Cookie: secret\r\nX-Other: 1".into()]).err();
        assert_eq!(failure, Some(FailureKind::BadHeader.about("cookie")));
    }
}
