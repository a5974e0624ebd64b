//! A running browser with one tab, and what can be asked of it.

use crate::events::Target;
use crate::interception::Interception;
use crate::pictures::Camera;
use crate::pipe::{Pipe, text};
use crate::process::Process;
use crate::{Recording, RefusedLogins, Repeatable, STUCK, Secrets, Snapshot};
use burstscope_model::{Failure, FailureKind};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;
use url::Url;

/// The session of the browser itself, rather than of a tab.
pub(crate) const ITSELF: &str = "";
/// For any one command. A first start behind a virus scanner is the slowest.
pub(crate) const REPLY_TIMEOUT: Duration = Duration::from_secs(45);
/// For a page to let go of its tab.
const LEAVING: Duration = Duration::from_secs(10);
const LOADED: &str =
    "document.readyState == 'complete' || new Promise((resolve) => addEventListener('load', resolve))";
const LOOK: &str = include_str!("look.js");

/// Dropping it ends the browser, and removes its profile.
pub struct Browser {
    pub(crate) pipe: Pipe,
    pub(crate) process: Process,
    pub(crate) cancel: CancellationToken,
    pub(crate) name: String,
    /// The one that the same browser sends when it is shown.
    pub(crate) user_agent: Option<Value>,
    /// The session of the tab that we drive.
    pub(crate) tab: String,
    pub(crate) targets: HashMap<String, Target>,
    pub(crate) interception: Interception,
    pub(crate) certificates_checked: Option<Instant>,
    pub(crate) recording: Recording,
    pub(crate) camera: Option<Camera>,
    pub(crate) own_log: crate::net_log::OwnLog,
    pub(crate) has_started: bool,
    /// Whether it was a policy that stopped the request which failed last.
    pub(crate) was_blocked: bool,
    /// A person is using it, so dialogs and pop-ups are theirs to deal with.
    pub is_attended: bool,
}

impl Browser {
    /// Such as "Chromium 140.0.7339.80".
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn refused_logins(&self) -> RefusedLogins {
        self.interception.refused
    }

    /// Forgets what was recorded so far, but for the sockets and streams that the page still listens to.
    pub fn record(&mut self) {
        self.recording = std::mem::replace(&mut self.recording, Recording::new()).continued();
    }

    /// Begins to load a page, in a new recording.
    pub fn open(&mut self, url: &Url) {
        self.recording = Recording::new();
        // An empty tab leaves the keyboard in the address bar, which would send a typed name to a search engine.
        self.pipe.send(&self.tab, "Page.bringToFront", json!({}));
        self.pipe.send(&self.tab, "Page.navigate", json!({"url": url.as_str(), "transitionType": "typed"}));
    }

    /// Records for this long, and asks the page what it shows.
    pub async fn watch(&mut self, time: Duration) -> Result<(), Failure> {
        self.check_certificate_requests()?;
        if self.recording.open_look.is_none() {
            let look = json!({"expression": LOOK, "returnByValue": true, "silent": true});
            self.recording.open_look =
                Some((self.pipe.send(&self.tab, "Runtime.evaluate", look), Instant::now()));
        }
        if self.recording.open_metrics.is_none() {
            self.recording.open_metrics =
                Some(self.pipe.send(&self.tab, "Performance.getMetrics", json!({})));
        }
        self.shoot_if_due();
        self.listen(Instant::now() + time, |_, _| false).await.map(drop)
    }

    /// Goes to an empty page, so that the one that was there stops.
    pub async fn leave(&mut self) -> Result<(), Failure> {
        self.is_attended = false;
        if self.recording.open_look.is_some_and(|(_, asked)| asked.elapsed() > STUCK) {
            // A script that never ends would hold the tab.
            self.pipe.send(&self.tab, "Runtime.terminateExecution", json!({}));
        }
        self.go_to("about:blank", LEAVING).await?.then_some(()).ok_or_else(|| hung("Page.navigate"))
    }

