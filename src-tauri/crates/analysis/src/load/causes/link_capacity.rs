//! A page of ordinary weight fills a slow line.
//!
//! Evidence: responses from several hosts are slow together, and none proves that the line can do much more.
//! Mistaken for: other traffic on the line, and losses, which a browser does not show.

use super::*;
use crate::load::line::slow_start;

pub const RULE: Rule = Rule { cause: Cause::LinkCapacity, claim, assess };

pub fn slows_several_hosts(case: &MeasuredLoad) -> bool {
    let is_slow = |(request, _): &(usize, &Fetch)| {
        case.needs.of[*request].is_needed() && slow_transfer::is_slow(case, *request)
    };
    let mut hosts = case.sent().filter(is_slow).map(|(request, _)| case.page.hosts.of_request[request]);
    hosts.next().is_some_and(|first| hosts.any(|other| other != first))
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    if !slows_several_hosts(case) {
        return;
    }
    for (request, fetch) in case.sent() {
        if slow_transfer::is_slow(case, request) && claims.of(request, Phase::Receive) == 0.0 {
            let normal = slow_start(fetch.wire_bytes(), case.rtt(request));
            claims.take(Cause::LinkCapacity, request, Phase::Receive, normal);
        }
        // Its first byte stood in the same queue.
        let (sent, answered) = (fetch.after(Phase::Send), fetch.after(Phase::Wait));
        if case.line.was_full(sent, answered) {
            claims.take(Cause::LinkCapacity, request, Phase::Wait, case.rtt(request));
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    Assessment::of_site(Figures::of(Figure::Line, case.line.peak * 1e3).and(Figure::Duration, suspect.waited))
        .unless(true, &[Cause::BusyLine, Cause::PacketLoss])
        .owned_by(Party::Path, Owner::Provider, Confidence::Low)
}
