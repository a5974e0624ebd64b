//! Follows one address through its redirects, within its limits.

use crate::allowance::Allowance;
use crate::cookies::Jar;
use crate::exchange::{self, Answer};
use crate::identity::Identity;
use crate::journal::{Journal, Watcher};
use crate::login::Login;
use crate::proxy::Proxies;
use crate::refusals::Refusal;
use crate::route::Router;
use crate::timer::running_for;
use crate::tls::Trust;
use crate::{Access, Clock, Options, Target};
use burstscope_address::clean_found;
use burstscope_model::{Bytes, Failure, FailureKind, Hop, MOST_REDIRECTS, Millis, Repeat, Stage, Time};
use http::header::AUTHORIZATION;
use std::net::IpAddr;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::sync::CancellationToken;
use url::Url;

/// A login may pass through the same address twice; a third time with the same cookies is a loop.
const MOST_VISITS: usize = 2;
/// For one address: HTTP/2 refused, and a challenge by the proxy and by the site for each of their schemes.
const MOST_CONNECTIONS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    Complete,
    SizeLimit,
    TimeLimit,
    Failed(Failure),
}

#[derive(Debug, Clone)]
pub struct Fetched {
    pub origin: Time,
    pub ended: Time,
    pub hops: Vec<Hop>,
    pub ending: Ending,
    /// Where the redirects led. Unlike the hops' addresses, it may hold secrets.
    pub final_url: Url,
    /// All that the purpose was to read. Of a measured text, the first 256 KB, still packed as they came.
    pub body: Vec<u8>,
    /// The status line and headers, as HTTP/1.1 would write them. They may hold secrets.
    pub head: Vec<u8>,
    pub body_bytes: Bytes,
    /// When the last hop's headers had been read.
    pub first_byte: Option<Time>,
    /// When a second request on the same connection was asked, began and ended.
    pub second_request: Option<[Time; 3]>,
    /// How long our own buffer was full, so that we left the socket unread.
    pub backlog: Millis,
    /// How long, in all, this process was not running.
    pub interruption: Millis,
    /// A PAC script was named, and gave no answer.
    pub has_failed_script: bool,
}

impl Fetched {
    pub fn failure(&self) -> Option<&Failure> {
        if let Ending::Failed(failure) = &self.ending { Some(failure) } else { None }
    }
}

/// Holds all that is slow to set up, so that none of it falls into a measurement.
pub struct Fetcher {
    pub(crate) options: Options,
    pub(crate) trust: Trust,
    pub(crate) proxies: Proxies,
    pub(crate) access: Access,
}

/// What one fetch carries from hop to hop. It ends with the fetch, so that each test is cold.
pub(crate) struct Visit<'a> {
    pub fetcher: &'a Fetcher,
    pub target: &'a Target,
    pub journal: &'a Journal,
    pub cookies: Jar,
    pub router: Router,
    /// The origins that turned HTTP/2 down.
    pub http1_only: Vec<url::Origin>,
    names_previous_host: bool,
}

impl Fetcher {
    pub fn new(options: Options) -> Result<Fetcher, Failure> {
        let trust = Trust::load(options.ca_file.as_deref())?;
        Ok(Fetcher { trust, proxies: Proxies::new(&options)?, options, access: Access::default() })
    }

    /// Reads the client certificate now, if there is one.
    pub fn with_access(self, access: Access) -> Result<Fetcher, Failure> {
        let identity = access.certificate.as_ref().map(Identity::load).transpose()?;
        Ok(Fetcher { trust: self.trust.presenting(identity), access, ..self })
    }

    /// Accepts any certificate from a site, unless a secret or a trusted file gives a reason to check it.
    pub fn trusting_anyone_for(self, target: &Target) -> Fetcher {
        let checks = self.options.ca_file.is_some()
            || target.has_secrets()
            || self.access.certificate.is_some()
            || self.access.gives_ticket_to(&target.url);
        Fetcher { trust: self.trust.checking(checks), ..self }
    }

    pub(crate) fn trust_for(&self, url: &Url) -> Trust {
        if self.access.shows_certificate_to(url) { self.trust.clone() } else { self.trust.anonymous() }
    }

