//! One response comes far more slowly than the line allows.
//!
//! Evidence: it takes much longer than slow start would, while the line carries a fraction of what another
//! response proved. Mistaken for: a full line, and a browser too busy to read.

use super::*;
use crate::load::bottleneck::{has_room, is_slow};
use crate::load::line::slow_start;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::SlowTransfer, claim, assess };

/// 10 Mbit/s, in bytes a millisecond. Small responses prove much less than a line can do.
const MODEST_LINE: f64 = 1250.0;
/// 50 Mbit/s. In our own browser more may be asked, since the connection's bursts then tell a full line from a cap.
const ORDINARY_LINE: f64 = 6250.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let least_line = if case.page.load.long_tasks.is_some() { ORDINARY_LINE } else { MODEST_LINE };
    for (request, fetch) in case.sent().filter(|(request, _)| is_slow(case, *request)) {
        let is_explained = case.bottleneck.is_full() || claims.of(request, Phase::Receive) > 0.0;
        if case.needs.of[request].is_needed() && (has_room(case, request) || !is_explained) {
            let at_line_speed = fetch.wire_bytes() / case.line.proven.max(least_line);
            let normal = slow_start(fetch.wire_bytes(), case.rtt(request)).max(at_line_speed);
            claims.take(Cause::SlowTransfer, request, Phase::Receive, normal);
            let own_wait = fetch.timing[Phase::Wait] - case.awaiting_its_turn(request);
            claims.take(Cause::SlowTransfer, request, Phase::Wait, own_wait + case.rtt(request));
        }
    }
}

/// The suspect, and the files that shared its connection while it waited. They share its speed too.
fn sharing(case: &MeasuredLoad, suspect: &Suspect) -> Vec<usize> {
    let (fetch, hosts) = (case.fetch(suspect), &case.page.hosts.of_request);
    let shares = |&(other, beside): &(usize, &Fetch)| {
        other == suspect.request
            || hosts[other] == hosts[suspect.request]
                && [other, suspect.request].iter().all(|&request| case.shared_connection(request).is_some())
                && beside.after(Phase::Wait) <= fetch.end
                && beside.end > fetch.after(Phase::Send)
    };
    case.sent().filter(shares).map(|(request, _)| request).collect()
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let sharing = sharing(case, suspect);
    let largest = case.largest(sharing.iter().copied()).unwrap_or(suspect.request);
    let (fetch, all) =
        (&case.page.fetches[largest], sharing.iter().map(|&request| &case.page.fetches[request]));
    let bytes = all.clone().map(Fetch::wire_bytes).sum::<f64>();
    let took =
        Coverage::of(all.map(|it| (it.after(Phase::Wait), it.after(Phase::Receive))).collect()).length();
    let has_room = has_room(case, largest) && bytes > 0.0;
    let figures = Figures::of(Figure::Duration, took)
        .and(
            Figure::Expected,
            case.rtt(largest).max(fetch.timing[Phase::Receive] - case.claims.of(largest, Phase::Receive)),
        )
        .and(Figure::Count, sharing.len() as f64)
        .and(Figure::Size, bytes)
        .and(Figure::Speed, bytes / took.max(1.0) * 1e3)
        .and_known(Figure::Line, has_room.then_some(case.line.proven.max(case.line.peak) * 1e3));
    let was_busy = case.page.computing(fetch.after(Phase::Wait), fetch.end).is_some_and(|share| share > MOST);
    // A server may send the head of a document, and then think.
    let is_generated =
        matches!(fetch.kind(), ResourceKind::Document | ResourceKind::Frame | ResourceKind::Data);
    let found = Assessment::of_site(figures)
        .naming(Some(largest))
        .unless(!has_room, &[Cause::LinkCapacity, Cause::BusyLine])
        .unless(suspect.hosts > 1, &[Cause::PacketLoss, Cause::Outage])
        .unless(fetch.request.is_proxied, &[Cause::Middlebox])
        .unless(was_busy, &[Cause::ScriptTime])
        .unless(is_generated, &[Cause::ServerWait])
        .at_most(!has_room, Confidence::Low);
    // A cap at the server and losses on the way look alike until the request is tested alone.
    // A proxy's own limit looks the same even then, and only those who run it can go round it.
    match suspect.hosts {
        1 if !fetch.request.is_proxied => found.owned_by(
            Party::Unknown,
            Owner::Site,
            if has_room { Confidence::Medium } else { Confidence::Low },
        ),
        _ => found.owned_by(Party::Path, Owner::ItStaff, Confidence::Low),
    }
}
