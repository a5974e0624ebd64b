//! The causes that a page can show, one file each. A cause claims the time that it explains, and then says how
//! sure that is and who can fix it.

mod blocked_host;
mod connect_retry;
mod connection_limit;
mod failed_request;
mod far_host;
mod heavy_page;
mod link_capacity;
mod not_cached;
mod not_compressed;
mod page_timer;
mod redirects;
mod request_chain;
mod script_time;
mod server_wait;
mod slow_dns;
mod slow_proxy;
mod slow_tls;
mod slow_transfer;
pub mod slow_upload;
mod unexplained;

use super::bottleneck::Bottleneck;
use super::chain::{self, Link};
use super::claims::Claims;
use super::delivery::{self, SharedConnection};
use super::drawn::{self, Ending};
use super::fetch::{Fetch, Phase};
use super::graph::{self, Graph};
use super::line::LineUse;
use super::needs::{self, Needs};
use super::page::{Coverage, Page};
use super::{replay, sockets};
use burstscope_model::*;
use rustc_hash::FxHashMap;

pub struct Rule {
    pub cause: Cause,
    claim: fn(&MeasuredLoad, &mut Claims),
    pub assess: fn(&MeasuredLoad, &Suspect) -> Assessment,
}

/// The most specific first, since time that is claimed is gone for the others.
pub const RULES: &[Rule] = &[
    blocked_host::RULE,
    not_cached::RULE,
    not_compressed::RULE,
    slow_transfer::RULE,
    heavy_page::RULE,
    link_capacity::RULE,
    slow_proxy::RULE,
    slow_dns::RULE,
    connect_retry::RULE,
    slow_tls::RULE,
    failed_request::RULE,
    slow_upload::RULE,
    server_wait::RULE,
    redirects::RULE,
    connection_limit::RULE,
    request_chain::RULE,
    far_host::RULE,
    script_time::RULE,
    page_timer::RULE,
    unexplained::RULE,
];

/// All that is measured of a load.
pub struct MeasuredLoad<'a> {
    pub page: Page<'a>,
    pub needs: Needs,
    pub ending: Ending,
    pub graph: Graph,
    pub chain: Vec<Link>,
    pub line: LineUse,
    bottleneck: Bottleneck,
    shared_connections: FxHashMap<usize, SharedConnection>,
    pub claims: Claims,
    pub ready: f64,
    /// When the last script or style sheet that blocks the page had come.
    pub unblocked: f64,
}

/// Where a cause cost most.
pub struct Suspect {
    pub request: usize,
    /// What the cause claimed on the chain at that request's host.
    pub waited: f64,
    /// How many requests it claimed time of at that host, and at how many hosts.
    pub requests: usize,
    pub hosts: usize,
}

pub struct Assessment {
    /// Of the cause alone. It is lowered where it is not sure that the page waits for the request.
    pub confidence: Confidence,
    /// The look-alikes that no figure excludes.
    pub candidates: Vec<Cause>,
    pub party: Party,
    pub owner: Owner,
    pub owner_confidence: Confidence,
    pub figures: Figures,
    /// The request to name, where that is not the suspect.
    pub culprit: Option<usize>,
}

impl<'a> MeasuredLoad<'a> {
    pub fn of(load: &'a Load, catalogue: &[Cause]) -> MeasuredLoad<'a> {
        let mut page = Page::of(load);
        sockets::infer_wait(&mut page);
        let mut needs = needs::find(&page);
        let ending = drawn::find(&mut page, &mut needs);
        let graph = graph::build(&mut page, &mut needs, ending.at());
        let chain = chain::walk(&page, &graph);
        let (line, mut claims) = (LineUse::of(&page), Claims::on(&page.fetches));
        let ready = chain.last().map_or(0.0, |link| link.end);
        let shared_connections = delivery::shared_connections(&page);
        let mut case = MeasuredLoad {
            page,
            needs,
            ending,
            graph,
            chain,
            line,
            bottleneck: Bottleneck::default(),
            shared_connections,
            claims: Claims::on(&[]),
            ready,
            unblocked: 0.0,
        };
        let blocking = case.page.requests().filter(|&request| replay::blocks_the_page(&case, request));
        case.unblocked = blocking.map(|request| case.page.fetches[request].end).fold(0.0, f64::max);
        case.bottleneck = Bottleneck::of(&case);
        RULES
            .iter()
            .filter(|rule| catalogue.contains(&rule.cause))
            .for_each(|rule| (rule.claim)(&case, &mut claims));
        MeasuredLoad { claims, ..case }
    }

    /// The requests that went over the network before the page was ready.
    pub fn sent(&self) -> impl Iterator<Item = (usize, &Fetch<'a>)> {
        let all = self.page.requests().zip(&self.page.fetches);
        all.filter(|(_, fetch)| fetch.is_from_network() && fetch.start <= self.ready)
    }

    /// When the page waited for a document, a script, a style sheet or data that it needed.
    fn awaiting_code(&self) -> Coverage {
        let awaited =
            self.sent().filter(|(request, fetch)| self.needs.of[*request].is_needed() && fetch.is_code());
        Coverage::of(awaited.map(|(_, fetch)| (fetch.start, fetch.end)).collect())
    }

    fn fetch(&self, suspect: &Suspect) -> &Fetch<'a> {
        &self.page.fetches[suspect.request]
    }

