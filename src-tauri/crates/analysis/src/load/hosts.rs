//! What a load shows of each host: whose it is, how far away, and whether it answers.

use super::fetch::{Fetch, Phase};
use super::telemetry::is_tracker;
use crate::stats::median;
use burstscope_model::*;
use rustc_hash::FxHashMap;
use std::net::IpAddr;

/// A round trip across a continent, for a load that shows none.
const ASSUMED_RTT: f64 = 50.0;
/// In milliseconds. A shorter phase is the browser's bookkeeping, and no round trip.
const SHORTEST_HANDSHAKE: f64 = 0.5;

pub struct Host<'a> {
    pub name: &'a str,
    /// The registered domain, or the whole name where it has none.
    pub site: &'a str,
    pub is_own: bool,
    /// Another site's, and known to serve statistics or adverts.
    pub is_tracker: bool,
    /// Its quickest handshake.
    pub handshake: Option<f64>,
    /// Its quickest answer.
    pub least_wait: Option<f64>,
    /// By itself, and not through a gateway's error page.
    pub has_answered: bool,
}

pub struct Hosts<'a> {
    pub all: Vec<Host<'a>>,
    /// For each request, an index into `all`.
    pub of_request: Vec<usize>,
    pub usual_rtt: f64,
}

fn site_of(host: &str) -> &str {
    if is_address(host) { host } else { psl::domain_str(host.trim_end_matches('.')).unwrap_or(host) }
}

fn is_address(host: &str) -> bool {
    host.starts_with('[') || host.parse::<IpAddr>().is_ok()
}

/// A name without a dot, or a private address, is inside a company.
fn is_intranet(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse() {
        Ok(address) => is_private(address),
        Err(_) => !host.is_empty() && !host.contains('.'),
    }
}

pub fn is_gateway_error(request: &LoadRequest) -> bool {
    matches!(request.status, Some(502..=504))
}

impl Host<'_> {
    /// No exchange is quicker than a round trip, so the least of them all is the best figure for it.
    pub fn rtt(&self) -> Option<f64> {
        self.handshake.map(|handshake| handshake.min(self.least_wait.unwrap_or(handshake)))
    }
}

impl<'a> Hosts<'a> {
    /// `page_hosts` are where the navigation began and where it ended.
    pub fn of(fetches: &[Fetch<'a>], page_hosts: &[&'a str]) -> Hosts<'a> {
        let (mut all, mut by_name) = (Vec::<Host>::new(), FxHashMap::default());
        let mut of_request = Vec::with_capacity(fetches.len());
        for fetch in fetches {
            let name = fetch.request.host.as_str();
            let index = *by_name.entry(name).or_insert_with(|| {
                let site = site_of(name);
                let is_own = name.is_empty()
                    || page_hosts
                        .iter()
                        .any(|own| site_of(own) == site || is_intranet(own) && is_intranet(name));
                let is_tracker = !is_own && is_tracker(name);
                all.push(Host {
                    name,
                    site,
                    is_own,
                    is_tracker,
                    handshake: None,
                    least_wait: None,
                    has_answered: false,
                });
                all.len() - 1
            });
            of_request.push(index);
            if fetch.is_from_network() && fetch.request.status.is_some() && !is_gateway_error(fetch.request) {
                let host = &mut all[index];
                // QUIC has one handshake for both, which shows under either name.
                let handshake = [Phase::Connect, Phase::Tls].map(|phase| fetch.timing[phase]);
                lower(
                    &mut host.handshake,
                    handshake.into_iter().filter(|ms| *ms >= SHORTEST_HANDSHAKE).reduce(f64::min),
                );
                // A busy browser stamps the end of sending late.
                let exchange = fetch.timing.between(Phase::Tls, Phase::Wait);
                lower(&mut host.least_wait, Some(exchange).filter(|_| fetch.timing[Phase::Wait] > 0.0));
                host.has_answered = true;
            }
        }
        let usual_rtt = median(all.iter().filter_map(Host::rtt))
            .unwrap_or_else(|| all.iter().filter_map(|host| host.least_wait).fold(ASSUMED_RTT, f64::min));
        Hosts { all, of_request, usual_rtt }
    }

    pub fn at(&self, request: usize) -> &Host<'a> {
        &self.all[self.of_request[request]]
    }

    pub fn rtt(&self, request: usize) -> f64 {
        let host = self.at(request);
        host.rtt().unwrap_or(self.usual_rtt.min(host.least_wait.unwrap_or(f64::MAX)))
    }

    /// All but that of this request.
    pub fn others(&self, request: usize) -> impl Iterator<Item = &Host<'a>> {
        let own = self.at(request).name;
        self.all.iter().filter(move |host| host.name != own && !host.name.is_empty())
    }
}

fn lower(least: &mut Option<f64>, value: Option<f64>) {
    *least = least.iter().copied().chain(value).reduce(f64::min);
}
