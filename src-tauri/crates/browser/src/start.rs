//! Starts a browser, and gets its start over with, so that no measurement holds any of it.

use crate::browser::{ITSELF, REPLY_TIMEOUT, hung};
use crate::events::attach_to;
use crate::interception::Interception;
use crate::pipe::text;
use crate::process::Process;
use crate::{Browser, Installed, Launch, Recording, policy};
use burstscope_model::{Failure, FailureKind};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

/// How often its log is read while it has not answered: under a cloud policy it runs, but never answers.
const LOG_EVERY: Duration = Duration::from_millis(500);
/// A browser opens its first tab before it answers. One that has none by then is waiting for something else.
const TAB_LIMIT: Duration = Duration::from_secs(7);
/// What it shows in place of a tab, while it insists on an account for the profile.
const PROFILE_PICKER: &str = "://profile-picker";
/// Forced extensions are downloaded into each new profile. Where that fails, the sign-in may work without them.
const EXTENSIONS_LIMIT: Duration = Duration::from_secs(6);
/// Long enough to find a proxy script, or to give up on one.
const REHEARSAL_LIMIT: Duration = Duration::from_secs(15);
const REHEARSAL: &str = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n\
    <!doctype html><title>Burstscope</title><link rel=icon href=data:,><p>Burstscope";
/// It is at rest once it uses under a third of a processor, over this long.
const REST: Duration = Duration::from_millis(100);
const RESTING_SHARE: f64 = 1.0 / 3.0;
const LONGEST_UNREST: Duration = Duration::from_secs(2);
const CLIENT_HINTS: &str = "navigator.userAgentData.getHighEntropyValues(\
    ['architecture', 'bitness', 'fullVersionList', 'model', 'platformVersion'])";

impl Browser {
    pub async fn start(
        installed: &Installed,
        launch: &Launch,
        cancel: &CancellationToken,
    ) -> Result<Browser, Failure> {
        let launch = Launch { is_shown: launch.is_shown || installed.must_be_shown(), ..launch.clone() };
        let (process, pipe) = Process::start(installed, &launch).map_err(|error| {
            FailureKind::BrowserFailed.about(format!("{}: {error}", installed.brand.name()))
        })?;
        let mut browser = Browser {
            pipe,
            process,
            cancel: cancel.clone(),
            name: String::new(),
            user_agent: None,
            tab: String::new(),
            targets: HashMap::new(),
            interception: Interception::default(),
            certificates_checked: None,
            recording: Recording::new(),
            camera: None,
            own_log: Default::default(),
            has_started: false,
            was_blocked: false,
            is_attended: false,
        };
        browser.find_tab().await?;
        let version = browser.ask(ITSELF, "Browser.getVersion", json!({})).await?;
        let number = text(&version["product"]).rsplit('/').next().unwrap_or_default();
        browser.name = format!("{} {number}", installed.brand.name());
        browser
            .ask(ITSELF, "Browser.setDownloadBehavior", json!({"behavior": "deny", "eventsEnabled": true}))
            .await?;
        browser.rehearse().await?;
        browser.use_shown_name(text(&version["userAgent"])).await?;
        if launch.is_shown {
            browser.await_extensions(&policy::forced_extensions(&installed.policies)).await?;
        }
        browser.go_to("about:blank", REPLY_TIMEOUT).await?;
        browser.come_to_rest().await?;
        browser.has_started = true;
        Ok(browser)
    }

    /// Whether a page sees nothing of the browser's being driven or hidden.
    pub async fn looks_ordinary(&mut self) -> Result<bool, Failure> {
        let asked = json!({"expression": "!navigator.webdriver && screen.width >= outerWidth"});
        Ok(self.ask_tab("Runtime.evaluate", asked).await?["result"]["value"] == true)
    }