    /// Whether the page loaded in time. The navigation is answered when its document has come.
    pub(crate) async fn go_to(&mut self, url: &str, timeout: Duration) -> Result<bool, Failure> {
        let until = Instant::now() + timeout;
        let loaded = json!({"expression": LOADED, "awaitPromise": true, "silent": true});
        for (method, parameters) in [("Page.navigate", json!({"url": url})), ("Runtime.evaluate", loaded)] {
            let id = self.pipe.send(&self.tab, method, parameters);
            if self.listen(until, |_, message| message["id"] == id).await?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Leaves the page, and makes the next load a first one in all but its cookies and stored data.
    pub async fn go_cold(&mut self) -> Result<(), Failure> {
        let urls = self.recording.requests.iter().filter_map(|request| Url::parse(&request.whole_url).ok());
        let origins: BTreeSet<String> = urls.map(|url| url.origin().ascii_serialization()).collect();
        self.leave().await?;
        for origin in origins {
            let caches = json!({"origin": origin, "storageTypes": "service_workers,cache_storage"});
            self.ask_tab("Storage.clearDataForOrigin", caches).await?;
        }
        self.ask_tab("Network.clearBrowserCache", json!({})).await?;
        let forget = "chrome.benchmarking.clearHostResolverCache(); chrome.benchmarking.closeConnections()";
        self.ask_tab("Runtime.evaluate", json!({"expression": forget, "silent": true})).await.map(drop)
    }

    pub async fn use_secrets(&mut self, secrets: Secrets) -> Result<(), Failure> {
        // One at a time, since one that the browser refuses would take the others with it.
        for cookie in secrets.cookies() {
            self.ask(ITSELF, "Storage.setCookies", json!({"cookies": [cookie]})).await?;
        }
        self.interception.secrets = secrets;
        self.intercept().await
    }

    /// From now on, every request to this host fails at once.
    pub async fn block(&mut self, host: &str) -> Result<(), Failure> {
        self.interception.blocked = Some(host.into());
        self.intercept().await
    }

    pub(crate) async fn intercept(&mut self) -> Result<(), Failure> {
        let (method, parameters) = self.interception.command();
        self.ask(ITSELF, method, parameters).await.map(drop)
    }

    /// One of the present recording's requests, if it is a GET.
    pub async fn repeatable(&mut self, of: &Snapshot, index: u32) -> Result<Option<Repeatable>, Failure> {
        let place = of.places.get(index as usize).copied();
        let request = place.and_then(|place| self.recording.requests.get(place));
        let Some(request) = request.filter(|request| request.known.method == "GET") else { return Ok(None) };
        let mut repeatable = request.repeatable();
        if !request.has_been_sent() {
            // It never got as far as being given its cookies.
            let jar = self.ask_tab("Network.getCookies", json!({"urls": [repeatable.url]})).await?;
            let pair = |cookie: &Value| format!("{}={}", text(&cookie["name"]), text(&cookie["value"]));
            let pairs: Vec<String> = jar["cookies"].as_array().into_iter().flatten().map(pair).collect();
            repeatable.headers.extend((!pairs.is_empty()).then(|| format!("cookie: {}", pairs.join("; "))));
        }
        Ok(Some(repeatable))
    }

    pub(crate) async fn ask_tab(&mut self, method: &str, parameters: Value) -> Result<Value, Failure> {
        self.ask(&self.tab.clone(), method, parameters).await
    }

    /// The result is null where this browser does not know the command.
    pub(crate) async fn ask(
        &mut self,
        session: &str,
        method: &str,
        parameters: Value,
    ) -> Result<Value, Failure> {
        let id = self.pipe.send(session, method, parameters);
        let answer = self.listen(Instant::now() + REPLY_TIMEOUT, |_, message| message["id"] == id).await?;
        answer.map(|mut answer| answer["result"].take()).ok_or_else(|| hung(method))
    }

    /// Deals with messages until one is wanted, which is returned, or until the time is up.
    pub(crate) async fn listen(
        &mut self,
        until: Instant,
        mut is_wanted: impl FnMut(&Browser, &Value) -> bool,
    ) -> Result<Option<Value>, Failure> {
        loop {
            let message = tokio::select! {
                biased;
                () = self.cancel.cancelled() => return Err(FailureKind::Cancelled.about("")),
                () = tokio::time::sleep_until(until.into()) => return Ok(None),
                message = self.pipe.receive() => message,
            };
            let Some(message) = message else { return Err(self.process.why_ended(self.has_started).await) };
            self.handle(&message)?;
            if is_wanted(self, &message.body) {
                return Ok(Some(message.body));
            }
        }
    }
}

pub(crate) fn hung(method: &str) -> Failure {
    FailureKind::BrowserFailed.about(format!("{method}: timeout"))
}