    pub async fn fetch(
        &self,
        target: &Target,
        clock: Clock,
        watcher: Arc<dyn Watcher>,
        cancel: &CancellationToken,
    ) -> Fetched {
        if !target.variation.direct {
            cancel.run_until_cancelled(self.proxies.load_script(&target.url)).await;
        }
        let journal = Journal::new(clock, watcher);
        journal.watcher.reads_about(self.allowance(target).left());
        let mut final_url = target.url.clone();
        let time_limit = target.variation.time_limit.unwrap_or(Duration::MAX).min(self.options.time_limit);
        // The fetch comes last, so that data which never lets up cannot keep the other two waiting.
        let ending = tokio::select! {
            biased;
            () = cancel.cancelled() => Ending::Failed(FailureKind::Cancelled.about("")),
            () = running_for(time_limit, &journal) => out_of_time(&journal),
            ending = self.follow(target, &mut final_url, &journal) => ending.unwrap_or_else(Ending::Failed),
        };
        let ended = journal.close_stage();
        let mut entries = journal.entries();
        let (hops, body) = (entries.hops.clone(), std::mem::take(&mut entries.body));
        let (backlog, interruption) = (entries.backlog, entries.interruption);
        Fetched {
            origin: journal.origin,
            ended,
            hops,
            ending,
            has_failed_script: entries.has_failed_script,
            final_url,
            body,
            head: std::mem::take(&mut entries.head),
            body_bytes: entries.body_bytes,
            first_byte: (entries.stage == Stage::Transfer).then_some(entries.stage_since),
            second_request: entries.second_request,
            backlog,
            interruption,
        }
    }

    pub(crate) fn size_limit(&self, target: &Target) -> Bytes {
        target.variation.size_limit.unwrap_or(Bytes(i64::MAX)).min(self.options.size_limit)
    }

    pub(crate) fn allowance(&self, target: &Target) -> Allowance {
        let limit = self.size_limit(target);
        Allowance::of(if target.variation.asks_twice { limit + limit } else { limit })
    }

    /// All that the name has, the families in turn.
    pub async fn addresses_of(&self, name: &str) -> Vec<IpAddr> {
        let (found, _) = crate::connect::look_up(name, 0, &self.options).await.unwrap_or_default();
        crate::connect::alternating(found).iter().map(|address| address.ip()).collect()
    }

    async fn follow(&self, target: &Target, url: &mut Url, journal: &Journal) -> Result<Ending, Failure> {
        if let Some(server) = target.variation.http3 {
            journal.begin_hop(target.shown(url));
            return crate::http3::run(self, target, url, server, journal).await;
        }
        let (cookies, router) = (Jar::default(), Router::default());
        let mut visit = Visit {
            fetcher: self,
            target,
            journal,
            cookies,
            router,
            http1_only: Vec::new(),
            names_previous_host: false,
        };
        let mut visited = Vec::new();
        loop {
            let request = (url.clone(), visit.cookies.header_for(url, None));
            if visited.iter().filter(|seen| **seen == request).count() >= MOST_VISITS {
                return Err(FailureKind::RedirectLoop.about(visit.shown(url)));
            }
            if visited.len() > MOST_REDIRECTS {
                return Err(FailureKind::TooManyRedirects.about(MOST_REDIRECTS));
            }
            if !visited.is_empty() {
                journal.close_stage();
            }
            let previous = visited.last().and_then(|(url, _): &(Url, _)| url.host_str());
            visit.names_previous_host =
                previous.zip(url.query()).is_some_and(|(host, query)| query.contains(host));
            visited.push(request);
            match visit.ask(url).await? {
                ControlFlow::Break(ending) => return Ok(ending),
                ControlFlow::Continue(location) => *url = next_url(url, &location)?,
            }
        }
    }
}

