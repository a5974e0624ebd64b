//! A server thinks before it answers.
//!
//! Evidence: the first byte, or the message that the page waits for, comes long after a round trip has passed.
//! Mistaken for: a long poll, a file that awaits its turn on a shared connection, and a proxy or scanner that holds every response.

use super::*;

pub const RULE: Rule = Rule { cause: Cause::ServerWait, claim, assess };

/// Servers that build a page from a database commonly need up to this, and a repeated packet costs nearly as much.
const THINKING: f64 = 500.0;
/// What a healthy server adds to the round trip.
const NORMAL: f64 = 30.0;
/// Long polls are mostly held for 20 to 60 s.
const LONG_POLL: f64 = 19_000.0;
/// A sign-in's detour has at least the way there, the way back and one more.
const DETOUR: usize = 3;
/// A hop with this share of a detour's time took twice as long as all the others, and is the thing to mend.
const ONE_SLOW_HOP: f64 = 2.0 / 3.0;

/// A message is seen only once it is whole, and a larger one may have spent its time on a slow line.
const SMALL_MESSAGES: Bytes = Bytes(200_000);

/// Whether a request without a response reached a server that is alive.
pub fn is_hanging(case: &MeasuredLoad, request: usize) -> bool {
    let fetch = &case.page.fetches[request];
    let was_sent = fetch.request.phases.wait_ms.is_some() && case.page.is_own(request);
    fetch.is_silent()
        && (was_sent || case.page.hosts.at(request).has_answered)
        && matches!(fetch.request.outcome, RequestOutcome::Unfinished | RequestOutcome::Cancelled)
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let hops = &case.page.navigation[..case.page.navigation.len().saturating_sub(1)];
    let waited = |&hop: &usize| case.page.fetches[hop].timing[Phase::Wait];
    let (all, longest) = (hops.iter().map(waited).sum::<f64>(), hops.iter().map(waited).fold(0.0, f64::max));
    // Where the time is spread over a detour's hops, the detour is the thing to mend.
    let is_detour = hops.len() >= DETOUR && longest < all * ONE_SLOW_HOP;
    for (request, _) in case.sent().filter(|(request, _)| !(is_detour && hops.binary_search(request).is_ok()))
    {
        let phase = if is_hanging(case, request) { Phase::Rest } else { Phase::Wait };
        let unclaimed_turn = case.awaiting_its_turn(request) - claims.of(request, Phase::Wait);
        let on_the_way = case.rtt(request).max(unclaimed_turn);
        if claims.left(request, phase) - on_the_way >= THINKING && !case.was_too_busy_for(request) {
            claims.take(Cause::ServerWait, request, phase, on_the_way + NORMAL);
        }
    }
    for &(delivery, _) in &case.page.deliveries {
        // A message is stamped by the page's own thread, once that is free.
        let fetch = &case.page.fetches[delivery];
        let thinking = case.page.idle(fetch.start, fetch.end) - case.rtt(delivery);
        if thinking >= THINKING {
            claims.take(Cause::ServerWait, delivery, Phase::Wait, fetch.duration() - thinking + NORMAL);
        }
    }
}

fn assess_message(case: &MeasuredLoad, suspect: &Suspect, socket: &Fetch) -> Assessment {
    // A proxy or a scanner may hold a stream back until it has enough of it.
    let may_be_buffered = socket.kind() != ResourceKind::WebSocket;
    Assessment::of_site(case.phase_figures(suspect, Phase::Wait).and(Figure::Count, 1))
        .unless(socket.request.content_bytes > Some(SMALL_MESSAGES), &[Cause::SlowTransfer])
        .unless(may_be_buffered, &[Cause::Middlebox])
        .owned_by(Party::Server, Owner::Site, Confidence::Medium)
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    if let Some(socket) = case.page.request_of(suspect.request).filter(|socket| *socket != suspect.request) {
        return assess_message(case, suspect, &case.page.fetches[socket]);
    }
    let (fetch, host) = (case.fetch(suspect), case.page.hosts.at(suspect.request));
    let phase = if fetch.is_silent() { Phase::Rest } else { Phase::Wait };
    let figures = case.phase_figures(suspect, phase).and(Figure::Count, suspect.requests as f64);
    let may_be_held =
        fetch.kind() == ResourceKind::Data && (fetch.is_silent() || fetch.timing[phase] >= LONG_POLL);
    // Something quick from the same host shows that the way there is sound.
    let is_path_sound = host.rtt().or(host.least_wait).is_some_and(|quickest| quickest < THINKING);
    // A proxy that is asked without a tunnel looks the name up and connects within the wait, and may hold any answer.
    let is_forwarded = fetch.request.is_proxied && fetch.request.url.starts_with("http:");
    let fewest_hosts = if fetch.request.is_proxied { 2 } else { DETOUR };
    let is_everywhere = suspect.hosts >= fewest_hosts && !case.is_quick_elsewhere(suspect, Phase::Wait);
    let answers_quickly = host.least_wait.is_some_and(|wait| wait < THINKING);
    let may_be_the_proxy = is_forwarded || fetch.request.is_proxied && !answers_quickly;
    // One connection delivers in order, so a file may have waited behind slow bytes, or for one that was lost.
    let is_behind_others = case.shared_connection(suspect.request).is_some()
        && case.bottleneck.busy.share(fetch.start, fetch.after(phase)) > 0.0;
    let found = Assessment::of_site(figures)
        .unless(is_behind_others, &[Cause::LinkCapacity])
        .unless(!is_path_sound, &[Cause::BusyLine, Cause::PacketLoss])
        .unless(slow_upload::may_fill_wait(fetch, fetch.timing[phase]), &[Cause::SlowUpload])
        .unless(slow_upload::may_have_vanished(fetch), &[Cause::MtuBlackHole])
        .unless(is_everywhere, &[Cause::Middlebox, Cause::SlowProxy])
        .unless(may_be_the_proxy && !is_everywhere, &[Cause::SlowProxy])
        .at_most(may_be_held, if fetch.is_silent() { Confidence::Low } else { Confidence::Medium });
    // A proxy that scans would hold the host's other responses, or other hosts', as well.
    match is_everywhere {
        true => found.owned_by(Party::Path, Owner::ItStaff, Confidence::Medium),
        false if may_be_the_proxy && !answers_quickly && has_files(case, fetch) => {
            found.owned_by(Party::Path, Owner::ItStaff, Confidence::Low)
        }
        false if may_be_the_proxy => found.owned_by(Party::Server, Owner::Site, Confidence::Low),
        false if answers_quickly || case.is_quick_elsewhere(suspect, Phase::Wait) && is_path_sound => found,
        false => found.owned_by(Party::Server, Owner::Site, Confidence::Medium),
    }
}

/// A server needs no thought for a file, so where those wait too, something in front of it holds every request.
fn has_files(case: &MeasuredLoad, beside: &Fetch) -> bool {
    case.sent().any(|(_, fetch)| fetch.request.host == beside.request.host && fetch.kind().is_static())
}
