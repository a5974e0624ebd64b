//! Follows one address through its redirects, within its limits.

use crate::allowance::Allowance;
use crate::exchange::{self, Answer};
use crate::journal::{Journal, Watcher};
use crate::proxy::Proxies;
use crate::timer::running_for;
use crate::tls::Trust;
use crate::{Clock, Options, Target};
use burstscope_model::{Bytes, Failure, FailureKind, Hop, MOST_REDIRECTS, Millis, Stage, Time};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::sync::CancellationToken;
use url::Url;

/// A login may pass through the same address twice; a third time is a loop.
const MOST_VISITS: usize = 2;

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
    /// Empty unless the purpose was to read it.
    pub body: Vec<u8>,
    /// The status line and headers, as HTTP/1.1 would write them. Empty likewise.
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
}

/// Holds all that is slow to set up, so that none of it falls into a measurement.
pub struct Fetcher {
    pub(crate) options: Options,
    pub(crate) trust: Trust,
    pub(crate) proxies: Proxies,
}

impl Fetcher {
    pub fn new(options: Options) -> Result<Fetcher, Failure> {
        let trust = Trust::load(options.ca_file.as_deref())?;
        Ok(Fetcher { trust, proxies: Proxies::new(&options.proxy)?, options })
    }

    pub async fn fetch(
        &self,
        target: &Target,
        clock: Clock,
        watcher: Arc<dyn Watcher>,
        cancel: &CancellationToken,
    ) -> Fetched {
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
        let mut visited: Vec<Url> = Vec::new();
        loop {
            journal.begin_hop(target.shown(url));
            if let Some(server) = target.variation.http3 {
                return crate::http3::run(self, target, url, server, journal).await;
            }
            let next = match exchange::run(self, target, url, journal).await? {
                Answer::Content(ending) => return Ok(ending),
                Answer::Redirect(location) => next_url(url, &location)?,
            };
            visited.push(std::mem::replace(url, next));
            if visited.iter().filter(|seen| *seen == url).count() >= MOST_VISITS {
                return Err(FailureKind::RedirectLoop.about(target.shown(url)));
            }
            if visited.len() > MOST_REDIRECTS {
                return Err(FailureKind::TooManyRedirects.about(MOST_REDIRECTS));
            }
            journal.close_stage();
        }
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
    crate::errors::clipped(after_login.split(['?', '#', ';']).next().unwrap_or_default())
}

/// Once data flows, running out of time is a result. Before that, it is the failure of the stage under way.
fn out_of_time(journal: &Journal) -> Ending {
    let entries = journal.entries();
    let hop = entries.hops.last();
    let kind = match entries.stage {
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