impl Visit<'_> {
    /// As it may be saved. A site that cannot yet count on its cookie repeats it in the address.
    fn shown(&self, url: &Url) -> String {
        let choices = [self.target.shown(url), clean_found(url.as_str()).0];
        let safe = choices.into_iter().find(|address| !self.cookies.has_value_in(address));
        safe.unwrap_or_else(|| format!("{}/", url.origin().ascii_serialization()))
    }

    /// Asks one address, unless it has turned down the login that it would get. Continues with where it redirects to.
    async fn ask(&mut self, url: &Url) -> Result<ControlFlow<Ending, String>, Failure> {
        let (password, access) = (self.target.login_for(url), &self.fetcher.access);
        let header = self.target.headers_for(url).remove(AUTHORIZATION);
        let typed = password.iter().flat_map(|(user, password)| [user.as_bytes(), password.as_bytes()]);
        let credentials =
            typed.chain(header.iter().map(|value| value.as_bytes())).collect::<Vec<_>>().join(&0);
        let everywhere = Refusal { by: url.origin().ascii_serialization(), request: None, credentials };
        let here = Refusal {
            request: Some(format!("{} {}", self.target.method(), url.path())),
            ..everywhere.clone()
        };
        if access.refusals.has(&everywhere) || access.refusals.has(&here) {
            return Err(FailureKind::PasswordRefused.about(everywhere.by));
        }
        // Made anew for each address, so that no ticket can follow a redirect.
        let mut login = Login::to_site(url, password, self.fetcher);
        let answer = self.get_in(url, &mut login).await;
        let hop = self.journal.entries().hops.last().cloned().unwrap_or_default();
        let was_sent = login.was_shown() || header.is_some();
        let refusal = match (answer.as_ref().map_err(|failure| failure.code), hop.proxy) {
            (Err(FailureKind::LoginRefused), _) => Some(everywhere),
            (Err(FailureKind::ProxyLogin | FailureKind::ProxyLoginRefused), Some(proxy)) => {
                self.router.has_shown_login(&proxy.address).then(|| Refusal::by_proxy(proxy.address))
            }
            _ => match hop.response.filter(|_| was_sent).map(|response| response.status) {
                Some(401) => Some(everywhere),
                Some(403) => Some(here),
                Some(200..=399) => {
                    access.refusals.note_accepted(everywhere.by, everywhere.credentials);
                    None
                }
                _ => None,
            },
        };
        refusal.into_iter().for_each(|refusal| access.refusals.note(refusal));
        answer
    }

    /// On as many connections as it takes.
    async fn get_in(&mut self, url: &Url, login: &mut Login) -> Result<ControlFlow<Ending, String>, Failure> {
        let shown = self.shown(url);
        for _ in 0..MOST_CONNECTIONS {
            self.journal.begin_hop(shown.clone());
            self.journal.note(|hop| hop.names_previous_host = self.names_previous_host);
            let why = match exchange::run(self, url, login).await? {
                Answer::Content(ending) => return Ok(ControlFlow::Break(ending)),
                Answer::Redirect(location) => return Ok(ControlFlow::Continue(location)),
                Answer::Again(why) => why,
            };
            tracing::info!(host = url.host_str(), why = why.code(), "asking again on a new connection");
            if why == Repeat::Http1Required || login.needs_http1() {
                self.http1_only.push(url.origin());
            }
            self.journal.note(|hop| hop.repeated = Some(why));
            self.journal.close_stage();
        }
        self.journal.note(|hop| hop.repeated = None);
        Err(FailureKind::ClosedEarly.about(url.host_str().unwrap_or_default()))
    }
}

fn next_url(from: &Url, location: &str) -> Result<Url, Failure> {
    let next = from.join(location).ok().filter(|next| matches!(next.scheme(), "http" | "https"));
    let mut next = next.ok_or_else(|| FailureKind::BadRedirect.about(without_secrets(location)))?;
    next.set_fragment(None);
    Ok(next)
}

/// A sign-in ends by sending its code to an app's own scheme, in the query.
fn without_secrets(location: &str) -> String {
    let after_login = location.rsplit_once('@').map_or(location, |(_, rest)| rest);
    let before_query = after_login.split(['?', '#', ';']).next().unwrap_or_default();
    crate::errors::clipped(&burstscope_address::clean_path(&format!("/{before_query}"))[1..])
}

/// Once data flows, running out of time is a result. Before that, it is the failure of the stage under way.
fn out_of_time(journal: &Journal) -> Ending {
    let entries = journal.entries();
    let hop = entries.hops.last();
    let is_uploading = hop.is_some_and(|hop| hop.uploaded_bytes.is_some());
    let kind = match entries.stage {
        _ if entries.awaits_ticket.is_some() => FailureKind::LoginTimeout,
        Stage::Wait if is_uploading => return Ending::TimeLimit,
        Stage::Transfer => return Ending::TimeLimit,
        Stage::Dns => FailureKind::DnsFailed,
        Stage::Connect if hop.is_some_and(|hop| hop.proxy.is_none()) => FailureKind::ConnectTimeout,
        Stage::Connect | Stage::ProxyDiscovery | Stage::ProxySetup => FailureKind::ProxyUnreachable,
        Stage::Tls => FailureKind::TlsTimeout,
        Stage::Wait => FailureKind::NoResponse,
    };
    let proxy = hop.and_then(|hop| hop.proxy.as_ref()).filter(|_| kind == FailureKind::ProxyUnreachable);
    let host = hop.and_then(|hop| Some(Url::parse(hop.url.as_ref()?).ok()?.host_str()?.to_owned()));
    Ending::Failed(kind.about(proxy.map(|proxy| proxy.address.clone()).or(host).unwrap_or_default()))
}
