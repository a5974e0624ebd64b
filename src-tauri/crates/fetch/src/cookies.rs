//! The cookies that one fetch is given on its way. They are never written anywhere.

use cookie_store::{CookieStore, RawCookie};
use http::header::{HeaderMap, HeaderValue, SET_COOKIE};
use url::Url;

/// Browsers ignore a larger one (RFC 6265bis, 5.6).
const LARGEST_COOKIE: usize = 4096;
/// A shorter value, such as a language or a flag, opens no session and is in many an address by chance.
const SHORTEST_SECRET: usize = 8;

#[derive(Default)]
pub(crate) struct Jar {
    store: CookieStore,
    /// The host and name of each that was set or deleted, which outdates a pasted cookie of that name.
    touched: Vec<(String, String)>,
}

impl Jar {
    pub fn take_from(&mut self, headers: &HeaderMap, url: &Url) {
        let host = url.host_str().unwrap_or_default();
        for line in headers.get_all(SET_COOKIE) {
            let Ok(mut cookie) = RawCookie::parse(String::from_utf8_lossy(line.as_bytes())) else { continue };
            match cookie.domain().map(str::to_ascii_lowercase) {
                Some(domain) if psl::domain_str(&domain).is_some() => {}
                Some(domain) if domain == host => cookie.unset_domain(),
                // A cookie for all of .com or .co.uk would follow a redirect to strangers.
                Some(domain) if !domain.is_empty() => continue,
                _ => {}
            }
            if cookie.name().len() + cookie.value().len() <= LARGEST_COOKIE {
                self.touched.push((host.into(), cookie.name().into()));
                // One that is for another site, or has expired, is dropped.
                let _ = self.store.insert_raw(&cookie, url);
            }
        }
    }

    pub fn has_value_in(&self, text: &str) -> bool {
        let mut values = self.store.iter_any().map(|cookie| cookie.value_trimmed());
        values.any(|value| value.len() >= SHORTEST_SECRET && text.contains(value))
    }

    /// `pasted` is the `Cookie` header that the user gave for this origin.
    pub fn header_for(&self, url: &Url, pasted: Option<&[u8]>) -> Option<HeaderValue> {
        let mut own = self.store.matches(url);
        // The most specific comes first, and is the one that servers take (RFC 6265, 5.4).
        own.sort_by_key(|cookie| std::cmp::Reverse(cookie.path.len()));
        let on_this_host = self.touched.iter().filter(|(host, _)| Some(&**host) == url.host_str());
        let outdated: Vec<&str> =
            on_this_host.map(|(_, name)| &**name).chain(own.iter().map(|cookie| cookie.name())).collect();
        let is_current = |pair: &&[u8]| {
            let name = pair.split(|byte| *byte == b'=').next().unwrap_or_default();
            !pair.is_empty() && !outdated.iter().any(|outdated| outdated.as_bytes() == name)
        };
        let pasted = pasted.unwrap_or_default().split(|byte| *byte == b';').map(<[u8]>::trim_ascii);
        let own = own.iter().map(|cookie| format!("{}={}", cookie.name(), cookie.value()).into_bytes());
        let pairs: Vec<Vec<u8>> = own.chain(pasted.filter(is_current).map(Vec::from)).collect();
        let mut header = HeaderValue::from_bytes(&pairs.join(&b"; "[..])).ok().filter(|it| !it.is_empty())?;
        header.set_sensitive(true);
        Some(header)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(url: &str, lines: &[&str]) -> Jar {
        let mut jar = Jar::default();
        let headers = lines.iter().map(|line| (SET_COOKIE, line.parse().unwrap())).collect();
        jar.take_from(&headers, &url.parse().unwrap());
        jar
    }

    fn sent(jar: &Jar, url: &str, pasted: &str) -> String {
        let header = jar.header_for(&url.parse().unwrap(), Some(pasted.as_bytes()));
        header.map(|header| header.to_str().unwrap().into()).unwrap_or_default()
    }

    #[test]
    fn a_cookie_goes_where_a_browser_would_send_it() {
        let jar = given(
            "https://login.site.co.uk/",
            &[
                "host=1",
                "wide=2; Domain=.Site.co.uk; Secure",
                "deep=\"3\"; Path=/files",
                "suffix=4; Domain=co.uk",
                "foreign=5; Domain=other.co.uk",
                "old=6; Expires=Thu, 01-Jan-1970 00:00:01 GMT",
            ],
        );
        assert_eq!(sent(&jar, "https://login.site.co.uk/files/a", ""), "deep=\"3\"; host=1; wide=2");
        assert_eq!(sent(&jar, "https://www.site.co.uk/files/a", ""), "wide=2");
        assert_eq!(sent(&jar, "http://www.site.co.uk/", ""), "");
        assert_eq!(sent(&jar, "https://other.co.uk/", ""), "");
        assert_eq!(sent(&given("http://wiki/", &["a=1; Domain=wiki"]), "http://wiki/b", ""), "a=1");
    }

    #[test]
    fn the_sites_word_replaces_a_pasted_cookie() {
        let jar = given("https://site.test/", &["id=new", "gone=; Max-Age=0"]);
        assert_eq!(sent(&jar, "https://site.test/", "id=old; gone=1; kept=a=b"), "id=new; kept=a=b");
    }
}
