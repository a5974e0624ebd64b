//! A page again with one thing changed: over HTTP/3 as the user's own browser would, without it, and at another address.

use super::follow_up::{other_answer, whole};
use super::visit::{Measured, Visit};
use crate::experiments::other_addresses;
use burstscope_analysis::{Turn, add_contrast, may_depend_on_the_way, next_turn};
use burstscope_browser::{Browser, Launch};
use burstscope_model::*;

fn on_chain(side: &Side) -> impl Iterator<Item = (usize, &LoadRequest)> {
    side.load
        .iter()
        .flat_map(|load| load.requests.iter().enumerate())
        .filter(|(_, it)| it.role == Role::Chain)
}

fn over_http3(side: &Side) -> Option<&LoadRequest> {
    on_chain(side).map(|(_, request)| request).find(|request| request.version == Some(HttpVersion::Http3))
}

fn is_told_to_slow_down(side: &Side) -> bool {
    side.load.iter().flat_map(|load| &load.requests).any(|request| matches!(request.status, Some(429 | 503)))
}

/// A page that did not get to its end has no time to compare.
fn is_comparable(side: &Side) -> bool {
    let is_whole = side.load.as_ref().is_some_and(|load| !load.is_action && !load.was_never_drawn());
    is_whole && side.error.is_none() && side.instead.is_none() && !is_told_to_slow_down(side)
}

impl Visit<'_> {
    /// A new profile learns of HTTP/3 from its first responses, which the user's browser had long ago.
    pub async fn as_a_returning_browser(&self, browser: &mut Browser, first: Measured) -> Measured {
        let is_untried = |(index, request): (usize, &LoadRequest)| {
            request.version != Some(HttpVersion::Http3)
                && browser.recording().offers_http3(&first.snapshot, index)
        };
        // These would be hidden by a cache that the first load has filled.
        let is_of_first_load =
            matches!(first.side.verdict.cause, Cause::SlowDns | Cause::SlowProxy | Cause::ServerWait);
        let is_worth_it = first.stopped.is_none() && is_comparable(&first.side) && !is_of_first_load;
        if !is_worth_it || !on_chain(&first.side).any(is_untried) || browser.go_cold().await.is_err() {
            return first;
        }
        let again = self.load(browser, PageStage::OverHttp3, None).await;
        // The recording is now the second load's, so none of the first's requests can be looked up in it.
        match again.stopped.is_none() && other_answer(&first.snapshot.load, &again.side).is_none() {
            true => again,
            false => Measured { snapshot: first.snapshot.detached(), ..first },
        }
    }

    pub async fn contrast(&self, side: &mut Side) {
        let (usual, total, symptom) = (&self.opening.launch, side.phases.total_ms, side.verdict.cause);
        if !may_depend_on_the_way(side) || !is_comparable(side) {
            return;
        }
        let mut plans = Vec::new();
        if let Some(request) = over_http3(side) {
            let contrast = Contrast::new(ContrastKind::Quic, &request.host, symptom, total);
            plans.push((contrast, usual.clone(), Launch { without_quic: true, ..usual.clone() }));
        }
        if let Some((host, address)) = slowest_host(side)
            && let Ok(fetcher) = self.job.settings.fetcher().await
        {
            let at = |address| Launch {
                resolve: [vec![(host.clone(), address)], usual.resolve.clone()].concat(),
                ..usual.clone()
            };
            for other in other_addresses(&fetcher.addresses_of(&host).await, address) {
                plans.push((
                    Contrast::of_addresses(&host, address, other, symptom, total),
                    at(address),
                    at(other),
                ));
            }
        }
        for (mut contrast, usual, other) in plans {
            while let Some(turn) = next_turn(&contrast, side) {
                let (launch, times) = match turn {
                    Turn::Usual => (&usual, &mut contrast.usual_ms),
                    Turn::Other => (&other, &mut contrast.other_ms),
                };
                match Box::pin(self.load_with(launch, side)).await {
                    Some(again) if is_told_to_slow_down(&again) => return,
                    Some(again) if shows_as_much(side, &again) => times.push(again.phases.total_ms),
                    _ => break,
                }
            }
            add_contrast(side, contrast);
            if side.decisive_contrast().is_some() {
                return;
            }
        }
    }

    /// In a browser of its own, and the only one, since a site may renew its session at each load.
    async fn load_with(&self, launch: &Launch, first: &Side) -> Option<Side> {
        let mut browser = self.start_with(launch).await.ok()?;
        let mut measured = self.load(&mut browser, PageStage::Contrast, None).await;
        if over_http3(first).is_some() && !launch.without_quic && !is_told_to_slow_down(&measured.side) {
            browser.go_cold().await.ok()?;
            measured = self.load(&mut browser, PageStage::Contrast, None).await;
        }
        whole(measured)
    }
}

/// With the address at which the browser reached it, unless a proxy chose that.
fn slowest_host(side: &Side) -> Option<(String, std::net::IpAddr)> {
    let load = side.load.as_ref()?;
    let host = side.verdict.host.as_ref().or(load.hosts.first().map(|row| &row.host))?;
    let (_, request) =
        on_chain(side).find(|(_, request)| request.host == *host && request.proxy.is_none())?;
    Some((host.clone(), request.server?))
}

fn shows_as_much(first: &Side, again: &Side) -> bool {
    let loads = first.load.as_ref().zip(again.load.as_ref());
    is_comparable(again)
        && loads
            .is_some_and(|(first, other)| other_answer(first, again).is_none() && other.is_as_whole_as(first))
}