    pub fn rtt(&self, request: usize) -> f64 {
        self.page.request_of(request).map_or(0.0, |request| self.page.hosts.rtt(request))
    }

    /// Whether the page computed all through a request's wait, and so could not have used an earlier answer.
    fn was_too_busy_for(&self, request: usize) -> bool {
        let fetch = &self.page.fetches[request];
        let computing = self.page.computing(fetch.after(Phase::Send), fetch.after(Phase::Wait));
        computing > Some(0.75) && !self.page.is_navigation(request)
    }

    /// Whether this node is only where the watch ended.
    fn is_end_of_watch(&self, node: usize) -> bool {
        matches!(self.ending, Ending::Never(Some(_))) && self.graph.last == Some(node)
    }

    /// The connection that a file shared with others.
    pub fn shared_connection(&self, request: usize) -> Option<&SharedConnection> {
        let fetch = &self.page.fetches[request];
        let shared = self.shared_connections.get(&self.page.hosts.of_request[request]);
        shared.filter(|_| fetch.is_multiplexed() && delivery::is_file(fetch.request))
    }

    /// The part of a file's wait that its connection explains: the round trip, and the time for other files.
    pub fn awaiting_its_turn(&self, request: usize) -> f64 {
        let fetch = &self.page.fetches[request];
        let (could_begin, answered) =
            (fetch.after(Phase::Send) + self.rtt(request), fetch.after(Phase::Wait));
        let for_others = |shared: &SharedConnection| {
            shared.at_work.share(could_begin, answered) * (answered - could_begin)
        };
        self.shared_connection(request)
            .map(for_others)
            .filter(|ms| *ms > 0.0)
            .map_or(0.0, |ms| ms + self.rtt(request))
    }

    pub fn largest(&self, requests: impl Iterator<Item = usize>) -> Option<usize> {
        requests.max_by_key(|&request| (self.page.fetches[request].request.wire_bytes, request))
    }

    /// How long a phase took with the suspect, and how long it should.
    fn phase_figures(&self, suspect: &Suspect, phase: Phase) -> Figures {
        let took = self.fetch(suspect).timing[phase];
        Figures::of(Figure::Duration, took)
            .and(Figure::Expected, took - self.claims.of(suspect.request, phase))
    }

    /// Whether this phase went well with some other host, which clears what all hosts share.
    fn is_quick_elsewhere(&self, suspect: &Suspect, phase: Phase) -> bool {
        let host = &self.fetch(suspect).request.host;
        self.sent().any(|(request, fetch)| {
            fetch.request.host != *host && fetch.timing[phase] >= 1.0 && self.claims.of(request, phase) == 0.0
        })
    }
}

impl Assessment {
    /// Sure, and the site's to fix.
    fn of_site(figures: Figures) -> Assessment {
        Assessment {
            confidence: Confidence::High,
            candidates: Vec::new(),
            party: Party::Server,
            owner: Owner::Site,
            owner_confidence: Confidence::High,
            figures,
            culprit: None,
        }
    }

    fn naming(self, culprit: Option<usize>) -> Assessment {
        Assessment { culprit, ..self }
    }

    fn unless(mut self, is_possible: bool, look_alikes: &[Cause]) -> Assessment {
        if is_possible {
            self.candidates.extend(look_alikes);
        }
        self.at_most(is_possible, Confidence::Medium)
    }

    fn at_most(self, is_doubtful: bool, most: Confidence) -> Assessment {
        Assessment {
            confidence: if is_doubtful { self.confidence.min(most) } else { self.confidence },
            ..self
        }
    }

    fn owned_by(self, party: Party, owner: Owner, owner_confidence: Confidence) -> Assessment {
        Assessment { party, owner, owner_confidence, ..self }
    }

    /// What befalls several hosts alike lies on the part of the way that they share. What befalls one, while the
    /// same goes well with another, is that host's or on the way to it.
    fn placed_by_other_hosts(self, case: &MeasuredLoad, suspect: &Suspect, phase: Phase) -> Assessment {
        match (suspect.hosts, case.is_quick_elsewhere(suspect, phase)) {
            (1, true) => self.owned_by(Party::Server, Owner::Site, Confidence::Medium),
            (1, false) => self.owned_by(Party::Unknown, Owner::ItStaff, Confidence::Low),
            (_, true) => self.owned_by(Party::Path, Owner::ItStaff, Confidence::Low),
            (_, false) => self.owned_by(Party::Path, Owner::ItStaff, Confidence::Medium),
        }
    }
}
