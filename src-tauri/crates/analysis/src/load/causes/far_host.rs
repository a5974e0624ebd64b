//! The page needs many round trips to a host that is far away.
//!
//! Evidence: no exchange with the host is quick, and several take the same time, as only distance makes them.
//! Mistaken for: a queue that other traffic keeps full, and a detour, unless another host is near.

use super::*;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::FarHost, claim, assess };

/// Further than across an ocean and back.
const FAR: f64 = 200.0;
/// A host on the user's own continent.
const NEAR: f64 = 50.0;
/// With less, the host is far but the page does not suffer.
const FELT: f64 = 1000.0;
/// An exchange that takes up to this many times the quickest holds no wait but the way.
const ALIKE: f64 = 1.2;
/// A repeated SYN and a slow answer may take equally long by chance. A third exchange does not.
const NO_CHANCE: usize = 3;
const ON_THE_WAY: [Phase; 4] = [Phase::Connect, Phase::Tls, Phase::Wait, Phase::Receive];

/// For each host, how many exchanges took just its round trip, while the page's own bytes did not fill the line.
fn bare_round_trips(case: &MeasuredLoad) -> Vec<usize> {
    let mut counts = vec![0; case.page.hosts.all.len()];
    for (request, fetch) in case.sent() {
        let Some(rtt) = case.page.hosts.at(request).rtt() else { continue };
        let is_bare = |phase: &&Phase| {
            let (took, end) = (fetch.timing[**phase], fetch.after(**phase));
            (rtt / ALIKE..=rtt * ALIKE).contains(&took) && case.bottleneck.busy.share(end - took, end) < MOST
        };
        counts[case.page.hosts.of_request[request]] += ON_THE_WAY[..3].iter().filter(is_bare).count();
    }
    counts
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let bare = bare_round_trips(case);
    // What a near host would save of a phase. A first byte's wait beyond the way is the server's own.
    let saving = |claims: &Claims, request: usize, phase: Phase| {
        let host = *case.page.hosts.of_request.get(request)?;
        let rtt = case.page.hosts.all[host].rtt().filter(|rtt| *rtt >= FAR && bare[host] > 1)?;
        let most = if phase == Phase::Wait { rtt.max(case.awaiting_its_turn(request)) } else { f64::MAX };
        ON_THE_WAY.contains(&phase).then(|| claims.left(request, phase).min(most) * (1.0 - NEAR / rtt))
    };
    let on_chain = case
        .chain
        .iter()
        .filter_map(|link| Some(saving(claims, link.request, link.phase)?.min(link.duration())));
    if on_chain.sum::<f64>() < FELT {
        return;
    }
    for (request, phase) in case.sent().flat_map(|(request, _)| ON_THE_WAY.map(|phase| (request, phase))) {
        if let Some(saved) = saving(claims, request, phase) {
            claims.take(Cause::FarHost, request, phase, claims.left(request, phase) - saved);
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let rtt = case.rtt(suspect.request);
    let others: Vec<f64> = case.page.hosts.others(suspect.request).filter_map(|host| host.rtt()).collect();
    let is_another_near = others.iter().any(|other| *other <= rtt - (FAR - NEAR));
    let is_steady = bare_round_trips(case)[case.page.hosts.of_request[suspect.request]] >= NO_CHANCE;
    let found = Assessment::of_site(Figures::of(Figure::Rtt, rtt).and(Figure::Duration, suspect.waited))
        .unless(!is_another_near, &[Cause::VpnDetour, Cause::BusyLine])
        .unless(!is_steady, &[Cause::ConnectRetry, Cause::ServerWait]);
    let site = case.page.hosts.at(suspect.request).site;
    let is_every_site_far =
        case.page.hosts.others(suspect.request).any(|host| host.site != site && host.rtt().is_some());
    match is_another_near {
        true => found.owned_by(Party::Path, Owner::Site, Confidence::Medium),
        false if is_every_site_far => found.owned_by(Party::Path, Owner::ItStaff, Confidence::Low),
        false => found.owned_by(Party::Path, Owner::Site, Confidence::Low),
    }
}
