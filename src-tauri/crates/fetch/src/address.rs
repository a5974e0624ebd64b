//! Addresses as people type and paste them.

use burstscope_model::{Failure, FailureKind};
use std::net::Ipv6Addr;
use unicode_normalization::UnicodeNormalization;
use url::Url;

const BRACKETS: [(char, char); 5] = [('<', '>'), ('(', ')'), ('（', '）'), ('《', '》'), ('【', '】')];
const QUOTES: &str = "\"'`“”‘’«»「」『』＂＇";
/// What chat programs and word processors slip in unseen.
const INVISIBLE: [char; 9] =
    ['\u{200b}', '\u{200e}', '\u{200f}', '\u{202a}', '\u{202c}', '\u{2060}', '\u{feff}', '\u{ad}', '\u{0}'];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Address {
    pub url: Url,
    pub scheme_assumed: bool,
}

impl Address {
    pub fn parse(typed: &str) -> Result<Address, Failure> {
        let bad = || FailureKind::BadAddress.about(without_credentials(typed.trim()));
        let text = tidy(typed);
        let (scheme, rest) = split_scheme(&text);
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#', '\\']).unwrap_or(rest.len()));
        let authority = match authority.parse::<Ipv6Addr>() {
            Ok(ip) => format!("[{ip}]"),
            Err(_) => authority.trim().to_owned(),
        };
        let assumed = if authority.ends_with(":80") { "http" } else { "https" };
        let name = scheme.clone().unwrap_or(assumed.into());
        if name != "http" && name != "https" {
            return Err(FailureKind::UnsupportedScheme.about(name));
        }
        if authority.is_empty() {
            return Err(bad());
        }
        let mut url = Url::parse(&format!("{name}://{authority}{path}")).map_err(|_| bad())?;
        url.set_fragment(None);
        Ok(Address { url, scheme_assumed: scheme.is_none() })
    }
}

/// A URL as it may be shown and saved: without its user name and password.
pub fn shown(url: &Url) -> String {
    let mut url = url.clone();
    let _ = (url.set_username(""), url.set_password(None));
    url.into()
}

pub(crate) fn without_credentials(text: &str) -> &str {
    text.rsplit('@').next().unwrap_or(text)
}

fn tidy(typed: &str) -> String {
    let visible: String = typed.chars().filter(|letter| !INVISIBLE.contains(letter)).collect();
    let mut text = visible.trim_matches(|letter: char| letter.is_whitespace() || QUOTES.contains(letter));
    text = text.trim_end_matches(['。', '，', '；']);
    for (open, close) in BRACKETS {
        text = text.strip_prefix(open).and_then(|inner| inner.strip_suffix(close)).unwrap_or(text).trim();
    }
    // Full-width forms in a path may be a file's real name, unless the slashes were typed that way too.
    let path = text
        .match_indices('/')
        .map(|(at, _)| at)
        .find(|&at| !text[..at].ends_with([':', '：', '/']) && !text[at + 1..].starts_with('/'));
    let (front, path) = text.split_at(path.filter(|_| !text.contains('／')).unwrap_or(text.len()));
    front.nfkc().map(|letter| if letter == '。' { '.' } else { letter }).chain(path.chars()).collect()
}

fn split_scheme(text: &str) -> (Option<String>, &str) {
    let is_scheme = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let Some((name, rest)) = text.split_once(':').filter(|(name, _)| is_scheme(name.trim())) else {
        return (None, text.strip_prefix("//").unwrap_or(text));
    };
    let name = name.trim().to_ascii_lowercase();
    // Anything else before a colon is a host with a port, a user with a password, or part of an IPv6 address.
    let is_known = ["http", "https", "mailto", "javascript", "data", "about"].contains(&name.as_str());
    if is_known || rest.starts_with(['/', '\\']) {
        (Some(name), rest.trim_start_matches(['/', '\\', ' ']))
    } else {
        (None, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_work_as_people_type_them() {
        for (typed, meant) in [
            ("example.org", "https://example.org/"),
            ("  \"HTTP://Example.ORG/Path\"\n", "http://example.org/Path"),
            ("<https://example.org/a b>", "https://example.org/a%20b"),
            ("“example.org:8443/x?y=1#top”", "https://example.org:8443/x?y=1"),
            ("localhost:80", "http://localhost/"),
            ("https:/example.org", "https://example.org/"),
            ("https:// example.org", "https://example.org/"),
            ("\u{200b}example.org\u{a0}", "https://example.org/"),
            ("北京大学.中国", "https://xn--1lq90ic7fzpc.xn--fiqs8s/"),
            ("bücher.example", "https://xn--bcher-kva.example/"),
            ("ｈｔｔｐｓ：／／ｅｘａｍｐｌｅ。ｏｒｇ：８４４３／ａ", "https://example.org:8443/a"),
            ("http：//example。org/（1）.pdf。", "http://example.org/%EF%BC%881%EF%BC%89.pdf"),
            ("fd00::1", "https://[fd00::1]/"),
            ("::1", "https://[::1]/"),
            ("http://[::1]:8080/", "http://[::1]:8080/"),
            ("example.org/go?to=http://other.example/", "https://example.org/go?to=http://other.example/"),
        ] {
            assert_eq!(
                Address::parse(typed).map(|address| address.url.into()),
                Ok(meant.to_owned()),
                "{typed}"
            );
        }
    }

    #[test]
    fn what_is_no_web_address_says_why() {
        let kind = |typed| Address::parse(typed).unwrap_err().code;
        for typed in ["", "   ", "https://", "two words", "example.org:99999", "/just/a/path"] {
            assert_eq!(kind(typed), FailureKind::BadAddress, "{typed}");
        }
        for typed in ["ftp://example.org", "file:///etc/hosts", "mailto:a@example.org", "C:\\capture.pcap"] {
            assert_eq!(kind(typed), FailureKind::UnsupportedScheme, "{typed}");
        }
    }

    #[test]
    fn passwords_are_not_shown() {
        let address = Address::parse("ann:secret@example.org").unwrap();
        assert_eq!(shown(&address.url), "https://example.org/");

        assert_eq!(Address::parse("ann:secret@no host").unwrap_err().detail, "no host");
    }
}
