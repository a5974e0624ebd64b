//! One response comes far more slowly than the line allows.
//!
//! Evidence: it takes much longer than slow start would, while the line carries a fraction of what another
//! response proved. Mistaken for: a full line, and a browser too busy to read.

use super::*;
use crate::load::line::slow_start;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::SlowTransfer, claim, assess };

/// One repeated packet, or a late stamp, costs up to this.
const SLOW: f64 = 300.0;
/// A line's speed does not wander this far within one load.
const FAR_BELOW: f64 = 4.0;
/// 10 Mbit/s, in bytes a millisecond. Small responses prove much less than a line can do.
const MODEST_LINE: f64 = 1250.0;
/// With delayed acknowledgements, slow start takes up to this many times the rounds.
const SLOWEST_SLOW_START: f64 = 2.0;

/// Whether a response took much longer than slow start alone explains.
pub fn is_slow(case: &MeasuredLoad, request: usize) -> bool {
    let fetch = &case.page.fetches[request];
    let is_long = |took: f64, bytes| took >= SLOWEST_SLOW_START * slow_start(bytes, case.rtt(request)) + SLOW;
    // Files that take turns may each come quickly, and still be slow together.
    let in_turns = case.shared_connection(request).filter(|_| case.awaiting_its_turn(request) >= SLOW);
    is_long(fetch.timing[Phase::Receive], fetch.wire_bytes())
        || in_turns.is_some_and(|shared| is_long(shared.receiving.length(), shared.bytes))
}

fn has_room(case: &MeasuredLoad, fetch: &Fetch) -> bool {
    case.line.rate_during(fetch) * FAR_BELOW <= case.line.proven.max(case.line.peak)
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let is_shared = heavy_page::is_heavy(case) || link_capacity::slows_several_hosts(case);
    for (request, fetch) in case.sent().filter(|(request, _)| is_slow(case, *request)) {
        if case.needs.of[request].is_needed() && (has_room(case, fetch) || !is_shared) {
            let at_line_speed = fetch.wire_bytes() / case.line.proven.max(MODEST_LINE);
            let normal = slow_start(fetch.wire_bytes(), case.rtt(request)).max(at_line_speed);
            claims.take(Cause::SlowTransfer, request, Phase::Receive, normal);
            let own_wait = fetch.timing[Phase::Wait] - case.awaiting_its_turn(request);
            claims.take(Cause::SlowTransfer, request, Phase::Wait, own_wait.max(case.rtt(request)));
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let fetch = case.fetch(suspect);
    let (bytes, took) = (
        Bytes(fetch.wire_bytes() as i64),
        Millis(fetch.timing[Phase::Receive] + case.awaiting_its_turn(suspect.request)),
    );
    let has_room = has_room(case, fetch) && bytes > Bytes::ZERO;
    let figures = case
        .phase_figures(suspect, Phase::Receive)
        .and(Figure::Duration, took)
        .and(Figure::Size, bytes)
        .and(Figure::Speed, bytes / took)
        .and_known(Figure::Line, has_room.then_some(case.line.proven.max(case.line.peak) * 1e3));
    let was_busy = case.page.computing(fetch.after(Phase::Wait), fetch.end).is_some_and(|share| share > MOST);
    // A server may send the head of a document, and then think.
    let is_generated =
        matches!(fetch.kind(), ResourceKind::Document | ResourceKind::Frame | ResourceKind::Data);
    let found = Assessment::of_site(figures)
        .unless(!has_room, &[Cause::LinkCapacity, Cause::BusyLine])
        .unless(suspect.hosts > 1, &[Cause::PacketLoss, Cause::Outage])
        .unless(was_busy, &[Cause::ScriptTime])
        .unless(is_generated, &[Cause::ServerWait])
        .at_most(!has_room, Confidence::Low);
    // A cap at the server and losses on the way look alike until the request is tested alone.
    match suspect.hosts {
        1 => found.owned_by(
            Party::Unknown,
            Owner::Site,
            if has_room { Confidence::Medium } else { Confidence::Low },
        ),
        _ => found.owned_by(Party::Path, Owner::ItStaff, Confidence::Low),
    }
}
