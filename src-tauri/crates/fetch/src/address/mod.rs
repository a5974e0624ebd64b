//! Addresses as people type and paste them.

mod prose;

pub(crate) use prose::{unescaped, without_punctuation};

use crate::typed::{Keyword, Refusal};
use std::net::Ipv6Addr;
use unicode_normalization::UnicodeNormalization;
use url::{ParseError, Url};

#[derive(Clone)]
pub(crate) struct Address {
    pub url: Url,
    pub scheme_assumed: bool,
    /// Never sent, but a page's scripts may choose what to show by it.
    pub fragment: Option<String>,
}

impl Address {
    /// As a person types one, or copies it out of a sentence.
    pub fn in_prose(text: &str) -> Result<Address, Refusal> {
        Address::exact(&prose::bare(text)?)
    }

    pub fn exact(text: &str) -> Result<Address, Refusal> {
        let text = in_half_width(text.trim());
        let (scheme, rest) = split_scheme(&text);
        if let Some(name) = scheme.as_ref().filter(|name| !["http", "https"].contains(&name.as_str())) {
            return Err(Refusal::Scheme(Keyword::at_start_of(name)));
        }
        let (login, rest) = split_login(rest);
        let (host, path) = rest.split_at(rest.find(['/', '?', '#', '\\']).unwrap_or(rest.len()));
        if may_be_a_login(host, path) {
            return Err(Refusal::UnclearLogin);
        }
        if scheme.is_none() && login.contains(char::is_whitespace) {
            return Err(Refusal::OtherWords);
        }
        let host = host.parse::<Ipv6Addr>().map_or_else(|_| host.trim().to_owned(), |ip| format!("[{ip}]"));
        if host.is_empty() {
            return Err(Refusal::NoAddress);
        }
        let name = scheme.as_deref().unwrap_or(if host.ends_with(":80") { "http" } else { "https" });
        let parsed = Url::parse(&format!("{name}://{}{host}{path}", login.replace('\\', "%5C")));
        let mut url = parsed.map_err(|error| match error {
            ParseError::InvalidPort => Refusal::BadPort,
            _ => Refusal::NoAddress,
        })?;
        let fragment = url.fragment().map(Into::into);
        url.set_fragment(None);
        Ok(Address { url, scheme_assumed: scheme.is_none(), fragment })
    }
}

/// The login keeps its @. A backslash ends a host's name, as in browsers, but not a Windows domain's, as in
/// `CORP\ann:password@host`.
fn split_login(text: &str) -> (&str, &str) {
    let authority = &text[..text.find(['/', '?', '#']).unwrap_or(text.len())];
    let is_path = |login: &str| {
        login.split_once('\\').is_some_and(|(first, rest)| {
            first.contains('.')
                && !rest.contains(':')
                && first.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_ok())
        })
    };
    text.split_at(authority.rfind('@').filter(|&at| !is_path(&text[..at])).map_or(0, |at| at + 1))
}

/// A login with an unescaped `/`, `?` or `#` reads as a host and a path, which would be contacted and saved.
fn may_be_a_login(host: &str, path: &str) -> bool {
    let Some((before, after)) = path.get(1..).and_then(|path| path.split_once('@')) else { return false };
    let (name, port) = host.rsplit_once(':').map_or((host, None), |(name, port)| (name, Some(port)));
    let is_one_word = !name.contains(['.', ':', '[']) && name != "localhost";
    // As in `logo@2x.png`, `/@scope` and `/users/ann@corp.example`.
    let is_usual_path = before.is_empty()
        || before.contains(['/', '='])
        || matches!(after.as_bytes(), [b'0'..=b'9', b'x', ..]);
    match port {
        _ if host.starts_with('[') || host.parse::<Ipv6Addr>().is_ok() => false,
        Some(port) if port.parse::<u16>().is_err() => true,
        Some(_) => is_one_word && !is_usual_path,
        None => {
            is_one_word
                && before.split('/').next().is_some_and(|first| first.contains(':') && !first.contains('='))
        }
    }
}

fn in_half_width(text: &str) -> String {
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
    use crate::typed::Typed;
    use burstscope_model::{Failure, FailureKind};

    fn parse(typed: &str) -> Result<Url, Failure> {
        Typed::parse(typed).map(|typed| typed.address.url)
    }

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
            ("example.org/file.zip.", "https://example.org/file.zip"),
            ("https://example.org.", "https://example.org/"),
            ("(https://example.org/a),", "https://example.org/a"),
            ("https://example.org/Mercury_(planet)).", "https://example.org/Mercury_(planet)"),
            ("\"https://example.org/Acme_Inc.\".", "https://example.org/Acme_Inc."),
            ("[the file](https://example.org/a_(1).zip).", "https://example.org/a_(1).zip"),
            ("[https://shown.example](<https://example.org/a> \"Title\")", "https://example.org/a"),
            ("[the file|https://example.org/a]", "https://example.org/a"),
            ("<https://example.org/a|the file>", "https://example.org/a"),
            ("**https://example.org/a**", "https://example.org/a"),
            ("example.org/a?f\\[0\\]=\\{1\\}", "https://example.org/a?f[0]={1}"),
            ("example.org/a\\?b\\=1\\&c", "https://example.org/a?b=1&c"),
            (
                "example.org/Shared Documents/Plan - final.pdf",
                "https://example.org/Shared%20Documents/Plan%20-%20final.pdf",
            ),
            ("example.org\\files\\logo@2x.png", "https://example.org/files/logo@2x.png"),
            ("http://wiki:8080/logo@2x.png", "http://wiki:8080/logo@2x.png"),
            ("http://wiki:8080/?from=ann@example.org", "http://wiki:8080/?from=ann@example.org"),
            ("[::1]", "https://[::1]/"),
            ("fd00::1", "https://[fd00::1]/"),
            ("::1", "https://[::1]/"),
            ("http://[::1]:8080/", "http://[::1]:8080/"),
            ("example.org/go?to=http://other.example/", "https://example.org/go?to=http://other.example/"),
        ] {
            assert_eq!(parse(typed).map(String::from), Ok(meant.to_owned()), "{typed}");
        }
    }

    #[test]
    fn what_is_no_web_address_says_why() {
        let kind = |typed| parse(typed).unwrap_err().code;
        for typed in ["", "   ", "https://", "two words", "example.org:99999", "/just/a/path"] {
            assert_eq!(kind(typed), FailureKind::BadAddress, "{typed}");
        }
        for typed in ["ftp://example.org", "file:///etc/hosts", "mailto:a@example.org", "C:\\capture.pcap"] {
            assert_eq!(kind(typed), FailureKind::UnsupportedScheme, "{typed}");
        }
    }

    #[test]
    fn passwords_are_not_shown() {
        for login in [
            "ann:secret",
            "https://CORP\\ann:secret",
            "corp.example\\ann:s@c\\ret",
            "ann@corp.example:secret",
        ] {
            let url = parse(&format!("{login}@example.org/a")).unwrap();
            assert_eq!(burstscope_address::clean_typed(&url), "https://example.org/a");
        }
        let url = parse("https://CORP\\ann:secret@example.org").unwrap();
        assert_eq!((url.username(), url.password()), ("CORP%5Cann", Some("secret")));
    }
}
