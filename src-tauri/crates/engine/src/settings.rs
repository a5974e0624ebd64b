//! How to run a test: the options that may be saved, and those that belong to this computer or are secret.

use crate::{FetchRecorder, Locating, Replies, SignIns};
use burstscope_fetch::{Access, Fetcher, Options, ProxyChoice, Target};
use burstscope_history::History;
use burstscope_model::*;
use burstscope_redact::secrets::without_credentials;
use burstscope_saved::local_time::utc_offset_minutes;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct Settings {
    pub options: TestOptions,
    pub ca_file: Option<PathBuf>,
    pub proxy: ProxyChoice,
    /// Addresses to use for a name instead of looking it up.
    pub resolve: Vec<(String, std::net::IpAddr)>,
    /// Lines of `Name: value`, for one origin alone.
    pub headers: Vec<String>,
    /// That origin, if it is not simply the first address's.
    pub headers_origin: Option<String>,
    pub access: Access,
    pub locating: Locating,
    /// The site that was named for comparing. It is fetched before another is blamed for a slow transfer.
    pub control: Option<String>,
    /// The browser's program; by default the one that `BURSTSCOPE_BROWSER` names, or the first that is found.
    pub browser: Option<PathBuf>,
    /// `None` where nobody is there to sign in. The browser then stays hidden.
    pub replies: Option<Replies>,
    pub sign_ins: SignIns,
    /// What is recorded, where a page's test is of an action.
    pub action: UserAction,
    /// Whether the screen is pictured while a page is timed. The pictures come beside the report, not in it.
    pub takes_pictures: bool,
    /// One run of a watch: the user has asked for its addresses to be opened again, and a page is loaded only once.
    pub is_watch: bool,
    /// The earlier tests that tell what is usual.
    pub history: Option<History>,
    pub naming: Naming,
    pub recorder: Option<Arc<dyn FetchRecorder>>,
}

/// What the user says about a test. What is blank is left out.
#[derive(Clone, Default)]
pub struct Naming {
    pub ticket: Option<String>,
    /// For each side.
    pub labels: Vec<String>,
    pub ran_by: Option<String>,
    pub location: Option<String>,
    pub helpdesk: Option<Helpdesk>,
}

impl Naming {
    pub fn apply(&self, report: Report) -> Report {
        // It is often the ticket's address, copied with whatever that held.
        let ticket =
            self.ticket.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(without_credentials);
        let labels: Vec<String> = self.labels.iter().map(|label| without_credentials(label)).collect();
        let (name, location) = (self.ran_by.clone(), self.location.clone());
        let ran_by = RanBy { name, location, utc_offset_minutes: utc_offset_minutes() };
        Report { ticket, helpdesk: self.helpdesk.clone(), ..report.named(&labels, ran_by) }
    }
}

impl Settings {
    /// The typed headers go only to those addresses that are on their origin.
    pub(crate) fn targets(&self, addresses: &[String]) -> Vec<Result<Target, Failure>> {
        let origin = |typed: &String| Target::parse(typed, &[]).ok().map(|target| target.url.origin());
        let own = self.headers_origin.as_ref().or(addresses.first()).and_then(origin);
        let headers = |typed: &String| if origin(typed) == own { &self.headers[..] } else { &[] };
        addresses.iter().map(|typed| Target::parse(typed, headers(typed))).collect()
    }

    pub(crate) fn target(&self, address: String) -> Result<Target, Failure> {
        self.targets(&[address]).remove(0)
    }

    /// Reading trust roots and policies, and unlocking a key take a while, so they are done off the caller's thread.
    pub(crate) async fn fetcher(&self) -> Result<Fetcher, Failure> {
        let (options, access, browser) = (self.for_fetch(), self.access.clone(), self.browser.clone());
        let made = tokio::task::spawn_blocking(move || {
            let browser_policy = burstscope_browser::browser_policy(browser.as_deref());
            Fetcher::new(Options { browser_policy, ..options })?.with_access(access)
        });
        made.await.map_err(|error| FailureKind::Internal.about(error))?
    }

    pub(crate) fn for_fetch(&self) -> Options {
        let usual = Options::default();
        let limit = |value: Option<f64>| value.filter(|value| LIMIT_RANGE.contains(value));
        Options {
            ca_file: self.ca_file.clone(),
            proxy: self.proxy.clone(),
            family: self.options.family,
            resolve: self.resolve.clone(),
            size_limit: limit(self.options.max_megabytes)
                .map_or(usual.size_limit, |megabytes| Bytes(1_000_000) * megabytes),
            time_limit: limit(self.options.max_seconds).map_or(usual.time_limit, Duration::from_secs_f64),
            ..usual
        }
    }
}
