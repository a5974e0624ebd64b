//! The requests that the browser holds for us: to block a host, to add typed headers, or to answer a login.

use crate::protocol::Paused;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::collections::HashSet;
use url::Url;

const EMPTY_PAGE: &str = "<!doctype html><link rel=icon href=data:,>";

/// What was typed to open a page. None of it goes on a command line or into a report.
#[derive(Clone, Default)]
pub struct Secrets {
    /// The headers and the site's login are for this address's origin alone.
    pub site: Option<Url>,
    pub headers: Vec<(String, String)>,
    pub site_login: Option<(String, String)>,
    /// For the proxy at this address alone.
    pub proxy_login: Option<(Url, (String, String))>,
}

#[derive(Clone, Copy, Default)]
pub struct RefusedLogins {
    pub by_site: bool,
    pub by_proxy: bool,
}

#[derive(Default)]
pub(crate) struct Interception {
    pub secrets: Secrets,
    pub blocked: Option<String>,
    /// Every request is answered with an empty page of ours.
    pub stands_in: bool,
    /// A login that is asked for twice was wrong, and no other request is given it.
    answered: HashSet<(String, bool)>,
    pub refused: RefusedLogins,
}

impl Secrets {
    /// Cookies go into the browser's own jar, where the site can replace them.
    pub(crate) fn cookies(&self) -> Vec<Value> {
        let lines = self.headers.iter().filter(|(name, _)| name == "cookie");
        let pairs = lines.flat_map(|(_, line)| line.split(';')).filter_map(|pair| pair.split_once('='));
        let url = self.site.as_ref().map(|site| site.origin().ascii_serialization());
        let is_secure = self.site.as_ref().is_some_and(|site| site.scheme() == "https");
        let cookie = |(name, value): (&str, &str)| json!({"name": name.trim(), "value": value.trim(), "url": url, "path": "/", "secure": is_secure});
        pairs.map(cookie).collect()
    }

    /// A pasted request also holds what its browser said of that one request, which is wrong for any other.
    fn added_headers(&self) -> impl Iterator<Item = &(String, String)> {
        const BROWSERS_OWN: [&str; 8] = [
            "accept",
            "cache-control",
            "cookie",
            "origin",
            "pragma",
            "priority",
            "referer",
            "upgrade-insecure-requests",
        ];
        self.headers
            .iter()
            .filter(|(name, _)| !BROWSERS_OWN.contains(&name.as_str()) && !name.starts_with("sec-"))
    }

    fn is_for(&self, url: &Url) -> bool {
        self.site.as_ref().is_some_and(|site| site.origin() == url.origin())
    }
}

impl Interception {
    /// The command that holds what has to be. Holding a request delays it, so no other is.
    pub fn command(&self) -> (&'static str, Value) {
        let mut patterns: Vec<String> = Vec::new();
        patterns
            .extend(self.blocked.iter().flat_map(|host| [format!("*://{host}/*"), format!("*://{host}:*")]));
        let Secrets { site, site_login, proxy_login, .. } = &self.secrets;
        if self.secrets.added_headers().next().is_some() || site_login.is_some() {
            patterns.extend(site.iter().map(|site| format!("{}/*", site.origin().ascii_serialization())));
        }
        patterns.extend((proxy_login.is_some() || self.stands_in).then(|| "*".into()));
        if patterns.is_empty() {
            return ("Fetch.disable", json!({}));
        }
        let patterns: Vec<Value> = patterns.iter().map(|pattern| json!({"urlPattern": pattern})).collect();
        let has_login = site_login.is_some() || proxy_login.is_some();
        ("Fetch.enable", json!({"patterns": patterns, "handleAuthRequests": has_login}))
    }

