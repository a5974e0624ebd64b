//! Carries a sign-in from one browser to the next, so that no browser and no profile has to outlive its test.

use crate::Browser;
use crate::browser::ITSELF;
use crate::pipe::text;
use crate::request::Request;
use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::Failure;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use url::{Origin, Url};

const READ_STORAGE: &str = "[location.origin, [localStorage, sessionStorage].map(Object.entries)]";
const WRITE_STORAGE: &str = "((stored) => [localStorage, sessionStorage]
    .forEach((storage, index) => stored[index].forEach(([key, value]) => storage.setItem(key, value))))";
/// A page whose script never ends does not answer, and keeps what it had stored before.
const READING: Duration = Duration::from_secs(2);
const OPENING: Duration = Duration::from_secs(10);

/// It holds secrets, so it can be neither printed nor saved.
#[derive(Clone, Default)]
pub struct SignIn {
    /// The whole jar, since a session is often renewed at another host. The browser gives each to its own.
    cookies: Vec<Value>,
    /// The entries of local and of session storage, by origin.
    storage: BTreeMap<String, Value>,
    /// What was typed into the browser's own prompt.
    login: Option<(Origin, (String, String))>,
}

impl SignIn {
    /// The value of the `Cookie` header that a browser would send there (RFC 6265, 5.4).
    pub fn cookie_for(&self, url: &Url) -> Option<String> {
        let host = url.host_str()?;
        let is_due = |cookie: &&Value| {
            let (domain, path) = (text(&cookie["domain"]), text(&cookie["path"]));
            let is_at_host =
                host == domain.trim_start_matches('.') || domain.starts_with('.') && host.ends_with(domain);
            let below = url.path().strip_prefix(path);
            let is_on_path =
                below.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || path.ends_with('/'));
            is_at_host && is_on_path && (url.scheme() == "https" || cookie["secure"] != true)
        };
        let pair = |cookie: &Value| format!("{}={}", text(&cookie["name"]), text(&cookie["value"]));
        let pairs: Vec<String> = self.cookies.iter().filter(is_due).map(pair).collect();
        (!pairs.is_empty()).then(|| pairs.join("; "))
    }
}

fn basic_login(request: &Request) -> Option<(Origin, (String, String))> {
    let sent = request.repeatable();
    let encoded = sent.headers.iter().find_map(|line| line.strip_prefix("authorization: Basic "))?;
    let pair = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    let (user, password) = pair.split_once(':')?;
    Some((Url::parse(&sent.url).ok()?.origin(), (user.into(), password.into())))
}

impl Browser {
    /// Brings `earlier` up to date, since a site may replace its tokens on every visit.
    pub async fn read_sign_in(&mut self, site: &Url, earlier: SignIn) -> Result<SignIn, Failure> {
        let jar = self.ask(ITSELF, "Storage.getCookies", json!({})).await?;
        let mut sign_in =
            SignIn { cookies: jar["cookies"].as_array().cloned().unwrap_or_default(), ..earlier };
        let accepted = self
            .recording
            .requests
            .iter()
            .rev()
            .filter(|it| it.known.status.is_some_and(|status| status < 400));
        let login = accepted.filter_map(basic_login).find(|(origin, _)| *origin == site.origin());
        sign_in.login = login.or(sign_in.login);
        let reading = json!({"expression": READ_STORAGE, "returnByValue": true, "silent": true});
        let id = self.pipe.send(&self.tab, "Runtime.evaluate", reading);
        if let Some(mut answer) =
            self.listen(Instant::now() + READING, |_, message| message["id"] == id).await?
        {
            let read = serde_json::from_value::<(String, Value)>(answer["result"]["result"]["value"].take());
            sign_in.storage.extend(read.ok());
        }
        Ok(sign_in)
    }

    /// Nothing goes over the network, so the next load is still a first one.
    pub async fn use_sign_in(&mut self, sign_in: &SignIn) -> Result<(), Failure> {
        // One at a time, since one that the browser refuses would take the others with it.
        for cookie in &sign_in.cookies {
            self.ask(ITSELF, "Storage.setCookies", json!({"cookies": [cookie]})).await?;
        }
        for (origin, stored) in sign_in.storage.iter().filter(|(_, stored)| **stored != json!([[], []])) {
            // Only a page of that origin can write to its storage, so we stand in for one.
            self.interception.stands_in = true;
            self.intercept().await?;
            self.go_to(origin, OPENING).await?;
            let writing = format!("location.origin === {} && {WRITE_STORAGE}({stored})", json!(origin));
            self.ask_tab("Runtime.evaluate", json!({"expression": writing, "silent": true})).await?;
            self.leave().await?;
            self.interception.stands_in = false;
            self.come_to_rest().await?;
        }
        let secrets = &mut self.interception.secrets;
        let own = secrets.site.as_ref().map(Url::origin);
        if let Some((_, login)) = sign_in.login.as_ref().filter(|(origin, _)| Some(origin) == own.as_ref()) {
            secrets.site_login = Some(login.clone());
        }
        self.intercept().await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_gets_only_the_cookies_that_a_browser_would_send() {
        let cookie = |name, domain, path, secure| json!({"name": name, "value": "1", "domain": domain, "path": path, "secure": secure});
        let cookies = vec![
            cookie("host", "site.test", "/", false),
            cookie("domain", ".site.test", "/", true),
            cookie("path", "site.test", "/app", false),
            cookie("other", "login.test", "/", false),
        ];
        let sign_in = SignIn { cookies, ..SignIn::default() };
        for (url, expected) in [
            ("https://site.test/app/a", Some("host=1; domain=1; path=1")),
            ("http://site.test/apple", Some("host=1")),
            ("https://www.site.test/", Some("domain=1")),
            ("https://website.test/", None),
        ] {
            assert_eq!(sign_in.cookie_for(&url.parse().unwrap()).as_deref(), expected, "{url}");
        }
    }
}