    async fn find_tab(&mut self) -> Result<(), Failure> {
        self.pipe.send(
            ITSELF,
            "Target.setAutoAttach",
            attach_to(&["page", "service_worker", "shared_worker"]),
        );
        let mut until = Instant::now() + REPLY_TIMEOUT;
        while self.tab.is_empty() {
            if let Some(refusal) = self.process.refusal() {
                return Err(refusal);
            }
            if Instant::now() > until {
                return Err(hung("Target.setAutoAttach"));
            }
            self.pipe.send(ITSELF, "Target.getTargets", json!({"filter": [{}]}));
            let has_ended = |browser: &Browser, message: &Value| {
                until = until.min(Instant::now() + TAB_LIMIT);
                let mut targets = message["result"]["targetInfos"].as_array().into_iter().flatten();
                !browser.tab.is_empty() || targets.any(|target| text(&target["url"]).contains(PROFILE_PICKER))
            };
            if self.listen(Instant::now() + LOG_EVERY, has_ended).await?.is_some() && self.tab.is_empty() {
                return Err(self.process.brand.forbidden_by(policy::SIGN_IN));
            }
        }
        Ok(())
    }

    async fn await_extensions(&mut self, ids: &[String]) -> Result<(), Failure> {
        let until = Instant::now() + EXTENSIONS_LIMIT;
        while Instant::now() < until && !ids.iter().all(|id| self.process.profile.has_extension(id)) {
            self.listen(Instant::now() + REST, |_, _| false).await?;
        }
        Ok(())
    }

    /// A first page makes the browser open its cache and cookies, find its proxy and load its fonts. This one
    /// comes from ourselves, over loopback. If it cannot, the first load is only a little slower.
    async fn rehearse(&mut self) -> Result<(), Failure> {
        let Ok(listener) = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await else { return Ok(()) };
        let Ok(address) = listener.local_addr() else { return Ok(()) };
        let serving = tokio::spawn(async move {
            while let Ok((mut socket, _)) = listener.accept().await {
                tokio::spawn(async move {
                    if socket.read(&mut [0; 8192]).await.is_ok() {
                        let _ = socket.write_all(REHEARSAL.as_bytes()).await;
                    }
                });
            }
        });
        let loaded = self.go_to(&format!("http://{address}/"), REHEARSAL_LIMIT).await;
        serving.abort();
        loaded.map(drop)
    }

    /// A hidden browser calls itself HeadlessChrome, and many sites then serve another page than the user gets.
    async fn use_shown_name(&mut self, own: &str) -> Result<(), Failure> {
        if !own.contains("Headless") {
            return Ok(());
        }
        let asked = json!({"expression": CLIENT_HINTS, "awaitPromise": true, "returnByValue": true});
        let hints = self.ask_tab("Runtime.evaluate", asked).await?["result"]["value"].take();
        let mut user_agent = json!({"userAgent": own.replace("Headless", "")});
        if hints.get("brands").is_some() {
            user_agent["userAgentMetadata"] = hints;
        }
        self.user_agent = Some(user_agent.clone());
        self.ask_tab("Network.setUserAgentOverride", user_agent).await.map(drop)
    }

    pub(crate) async fn come_to_rest(&mut self) -> Result<(), Failure> {
        let (began, mut before) = (Instant::now(), self.seconds_computed().await?);
        while began.elapsed() < LONGEST_UNREST {
            let since = Instant::now();
            self.listen(since + REST, |_, _| false).await?;
            let after = self.seconds_computed().await?;
            // A process that ends takes its time out of the sum.
            if (0.0..RESTING_SHARE).contains(&((after - before) / since.elapsed().as_secs_f64())) {
                break;
            }
            before = after;
        }
        Ok(())
    }

    async fn seconds_computed(&mut self) -> Result<f64, Failure> {
        let all = self.ask(ITSELF, "SystemInfo.getProcessInfo", json!({})).await?;
        Ok(all["processInfo"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|one| one["cpuTime"].as_f64())
            .sum())
    }
}