    /// The answer to `Fetch.requestPaused`. A pattern can also match inside a query, so the address is checked.
    pub fn release(&self, event: &Paused) -> (&'static str, Value) {
        let (id, url) = (&event.request_id, Url::parse(&event.request.url).ok());
        if self.blocked.is_some() && url.as_ref().and_then(Url::host_str) == self.blocked.as_deref() {
            return ("Fetch.failRequest", json!({"requestId": id, "errorReason": "BlockedByClient"}));
        }
        if self.stands_in {
            let (headers, body) =
                ([json!({"name": "content-type", "value": "text/html"})], BASE64_STANDARD.encode(EMPTY_PAGE));
            let page =
                json!({"requestId": id, "responseCode": 200, "responseHeaders": headers, "body": body});
            return ("Fetch.fulfillRequest", page);
        }
        let mut answer = json!({"requestId": id});
        if url.is_some_and(|url| self.secrets.is_for(&url)) && self.secrets.added_headers().next().is_some() {
            let own = event.request.headers.in_lower_case();
            let kept =
                own.iter().filter(|(name, _)| self.secrets.added_headers().all(|(added, _)| added != name));
            let all = kept.chain(self.secrets.added_headers());
            answer["headers"] = all.map(|(name, value)| json!({"name": name, "value": value})).collect();
        }
        ("Fetch.continueRequest", answer)
    }

    /// The answer to `Fetch.authRequired`.
    pub fn log_in(&mut self, event: &Paused) -> Value {
        let is_proxy = event.auth_challenge.source == "Proxy";
        let is_site = Url::parse(&event.request.url).is_ok_and(|url| self.secrets.is_for(&url));
        let asker = Url::parse(&event.auth_challenge.origin).ok().map(|url| url.origin());
        let for_proxy = self.secrets.proxy_login.as_ref().filter(|(proxy, _)| Some(proxy.origin()) == asker);
        let (login, was_refused) = match is_proxy {
            true => (for_proxy.map(|(_, login)| login), &mut self.refused.by_proxy),
            false => (self.secrets.site_login.as_ref().filter(|_| is_site), &mut self.refused.by_site),
        };
        *was_refused |= login.is_some() && !self.answered.insert((event.request_id.clone(), is_proxy));
        let response = match login {
            Some((user, password)) if !*was_refused => {
                json!({"response": "ProvideCredentials", "username": user, "password": password})
            }
            _ => json!({"response": "Default"}),
        };
        json!({"requestId": event.request_id, "authChallengeResponse": response})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paused(url: &str) -> Paused {
        serde_json::from_value(
            json!({"requestId": "1", "request": {"url": url, "headers": {"Accept": "image/*"}}}),
        )
        .unwrap()
    }

    #[test]
    fn typed_headers_and_logins_go_to_their_own_origin_only() {
        let headers = [("authorization", "Bearer hush"), ("accept", "text/html")];
        let secrets = Secrets {
            site: "https://site.test/a".parse().ok(),
            headers: headers.map(|(name, value)| (name.into(), value.into())).into(),
            site_login: Some(("ann".into(), "hush".into())),
            proxy_login: None,
        };
        let mut interception = Interception { secrets, ..Interception::default() };
        for other in
            ["https://cdn.test/?from=https://site.test/", "http://site.test/", "https://site.test:444/"]
        {
            assert_eq!(interception.release(&paused(other)).1, json!({"requestId": "1"}));
            assert!(!interception.log_in(&paused(other)).to_string().contains("hush"));
        }
        let own = paused("https://site.test/b.png");
        assert_eq!(
            interception.release(&own).1["headers"],
            json!([{"name": "accept", "value": "image/*"}, {"name": "authorization", "value": "Bearer hush"}])
        );
        let mut gives_password = || interception.log_in(&own).to_string().contains("hush");
        assert_eq!([gives_password(), gives_password()], [true, false]);
        let another = Paused { request_id: "2".into(), ..paused("https://site.test/c.png") };
        assert!(!interception.log_in(&another).to_string().contains("hush"));
    }

    #[test]
    fn a_blocked_host_is_told_by_its_name_and_not_by_a_mention() {
        let interception = Interception { blocked: Some("cdn.test".into()), ..Interception::default() };
        assert_eq!(interception.release(&paused("https://cdn.test:8443/a.js")).0, "Fetch.failRequest");
        assert_eq!(
            interception.release(&paused("https://site.test/?u=https://cdn.test/")).0,
            "Fetch.continueRequest"
        );
    }
}
